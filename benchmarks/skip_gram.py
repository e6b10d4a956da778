"""Text to vectors, beside gensim's skip-gram on the same text and cores: time, memory, quality."""

import argparse

import numpy as np
import polars as pl
from gensim.models import KeyedVectors, Word2Vec

import wordstats
from benchmarks import held_out
from benchmarks.common import CORES, DATA, WIKIPEDIA, build, isolated, output, print_table, timed
from wordstats.text.pieces import TOKEN_LISTS
from wordstats.text.segment import split_segments
from wordstats.text.tokenize import Tokenizer


def train_skip_gram(source):
    """gensim gets our tokens in its fastest input format, and is not charged for them."""
    documents = pl.read_parquet(source, columns=["text"]).with_row_index("doc_id")
    segments = split_segments(
        documents.with_columns(given_tokens=pl.lit(None, TOKEN_LISTS)), "line"
    )
    tokenizer = Tokenizer(wordstats.Settings())
    with output("tokens.txt").open("w", encoding="utf-8") as lines:
        for part in segments.iter_slices(5000):
            tokens = tokenizer.tokenize(part["text"], part["given_tokens"])
            words = tokens.words.gather(tokens.codes).to_list()
            bounds = zip(tokens.offsets[:-1], tokens.offsets[1:], strict=True)
            lines.writelines(" ".join(words[start:stop]) + "\n" for start, stop in bounds)
    settings = {"sg": 1, "vector_size": 300, "window": 5, "min_count": 5, "workers": CORES}
    model, seconds = timed(Word2Vec, corpus_file=str(output("tokens.txt")), **settings)
    model.wv.save(str(output("skip_gram.kv")))
    np.save(output("skip_gram_contexts.npy"), model.syn1neg)
    return seconds


def compare_speed(source):
    stages, ours, our_peak = isolated(build, source, output("wikipedia.duckdb"))
    theirs, _, their_peak = isolated(train_skip_gram, source)
    print_table([{"stage": stage, "seconds": seconds} for stage, seconds in stages.items()])
    runs = [
        ("wordstats, text to svd vectors", ours - stages["Fitting the PMI model"], None),
        ("wordstats, both spaces", ours, our_peak),
        ("gensim skip-gram", theirs, their_peak),
    ]
    print_table(
        [{"run": n, "seconds": s, "times_faster": theirs / s, "peak_gb": gb} for n, s, gb in runs]
    )


def compare_published_sets(corpus, peer):
    """gensim scores itself. Both have the same vocabulary, so they cover the same items."""
    rows = []
    for path in [*sorted(DATA.glob("similarity/*")), *sorted(DATA.glob("analogy/*"))]:
        ours = {space: corpus.evaluate(path, space) for space in ("svd", "pmi_model")}
        lines = [line.split() for line in path.read_text().splitlines()]
        copy = output("items.txt")
        if ours["svd"]["task"][0] == "analogy":
            copy.write_text("\n".join([": all", *map(" ".join, lines)]))
            theirs = peer.evaluate_word_analogies(copy)[0]
        else:
            copy.write_text("\n".join(map("\t".join, lines)))
            theirs = peer.evaluate_word_pairs(copy)[1][0]
        scores = {space: result["score"][0] for space, result in ours.items()}
        rows.append(
            {
                "set": path.stem,
                "coverage": ours["svd"]["coverage"][0],
                **scores,
                "skip_gram": theirs,
            }
        )
    mean = pl.DataFrame(rows[:5]).drop("set").mean().row(0, named=True)
    print_table([*rows[:5], {"set": "mean Spearman", **mean}, *rows[5:]])


def compare_on_held_out_text(corpus, peer, source):
    training, words, _ = corpus.matrix("counts")
    counts = held_out.counts_for(words, source, output("held_out.duckdb"))
    vectors = held_out.rows_for(words, corpus.sql("FROM pmi_model_vectors"))
    signs = corpus.sql("FROM pmi_model_signs ORDER BY dimension")["sign"].to_numpy()
    model = (vectors * signs.astype(np.float32), vectors)
    rows = [peer.key_to_index[word] for word in words]
    inputs, contexts = peer.vectors[rows], np.load(output("skip_gram_contexts.npy"))[rows]
    units = peer.get_normed_vectors()[rows]
    triples = held_out.unseen_triples(training, counts)
    estimates = {
        "pmi_model": model,
        "skip-gram, word by context": (inputs, contexts),
        "skip-gram, both ways": (np.hstack([inputs, contexts]), np.hstack([contexts, inputs])),
        "skip-gram, cosine": (units, units),
    }
    print_table(
        [
            {
                "estimate": name,
                "unseen_pairs_ranked_right": held_out.ranking_accuracy(triples, *sides),
            }
            for name, sides in estimates.items()
        ]
    )
    print_table(held_out.calibration(counts, *model))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", default=WIKIPEDIA[0], help="a Parquet file with a text column")
    parser.add_argument("--held-out", default=WIKIPEDIA[2], help="other text of the same kind")
    parser.add_argument(
        "--only", choices=["speed", "quality"], help="quality reuses the last models"
    )
    arguments = parser.parse_args()
    if arguments.only != "quality":
        compare_speed(arguments.text)
    if arguments.only != "speed":
        ours, theirs = (
            wordstats.open(output("wikipedia.duckdb")),
            KeyedVectors.load(str(output("skip_gram.kv"))),
        )
        assert set(ours.sql("FROM marginals")["word"]) == set(theirs.index_to_key)
        compare_published_sets(ours, theirs)
        compare_on_held_out_text(ours, theirs, arguments.held_out)
