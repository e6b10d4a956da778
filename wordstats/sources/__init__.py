"""Read what users have as batches of documents. `source.open_source` is the way in."""
