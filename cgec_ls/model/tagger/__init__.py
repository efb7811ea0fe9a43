"""`se`, the sequence editor."""
