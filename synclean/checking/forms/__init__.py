"""Faults of form, apart from meaning: `Dicionários` is the right word in the wrong spelling."""
