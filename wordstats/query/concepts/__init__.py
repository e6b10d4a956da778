"""Questions about concepts. All of them give or take labelled lines."""
