"""Everything that makes `models/`. See docs/training.md."""
