"""Values as text for people. Nothing from a corpus may act on the screen that shows it."""

import re

# Terminal controls, and the controls that reorder the text after them.
# XML has no U+FFFE or U+FFFF.
CONTROLS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_BREAKS = re.compile(r"\r\n|[\t\n\r\u2028\u2029]")


def inert(text: str) -> str:
    """With control characters spelt out. Tabs and newlines stay."""
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def as_cell(value: object) -> str:
    """On one line."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e16 else f"{value:.6g}"
    if isinstance(value, list | tuple):
        return ", ".join(map(as_cell, value))
    return inert(_BREAKS.sub(" ", str(value)))
