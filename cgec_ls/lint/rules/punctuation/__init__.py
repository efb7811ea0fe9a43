"""Punctuation, by GB/T 15834, and spacing."""
