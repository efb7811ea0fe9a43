"""How likely an edit is to be right."""
