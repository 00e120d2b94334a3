"""The default method of checking: many kinds of evidence, weighed by small fitted networks."""
