"""Questions about the corpus as a whole."""
