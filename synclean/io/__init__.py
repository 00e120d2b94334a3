"""Bytes, text, XML, tables and the cache: plumbing that knows nothing about words."""
