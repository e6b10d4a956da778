"""What the benchmarks share: where the data is, and how a run is timed."""

import multiprocessing
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import polars as pl

import wordstats.api
from wordstats.cli.output import print_frame
from wordstats.db.resources import Resources

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("WORDSTATS_DATA", ROOT.parent / "shared" / "data"))
WIKIPEDIA = [DATA / "wikipedia" / f"enwiki-{number}.parquet" for number in range(3)]
OUTPUT = ROOT / "output"
CORES = Resources().workers


def output(name):
    OUTPUT.mkdir(exist_ok=True)
    return OUTPUT / name


def print_table(rows):
    print_frame(pl.DataFrame(rows, infer_schema_length=None), "table")
    print(flush=True)


def isolated(function, *arguments, **keywords):
    """Run in a new process. Gives its result, its seconds, and its peak resident memory in GB."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measured, function, arguments, keywords).result()


def timed(function, *arguments, **keywords):
    start = time.perf_counter()
    result = function(*arguments, **keywords)
    return result, time.perf_counter() - start


def build(source, path, **arguments):
    """Gives the seconds of each stage."""
    progress = wordstats.Progress(False)
    wordstats.build(source, path, overwrite=True, progress=progress, **arguments).close()
    return progress.seconds


def peak_gb(process="self"):
    # On Linux, ru_maxrss starts at the parent's peak; VmHWM is this process's own.
    if sys.platform == "linux":
        return (
            int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0])
            * 1024
            / 1e9
        )
    import resource  # Windows lacks it, and the tests there import this module

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e9


def _measured(function, arguments, keywords):
    return *timed(function, *arguments, **keywords), peak_gb()
