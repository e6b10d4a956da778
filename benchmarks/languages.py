"""Token F1 of each tokenizer against the words of Universal Dependencies treebanks."""

import argparse
import unicodedata
import warnings
from pathlib import Path

import wordstats
from benchmarks.common import DATA, print_table


def spans(words, sentence):
    """Where each word lies in the sentence without its spaces. Punctuation is not scored."""
    text, found, cursor = "".join(sentence.split()), set(), 0
    for word in words:
        start = text.find(word, cursor)
        if start >= 0:
            cursor = start + len(word)
        if any(character.isalnum() for character in word):
            found.add((start, word))
    return found


def token_f1(raw, split, tokenizer):
    sentences, answers = (
        unicodedata.normalize("NFC", Path(path).read_text("utf-8")).replace("’", "'").split("\n")
        for path in (raw, split)
    )
    corpus = wordstats.build(
        sentences, tokenizer=tokenizer, lowercase=False, min_count=1, dimensions=0
    )
    query = "SELECT doc_id, list(word ORDER BY segment_id, position) FROM tokens GROUP BY doc_id"
    found = dict(corpus.sql(query).rows())
    right = total = 0
    for number, (sentence, answer) in enumerate(zip(sentences, answers, strict=True)):
        ours, theirs = spans(found.get(number, []), sentence), spans(answer.split(), sentence)
        right += 2 * len(ours & theirs)
        total += len(ours) + len(theirs)
    return right / total


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    warnings.simplefilter("ignore", wordstats.WordstatsWarning)
    rows = []
    for raw in sorted((DATA / "languages").glob("*.raw.txt")):
        language = raw.name.removesuffix(".raw.txt")
        split = raw.with_name(f"{language}.words.txt")
        rows.append(
            {"language": language, **{t: token_f1(raw, split, t) for t in ("words", "icu")}}
        )
    print_table(rows)
