"""Words: how text is cut into tokens, and how tokens and literals are compared."""
