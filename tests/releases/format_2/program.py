"""A program written against commit 3801494, the release of format 2. Do not edit it.

Run under that commit, it wrote the corpus files and answers beside it:

    python -m tests.releases.format_2.program

It asks all that the program of format 1 asks, and then what format 2 added.
"""

import inspect
import json
import lzma
import os
import shutil
import tempfile
from pathlib import Path

import polars as pl
from click.testing import CliRunner
from starlette.testclient import TestClient

import wordstats
from tests.releases.format_1 import program as first
from tests.releases.format_1.program import add_to, answered, charts
from wordstats import cql
from wordstats.cli import main
from wordstats.explorer.app import create_app

HERE = Path(__file__).resolve().parent
FITTED = (*first.FITTED, "blend_vectors")
CORPORA = {
    "plain": {},
    "closed": {"gaps": "close", "boundary": "sentence", "stop_words": ["a", "on", "an"]},
    "lemmas": {"annotate": "lemma", "language": "en", "unit": "lemma", "weighting": "linear"},
    "treebank": {"window": 3},
    "bare": {"keep_text": False, "min_count": 2},
}
# For each document, its sentences; and for each token, its form, lemma, tag, head and relation.
TREES = [
    [
        "The/the/DET/2/det king/king/NOUN/3/nsubj wore/wear/VERB/0/root a/a/DET/6/det "
        "heavy/heavy/ADJ/6/amod crown/crown/NOUN/3/obj ././PUNCT/3/punct",
        "The/the/DET/2/det queen/queen/NOUN/3/nsubj sat/sit/VERB/0/root ,/,/PUNCT/3/punct "
        "too/too/ADV/3/advmod",
    ],
    [
        "The/the/DET/2/det queen/queen/NOUN/3/nsubj wore/wear/VERB/0/root the/the/DET/6/det "
        "final/final/ADJ/6/amod crown/crown/NOUN/3/obj"
    ],
    [
        "Old/old/ADJ/2/amod kings/king/NOUN/3/nsubj ruled/rule/VERB/0/root the/the/DET/5/det "
        "kingdom/kingdom/NOUN/3/obj"
    ],
    [
        "The/the/DET/2/det king/king/NOUN/3/nsubj ate/eat/VERB/0/root the/the/DET/5/det "
        "apple/apple/NOUN/3/obj"
    ],
]


def source(name):
    if name != "treebank":
        return first.TABLE
    Path("trees").mkdir(exist_ok=True)
    for number, sentences in enumerate(TREES):
        lines = []
        for sentence in sentences:
            for place, token in enumerate(sentence.split(), 1):
                form, lemma, pos, head, relation = token.split("/")
                lines.append(f"{place}\t{form}\t{lemma}\t{pos}\t_\t_\t{head}\t{relation}\t_\t_")
            lines.append("")
        Path(f"trees/{number}.conllu").write_text("\n".join(lines) + "\n")
    return Path("trees")


def build(name, path=None, **more):
    if name == "treebank":
        about = first.TABLE[:4].select("year", "side", file=pl.format("{}.conllu", pl.row_index()))
        more["metadata"] = about
    return wordstats.build(source(name), path, **CORPORA[name], **more)


