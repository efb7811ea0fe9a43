"""The models, as one linter."""
