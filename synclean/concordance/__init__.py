"""Concordance files, in the layouts that concordancers export, become lines."""
