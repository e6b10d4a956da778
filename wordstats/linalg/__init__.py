"""Matrices in, vectors out. Nothing here knows of DuckDB or of words."""
