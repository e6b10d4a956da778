"""Which adjectives and verbs go with `woman` and `man`, and which differences hold across authors?

    python examples/women_and_men.py novels.parquet

The table has the columns text, author and gender. Parsing needs the extra spacy and the model
en_core_web_sm. It is slow, so the corpus is kept in output/ and used again.
"""

import sys
from pathlib import Path

import polars as pl

import wordstats

pl.Config(
    tbl_formatting="NOTHING",
    tbl_hide_dataframe_shape=True,
    tbl_hide_column_data_types=True,
    tbl_rows=-1,
    tbl_cols=-1,
    tbl_width_chars=150,
    fmt_str_lengths=60,
    float_precision=2,
)
path = Path("output/parsed_novels.duckdb")
path.parent.mkdir(exist_ok=True)
if not path.exists():
    wordstats.build(sys.argv[1], path, annotate="spacy:en_core_web_sm", unit="lemma", dimensions=0)
corpus = wordstats.open(path)

shown = ["context", "count", "other_count", "log_ratio", "low", "high", "sources", "verdict"]
# The sketches choose the words. The contrast tests each one's rate in the window around the two.
sketches = [corpus.sketch(word, "NOUN", k=8) for word in ("woman", "man")]
# Seventeen authors cannot tell rare words apart, and testing those would count against the rest.
differences = corpus.contrast("woman", "man", k=None, min_frequency=50)

for relation, question in {
    "amod": "Which adjectives describe them?",
    "nsubj_of": "What do they do?",
    "dobj_of": "What is done to them?",
}.items():
    woman, man = (sketch.filter(relation=relation)["collocate"].to_list() for sketch in sketches)
    print(f"\n{question}\n  woman: {', '.join(woman)}\n  man: {', '.join(man)}")
    print("Those that are common enough to test. A log_ratio above 0 leans to woman.")
    print(differences.filter(pl.col("context").is_in(woman + man)).select(shown))

print("\nDo women and men write of `woman` differently?")
by_gender = corpus.contrast("woman", where="gender = 'female'", k=8, min_frequency=50)
print(by_gender.select(shown))

adjective = sketches[0].filter(relation="amod")["collocate"][0]
print(f"\nSome of the lines behind `{adjective} woman`")
lines = corpus.concordance("woman", adjective, relation="amod", order="random", k=5, width=6)
print(lines.select("author", pl.col("left", "match", "right").str.replace_all(r"\s+", " ")))
