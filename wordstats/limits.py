"""Bounds far above real use. Past them, work is refused before it can exhaust the machine."""

MAX_WINDOW = 1_000
MAX_DIMENSIONS = 4_096
MAX_TOKEN_CHARACTERS = 100_000
MAX_DOCUMENT_BYTES = 1_000_000_000
