"""JSON Lines and JSON arrays, through Polars' readers."""

import glob
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from wordstats.errors import SourceError, listing, warn
from wordstats.errors.cures import Message
from wordstats.sources.cell_types import cell_types
from wordstats.sources.documents import rows_a_batch
from wordstats.sources.frames import storable
from wordstats.sources.options import ReadOptions
from wordstats.sources.table import Table
from wordstats.syntax.columns import metadata_names

MAX_DEPTH = 16
_Kind = tuple[tuple[str, ...], type]  # a nested key, and the type of one of its values
_CURE = 'Give one object a line, such as {"text": "..."}, or one array of such objects.'
_QUOTED = Message(
    "looks like numbers, but is kept as text because it has values in quotes.",
    "To compare them as numbers, write them without quotes, and a missing one as null.",
)
# Half an emoji, an odd key, an empty object or a very long number: Polars or DuckDB would trip.
_NEEDS_CARE = re.compile(r'\\u(?:[dD][89a-fA-F]|0000)|""\s*:|\{\s*\}|\d{39}')


def read_records(path: Path, name: str, options: ReadOptions) -> Table:
    """`path` is UTF-8 with plain line ends, and is ours to rewrite."""
    clean = path.with_suffix(".jsonl")
    kinds: set[_Kind] = set()
    with clean.open("w", encoding="utf-8") as output:
        output.writelines(f"{line}\n" for line in _clean_lines(path, name, kinds))
    clean.replace(path)
    if mixed := _mixed_keys(kinds):
        keys = listing(sorted(".".join(key) for key in mixed))
        warn(f"In {name}, {keys} has values of several kinds, so they are kept as text.")
        with path.open(encoding="utf-8") as lines, clean.open("w", encoding="utf-8") as output:
            output.writelines(
                json.dumps(_as_text(json.loads(line), mixed)) + "\n" for line in lines
            )
        clean.replace(path)
    if not path.stat().st_size:
        return Table(name, {"text": pl.String()}, [])

    def explained(error: Exception) -> SourceError:
        return SourceError(
            f"Cannot read {name} as a table ({str(error).splitlines()[0]}). "
            "Give each key one kind of value in every record."
        )

    try:
        records = pl.scan_ndjson(glob.escape(str(path)), infer_schema_length=None)
        schema = {title: storable(dtype) for title, dtype in records.collect_schema().items()}
        rows = records.select(pl.len()).collect().item()
        batch_rows = rows_a_batch(rows, path.stat().st_size)
        # JSON has types of its own, but none for dates.
        strings = records.select(pl.selectors.string()).collect_batches(chunk_size=batch_rows)
        written = cell_types(strings, options)
    except pl.exceptions.PolarsError as error:
        raise explained(error) from error
    readings = {}
    for title, reading in written.readings.items():
        if reading.dtype.is_temporal() or (reading.dtype.is_numeric() and options.decimal):
            schema[title], readings[title] = reading.dtype, reading
        elif reading.dtype.is_numeric():
            written.doubts[title] = _QUOTED

    def frames() -> Iterator[pl.DataFrame]:
        try:
            yield from records.collect_batches(chunk_size=batch_rows)
        except pl.exceptions.PolarsError as error:
            raise explained(error) from error

    if not schema:
        return Table(name, {"text": pl.String()}, [], rows)
    return Table(name, schema, frames(), rows, None, readings, written.doubts)


def _clean_lines(path: Path, name: str, kinds: set[_Kind]) -> Iterator[str]:
    """A line for each record. Polars does not say where it fails, so faults are found here."""
    with path.open(encoding="utf-8") as stream:
        is_array = next((line.lstrip()[0] for line in stream if line.strip()), "") == "["
        stream.seek(0)
        for number, text in enumerate([stream.read()] if is_array else stream, 1):
            if not text.strip():
                continue
            place = name if is_array else f"{name}, line {number:,}"
            constants: list[str] = []
            try:
                value = json.loads(text.rstrip(), parse_constant=constants.append)
                records = value if is_array else [value]
                if constants:
                    raise SourceError(f"{place}: {constants[0]} is not JSON. Write it as null.")
                if not all(isinstance(record, dict) for record in records):
                    raise SourceError(f"{name}, line {number:,}: not a JSON object. {_CURE}")
                for record in records:
                    _note_kinds(record, (), kinds)
                brackets = text.count("{") + text.count("[")
                if is_array or brackets > MAX_DEPTH or _NEEDS_CARE.search(text):
                    yield from (
                        json.dumps(_cleaned(r, 1) or {}, ensure_ascii=False) for r in records
                    )
                else:
                    yield text.strip()
            except json.JSONDecodeError as fault:
                place = f"line {number - 1 + fault.lineno:,}, column {fault.colno:,}"
                raise SourceError(f"{name}, {place}: broken JSON ({fault.msg}). {_CURE}") from None
            except RecursionError:
                raise SourceError(
                    f"{place}: values are nested over {MAX_DEPTH} deep, which is the limit. "
                    "Flatten the records, or drop the deep field."
                ) from None
            except ValueError as fault:
                raise SourceError(f"{place}: a number is too long. Put it in quotes.") from fault


def _note_kinds(record: dict[str, Any], above: tuple[str, ...], kinds: set[_Kind]) -> None:
    for key, value in record.items():
        kinds.add(((*above, key), type(value)))
        if isinstance(value, dict):
            _note_kinds(value, (*above, key), kinds)


def _mixed_keys(kinds: set[_Kind]) -> set[tuple[str, ...]]:
    """Those that Polars has no one type for. It reads numbers among strings as text by itself."""
    scalars = {(key, str if kind in (int, float) else kind) for key, kind in kinds}
    uses = Counter(key for key, kind in scalars if kind is not type(None))
    return {key for key, times in uses.items() if times > 1}


def _as_text(value: Any, mixed: set[tuple[str, ...]], key: tuple[str, ...] = ()) -> Any:
    if key in mixed and not isinstance(value, str | None):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        return {name: _as_text(item, mixed, (*key, name)) for name, item in value.items()}
    return value


def _cleaned(value: Any, depth: int) -> Any:
    if isinstance(value, str):
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, int) and abs(value) >= 10**38:
        return str(value)
    if not isinstance(value, dict | list):
        return value
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, list):
        return [_cleaned(item, depth + 1) for item in value]
    odd = any(not key or "\0" in key for key in value)
    names = metadata_names(list(value), taken=()) if odd else {}
    return {
        _cleaned(names.get(key, key), 0): _cleaned(item, depth + 1) for key, item in value.items()
    } or None
