"""Fitting and cross-validation for `synclean group`."""
