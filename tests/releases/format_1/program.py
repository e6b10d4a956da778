"""A program written against commit 1a079d4, the release of format 1. Do not edit it.

Run under that commit, it wrote the corpus files and answers beside it:

    python tests/releases/format_1/program.py
"""

import csv
import inspect
import io
import json
import lzma
import os
import shutil
import tempfile
import warnings
from pathlib import Path

import numpy as np
import polars as pl
from click.testing import CliRunner

import wordstats
import wordstats.plots
import wordstats.spark
from wordstats.cli import main

HERE = Path(__file__).resolve().parent
TEXTS = [
    "The king sat on the golden throne. The queen sat, too!\nThe king wore a heavy crown",
    "Mrs. Vale saw the queen.\nThe queen wore a jewelled\ncrown; the ﬁnal crown, the final one.",
    "The king ruled the kingdom for years\n\nthe queen ruled the well-known kingdom wisely",
    "She ate a ripe apple? He ate an apple from the tree\nthe apple fell; the king ate l’apple",
    "",
]
MORE = "Dr. King ate the ﬁnal apple. The queen wore the golden throne\nout."
TABLE = pl.DataFrame({"text": TEXTS, "year": [1900, 1910, 1920, 1930, None], "side": list("ababa")})
CORPORA = {
    "plain": {},
    "closed": {"gaps": "close", "boundary": "sentence", "stop_words": ["a", "on", "an"]},
    "phrases": {"merge_phrases": ["golden throne", "an apple"], "weighting": "harmonic"},
    "tokens": {"window": 3, "smoothing": 0.75},
    "bare": {"keep_text": False, "min_count": 2},
}
RELATIONS = """documents segments vocabulary tokens document_words pairs cooccurrence marginals pmi
ppmi collocations similarities""".split()  # noqa: SIM905
FITTED = ("vectors", "pmi_model_vectors", "pmi_model_signs")


def source(name):
    if name == "tokens":
        return TABLE.with_columns(pl.col("text").str.extract_all(r"\w+"))
    return TABLE


def plain(value):
    if isinstance(value, pl.DataFrame):
        return [value.columns, [str(dtype) for dtype in value.dtypes], plain(value.rows())]
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value


def answered(questions):
    answers = {}
    for name, ask in questions.items():
        try:
            with warnings.catch_warnings(action="ignore"):
                answers[name] = plain(ask())
        except wordstats.WordstatsError as error:
            answers[name] = type(error).__name__
    return answers


def counted_answers(c):
    """What follows from the counts alone, and so holds after a change too."""

    def relation(name):
        columns = "COLUMNS(c -> c <> 'word_id')"
        return c.sql(f"FROM (SELECT {columns} FROM {name}) ORDER BY ALL")

    sizes = "documents empty_documents segments tokens kept_tokens words kept_words pairs cells"
    questions = {name: lambda name=name: relation(name) for name in RELATIONS[:-1]}
    return answered(
        questions
        | {
            "settings": lambda: c.settings.as_dict(),
            "stored settings": lambda: {
                name: rest
                for name, *rest in c.sql("SELECT name, value, requested FROM settings").rows()
                if name != "format_version"
            },
            "info": lambda: {name: c.info()[name] for name in sizes.split()},
            "check": c.check,
            "contains": lambda: [word in c for word in ("King", "ﬁnal", "final", "zebra")],
            "sql": lambda: c.sql("SELECT frequency FROM vocabulary WHERE word = ?", ["king"]),
            "connection": lambda: c.connection.sql("SELECT count(*) FROM marginals").fetchall(),
            "pmi of a cell": lambda: [c.pmi("king", "the"), str(c.pmi("wore", "ruled"))],
            "unknown": lambda: c.pmi("king", "zebra"),
            "similarity": lambda: [c.similarity("king", "queen", s) for s in ("counts", "ppmi")],
            "svd": lambda: c.similarity("king", "queen"),
            "most_similar": lambda: c.most_similar("king", 3, "ppmi"),
            "vector": lambda: c.vector("king", "counts"),
            "matrix": lambda: [c.matrix()[0].toarray(), *c.matrix("counts")[1:]],
            "explain": lambda: c.explain("king", "queen", 3),
            "collocates": lambda: c.collocates(["king", "queen"], 4, "t_score", 1),
            "grouped": lambda: c.collocates("king", 2, "count", 1, "year > 0", ["side"]),
            "concordance": lambda: c.concordance("the king", None, "year < 1925", 2, 3),
            "ligature": lambda: c.concordance("ﬁnal"),
            "near": lambda: c.concordance("queen", near="the", k=None),
            "frequency": lambda: c.frequency("King"),
            "frequency by": lambda: c.frequency(["the queen", "crown"], "side", "doc_id < 4"),
            "keyness": lambda: c.keyness("side = 'a'", "side = 'b'", 3, "over"),
            "find_phrases": lambda: c.find_phrases(3, 2),
            "subset": lambda: c.subset("year > 1905", window=2).sql("FROM pairs ORDER BY ALL"),
        }
    )


