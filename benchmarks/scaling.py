"""Time, memory and disk by corpus size, and the largest corpus under a memory limit."""

import argparse

import polars as pl

import wordstats
from benchmarks.common import WIKIPEDIA, build, isolated, output, print_table

VECTOR_STAGES = ("Computing the SVD", "Fitting the PMI model", "Blending the vectors")


def measure(source, **arguments):
    path = output("scaling.duckdb")
    stages, seconds, peak = isolated(build, source, path, **arguments)
    with wordstats.open(path) as corpus:
        info = corpus.info()
        pair_rows = corpus.sql(
            "SELECT count(*) FROM pairs SEMI JOIN marginals a ON left_word = a.word "
            "SEMI JOIN marginals b ON right_word = b.word"
        ).item()
    return {
        **{name: info[name] for name in ("tokens", "kept_words", "cells")},
        "kept_pair_rows": pair_rows,
        "limit": arguments.get("memory_limit"),
        "counting_s": seconds - sum(stages[stage] for stage in VECTOR_STAGES),
        "whole_s": seconds,
        "peak_gb": peak,
        "file_gb": info["file_bytes"] / 1e9,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memory-limit", default="2GB")
    limit = parser.parse_args().memory_limit
    tenth = output("tenth.parquet")
    pl.read_parquet(WIKIPEDIA).gather_every(10).write_parquet(tenth)
    rows = [
        measure(tenth),
        measure(WIKIPEDIA[0]),
        measure(WIKIPEDIA),
        measure(WIKIPEDIA, memory_limit=limit),
    ]
    print_table(rows)
    print_table(
        [{name: rows[2][name] / rows[0][name] for name in ("tokens", "counting_s", "whole_s")}]
    )
