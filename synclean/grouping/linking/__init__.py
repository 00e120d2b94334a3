"""Telling which synset a group of lines means: `bank` beside `river` is the slope, not the firm."""
