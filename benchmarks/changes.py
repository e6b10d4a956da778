"""Changing a corpus, beside building the same result afresh. No vectors on either side."""

import argparse
import shutil

import polars as pl

import wordstats
from benchmarks.common import WIKIPEDIA, build, isolated, output, print_table

FINGERPRINT = "SELECT count(*), sum(hash(word, context, count)) FROM cooccurrence"


def change(path, method, *arguments, **settings):
    with wordstats.open(path, write=True) as corpus:
        getattr(corpus, method)(*arguments, progress=False, **settings)


def fingerprint(path):
    with wordstats.open(path) as corpus:
        return corpus.sql(FINGERPRINT).row(0)


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    base, changed, fresh = (output(f"{name}.duckdb") for name in ("base", "changed", "fresh"))
    text, other = pl.read_parquet(WIKIPEDIA[0]), pl.read_parquet(WIKIPEDIA[1])
    size = pl.col("text").str.len_bytes()
    more = output("more.parquet")
    other.filter(size.cum_sum() <= text.select(size.sum()).item() / 100).write_parquet(more)
    isolated(build, WIKIPEDIA[0], base, dimensions=0)
    cases = [
        ("add 1% more text", ("add", more), {}, [WIKIPEDIA[0], more]),
        ("remove it again", ("remove", f"doc_id >= {len(text)}"), {}, WIKIPEDIA[0]),
        ("update(window=2)", ("update",), {"window": 2}, WIKIPEDIA[0]),
    ]
    shutil.copy(base, changed)
    rows = []
    for name, call, settings, source in cases:
        _, seconds, _ = isolated(change, changed, *call, **settings)
        _, rebuild, _ = isolated(build, source, fresh, dimensions=0, **settings)
        assert fingerprint(changed) == fingerprint(fresh)
        rows.append(
            {
                "change": name,
                "seconds": seconds,
                "rebuild": rebuild,
                "times_faster": rebuild / seconds,
            }
        )
    print_table(rows)
