"""Real text, and errors written into it."""
