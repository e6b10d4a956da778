"""Finding the segments that answer a text."""
