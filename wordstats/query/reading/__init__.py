"""Questions that lead back to the text: concordances and passages."""
