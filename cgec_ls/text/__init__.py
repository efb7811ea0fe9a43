"""Characters, words, scripts, lines and edits."""
