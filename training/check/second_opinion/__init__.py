"""Measuring what a second opinion is worth, on answers that are replayed."""
