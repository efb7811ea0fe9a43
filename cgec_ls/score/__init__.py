"""The field's metrics: ERRANT, MaxMatch, CGED and spelling."""
