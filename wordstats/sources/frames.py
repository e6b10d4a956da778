"""Tables that know their own types: Parquet, Polars, pandas, Arrow and DuckDB."""

import sys
from collections.abc import Iterable, Iterator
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
            source = pa.Table.from_pandas(frame.rename(columns=str), preserve_index=False)
        if isinstance(source, pa.Table | pa.RecordBatch):
            source = pl.DataFrame(source)
        if isinstance(source, pl.DataFrame):
            return Table(
                name,
                source.schema,
                source.iter_slices(rows_a_batch(len(source), int(source.estimated_size()))),
                len(source),
            )
        if isinstance(source, pl.LazyFrame):
            return Table(
                name,
                source.collect_schema(),
                _frames(name, source.collect_batches(chunk_size=2048)),
            )
        if isinstance(source, duckdb.DuckDBPyRelation):
            source = source.to_arrow_reader(2048)
        if isinstance(source, pa.RecordBatchReader):
            return _from_arrow(name, source.schema, source, None)
    return None


def _from_arrow(
    name: str, schema: pa.Schema, batches: Iterable[pa.RecordBatch], rows: int | None
) -> Table:
    with _reading(name):
        return Table(name, pl.DataFrame(schema.empty_table()).schema, _frames(name, batches), rows)


def _frames(name: str, batches: Iterable[Any]) -> Iterator[pl.DataFrame]:
    with _reading(name):
        yield from map(pl.DataFrame, batches)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (pa.ArrowException, pl.exceptions.PolarsError, OSError, ValueError) as error:
        raise SourceError(
            f"Cannot read {name} ({'; '.join(map(str, error.args))}). It must be a whole table "
            "whose columns have distinct names and one type each."
        ) from error
