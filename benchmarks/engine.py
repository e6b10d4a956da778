"""Questions with their evidence, beside the release of format 4; and how they scale."""

import argparse
import json
import os
import statistics
import subprocess
import sys

import polars as pl

from benchmarks.common import DATA, ROOT, WIKIPEDIA, output, print_table, timed

EARLIER = "0f916ad"
WORDS = ["river", "church", "poet", "island", "bank", "king", "law"]
# Today the authors are the sources unasked. The earlier release has to be told.
QUESTIONS = {
    "concordance(word)": "",
    "frequency(word{})": ", across='author'",
    "collocates(word{})": ", across='author'",
    "keyness('year < 1880'{})": ", across='author'",
    "meaning_change('year < 1880'{})": ", across='author'",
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
import json, pathlib, sys, time, wordstats.api
sources, path, settings = json.loads(sys.argv[1])
progress, start = wordstats.Progress(False), time.perf_counter()
wordstats.build(map(pathlib.Path, sources), path, True, progress=progress, **settings).close()
print(json.dumps({"all": time.perf_counter() - start, **progress.seconds}))
"""
# Each word is new, and the corpus has answered one other question.
ASK = """
import json, statistics, sys, time, wordstats
corpus, times = wordstats.open(sys.argv[1]), []
corpus.frequency("the")
for word in sys.argv[3:]:
    start = time.perf_counter()
    eval("corpus." + sys.argv[2])
    times.append(1000 * (time.perf_counter() - start))
print(statistics.median(times))
"""
HELP = "from wordstats.cli import main; main(['--help'])"


def checkout(commit):
    folder = output(commit)
    if not folder.exists():
        folder.mkdir()
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", commit])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def printed(code, program, *arguments):
    """In a new process, with the wordstats of the folder `code`, compiled as an install is."""
    command = [sys.executable, "-W", "ignore", "-c", program, *map(str, arguments)]
    environment = os.environ | {
        "PYTHONPATH": str(code),
        "PYTHONPYCACHEPREFIX": str(output("compiled")),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    return subprocess.check_output(command, cwd=code, env=environment)


def run(code, program, *arguments):
    return json.loads(printed(code, program, *arguments))


def build(code, sources, name, **settings):
    return run(code, BUILD, json.dumps([sources, output(name), settings], default=str))


def questions():
    releases = {"earlier": checkout(EARLIER), "today": ROOT}
    for name, code in releases.items():
        if not output(f"novels.{name}.duckdb").exists():
            build(code, [DATA / "novels" / "novels.parquet"], f"novels.{name}.duckdb")

    def row(question, earlier, today):
        times = {"earlier_ms": round(earlier), "today_ms": round(today)}
        return {"question": question, **times, "times_faster": round(earlier / today, 1)}

    for call, option in QUESTIONS.items():
        words = WORDS[:1] if "change" in call else WORDS
        # The releases take turns, since a machine's speed drifts. The first may compile kernels.
        rounds = [
            [
                run(code, ASK, output(f"novels.{name}.duckdb"), call.format(added), *words)
                for (name, code), added in zip(releases.items(), (option, ""), strict=True)
            ]
            for _ in range(2 if "change" in call else 5)
        ]
        yield row(call.format(""), *map(min, zip(*rounds, strict=True)))
    helps = ([timed(printed, code, HELP)[1] for _ in range(5)] for code in releases.values())
    yield row("--help", *(1000 * statistics.median(seconds) for seconds in helps))


def scaling():
    pl.DataFrame({"title": "planted", "text": [PLANTED] * 300}).write_parquet(output("zq.parquet"))
    pl.read_parquet(WIKIPEDIA).gather_every(10).write_parquet(output("tenth.parquet"))
    corpora = {"tenth.duckdb": [output("tenth.parquet")], "whole.duckdb": WIKIPEDIA}
    for name, sources in corpora.items():
        build(ROOT, [*sources, output("zq.parquet")], name, dimensions=0)
    for call in SAME_HITS:
        tenth, whole = (run(ROOT, ASK, output(name), call, *WORDS) for name in corpora)
        times = {"tenth_ms": round(tenth), "whole_ms": round(whole)}
        yield {"question": call, **times, "ratio": round(whole / tenth, 1)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = {"questions": questions, "scaling": scaling}
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    for part in parser.parse_args().only:
        print_table(list(parts[part]()))
