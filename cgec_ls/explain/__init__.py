"""An edit in words that a person can act on."""
