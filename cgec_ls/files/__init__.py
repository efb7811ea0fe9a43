"""Which files to read, their text, and how to replace them."""
