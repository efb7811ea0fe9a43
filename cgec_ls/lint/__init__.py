"""Linters say what is wrong in a document's prose. Offsets here count the code points of a sentence."""
