"""Error positions and types without a correction, as in the CGED shared tasks."""
