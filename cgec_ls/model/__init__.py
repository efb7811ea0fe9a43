"""The correctors, their chain, and the confidence of their edits. Offsets here count symbols."""
