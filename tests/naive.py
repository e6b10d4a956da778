"""The definitions, as plainly as they can be written. It shares no code with wordstats."""

import math
from collections import Counter

from hypothesis import strategies as st

WORDS = list("abcdefg")
documents = st.lists(st.lists(st.sampled_from(WORDS), max_size=9), min_size=1, max_size=3).map(
    lambda lines: "\n".join(" ".join(line) for line in lines)
)
word_lists = st.none() | st.lists(st.sampled_from(WORDS), min_size=1, max_size=3)
SETTINGS = {
    "window": st.integers(1, 6),
    "weighting": st.sampled_from(["flat", "linear", "harmonic"]),
    "direction": st.sampled_from(["both", "both", "left", "right"]),
    "boundary": st.sampled_from(["line", "document"]),
    "min_count": st.integers(1, 3),
    "max_words": st.none() | st.integers(2, 6),
    "stop_words": word_lists,
    "contexts": word_lists,
    "gaps": st.sampled_from(["keep", "close"]),
    "smoothing": st.sampled_from([1, 1, 0.75]),
    "shift": st.sampled_from([1, 0.5, 2]),
}


def count(texts, s):
    """The kept words, the pairs and the matrix."""
    lines = [line for t in texts for line in (t.split("\n") if s["boundary"] == "line" else [t])]
    frequency = Counter(word for line in lines for word in line.split())
    ranked = sorted(frequency, key=lambda word: (-frequency[word], word))
    kept = [
        w for w in ranked if frequency[w] >= s["min_count"] and w not in (s["stop_words"] or [])
    ]
    kept = kept[: s["max_words"]]
    contexts = [word for word in kept if s["contexts"] is None or word in s["contexts"]]
    pairs, matrix = Counter(), Counter()
    for line in lines:
        words = [word for word in line.split() if s["gaps"] == "keep" or word in kept]
        for i, left in enumerate(words):
            for d, right in enumerate(words[i + 1 : i + 1 + s["window"]], 1):
                pairs[left, right, d] += 1
                weight = {
                    "flat": 1,
                    "linear": (s["window"] - d + 1) / s["window"],
                    "harmonic": 1 / d,
                }
                if s["direction"] != "left" and left in kept and right in contexts:
                    matrix[left, right] += weight[s["weighting"]]
                if s["direction"] != "right" and right in kept and left in contexts:
                    matrix[right, left] += weight[s["weighting"]]
    return kept if contexts else [], dict(pairs), dict(matrix)


def totals(matrix):
    rows, columns = Counter(), Counter()
    for (word, context), value in matrix.items():
        rows[word] += value
        columns[context] += value
    return rows, columns


def pmi(matrix, smoothing=1):
    rows, columns = totals(matrix)
    scale = sum(total**smoothing for total in columns.values())
    return {
        (word, context): math.log((value / rows[word]) / (columns[context] ** smoothing / scale))
        for (word, context), value in matrix.items()
    }
