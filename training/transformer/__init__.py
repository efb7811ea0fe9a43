"""The encoder, the tagger's heads and the rewriter's decoder."""
