"""Simplified and Traditional characters."""
