"""Measuring how well groups agree with senses that people assigned."""
