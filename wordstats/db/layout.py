"""The relations of a corpus file: what each is, and the schema that it lives in."""

import tomllib
from pathlib import Path
from typing import Any

from wordstats.db.statements import table

COMMENTS: dict[str, Any] = tomllib.loads(
    Path(__file__).with_name("comments.toml").read_text(encoding="utf-8")
)
INTERNAL_MARK = "Internal:"
# sql/ names these without their schema, and a runner puts it in.
INTERNAL = {
    name: table(f"internal.{name}")
    for name, own in COMMENTS["relations"].items()
    if own["about"].startswith(INTERNAL_MARK)
}
