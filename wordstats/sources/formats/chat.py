"""CHAT transcripts, as CHILDES and TalkBank have them: the words said, with their %mor tier."""

import datetime
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from wordstats.errors import SourceError, counted, warn
from wordstats.sources.parts import Opened, Part, sentence_of, tagged_token
from wordstats.text.parses import Sentence, Token

_TIER = re.compile(r"^([@*%])([^:\n]*):?[ \t]*(.*(?:\n[ \t].*)*)", re.MULTILINE)
_PIECE = re.compile(r"\[[^\]]*\]|\x15[^\x15]*\x15|\+\S*[<>]\S*|[<>]|[^\s<>\[\x15]+")
# Unintelligible speech, sounds and fragments, words that were left out, pauses and linkers.
_NOT_A_WORD = re.compile(r"(xxx|yyy|www)(@.*)?|[&0].*|\([\d.:]+\)|\+[\"^<,+≈≋]|[‡„↫]")
# The items of %mor that stand for punctuation.
_MARK = re.compile(r"(cm|beg|end|bq2?|eq2?|punct)\|")
_CLITIC = re.compile(r"(?<=\w)(?=n['’]t$)|(?<=\w)(?<!n)(?=['’]\w)|(?<=n)(?=['’][^t])")
_ID_FIELDS = ("language", "corpus", None, "age", "sex", "group", "ses", "role", "education")


def read(file: Opened) -> Iterator[Part]:
    text = file.text()
    tiers = [(kind, name, " ".join(rest.split())) for kind, name, rest in _TIER.findall(text)]
    if text.strip() and not any(kind == "*" or name == "Begin" for kind, name, _ in tiers):
        raise SourceError(f"{file.name} has no line such as `*CHI:`, so it is not in CHAT.")
    about, people = _headers([(name, value) for kind, name, value in tiers if kind == "@"])
    utterances: list[list[str]] = []
    for kind, name, value in tiers:
        if kind == "*":
            utterances.append([name, value, ""])
        elif (kind, name) == ("%", "mor") and utterances:
            utterances[-1][2] = value
    said = [(speaker, *_sentence(line, mor)) for speaker, line, mor in utterances]
    if unaligned := sum(not is_aligned for *_, is_aligned in said):
        warn(f"{file.name}: %mor does not fit the words of {counted(unaligned, 'utterance')}.")
    turns = [(speaker, sentence) for speaker, sentence, _ in said if sentence.parse]
    if file.options.split != "speech":
        yield Part([sentence for _, sentence in turns], about)
        return
    for number, (speaker, run) in enumerate(groupby(turns, lambda turn: turn[0]), 1):
        own = {"speaker": speaker, **people.get(speaker, {}), "part": number}
        yield Part([sentence for _, sentence in run], about | own)


def _headers(headers: list[tuple[str, str]]) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    about: dict[str, Any] = {}
    people: dict[str, dict[str, Any]] = {}
    for name, value in headers:
        if name == "Participants":
            for code, *rest in filter(None, map(str.split, value.split(","))):
                people[code] = {"role": rest[-1] if rest else None}
        elif name == "ID" and len(cells := value.split("|")) > 2:
            given = {n: cell for n, cell in zip(_ID_FIELDS, cells, strict=False) if n and cell}
            age = re.match(r"(\d+);(\d*)", given.get("age", ""))
            months = {"age_months": 12 * int(age[1]) + int(age[2] or 0)} if age else {}
            people.setdefault(cells[2], {}).update(given, **months)
        elif name == "Date" and not about:
            with suppress(ValueError):
                day = datetime.datetime.strptime(value, "%d-%b-%Y").date()
                about = {"date": day, "year": day.year}
    return about, people


def _sentence(line: str, mor: str) -> tuple[Sentence, bool]:
    """With whether its %mor tier has an item for each word. That tier skips what was retraced."""
    words: list[str] = []
    retraced: set[int] = set()
    opened: list[int] = []
    scope = 0  # where the word or <group> starts that a code in brackets is about
    for piece in _PIECE.findall(line):
        if piece == "<":
            opened.append(len(words))
        elif piece == ">":
            scope = opened.pop() if opened else scope
        elif piece.startswith("[: "):
            words[scope:] = piece[3:-1].split()
        elif piece.startswith(("[/", "[e]")):
            retraced.update(range(scope, len(words)))
        elif piece[0] not in "[\x15":
            scope = len(words)
            words += [] if _NOT_A_WORD.fullmatch(piece) else _as_written(piece)
    places = [n for n, word in enumerate(words) if n not in retraced and re.search(r"\w", word)]
    items = [item for item in mor.split() if re.search(r"\|.*\w", item) and not _MARK.match(item)]
    is_aligned = len(items) == len(places)
    analyses = dict(zip(places, items, strict=True)) if is_aligned else {}
    tokens: list[Token] = []
    wholes: dict[int, str | None] = {}
    for number, word in enumerate(words if any(re.search(r"\w", w) for w in words) else []):
        parts = re.split("[~$]", analyses.get(number, ""))
        # A clitic is a token of its own, within the one written word.
        forms = _CLITIC.split(word) if len(parts) > 1 else [word]
        if len(forms) != len(parts):
            forms = [_analysis(part)["lemma"] or word for part in parts]
        if len(parts) > 1:
            wholes |= {len(tokens) + n: None if n else word for n in range(len(parts))}
        tokens += [tagged_token(f, _analysis(p)) for f, p in zip(forms, parts, strict=True)]
    return sentence_of(tokens, wholes=wholes), is_aligned or not mor


def _as_written(piece: str) -> list[str]:
    """`(be)cause`, `no:`, `doggie@c` and `ice+cream` are because, no, doggie and ice-cream."""
    if piece[0] == "+":
        return [piece[-1]]
    word = re.sub(r"↫[^↫]*↫|@.*|[():ˈˌ⌈⌉⌊⌋⁎⁇⁑§ΫἩ‹›〔〕]", "", piece).replace("+", "-")
    # The signs of conversation analysis, for pitch, pace and voice.
    word = "".join(letter for letter in word if unicodedata.category(letter)[0] != "S")
    return re.findall(r"[.,!?;“”]|[^.,!?;“”]+", word)


def _analysis(item: str) -> dict[str, str | None]:
    """Of the compound `n|+n|ice+n|cream`, the whole's."""
    tag, _, rest = item.partition("|")
    prefix, _, tag = tag.rpartition("#")
    stems = [re.split("[-&=]", part.rpartition("|")[2])[0] for part in rest.split("+") if part]
    return {"tag": tag or None, "lemma": prefix.replace("#", "") + "-".join(stems) or None}
