"""What wrote the files beside it. It runs only under commit 0f916ad, the release of format 4."""

import lzma
import tempfile
from pathlib import Path

import polars as pl

import wordstats

TEXTS = [
    "The king sat on the golden throne. The queen sat, too!\nThe king wore a heavy crown",
    "Mrs. Vale saw the col·legi... and -- at last -- the queen.\nThe queen wore a jewelled crown",
    "The king ruled the kingdom for years\n\nthe queen ruled the well-known kingdom wisely",
    "She ate a ripe apple? He ate an apple from the tree\nthe apple fell; the king ate",
    "",
]
CORPORA = {
    "plain": {},
    "svd": {"spaces": ["svd"]},
    "sentences": {"boundary": "sentence", "sentence_rule": "simple"},
    "marks": {"word_marks": False},
}

for name, settings in CORPORA.items():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{name}.duckdb")
        table = pl.DataFrame({"text": TEXTS, "year": [1900, 1910, 1920, 1930, None]})
        wordstats.build(table, path, **settings).close()
        with wordstats.open(path, write=True) as corpus:
            edits = {"doc_id": [1, 4], "year": [1911, 1940], "author": ["Vale", "Nobody"]}
            corpus.set_metadata(pl.DataFrame(edits))
            lines = corpus.concordance("queen", sample=4)
            corpus.label("rank", lines.with_columns(label=pl.format("in {}", "doc_id")))
            corpus.sql("CREATE TABLE notes AS SELECT 1 AS doc_id, 'read twice' AS note")
            corpus.sql(
                "CREATE VIEW noted AS SELECT note, year FROM notes JOIN documents USING (doc_id)"
            )
            corpus.sql("CREATE VIEW royal AS FROM vectors WHERE word IN ('king', 'queen')")
        Path(__file__).with_name(f"{name}.duckdb.xz").write_bytes(lzma.compress(path.read_bytes()))
