"""How many threads and how much memory may be used."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property

import duckdb
import polars as pl
import pyarrow as pa

from wordstats.db.runner import Runner
from wordstats.db.statements import sql
from wordstats.errors import ResourceError, SettingsError, option, warn
from wordstats.settings import whole_number

# DuckDB cannot spill what its threads hold open, so a low limit needs few of them.
_BYTES_A_THREAD = 200_000_000
# The rest is for the batches that Python holds, and for what DuckDB does not count.
_DUCKDB_SHARE = 0.7
_DUCKDB_RESTING_BYTES = 256_000_000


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
            with duckdb.connect() as connection:
                return int(
                    Runner(connection).run(sql("storage/bytes", size=self.memory_limit))[0][0]
                )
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
            runner.configure(memory_limit=f"{int(self.memory_bytes * _DUCKDB_SHARE)}B")

    def apply_for_counting(self, runner: Runner) -> None:
        self.apply(runner)
        # Below three threads DuckDB grows one hash table a thread, which falls out of the cache.
        # Three threads on two cores count a fifth faster.
        if self.threads is None and self.memory_bytes is None and self.workers == 2:
            runner.configure(threads=3)

    @contextmanager
    def given_to_python(self, runner: Runner, still_joining: bool = False) -> Iterator[None]:
        """Make DuckDB give back its cache, so that it and a matrix do not each fill the limit."""
        pa.default_memory_pool().release_unused()
        left = max(_DUCKDB_RESTING_BYTES, still_joining * self.workers * _BYTES_A_THREAD)
        is_tight = self.memory_bytes is not None and self.memory_bytes * _DUCKDB_SHARE < left
        # Without a limit, a corpus in memory is meant to stay there.
        if is_tight or (
            self.memory_bytes is None and not runner.run(sql("storage/file_path"))[0][0]
        ):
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
                f"{purpose} needs about {needed_bytes / 1e6:,.0f} MB, and memory_limit is "
                f"{self.memory_limit}. {cure}, or raise {option('memory_limit')}."
            )
