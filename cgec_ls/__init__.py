"""Chinese grammar and spelling checks, offline."""
