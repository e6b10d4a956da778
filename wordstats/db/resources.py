"""How many threads and how much memory may be used."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property

import duckdb
import polars as pl
import pyarrow as pa

from wordstats.db.runner import Runner
from wordstats.db.statements import sql
from wordstats.errors import ResourceError, SettingsError, warn
from wordstats.settings import whole_number

# DuckDB cannot spill what its threads hold open, so a low limit needs few of them.
_BYTES_A_THREAD = 200_000_000
# Python, its libraries and the batches that they hold, and what DuckDB does not count.
_BESIDE_DUCKDB_BYTES, _DUCKDB_SHARE = 700_000_000, 0.65
# The same beside the vectors, where DuckDB rests and each thread has a block of cells.
_BESIDE_VECTORS_BYTES, _VECTOR_BYTES_A_THREAD = 800_000_000, 150_000_000
# A limit that hardly holds Python cannot bound the process, and then bounds the data alone.
_LEAST_SHARE = 0.45
_DUCKDB_RESTING_BYTES = 200_000_000
# What DuckDB holds for each group of an aggregation. From three threads on, a group is held many
# times over, and an aggregation that then outgrows its memory becomes ten times slower.
_BYTES_A_ROW, _BYTES_A_ROW_OF_MANY_THREADS = 120, 280
# Larger batches take more memory and are no faster.
_MOST_BATCH_BYTES = 4_800_000_000


@dataclass(frozen=True)
class Resources:
    threads: int | None = None
    memory_limit: str | None = None

    def __post_init__(self) -> None:
        if self.threads is not None:
            whole_number("threads", self.threads, 1, 4096)
        if self.memory_bytes is not None and self.memory_bytes < 32_000_000:
            raise SettingsError(f"memory_limit must be 32MB or more, not {self.memory_limit!r}.")

    @cached_property
    def memory_bytes(self) -> int | None:
        if self.memory_limit is None:
            return None
        try:
            return _in_bytes(self.memory_limit)
        except duckdb.Error as error:
            raise SettingsError(
                f"memory_limit must be a size such as '2GB' or '500MB', not {self.memory_limit!r}."
            ) from error

    @property
    def workers(self) -> int:
        # Polars counts the cores that a CPU quota and the affinity mask leave.
        wanted = int(self.threads or pl.thread_pool_size())
        if self.memory_bytes is None:
            return wanted
        return max(1, min(wanted, self.memory_bytes // _BYTES_A_THREAD))

    @property
    def duckdb_bytes(self) -> int:
        if self.memory_bytes is None:
            return _in_bytes(None)
        left = _DUCKDB_SHARE * (self.memory_bytes - _BESIDE_DUCKDB_BYTES)
        # Under a very low limit, DuckDB needs most of it to work at all.
        needed = min(0.7 * self.memory_bytes, 2 * _BYTES_A_THREAD)
        return int(max(left, needed, _LEAST_SHARE * self.memory_bytes))

    @property
    def rows_at_once(self) -> int:
        """How many rows one statement may sort, or give as groups."""
        each = _BYTES_A_ROW if self.workers <= 2 else _BYTES_A_ROW_OF_MANY_THREADS
        return min(self.duckdb_bytes, _MOST_BATCH_BYTES) // each

    @property
    def vector_bytes(self) -> int:
        """What the dense blocks of a fit may take."""
        limit = self.memory_bytes or _in_bytes(None)
        return int(max(limit - self._beside_vectors, _LEAST_SHARE * limit))

    def limit_for_vectors(self, vector_bytes: int) -> float:
        return min(vector_bytes + self._beside_vectors, vector_bytes / _LEAST_SHARE)

    @property
    def _beside_vectors(self) -> int:
        return _BESIDE_VECTORS_BYTES + self.workers * _VECTOR_BYTES_A_THREAD

    def unless(self, threads: int | None, memory_limit: str | None) -> "Resources":
        return Resources(
            self.threads if threads is None else threads, memory_limit or self.memory_limit
        )

    def beside(self, earlier: "Resources") -> "Resources":
        """Handles on one file share one DuckDB, so the limits of an earlier handle stay."""
        for name in ("threads", "memory_limit"):
            ours, theirs = getattr(self, name), getattr(earlier, name)
            if ours and theirs and ours != theirs:
                warn(
                    f"This file is already open with {name}={theirs!r}, which holds for every "
                    f"handle on it. To use {ours!r}, close the other handle first."
                )
        return self.unless(earlier.threads, earlier.memory_limit)

    def apply(self, runner: Runner) -> None:
        runner.configure(threads=self.workers)
        if self.memory_bytes is not None:
            runner.configure(memory_limit=f"{self.duckdb_bytes}B")

    @contextmanager
    def given_to_python(self, runner: Runner, still_working: bool = False) -> Iterator[None]:
        """Make DuckDB give back its cache, so that it and a matrix do not each fill the limit."""
        pa.default_memory_pool().release_unused()
        # Without a limit, a corpus in memory is meant to stay there.
        stays = self.memory_bytes is None and not runner.run(sql("storage/file_path"))[0][0]
        left = max(_DUCKDB_RESTING_BYTES, self.duckdb_bytes // 2 if still_working else 0)
        if stays or self.duckdb_bytes < left:
            yield
            return
        runner.configure(memory_limit=f"{left}B")
        try:
            yield
        finally:
            with suppress(duckdb.Error):
                runner.reset("memory_limit")
                self.apply(runner)

    def require(self, needed_bytes: int, purpose: str, cure: str) -> None:
        if self.memory_bytes is not None and needed_bytes > self.memory_bytes:
            raise ResourceError(
                f"{purpose} needs about {needed_bytes / 1e6:,.0f} MB, and the limit is "
                f"{self.memory_limit}.",
                cure + ", or raise {memory_limit}.",
            )


@cache
def _in_bytes(size: str | None) -> int:
    with duckdb.connect() as connection:
        return int(Runner(connection).run(sql("storage/bytes", size=size))[0][0])
