"""The first asking of a question on an open corpus, beside the release that had no index."""

import argparse
import json
import os
import subprocess
import sys

import polars as pl

from benchmarks.common import ROOT, WIKIPEDIA, output, print_table

UNINDEXED = "3801494"
QUESTIONS = {
    **{
        query: f"concordance({query!r})"
        for query in ("violin", "freedom of speech", "the * violin", "*ness", "in the", "the * of")
    },
    '"freedom" []{0,4} "speech"': """concordance(cql('"freedom" []{0,4} "speech"'))""",
    '"the" []{0,4} "of"': """concordance(cql('"the" []{0,4} "of"'))""",
    "collocates, where": "collocates('violin', where='doc_id % 2 = 0')",
    "collocates, across": "collocates('violin', across='doc_id')",
    "collocates of a phrase": "collocates('freedom of speech')",
    "word_list, where": "word_list(where='doc_id % 2 = 0')",
}
# The planted words have the same hits in a corpus and in its tenth.
PLANTED = "the zqa of zqb is here and there"
SAME_HITS = [
    "concordance('zqa')",
    "concordance('zqa of zqb')",
    "concordance('the * of zqb')",
    "collocates('zqa', across='doc_id')",
]
BUILD = """
import json, pathlib, sys, time, wordstats
sources, path, settings = json.loads(sys.argv[1])
progress, start = wordstats.Progress(False), time.perf_counter()
wordstats.build(map(pathlib.Path, sources), path, True, progress=progress, **settings).close()
print(json.dumps({"all": time.perf_counter() - start, **progress.seconds}))
"""
# Another corpus is asked first, so that no question is charged for Python's imports.
ASK = """
import json, sys, time, wordstats
from wordstats import cql
wordstats.build(["a b"], dimensions=0).concordance("a")
corpus = wordstats.open(sys.argv[1])
start = time.perf_counter()
found = eval("corpus." + sys.argv[2])
ms = 1000 * (time.perf_counter() - start)
print(json.dumps([ms, found["total_hits"][0] if "total_hits" in found else None]))
"""


def checkout(commit):
    folder = output(commit)
    if not folder.exists():
        folder.mkdir()
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", commit])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def run(code, program, *arguments):
    """In a new process, with the wordstats of the folder `code`."""
    command = [sys.executable, "-W", "ignore", "-c", program, *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(code)}
    return json.loads(subprocess.check_output(command, cwd=code, env=environment))


def build(code, sources, name, **settings):
    return run(code, BUILD, json.dumps([sources, output(name), settings], default=str))


def first_asking(code, name, call):
    """The median of three processes: milliseconds, and hits."""
    return sorted(run(code, ASK, output(name), call) for _ in range(3))[1]


def corpora(releases):
    pl.DataFrame({"title": "planted", "text": [PLANTED] * 300}).write_parquet(output("zq.parquet"))
    pl.read_parquet(WIKIPEDIA).gather_every(10).write_parquet(output("tenth.parquet"))
    wanted = {f"{name}.duckdb": (code, WIKIPEDIA) for name, code in releases.items()}
    wanted["today_tenth.duckdb"] = ROOT, [output("tenth.parquet")]
    for name, (code, sources) in wanted.items():
        if not output(name).exists():
            build(code, [*sources, output("zq.parquet")], name, dimensions=0)


def questions(releases):
    for label, call in QUESTIONS.items():
        (before, _), (today, hits) = (
            first_asking(code, f"{name}.duckdb", call) for name, code in releases.items()
        )
        times = {"before_ms": round(before), "today_ms": round(today)}
        yield {"question": label, "hits": hits, **times, "times_faster": round(before / today, 1)}


def scaling():
    for call in SAME_HITS:
        tenth, whole = (
            first_asking(ROOT, name, call)[0] for name in ("today_tenth.duckdb", "today.duckdb")
        )
        times = {"tenth_ms": round(tenth), "whole_ms": round(whole)}
        yield {"question": call, **times, "ratio": round(whole / tenth, 1)}


def cost(releases):
    for name, code in releases.items():
        seconds = build(code, WIKIPEDIA[:1], "cost.duckdb")
        size = output("cost.duckdb").stat().st_size / 1e6
        indexing = seconds.get("Indexing", 0.0)
        yield {"release": name, "seconds": seconds["all"], "indexing": indexing, "file_mb": size}
    output("cost.duckdb").unlink()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["questions", "cost"])
    only = parser.parse_args().only
    releases = {"before": checkout(UNINDEXED), "today": ROOT}
    if only != "cost":
        corpora(releases)
        print_table(list(questions(releases)))
        print_table(list(scaling()))
    if only != "questions":
        print_table(list(cost(releases)))