def counted_answers(c):
    def without_intervals(frame):
        """A later release may estimate better, but keeps the columns and the counts."""
        return [frame.columns, frame.drop("low", "high", "p_value", "q_value", strict=False)]

    def sorted_by(name, frame):
        return without_intervals(frame.drop("log_ratio").sort(name))

    def relation(name):
        return c.sql(f"FROM (SELECT COLUMNS(lambda c: c <> 'word_id') FROM {name}) ORDER BY ALL")

    by_side = {"group_by": "side", "across": "doc_id"}
    return first.counted_answers(c) | answered(
        {
            **{name: lambda name=name: relation(name) for name in first.RELATIONS[:-1]},
            "annotations": lambda: c.sql("FROM annotations ORDER BY ALL"),
            "wildcards": lambda: c.word_list("the * k*|w?re", k=None),
            "word_list": lambda: without_intervals(c.word_list(k=2, where="year > 0", **by_side)),
            "lemma list": lambda: c.word_list(cql('[lemma="wear|sit"]'), by="form"),
            "tags": lambda: c.word_list(cql('[pos="DET"] [pos="ADJ"]? [pos="NOUN"]'), by="pos"),
            "ngrams": lambda: c.ngrams(2, k=4),
            "ngrams by": lambda: without_intervals(c.ngrams(2, k=2, min_sources=2, **by_side)),
            "gap": lambda: c.concordance(cql('"queen" []{0,3} "crown"'), width=2),
            "sorted": lambda: c.concordance("the", k=3, order=["R1", "L1"], skip=1),
            "stopped": lambda: c.frequency("* too", punctuation="stop"),
            "match": lambda: c.concordance("the *", match="the queen"),
            "rates": lambda: without_intervals(c.frequency(["king", "the q*"], **by_side)),
            "phrase collocates": lambda: c.collocates("the king", 3, min_pair_count=1),
            "other window": lambda: c.collocates("king", 3, "pmi", 1, window=2, direction="left"),
            "by frequency": lambda: c.collocates(
                "king", 3, min_pair_count=1, marginals="frequency", exclude=["the"]
            ),
            "by tag": lambda: c.collocates("king", min_pair_count=1, pos=["VERB"]),
            "sure collocates": lambda: without_intervals(c.collocates("king", 2, **by_side)),
            "sketch": lambda: without_intervals(c.sketch("wear", across="doc_id")),
            "sketch lines": lambda: c.concordance("wear", near="crown", relation="obj"),
            "network": lambda: c.network(["king", "queen"], 2),
            "tested": lambda: sorted_by("word", c.keyness("side = 'a'", k=None, across="doc_id")),
            "contrast": lambda: sorted_by("context", c.contrast("king", "queen", k=None)),
            "documents": lambda: [c.matrix("documents", 5)[0].toarray(), c.matrix("documents")[1:]],
            "bm25": lambda: c.search("queen crown", 2, method="bm25"),
        }
    )


def fitted_answers(c):
    return first.fitted_answers(c) | answered(
        {
            "blend_vectors": lambda: c.sql("FROM blend_vectors ORDER BY ALL"),
            "blend": lambda: c.most_similar(["king", "queen"], 3, "blend", negative="apple"),
            "oov": lambda: c.vector("kingdoms", "blend", oov=True),
            "in use": lambda: c.most_similar("king", 2, where="side = 'a'"),
            "weat": lambda: c.weat(["king"], ["apple"], ["crown"], ["the"]),
            "hybrid": lambda: c.search("queen crown", 2, method="hybrid"),
            "change": lambda: c.meaning_change("side = 'a'", words="the").columns[:6],
        }
    )


COMMANDS = """
word-list F k* --group-by side --by word --punctuation stop -k 2
ngrams F 2 -k 2 --where year>0
concordance F "the"~"k.*" --cql --order R1 --skip 1 -k 2
collocates F king --window 2 --direction right --exclude the --marginals frequency
contrast F king queen --across doc_id -k 0
network F king -k 2
weat F king apple crown the
"""


def printed(path):
    def run(line):
        words = [str(path) if word == "F" else word.replace("~", " ") for word in line.split()]
        result = CliRunner().invoke(main, [*words, "--format", "json"], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return first.printed(path) | {line: run(line) for line in COMMANDS.strip().split("\n")}


def surface():
    """With the arguments of the charts, and the explorer's addresses."""
    found = first.surface()
    with wordstats.build(first.TABLE) as corpus:
        for name in ("collocates", "heatmap", "neighbours", "network", "frequency", "keyness"):
            parameters = inspect.signature(getattr(corpus.plot, name)).parameters.items()
            found[f"plot.{name}"] = {key: [p.kind.name, repr(p.default)] for key, p in parameters}
        client = TestClient(create_app(corpus, 60), base_url="http://127.0.0.1")
        pages = "/ /word /concordance /why /compare /document /suggest /download/lines.csv"
        panels = """frequency groups matches collocates neighbours shared examples lines keywords
        contrast word_list ngrams documents settings"""
        addresses = pages.split() + [f"/{p}/{n}" for p in ("panel", "sql") for n in panels.split()]
        asked = {"q": "king", "other": "queen", "a.is.side": "a", "doc": 1, "typed": "k"}
        found["routes"] = {path: client.get(path, params=asked).status_code for path in addresses}
    return found


if __name__ == "__main__":
    os.chdir(tempfile.mkdtemp())
    answers = {"surface": surface()}
    for name in CORPORA:
        path = Path(f"{name}.duckdb")
        with build(name, path) as corpus:
            answers[name] = {"counted": counted_answers(corpus), "fitted": fitted_answers(corpus)}
            if name == "plain":
                answers["charts"], answers["printed"] = charts(corpus), printed(path)
        (HERE / f"{path}.xz").write_bytes(lzma.compress(path.read_bytes()))
        answers[name]["changed"] = add_to(shutil.copy(path, "copy.duckdb"))
    (HERE / "answers.json.xz").write_bytes(lzma.compress(json.dumps(answers).encode()))