def fitted_answers(c):
    """What the vectors in the file give. A later release may fit better ones."""
    Path("ratings.txt").write_text("king queen 9\nking apple 2\nqueen crown 5\n")
    other = wordstats.build(TEXTS[:3], dimensions=0)
    questions = {name: lambda name=name: c.sql(f"FROM {name} ORDER BY ALL") for name in FITTED}
    return answered(
        questions
        | {
            "similarities": lambda: c.sql("FROM similarities WHERE word = 'king' ORDER BY other"),
            "most_similar": lambda: c.most_similar("king"),
            "vector": lambda: c.vector("king"),
            "analogy": lambda: c.analogy("king", "queen", "apple"),
            "estimate_pmi": lambda: [c.estimate_pmi("king", w) for w in ("ate", ["sat", "wore"])],
            "estimate_passage_pmi": lambda: c.estimate_passage_pmi("the king", "crown apple"),
            "search": lambda: c.search("queen crown", 3, "year > 0"),
            "salient_words": lambda: c.salient_words("the king wore a crown", 2),
            "evaluate": lambda: c.evaluate("ratings.txt"),
            "compare": lambda: c.compare(other, ["king", "queen"], 2),
            "export": lambda: c.export("v.txt", "svd", True).read_text().split()[:3],
            "report": lambda: "<html" in c.report("king", "r.html").read_text(),
            "repr": lambda: ["tokens" in repr(c), "window" in c._repr_html_(), c.path.suffix],
        }
    )


def add_to(path):
    more = pl.DataFrame({"text": [MORE], "year": [1940], "side": ["b"]})
    with wordstats.open(path, True, threads=1, memory_limit="1GB") as corpus:
        changes = {
            "add": lambda: corpus.add(more, progress=wordstats.Progress(False)),
            "remove": lambda: corpus.remove("year = 1920"),
            "update": lambda: corpus.update(window=2),
        }
        return {
            name: [answered({name: change}), counted_answers(corpus)]
            for name, change in changes.items()
        }


COMMANDS = """
contains F king
sql F SELECT~?~AS~a --param x --threads 1 --memory-limit 1GB
most-similar F king -k 2 --space ppmi
similarity F king queen --space counts
explain F king queen --k 2
analogy F king queen apple -k 2 --space svd
pmi F king the
collocates F king queen -k 2 --sort-by pmi --min-pair-count 1 --where year>0 --group-by side
concordance F the king --where year>0 -k all --width 2
concordance F king --near the
frequency F king queen --group-by side --where year>0
keyness F side='a' --against side='b' -k 2 --use under
keyness F --where side='a' -k 2
find-phrases F -k 2 --min-pair-count 2
compare F F king -k 1
estimate-pmi F king crown
estimate-passage-pmi F the~king crown
search F crown -k 2 --where year>0
salient-words F the~king -k 1
vector F king --space counts
matrix F --space counts
check F
"""
WRITING_COMMANDS = """
build t.csv -o n.duckdb --overwrite --text-column text --encoding utf-8 --input-format csv -q
build a.txt --output m.duckdb --metadata m.csv --tokenizer whitespace --no-lowercase --seed 1
update n.duckdb --token-pattern \\w+ --lowercase --merge-phrases golden~throne --boundary document
update n.duckdb --window 2 --weighting linear --direction left --min-count 2 --max-words 9 --quiet
update n.duckdb --stop-words english,sat --contexts-file c.txt --gaps close --smoothing 0.75
update n.duckdb --shift 2 --dimensions 2 --singular-power 1 --contexts none --min-count auto
add n.duckdb a.txt --allow-duplicates --threads 1 --memory-limit 1GB
remove n.duckdb year=1900
remove n.duckdb --where year=1910
subset n.duckdb true -o s.duckdb --no-keep-text --stop-words-file c.txt
export n.duckdb e.npz --space counts --overwrite
report n.duckdb king -o r.html --group-by side
"""


