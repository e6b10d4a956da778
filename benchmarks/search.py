"""`search` beside BM25 and TF-IDF: on Cranfield, on Wikipedia, and on sentence similarity."""

import argparse
import re
import warnings

import bm25s
import numpy as np
import polars as pl
import Stemmer
from gensim import corpora, matutils, models
from scipy.stats import spearmanr

import wordstats
from benchmarks.common import DATA, WIKIPEDIA, build, output, print_table, timed

METHODS = ("relatedness", "bm25", "hybrid")
QUERIES = 300
DEPTH = 100
# A shorter line is a heading or an item of a list.
SHORTEST_PARAGRAPH = 100


def peer(texts, stemmer=None):
    """A function from a query to the places of the best texts."""
    options = {"stemmer": stemmer, "show_progress": False}
    index = bm25s.BM25()
    index.index(bm25s.tokenize(texts, **options), show_progress=False)

    def find(query, k):
        terms = bm25s.tokenize([query], return_ids=False, **options)
        return index.retrieve(terms, k=k, show_progress=False)[0][0]

    return find


def finders(corpus, texts, column, ids):
    ours = {
        method: lambda query, k, m=method: corpus.search(query, k, method=m)[column]
        for method in METHODS
    }
    peers = {"bm25s": peer(texts), "bm25s, stemmed": peer(texts, Stemmer.Stemmer("english"))}
    return ours | {name: lambda query, k, f=find: ids[f(query, k)] for name, find in peers.items()}


def cranfield():
    def records(name):
        parts = re.split(r"(?m)^\.I \d+\s*$", (DATA / "retrieval" / name).read_text())[1:]
        return [" ".join(part.split(".W", 1)[1].split()) for part in parts]

    texts, queries, relevant = records("cran.all.1400"), records("cran.qry"), {}
    for line in (DATA / "retrieval" / "cranqrel").read_text().splitlines():
        query, document, grade = map(int, line.split())
        if 1 <= grade <= 4:
            relevant.setdefault(query - 1, set()).add(document - 1)
    corpus, discounts = wordstats.build(texts, progress=False), 1 / np.log2(np.arange(2, 12))

    def ndcg(found, right):
        return (
            sum(d for d, place in zip(discounts, found, strict=False) if place in right)
            / discounts[: len(right)].sum()
        )

    return [
        {
            "method": name,
            "ndcg_at_10": np.mean([ndcg(find(queries[n], 10), r) for n, r in relevant.items()]),
        }
        for name, find in finders(corpus, texts, "doc_id", np.arange(len(texts))).items()
    ]


def wikipedia(corpus, leave_out=()):
    """From an article's first paragraph, find its second among all segments."""
    segments = corpus.sql("FROM segments ORDER BY segment_id").with_row_index()
    ids, texts = segments["segment_id"].to_numpy(), segments["text"].to_list()
    long = segments.filter(pl.col("text").str.len_chars() >= SHORTEST_PARAGRAPH)
    firsts = long.group_by("doc_id", maintain_order=True).agg(pl.col("index").head(2))["index"]
    tasks = firsts.filter(firsts.list.len() == 2).sample(QUERIES, seed=0).to_list()

    def rank(find, query, answer):
        others = [s for s in find(texts[query], DEPTH + 1) if s != ids[query]][:DEPTH]
        return others.index(ids[answer]) + 1 if ids[answer] in others else np.inf

    rows = []
    for name, find in finders(corpus, texts, "segment_id", ids).items():
        if name not in leave_out:
            first_call = timed(rank, find, *tasks[0])[1]
            ranks, seconds = timed(np.fromiter, (rank(find, *task) for task in tasks), float)
            scores = {"in_top_10": np.mean(ranks <= 10), "reciprocal_rank": np.mean(1 / ranks)}
            rows.append(
                {
                    "method": name,
                    **scores,
                    "first_call_s": first_call,
                    "ms_a_query": 1000 * seconds / QUERIES,
                }
            )
    return rows


def sentence_similarity(corpus):
    """Spearman on the STS file. A sentence is the sum of its words' vectors, weighted by -ln P."""
    a, b, ratings = pl.read_csv(DATA / "retrieval" / "stsb-en-dev.csv", has_header=False)
    sentences = [re.findall(r"\w+", text.lower()) for text in [*a, *b]]
    shares = dict(
        corpus.sql("SELECT word, frequency / sum(frequency) OVER () FROM vocabulary").rows()
    )
    dictionary = corpora.Dictionary(sentences)
    weighted = list(
        models.TfidfModel(dictionary=dictionary)[[dictionary.doc2bow(s) for s in sentences]]
    )
    scores = {
        "TF-IDF": [
            matutils.cossim(*pair)
            for pair in zip(weighted[: len(a)], weighted[len(a) :], strict=True)
        ]
    }
    for space in ("svd", "pmi_model", "blend"):
        table = {"svd": "vectors"}.get(space, f"{space}_vectors")
        vectors = {
            w: matutils.unitvec(corpus.vector(w, space))
            for w in corpus.sql(f"SELECT word FROM {table}")["word"]
            if w in dictionary.token2id
        }
        sums = np.array(
            [
                sum((-np.log(shares[w]) * vectors[w] for w in s if w in vectors), np.zeros(300))
                for s in sentences
            ]
        )
        sums -= sums.mean(axis=0)
        units = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        scores[space] = (units[: len(a)] * units[len(a) :]).sum(axis=1)
    return [
        {"method": name, "spearman": spearmanr(found, ratings)[0]} for name, found in scores.items()
    ]


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    warnings.simplefilter("ignore", wordstats.WordstatsWarning)
    print_table(cranfield())
    path = output("wikipedia.duckdb")
    if not path.exists():
        build(WIKIPEDIA[0], path)
    with wordstats.open(path) as corpus:
        print_table(sentence_similarity(corpus))
        print_table(wikipedia(corpus))
