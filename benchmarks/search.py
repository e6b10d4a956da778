"""`search` beside BM25: from an article's first paragraph, find its second among all."""

import argparse
import warnings

import bm25s
import numpy as np

import wordstats
from benchmarks.common import WIKIPEDIA, build, output, print_table, timed

QUERIES = 300
DEPTH = 100
# A shorter line is a heading or an item of a list.
SHORTEST_PARAGRAPH = 100


def summary(name, ranks, shares_little, seconds):
    ranks = np.array(ranks)
    return {
        "method": name,
        "first": np.mean(ranks == 1),
        "in_top_10": np.mean(ranks <= 10),
        "in_top_100": np.mean(ranks <= DEPTH),
        "reciprocal_rank": np.mean(1 / ranks),
        "top_100_if_little_shared": np.mean(ranks[shares_little] <= DEPTH),
        "ms_a_query": 1000 * seconds / len(ranks),
    }


def rank(found, query, answer):
    others = [segment for segment in found if segment != query][:DEPTH]
    return others.index(answer) + 1 if answer in others else np.inf


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    warnings.simplefilter("ignore", wordstats.WordstatsWarning)
    path = output("wikipedia.duckdb")
    if not path.exists():
        build(WIKIPEDIA[0], path)
    corpus = wordstats.open(path)
    segments = corpus.sql("FROM segments ORDER BY segment_id")
    ids, texts = segments["segment_id"].to_numpy(), segments["text"].to_list()
    tasks = (
        corpus.sql(
            """WITH numbered AS (
               SELECT *, row_number() OVER (ORDER BY segment_id) - 1 AS n FROM segments
           )
           SELECT min(n, 2) AS first_two FROM numbered WHERE length(text) >= ?
           GROUP BY doc_id HAVING count(*) >= 2 ORDER BY doc_id""",
            [SHORTEST_PARAGRAPH],
        )["first_two"]
        .sample(QUERIES, seed=0)
        .to_list()
    )

    def terms(numbers):
        return bm25s.tokenize([texts[n] for n in numbers], return_ids=False, show_progress=False)

    index = bm25s.BM25()
    index.index(bm25s.tokenize(texts, show_progress=False), show_progress=False)
    shares_little = np.array([len(set.intersection(*map(set, terms(task)))) <= 1 for task in tasks])
    print(f"{QUERIES} queries; {shares_little.sum()} share at most one term with their answer")

    def by_bm25(query):
        return ids[index.retrieve(terms([query]), k=DEPTH + 1, show_progress=False)[0][0]]

    def by_search(query):
        return corpus.search(texts[query], k=DEPTH + 1)["segment_id"]

    rows = []
    for name, find in (("wordstats", by_search), ("bm25s", by_bm25)):
        find(tasks[0][0])
        ranks, seconds = timed(list, (rank(find(q), ids[q], ids[a]) for q, a in tasks))
        rows.append(summary(name, ranks, shares_little, seconds))
    print_table(rows)
