"""Stubs generated from `proto/synclean/v1` by `make stubs`."""
