"""How long a question takes on an open corpus, and patterns beside spaCy's and quanteda's."""

import argparse
import statistics
import subprocess
from pathlib import Path

import polars as pl

import wordstats
from benchmarks.common import CORES, WIKIPEDIA, build, isolated, output, print_table, timed
from benchmarks.skip_gram import write_tokens

# Each as a plain query, which quanteda reads too, and as the tokens of spaCy's Matcher.
PATTERNS = {
    "violin": [{"ORTH": "violin"}],
    "*ness": [{"ORTH": {"REGEX": "ness$"}}],
    "the * violin": [{"ORTH": "the"}, {}, {"ORTH": "violin"}],
    "the * of": [{"ORTH": "the"}, {}, {"ORTH": "of"}],
    "*e* *a* *i*": [{"ORTH": {"REGEX": letter}} for letter in "eai"],
}


def milliseconds(ask, calls=5):
    first, *rest = (1000 * timed(ask)[1] for _ in range(calls + 1))
    return {"first_ms": first, "later_ms": statistics.median(rest)}


def questions(corpus):
    asks = {
        "word in corpus": lambda: "violin" in corpus,
        "similarity": lambda: corpus.similarity("violin", "piano"),
        "most_similar": lambda: corpus.most_similar("violin"),
        "a row of ppmi, in SQL": lambda: corpus.sql("FROM ppmi WHERE word = 'violin'"),
        "collocates": lambda: corpus.collocates("violin"),
        "collocates, two groups": lambda: corpus.collocates("violin", group_by="doc_id % 2"),
        "concordance near of": lambda: corpus.concordance("violin", near="of"),
        "frequency by title": lambda: corpus.frequency("violin", group_by="title"),
    }
    return [{"question": name, **milliseconds(ask)} for name, ask in asks.items()]


def first_call(path, method, argument, **limits):
    corpus = wordstats.open(path, **limits)
    found, seconds = timed(getattr(corpus, method), argument)
    return seconds, found["total_hits"][0] if method == "concordance" else None


def by_spacy(share):
    """On ready-made Docs of every so many lines. It is not charged for making them."""
    from spacy.matcher import Matcher
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    vocabulary, lines = Vocab(), output("tokens.txt").read_text("utf-8").split("\n")
    docs, seconds = [Doc(vocabulary, line.split(" ")) for line in lines[::share]], []
    for tokens in PATTERNS.values():
        matcher = Matcher(vocabulary)
        matcher.add("pattern", [tokens])
        seconds.append(timed(sum, (len(matcher(doc)) for doc in docs))[1])
    return seconds


def by_quanteda(rscript):
    script = Path(__file__).with_name("kwic.R")
    command = [rscript, script, output("tokens.txt"), str(CORES), *PATTERNS]
    return [float(line) for line in subprocess.check_output(command, text=True).split()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rscript", default="Rscript")
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    path, tenth = output("wikipedia.duckdb"), output("tenth.duckdb")
    if not path.exists():
        build(WIKIPEDIA[0], path)
    build(pl.read_parquet(WIKIPEDIA[0]).gather_every(10), tenth, dimensions=0)
    print_table(questions(wordstats.open(path)))
    rows = []
    for pattern in PATTERNS:
        (seconds, hits), small = (
            isolated(first_call, p, "concordance", pattern)[0] for p in (path, tenth)
        )
        rows.append({"pattern": pattern, "hits": hits, "seconds": seconds, "a_tenth": small[0]})
    (seconds, _), _, peak = isolated(first_call, path, "ngrams", 4, memory_limit="1GB")
    print_table([{"ngrams(4), memory_limit=1GB": seconds, "peak_gb": peak}])
    if not arguments.no_peers:
        write_tokens()
        for row, spacy, quanteda in zip(
            rows, isolated(by_spacy, 10)[0], by_quanteda(arguments.rscript), strict=True
        ):
            row |= {"spacy_on_a_tenth": spacy, "quanteda": quanteda}
    print_table(rows)
