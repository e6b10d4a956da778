"""Each macro beside its method."""

import polars as pl

import wordstats
from benchmarks.common import ROOT, WIKIPEDIA, output, print_table, timed
from benchmarks.engine import PLANTED, build

QUESTIONS = [
    ("concordance", "violin", {}),
    ("concordance", "freedom of speech", {}),
    ("frequency", "violin", {}),
    ("word_list", "*ness", {}),
    ("collocates", "violin", {}),
    ("collocates", "violin", {"where": "doc_id % 2 = 0"}),
    ("keyness", "doc_id < 500", {}),
    ("most_similar", "violin", {}),
]


def first_asking(name, ask, *arguments, **keywords):
    """Milliseconds on a corpus that was just opened: the median of five."""

    def once():
        with wordstats.open(output(name)) as corpus:
            return timed(getattr(corpus, ask), *arguments, **keywords)[1]

    return round(1000 * sorted(once() for _ in range(5))[2])


def questions():
    build(ROOT, [WIKIPEDIA[0], output("zq.parquet")], "macros.duckdb", spaces=["svd"])
    with wordstats.open(output("macros.duckdb")) as corpus:
        lines = [corpus.show_sql(name, first, **others) for name, first, others in QUESTIONS]
    for line, (name, first, others) in zip(lines, QUESTIONS, strict=True):
        macro = first_asking("macros.duckdb", "sql", line)
        method = first_asking("macros.duckdb", name, first, **others)
        row = {"macro_ms": macro, "method_ms": method, "ratio": round(macro / method, 1)}
        yield {"question": line.splitlines()[-1], **row}


def scaling():
    pl.read_parquet(WIKIPEDIA[0]).gather_every(10).write_parquet(output("tenth.parquet"))
    build(ROOT, [output("tenth.parquet"), output("zq.parquet")], "tenth.duckdb", dimensions=0)
    line = "FROM concordance('zqa')"
    tenth, whole = (first_asking(f"{name}.duckdb", "sql", line) for name in ("tenth", "macros"))
    yield {"question": line, "tenth_ms": tenth, "whole_ms": whole, "ratio": round(whole / tenth, 1)}


if __name__ == "__main__":
    pl.DataFrame({"title": "planted", "text": [PLANTED] * 300}).write_parquet(output("zq.parquet"))
    for rows in (questions(), scaling()):
        print_table(list(rows))
