"""From a document's text to its segments and tokens."""
