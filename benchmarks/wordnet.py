"""WordNet 3.0 as a judge of neighbours, read from the files of Debian's wordnet-base."""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path

from nltk.stem import PorterStemmer

FOLDER = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
KINDS = ("related", "form", "look-alike", "other")


class WordNet:
    def __init__(self):
        self.senses, self.links = defaultdict(set), defaultdict(set)
        self.irregular = defaultdict(set)
        for part, name in PARTS.items():
            for line in (FOLDER / f"data.{name}").read_text().splitlines():
                if not line.startswith(" "):
                    self._add_sense(part, line.split(" | ")[0].split())
            for form, *lemmas in map(str.split, (FOLDER / f"{name}.exc").read_text().splitlines()):
                self.irregular[form].update(lemmas)
        self.lemmas, self.stem = cache(self._lemmas), cache(PorterStemmer().stem)

    def _add_sense(self, part, fields):
        sense, after_words = (part, fields[0]), 4 + 2 * int(fields[3], 16)
        for word in fields[4:after_words:2]:
            self.senses[word.split("(")[0].lower()].add(sense)
        for start in range(after_words + 1, after_words + 4 * int(fields[after_words]), 4):
            _, offset, other_part, _ = fields[start : start + 4]
            self.links[sense].add((other_part.replace("s", "a"), offset))

    def _lemmas(self, form):
        form = form.removesuffix("'s")
        found = {form, *self.irregular.get(form, ())}
        for part, rules in ENDINGS.items():
            for ending, plain in (rule.split(":") for rule in rules.split()):
                stem = form.removesuffix(ending) + plain
                if form.endswith(ending) and any(p == part for p, _ in self.senses.get(stem, ())):
                    found.add(stem)
        return {lemma for lemma in found if lemma in self.senses}

    def kinds(self, lemma, neighbours):
        """One of KINDS for each neighbour.

        A form has the lemma's stem, as `kindness` has. A second form of a related word is `other`.
        """
        near = set(self.senses[lemma])
        for _ in range(2):
            near |= {other for sense in near for other in self.links[sense]}
        counted = set()
        for word in neighbours:
            lemmas = self.lemmas(word)
            related = {self.stem(other) for other in lemmas if self.senses[other] & near}
            if self.stem(lemma) in map(self.stem, {word, *lemmas}):
                yield "form"
            elif related:
                yield "other" if related & counted else "related"
                counted |= related
            elif any(lemma[at : at + 4] in word for at in range(len(lemma) - 3)):
                yield "look-alike"
            else:
                yield "other"
