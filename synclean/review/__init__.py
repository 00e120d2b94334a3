"""The review pages: one HTML file each, made of the sources in `assets` and a result."""
