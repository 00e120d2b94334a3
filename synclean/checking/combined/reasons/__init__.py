"""Saying why, in an editor's words."""
