"""Is the evidence right? False alarms, coverage, power and speed, on the novels and Wikipedia."""

import argparse
import re
import warnings

import numpy as np
import polars as pl
from scipy.stats import chi2, false_discovery_control

import wordstats
from benchmarks.common import DATA, WIKIPEDIA, build, isolated, output, print_table, timed

NOVELS = DATA / "novels" / "novels.parquet"


def one_of(column, values):
    return f"{column} IN ({', '.join(repr(value) for value in values)})"


def halves(corpus, column, seed):
    values = corpus.sql(f"SELECT DISTINCT {column} FROM documents ORDER BY 1")[column].to_list()
    chosen = np.random.default_rng(seed).permutation(len(values))[: len(values) // 2]
    return [values[place] for place in chosen]


def false_alarms(corpus, column, word, splits, **least):
    """Over random splits of the sources: the share of rows with p < 0.05, and splits with any q."""
    found = {"keyness": [], "contrast": [], "meaning_change": [], "token-level G²": []}
    for seed in range(splits):
        where = one_of(column, halves(corpus, column, seed))
        key_words = corpus.keyness(where, k=None, across=column)
        found["keyness"].append(key_words)
        found["contrast"].append(corpus.contrast(word, where=where, k=None, across=column))
        found["meaning_change"].append(corpus.meaning_change(where, k=None, across=column, **least))
        p = chi2.sf(key_words["log_likelihood"], 1)
        found["token-level G²"].append(
            pl.DataFrame({"p_value": p, "q_value": false_discovery_control(p)})
        )
    return [
        {
            "method": name,
            "share_under_0.05": np.mean([(table["p_value"] < 0.05).mean() for table in tables]),
            "splits_with_any_q": sum((table["q_value"] < 0.05).any() for table in tables),
        }
        for name, tables in found.items()
    ]


def coverage(corpus, samples, size):
    """How often an interval from `size` documents holds the rate in all of them."""
    truth = corpus.sql(
        "SELECT word, 1e6 * frequency / sum(frequency) OVER () AS truth FROM vocabulary"
    )
    ids, tables = corpus.sql("FROM documents")["doc_id"], []
    for seed in range(samples):
        where = one_of("doc_id", ids.sample(size, seed=seed).to_list())
        tables.append(corpus.word_list(where=where, k=None, across="doc_id").join(truth, "word"))
    band = pl.max_horizontal(pl.when(pl.col("sources") >= n).then(n) for n in (2, 3, 10, 20))
    covered = pl.col("truth").is_between("low", "high").mean()
    rows = pl.concat(tables).drop_nulls("low")
    return rows.group_by(from_sources=band).agg(covered=covered).sort("from_sources")


def ratio_coverage(corpus, column, splits):
    """How often a log ratio's interval holds 0, when the sources are split at random."""
    wheres = [one_of(column, halves(corpus, column, seed)) for seed in range(splits)]
    rows = pl.concat(corpus.keyness(where, k=None, across=column) for where in wheres)
    uses = pl.col("frequency") + pl.col("reference_frequency")
    band = pl.max_horizontal(pl.when(uses >= n).then(n) for n in (1, 50, 500, 5000))
    covered = ((pl.col("low") <= 0) & (pl.col("high") >= 0)).mean()
    return rows.drop_nulls("low").group_by(from_uses=band).agg(covered=covered).sort("from_uses")


def words_used(corpus, least, most, count, seed):
    query = "FROM vocabulary WHERE frequency BETWEEN ? AND ? AND word ~ '[a-z]+' ORDER BY word"
    return corpus.sql(query, [least, most])["word"].sample(count, seed=seed, shuffle=True).to_list()


def planted(table, side, replacements, **settings):
    """A corpus of the table, with words replaced in the documents of one side."""
    pattern = re.compile(rf"(?i)(?<![\w'’])({'|'.join(replacements)})(?![\w'’])")
    texts = [
        pattern.sub(lambda match: replacements[match[0].lower()], text) if row in side else text
        for row, text in enumerate(table["text"])
    ]
    return wordstats.build(table.with_columns(text=pl.Series(texts)), progress=False, **settings)


def keyness_power(corpus, table, seed):
    side, doubled = halves(corpus, "doc_id", seed), words_used(corpus, 1000, 10**9, 50, seed)
    changed = planted(
        table, side, {word: f"{word} {word}" for word in doubled}, dimensions=0, window=1
    )
    found = {}
    for least in (0, 1000):
        rows = changed.keyness(one_of("doc_id", side), k=None, across="doc_id", min_frequency=least)
        found[f"min_frequency_{least}"] = (
            rows.filter(pl.col("q_value") < 0.05)["word"].is_in(doubled).sum() / 50
        )
    return found


def meaning_power(corpus, table, seed):
    """20 words get another's uses on one side. 10 more only have their sentences repeated there."""
    side, chosen = halves(corpus, "doc_id", seed), words_used(corpus, 300, 1500, 50, seed)
    hosts, guests, commoner = chosen[:20], chosen[20:40], chosen[40:]
    sentence = rf"(?i)[^.!?]*\b(?:{'|'.join(commoner)})\b[^.!?]*[.!?]"
    again = pl.col("text") + "\n\n" + pl.col("text").str.extract_all(sentence).list.join("\n\n")
    table = table.with_columns(
        pl.when(pl.int_range(pl.len()).is_in(side)).then(again).otherwise("text").alias("text")
    )
    changed = planted(table, side, dict(zip(guests, hosts, strict=True)), boundary="sentence")
    top = changed.meaning_change(one_of("doc_id", side), k=30)["word"]
    return {"planted_in_top_30": top.is_in(hosts).sum(), "only_commoner": top.is_in(commoner).sum()}


def ask(path, method, *arguments, limit=None, **keywords):
    corpus = wordstats.open(path, memory_limit=limit)
    return timed(getattr(corpus, method), *arguments, **keywords)[1]


def speed(path):
    women, many = "gender = 'female'", output("many.duckdb")
    lines = pl.read_parquet(WIKIPEDIA[0]).select(pl.col("text").str.split("\n").explode())
    build(lines.filter(pl.col("text").str.len_chars() > 200)[:100_000], many, dimensions=100)
    questions = {
        "frequency": (path, "frequency", ["woman", "gender"], {"across": "author"}),
        "collocates": (path, "collocates", ["woman"], {"group_by": "gender", "across": "author"}),
        "keyness": (path, "keyness", [women], {"k": None, "across": "author"}),
        "meaning_change": (path, "meaning_change", [women], {"across": "author"}),
        **{
            f"{method}, 100,000 sources, 2GB": (
                many,
                method,
                [first],
                {"across": "doc_id", "limit": "2GB"},
            )
            for method, first in (
                ("collocates", "war"),
                ("keyness", "doc_id < 50000"),
                ("meaning_change", "doc_id < 50000"),
            )
        },
    }
    for name, (file, method, arguments, keywords) in questions.items():
        seconds, _, peak = isolated(ask, file, method, *arguments, **keywords)
        yield {"question": name, "seconds": seconds, "peak_gb": peak}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ["alarms", "coverage", "power", "meaning", "speed"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--splits", type=int, default=20, help="for the false alarms")
    parser.add_argument("--seeds", type=int, default=3, help="for the two kinds of power")
    arguments = parser.parse_args()
    only, seeds = arguments.only, range(arguments.seeds)
    warnings.simplefilter("ignore", wordstats.WordstatsWarning)
    path, table = output("novels.duckdb"), pl.read_parquet(NOVELS)
    if not path.exists():
        build(NOVELS, path, boundary="sentence", language="en")
    novels = wordstats.open(path)
    if "alarms" in only:
        print_table(false_alarms(novels, "author", "woman", arguments.splits))
    if "coverage" in only:
        articles = wordstats.build(WIKIPEDIA, dimensions=0, window=1, progress=False)
        print_table(coverage(articles, samples=20, size=200).to_dicts())
        print_table(ratio_coverage(novels, "author", arguments.splits).to_dicts())
    if "power" in only:
        print_table([keyness_power(novels, table, seed) for seed in seeds])
    if "meaning" in only:
        print_table([meaning_power(novels, table, seed) for seed in seeds])
    if "speed" in only:
        print_table(list(speed(path)))
