"""`sc`, the spell checker, and the statistics that the others share."""
