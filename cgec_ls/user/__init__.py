"""What users store: settings, dictionaries and ignored findings."""
