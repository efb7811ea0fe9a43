"""Patterns that learners get wrong."""
