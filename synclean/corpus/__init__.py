"""Corpus files become an index; the index finds literals and gives their contexts."""
