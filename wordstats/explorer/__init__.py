"""The explorer in the browser. It asks `Corpus`, and has no statistics of its own."""
