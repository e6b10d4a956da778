"""Sentence boundaries against treebanks, and what a sentence build costs beside a line build."""

import argparse
import itertools
import re
import warnings

import wordstats
from benchmarks.common import DATA, WIKIPEDIA, build, isolated, output, print_table


def treebank_sentences():
    found = {
        path.name.removesuffix(".raw.txt"): path.read_text("utf-8").strip().split("\n")
        for path in sorted(DATA.glob("languages/*.raw.txt"))
    }
    for path in sorted(DATA.glob("treebanks/*.conllu")):
        found[path.name[:2]] = re.findall(r"(?m)^# text = (.*)", path.read_text("utf-8"))
    return found


def ends(sentences):
    """In letters and digits so far, so that it is no matter which side a quotation mark is on."""
    return set(itertools.accumulate(sum(map(str.isalnum, text)) for text in sentences))


def boundary_f1(sentences, **settings):
    corpus = wordstats.build(
        [" ".join(sentences)],
        boundary="sentence",
        dimensions=0,
        window=1,
        progress=False,
        **settings,
    )
    return f1(corpus.sql("FROM segments ORDER BY segment_id")["text"], sentences)


def f1_at_every_stop(sentences):
    """The baseline: a rule that knows no abbreviation."""
    return f1(re.split(r"[。！？।]+|[.!?]\s", " ".join(sentences)), sentences)


def f1(found, sentences):
    ours, theirs = ends(found) - {0}, ends(sentences)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    warnings.simplefilter("ignore", wordstats.WordstatsWarning)
    print_table(
        [
            {
                "language": name,
                "named": boundary_f1(sentences, language=name[:2]),
                "not_named": boundary_f1(sentences),
                "every_stop": f1_at_every_stop(sentences),
            }
            for name, sentences in treebank_sentences().items()
        ]
    )
    path = output("sentences.duckdb")
    line, sentence = (
        isolated(build, WIKIPEDIA[0], path, dimensions=0, boundary=boundary)[1]
        for boundary in ("line", "sentence")
    )
    print_table([{"line_s": line, "sentence_s": sentence, "ratio": sentence / line}])
