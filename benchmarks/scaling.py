"""A default build of simulated Wikipedia under a memory limit, then questions and an addition.

A billion tokens take about an hour, and 45 GB of disk. The files are removed at the end.
"""

import argparse
import tempfile
from pathlib import Path

import wordstats
from benchmarks import simulation
from benchmarks.common import WIKIPEDIA, build, isolated, output, print_table, timed

VECTOR_STAGES = ("Computing the SVD", "Fitting the PMI model", "Blending the vectors")
MOST_HITS = 10_000
PHRASES = ("freedom of speech", "the violin", "prime minister of canada")
USED_BYTES = "SELECT used_blocks * block_size FROM pragma_database_size()"


def questions(path, limit):
    """Each is timed the first time that it is asked, after another word has been looked up."""
    with wordstats.open(path, memory_limit=limit) as corpus:
        _, opening = timed(corpus.concordance, corpus.contents.example_word, where="doc_id = 0")
        commonest = "SELECT word FROM vocabulary WHERE frequency <= ? ORDER BY frequency DESC, word"
        words = [corpus.sql(commonest, [hits])["word"][0] for hits in (100, 1000, MOST_HITS)]
        rows = [{"query": "(the first question)", "concordance_s": opening}]
        for query in (*words, *PHRASES):
            lines, concordance = timed(corpus.concordance, query)
            _, collocates = timed(corpus.collocates, query, across="doc_id")
            hits = lines["total_hits"].max()
            rows.append(
                {
                    "query": query,
                    "hits": hits,
                    "concordance_s": concordance,
                    "collocates_s": collocates,
                }
            )
        return rows


def sizes(path, limit):
    with wordstats.open(path, memory_limit=limit) as corpus:
        info = corpus.info()
    names = ("tokens", "words", "kept_words", "cells", "blend_vectors")
    return {**{name: info.get(name) for name in names}, "file_gb": info["file_bytes"] / 1e9}


def drop_vectors(path, limit):
    """Gives the bytes that are then in use."""
    with wordstats.open(path, write=True, memory_limit=limit) as corpus:
        corpus.update(dimensions=0, progress=False)
        return corpus.sql(USED_BYTES).item()


def add(path, limit, more):
    progress = wordstats.Progress(False)
    with wordstats.open(path, write=True, memory_limit=limit) as corpus:
        corpus.add(more, progress=progress)
    return progress.seconds


def write_texts(source, tokens, folder):
    batches = simulation.simulated(source)
    text = simulation.write(batches, tokens, folder / "text.parquet")
    return text, simulation.write(batches, tokens // 100, folder / "more.parquet")


def measure(source, tokens, limit, folder, **settings):
    (text, more), *_ = isolated(write_texts, source, tokens, folder)
    path = folder / "corpus.duckdb"
    stages, seconds, peak = isolated(build, text, path, memory_limit=limit, **settings)
    print_table([{"stage": stage, "seconds": taken} for stage, taken in stages.items()])
    counted, *_ = isolated(sizes, path, limit)
    print_table([{**counted, "limit": limit, "seconds": seconds, "peak_gb": peak}])

    rows, _, peak = isolated(questions, path, limit)
    print_table([{**row, "peak_gb": peak} for row in rows])

    used, *_ = isolated(drop_vectors, path, limit)
    print_table([{"bytes_a_token_without_vectors": used / counted["tokens"]}])
    counting = seconds - sum(stages.get(stage, 0) for stage in VECTOR_STAGES)
    stages, adding, peak = isolated(add, path, limit, more)
    print_table([{"stage": stage, "seconds": taken} for stage, taken in stages.items()])
    print_table(
        [{"add_s": adding, "build_s": counting, "times_faster": counting / adding, "peak_gb": peak}]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--millions", type=float, default=100, help="of tokens")
    parser.add_argument("--memory-limit", default="8GB")
    parser.add_argument("--text", nargs="+", default=WIKIPEDIA, help="Parquet files of real text")
    parser.add_argument("--no-vectors", action="store_true", help="builds with dimensions=0")
    arguments = parser.parse_args()
    settings = {"dimensions": 0} if arguments.no_vectors else {}
    tokens = int(arguments.millions * 1e6)
    with tempfile.TemporaryDirectory(dir=output("")) as folder:
        measure(arguments.text, tokens, arguments.memory_limit, Path(folder), **settings)