def printed(path):
    def run(line, *more):
        words = [str(path) if word == "F" else word.replace("~", " ") for word in line.split()]
        result = CliRunner().invoke(main, [*words, *more], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    answers = {
        line: [
            json.loads(run(line, "--format", "json")),
            next(csv.reader(io.StringIO(run(line, "--format", "csv")))),
        ]
        for line in COMMANDS.strip().split("\n")
    }
    TABLE.write_csv("t.csv")
    for name, text in {"a.txt": TEXTS[0], "c.txt": "king\ncrown", "m.csv": "f,n\na,1"}.items():
        Path(name).write_text(text)
    for line in WRITING_COMMANDS.strip().split("\n"):
        run(line)
        answers[line] = run("sql n.duckdb FROM~marginals~ORDER~BY~ALL --format csv")
    return answers


def charts(c):
    drawn = {
        "collocates": c.plot.collocates("king", 3, "count", 1, "year > 0"),
        "heatmap": c.plot.heatmap(["king"], ["the"], 2),
        "neighbours": c.plot.neighbours("king", 3, "ppmi"),
        "network": c.plot.network("king", 2, "count", "year > 0"),
        "frequency": c.plot.frequency("king", "year", "year > 0"),
        "keyness": c.plot.keyness("side = 'a'", "side = 'b'", 30),
    }
    return {
        name: ">king<" in wordstats.plots.save(chart, "c.svg").read_text() or name == "collocates"
        for name, chart in drawn.items()
    }


def surface():
    """Each public name with its parameters, and each command with its flags."""

    def parameters(function):
        return {
            name: [parameter.kind.name, repr(parameter.default), place]
            if parameter.kind is parameter.POSITIONAL_OR_KEYWORD
            else [parameter.kind.name, repr(parameter.default)]
            for place, (name, parameter) in enumerate(
                inspect.signature(function).parameters.items()
            )
        }

    found = {}
    for module in (wordstats, wordstats.plots, wordstats.spark):
        for name in module.__all__:
            value, name = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(value) and issubclass(value, Exception):
                found[name] = {base.__name__: True for base in value.__mro__}
            elif inspect.isclass(value):
                for member, method in inspect.getmembers(value, inspect.isfunction):
                    if member[0] != "_":
                        found[f"{name}.{member}"] = parameters(method)
            elif callable(value):
                found[name] = parameters(value)
    found["Settings"] = parameters(wordstats.Settings)
    found["Progress"] = parameters(wordstats.Progress)
    for name, command in main.commands.items():
        flags = [flag for p in command.params for flag in (*p.opts, *p.secondary_opts)]
        found[f"wordstats {name}"] = {flag: True for flag in flags if flag[0] == "-"}
    return found


if __name__ == "__main__":
    os.chdir(tempfile.mkdtemp())
    answers = {"surface": surface()}
    for name, settings in CORPORA.items():
        path = Path(f"{name}.duckdb")
        with wordstats.build(source(name), path, **settings) as corpus:
            answers[name] = {"counted": counted_answers(corpus), "fitted": fitted_answers(corpus)}
            if name == "plain":
                answers["charts"], answers["printed"] = charts(corpus), printed(path)
        (HERE / f"{path}.xz").write_bytes(lzma.compress(path.read_bytes()))
        answers[name]["changed"] = add_to(shutil.copy(path, "copy.duckdb"))
    (HERE / "answers.json.xz").write_bytes(lzma.compress(json.dumps(answers).encode()))
