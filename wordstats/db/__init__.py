"""The corpus file, and the way that SQL is run on it."""
