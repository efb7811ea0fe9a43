"""`nmt`, the rewriter."""
