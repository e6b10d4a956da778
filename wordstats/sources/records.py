"""JSON Lines and JSON arrays, through Polars' readers."""

import json
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from wordstats.errors import SourceError
from wordstats.sources.cell_types import cell_schema
from wordstats.sources.documents import rows_a_batch
from wordstats.sources.table import Table

_CURE = 'Give one object a line, such as {"text": "..."}, or one array of such objects.'
_QUOTED = (
    "looks like numbers, but is kept as text because it has values in quotes. To compare them as "
    "numbers, write them without quotes, and a missing one as null."
)


def read_records(path: Path, name: str) -> Table:
    """`path` is UTF-8 with plain line ends."""
    with path.open(encoding="utf-8") as lines:
        start = next((line.lstrip()[0] for line in lines if line.strip()), "")
    if not start:
        return Table(name, {"text": pl.String()}, [])
    try:
        if start == "[":
            records = pl.read_json(path.read_bytes(), infer_schema_length=None).lazy()
        else:
            records = pl.scan_ndjson(path.open("rb"), infer_schema_length=None)
        schema = dict(records.collect_schema())
        rows = records.select(pl.len()).collect().item()
        batch_rows = rows_a_batch(rows, path.stat().st_size)
        # JSON has types of its own, but none for dates.
        strings = records.select(pl.selectors.string())
        written, _, doubts = cell_schema(strings.collect_batches(chunk_size=batch_rows))
    except pl.exceptions.PolarsError as error:
        raise _located(path, name, start == "[", error) from error
    schema.update({title: dtype for title, dtype in written.items() if dtype.is_temporal()})
    doubts.update({title: _QUOTED for title, dtype in written.items() if dtype.is_numeric()})

    def frames() -> Iterator[pl.DataFrame]:
        try:
            yield from records.collect_batches(chunk_size=batch_rows)
        except pl.exceptions.PolarsError as error:
            raise _located(path, name, start == "[", error) from error

    if not schema:
        return Table(name, {"text": pl.String()}, [], rows)
    return Table(name, schema, frames(), rows, doubts=doubts)


def _located(path: Path, name: str, is_array: bool, error: Exception) -> SourceError:
    """Polars does not say on which line it failed."""
    with path.open(encoding="utf-8") as stream:
        for number, text in enumerate([stream.read()] if is_array else stream):
            constants: list[str] = []
            try:
                value = json.loads(text.rstrip() or "{}", parse_constant=constants.append)
            except json.JSONDecodeError as fault:
                place = f"line {number + fault.lineno:,}, column {fault.colno:,}"
                return SourceError(f"{name}, {place}: broken JSON ({fault.msg}). {_CURE}")
            if constants:
                place = name if is_array else f"{name}, line {number + 1:,}"
                return SourceError(f"{place}: {constants[0]} is not JSON. Write it as null.")
            if not all(isinstance(record, dict) for record in (value if is_array else [value])):
                return SourceError(f"{name}, line {number + 1:,}: not a JSON object. {_CURE}")
    return SourceError(
        f"Cannot read {name} as a table ({str(error).splitlines()[0]}). "
        "Give each key one kind of value in every record."
    )
