"""How long a question takes on an open corpus, beside gensim where it can answer the same one."""

import argparse
import statistics

from gensim.models import KeyedVectors

import wordstats
from benchmarks.common import WIKIPEDIA, build, output, print_table, timed


def milliseconds(ask, word):
    ask(word)
    return 1000 * statistics.median(timed(ask, word)[1] for _ in range(7))


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    path = output("wikipedia.duckdb")
    if not path.exists():
        build(WIKIPEDIA[0], path)
    corpus = wordstats.open(path)
    vectors = corpus.sql("FROM vectors")
    peer = KeyedVectors(corpus.settings.dimensions)
    peer.add_vectors(vectors["word"].to_list(), vectors["vector"].to_numpy())
    questions = {
        "most_similar": corpus.most_similar,
        "most_similar in gensim": peer.most_similar,
        "a row of ppmi, in SQL": lambda word: corpus.sql("FROM ppmi WHERE word = ?", [word]),
        "collocates": corpus.collocates,
        "concordance": corpus.concordance,
        "concordance near of": lambda word: corpus.concordance(word, near="of"),
        "explain, with of": lambda word: corpus.explain(word, "of"),
        "frequency": corpus.frequency,
        "frequency by title": lambda word: corpus.frequency(word, group_by="title"),
        "search": corpus.search,
    }
    print(corpus.frequency(["violin", "the"]))
    print_table(
        [
            {
                "question": name,
                **{f"{word}_ms": round(milliseconds(ask, word)) for word in ("violin", "the")},
            }
            for name, ask in questions.items()
        ]
    )
