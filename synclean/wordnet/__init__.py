"""Wordnet files and objects become one `Wordnet` type."""
