"""Idioms, variant forms, and a project's own words."""
