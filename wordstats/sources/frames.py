"""Tables that know their own types: Parquet, Polars, pandas, Arrow and DuckDB."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from wordstats.errors import SourceError
from wordstats.sources.documents import rows_a_batch
from wordstats.sources.table import Table


def read_parquet(path: Path, name: str) -> Table:
    with _reading(name):
        file = pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False)
        footer = file.metadata
    size = sum(footer.row_group(n).total_byte_size for n in range(footer.num_row_groups))
    batches = file.iter_batches(rows_a_batch(footer.num_rows, size), use_threads=False)
    return _from_arrow(name, file.schema_arrow, batches, footer.num_rows)


def as_table(source: Any, name: str = "the table") -> Table | None:
    """None if `source` is not a table."""
    pandas = sys.modules.get("pandas")
    with _reading(name):
        if pandas is not None and isinstance(source, pandas.DataFrame):
            has_named_index = any(level is not None for level in source.index.names)
            frame = source.reset_index() if has_named_index else source
            periods = [
                n for n, kind in frame.dtypes.items() if isinstance(kind, pandas.PeriodDtype)
            ]
            frame = frame.astype(dict.fromkeys(periods, "string"))
            source = pa.Table.from_pandas(frame.rename(columns=str), preserve_index=False)
        if isinstance(source, pa.Table | pa.RecordBatch):
            source = _as_polars(name, source)
        if isinstance(source, pl.DataFrame):
            slices = source.iter_slices(rows_a_batch(len(source), int(source.estimated_size())))
            return Table(name, _storable(source.schema), slices, len(source))
        if isinstance(source, pl.LazyFrame):
            schema = _storable(source.collect_schema())
            return Table(name, schema, _frames(name, source.collect_batches(chunk_size=2048)))
        if isinstance(source, duckdb.DuckDBPyRelation):
            source = source.to_arrow_reader(2048)
        if isinstance(source, pa.RecordBatchReader):
            return _from_arrow(name, source.schema, source, None)
    return None


def _from_arrow(
    name: str, schema: pa.Schema, batches: Iterable[pa.RecordBatch], rows: int | None
) -> Table:
    with _reading(name):
        types = _storable(_as_polars(name, schema.empty_table()).schema)
        return Table(name, types, _frames(name, batches), rows)


def storable(dtype: Any) -> pl.DataType:
    """The nearest type that DuckDB takes from Arrow."""
    if isinstance(dtype, pl.Struct):
        return pl.Struct(_storable(dtype.to_schema())) if dtype.fields else pl.Null()
    if isinstance(dtype, pl.List):
        return pl.List(storable(dtype.inner))
    if dtype in (pl.Int128, pl.UInt128):
        return pl.Decimal(38, 0)
    kept: pl.DataType = pl.Float32() if dtype == pl.Float16 else dtype
    return kept


def _storable(schema: Mapping[str, Any]) -> dict[str, pl.DataType]:
    return {name: storable(dtype) for name, dtype in schema.items()}


def _as_polars(name: str, table: Any) -> pl.DataFrame:
    """Polars panics at some Arrow types, and takes a pandas period for a count of periods."""
    for place, column in enumerate(table.schema if hasattr(table, "field") else ()):
        extension = (column.metadata or {}).get(b"ARROW:extension:name", b"").decode()
        if pa.types.is_decimal256(column.type):
            table = table.set_column(place, column.name, table.column(place).cast(pa.string()))
        elif odd := re.search(
            r"pandas\.period|decimal256|\w+_interval|run_end_encoded|\w+_union",
            f"{column.type} {extension}",
        ):
            raise SourceError(
                f"Column {column.name!r} of {name} has the type {odd[0]}, which cannot be stored. "
                "Convert it to text, a number, a date or a duration, or drop it."
            )
    return pl.DataFrame(table)


def _frames(name: str, batches: Iterable[Any]) -> Iterator[pl.DataFrame]:
    with _reading(name):
        yield from (_as_polars(name, batch) for batch in batches)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (
        pa.ArrowException,
        pl.exceptions.PolarsError,
        pl.exceptions.PanicException,
        OSError,
        ValueError,
    ) as error:
        raise SourceError(
            f"Cannot read {name} ({'; '.join(map(str, error.args))}). It must be a whole table "
            "whose columns have distinct names and one type each."
        ) from error
