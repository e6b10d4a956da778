"""Mending metadata, finding duplicates, and the memory of a million parts."""

import argparse
import warnings

import numpy as np
import polars as pl

import wordstats
from benchmarks.common import WIKIPEDIA, build, isolated, output, print_table, timed

PLANTED = 200


def paragraphs():
    lines = pl.read_parquet(WIKIPEDIA[0]).select(pl.col("text").str.split("\n").explode())
    return lines.filter(pl.col("text").str.len_chars() > 200)


def metadata():
    texts = paragraphs()[:100_000].with_columns(pl.col("text").str.head(80))
    path = output("mended.duckdb")
    build(texts, path, dimensions=0)
    table = pl.select(doc_id=pl.int_range(len(texts)), year=pl.int_range(len(texts)) % 200)
    with wordstats.open(path, write=True) as corpus:
        return [{"documents": len(texts), "seconds": timed(corpus.set_metadata, table)[1]}]


def copy_of(text, place, others, random):
    """Every other copy differs in one word of a hundred, and the rest in their first paragraph."""
    if place % 2:
        return others[place] + "\n" + text.partition("\n")[2]
    words = text.split(" ")
    for changed in random.choice(len(words), len(words) // 100, replace=False):
        words[changed] = "zq"
    return " ".join(words)


def duplicates(size):
    articles = pl.read_parquet(WIKIPEDIA).filter(pl.col("text").str.len_chars() > 4000)
    texts = articles["text"].str.head(4000)[:size].to_list()
    others, random = paragraphs()["text"].str.head(300)[-PLANTED:], np.random.default_rng(0)
    copies = [copy_of(text, place, others, random) for place, text in enumerate(texts[:PLANTED])]
    corpus = wordstats.build(texts + copies, dimensions=0, window=1, progress=False)
    found, seconds = timed(corpus.duplicates)
    is_found = np.isin(len(texts) + np.arange(PLANTED), found["doc_id"])
    # A long first paragraph can be over a fifth of a text, so that its copy is under the threshold.
    loosely = corpus.duplicates(threshold=0.5)["doc_id"]
    return {
        "documents": len(texts) + PLANTED,
        "words_changed": is_found[::2].mean(),
        "new_first_paragraph": is_found[1::2].mean(),
        "all_at_threshold_0.5": np.isin(len(texts) + np.arange(PLANTED), loosely).mean(),
        "seconds": seconds,
    }


def million_parts():
    source, words = output("turns"), paragraphs()["text"].str.head(40).to_list()
    source.mkdir(exist_ok=True)
    for file in range(100):
        turns = (f"# {words[(file * 10_000 + turn) % len(words)]}" for turn in range(10_000))
        (source / f"{file}.txt").write_text("\n".join(turns), "utf-8")
    settings = {"split": "pattern:^# ", "dimensions": 0, "memory_limit": "1GB"}
    _, seconds, peak = isolated(build, source, output("turns.duckdb"), **settings)
    with wordstats.open(output("turns.duckdb")) as corpus:
        return [{"parts": len(corpus.sql("FROM documents")), "seconds": seconds, "peak_gb": peak}]


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    warnings.simplefilter("ignore", wordstats.WordstatsWarning)
    print_table(metadata())
    print_table([duplicates(size) for size in (400, 5800)])
    print_table(million_parts())
