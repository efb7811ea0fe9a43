"""Dates, times and amounts."""
