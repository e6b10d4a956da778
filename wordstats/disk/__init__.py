"""Paths as users give them, and the hidden folder in which work is done."""
