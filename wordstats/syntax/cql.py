"""CQL, the pattern language of the Corpus Workbench and Sketch Engine."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import lark
import polars as pl

from wordstats.errors import QueryError, SettingsError
from wordstats.syntax import patterns
from wordstats.syntax.patterns import ANY_TOKEN, Edge, Is, Logic, Pattern, Repeat, Test, fault

MAX_QUERY_CHARACTERS = 10_000
_STRING = (
    r'"(\\.|[^"\\])*"' + r"|'(\\.|[^'\\])*'" + r"|[“”„](\\.|[^“”\\])*[“”]|‘(\\.|[^\\])*?’(?!\w)"
)
_GRAMMAR = rf"""
?query: choice WITHIN? ";"? -> whole
?choice: series ("|" series)* -> either
series: repeat+
?repeat: item | item TIMES -> repeat
?item: "[" "]" -> any_token | "[" any "]" | STRING FLAGS? -> word | EDGE -> edge | "(" choice ")"
any: all ("|" all)*
all: test ("&" test)*
?test: NAME EQUALS STRING FLAGS? -> attribute | "!" test -> none | "(" any ")"

TIMES: "?" | "*" | "+" | /\{{\s*(\d{{1,6}}\s*(,\s*\d{{0,6}})?|,\s*\d{{1,6}})\s*\}}/
EQUALS: "=" | "!=" | "contains"
NAME: /[a-zA-Z_]+/
STRING: /{_STRING}/
FLAGS: /%[cd]{{1,2}}(?![a-z])/
EDGE: /<\/?s>/
WITHIN: /within\s+(s\b|<s\s*\/>)/
%ignore /\s+/
"""
_ATTRIBUTES = {
    "word": "form",
    **{name: name for name in ("lemma", "pos", "tag", "feats", "entity", "relation")},
}
_SPELT = {
    "NAME": "an attribute",
    "STRING": 'a "value"',
    "TIMES": "a repeat",
    "EQUALS": "= or !=",
    "EDGE": "<s>",
    "$END": "the end",
}
# What other tools take, by how it starts; and what to do here.
_UNSUPPORTED = {
    r"within\b": ("`within` anything but s", "Choose documents with {where}"),
    r"!?\s*(containing|expand)\b": ("`{}`", "A match is just the tokens of the pattern"),
    r"(MU|TAB|meet|union)\b": ("`{}`", 'Write a gap, as in "a" []{{0,3}} "b"'),
    r"cut\b": ("`cut`", "Use {k}"),
    r"(::|&\s*\w+\.)": ("a global constraint", "Test each token by itself"),
    r"(\w+:|@)": ("a label or target (`{}`)", "Leave it out"),
    r"</?\w[^>]*>": ("the structure `{}`", "There are <s> and </s>; choose documents with {where}"),
    r"%\w+": ("the flag `{}`", "There are %c and %d"),
    r"(==|[<>]=?|matches\b|not\b)": ("the operator `{}`", "There are = and !="),
    r"/\w+": ("the macro `{}`", "Write it out"),
    r"\$\w+": ("the word list `{}`", 'Write its words as "a|b|c"'),
}


@dataclass(frozen=True)
class Cql:
    """A pattern in the language of CQPweb and Sketch Engine. Get one from `wordstats.cql`."""

    text: str
    pattern: Pattern

    def __repr__(self) -> str:
        return f"cql({self.text!r})"


OneQuery = str | Cql
# The last two are a dictionary, and labelled lines.
Queries = OneQuery | Iterable[OneQuery] | Mapping[str, OneQuery | Iterable[OneQuery]] | pl.DataFrame


def cql(text: str) -> Cql:
    """Make a query of a CQL pattern, for any method that takes one.

    Args:
        text: The pattern, such as `[pos="ADJ"] []{0,2} [lemma="eye"]`.
    """
    if not isinstance(text, str) or len(text) > MAX_QUERY_CHARACTERS:
        raise SettingsError(
            f"A pattern is a string of up to {MAX_QUERY_CHARACTERS:,} characters, not {text!r:.80}."
        )
    too_deep = QueryError("This pattern is nested too deeply. Write it with fewer brackets.")
    try:
        return Cql(text, _Builder(text).transform(_parser().parse(text)))
    except lark.UnexpectedInput as error:
        raise _unsupported(text) or _unexpected(text, error) from None
    except lark.exceptions.VisitError as error:
        raise (error.orig_exc if isinstance(error.orig_exc, QueryError) else too_deep) from None
    except RecursionError:
        raise too_deep from None


@cache
def _parser() -> lark.Lark:
    return lark.Lark(_GRAMMAR, start="query", parser="lalr")


def _unsupported(text: str) -> QueryError | None:
    known = rf"{_STRING}|</?s>|%[cd]{{1,2}}(?![a-z])|within\s+(s\b|<s\s*/>)\s*;?\s*$"
    rest = re.sub(known, lambda match: " " * len(match[0]), text)
    found = [(m, *said) for start, said in _UNSUPPORTED.items() if (m := re.search(start, rest))]
    if not found:
        return None
    match, name, cure = min(found, key=lambda each: each[0].start())
    problem = f"{name.format(match[0].strip())} is not supported"
    return fault(text, match.start(), problem, f"{cure}.")


def _unexpected(text: str, error: lark.UnexpectedInput) -> QueryError:
    is_end = getattr(getattr(error, "token", None), "type", None) == "$END"
    names = set(getattr(error, "accepts", None) or getattr(error, "allowed", None) or ())
    spelt = {
        _SPELT.get(name) or _parser().get_terminal(name).pattern.value
        for name in names - {"FLAGS", "WITHIN", "SEMICOLON"}
    }
    place = len(text) if is_end else error.pos_in_stream or 0
    return fault(text, place, f"expected {' or '.join(sorted(spelt))}")


@lark.v_args(inline=True)
class _Builder(lark.Transformer[Any, Any]):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def whole(self, pattern: Pattern, _within_s: str = "") -> Pattern:
        """No match leaves its segment anyway."""
        return pattern

    def either(self, *parts: Pattern) -> Pattern:
        return patterns.either(list(parts))

    def series(self, *parts: Pattern) -> Pattern:
        return patterns.series(list(parts))

    def repeat(self, part: Pattern, times: lark.Token) -> Pattern:
        written = {"?": "0,1", "*": "0,", "+": "1,"}.get(times) or re.sub(r"[{}\s]", "", times)
        least, most = written.split(",") if "," in written else (written, written)
        if most and int(most) < int(least or 0):
            raise self._fault(times, "write the smaller number first")
        return Repeat(part, int(least or 0), int(most) if most else None)

    def edge(self, tag: str) -> Edge:
        return Edge(is_start=tag == "<s>")

    def any_token(self) -> Test:
        return ANY_TOKEN

    def any(self, *tests: Test) -> Test:
        return tests[0] if len(tests) == 1 else Logic("any", tests)

    def all(self, *tests: Test) -> Test:
        return tests[0] if len(tests) == 1 else Logic("all", tests)

    def none(self, test: Test) -> Test:
        return Logic("none", (test,))

    def word(self, value: lark.Token, flags: str = "") -> Test:
        return self.attribute(lark.Token("NAME", "word"), "=", value, flags)

    def attribute(self, name: lark.Token, equals: str, value: lark.Token, flags: str = "") -> Test:
        if name not in _ATTRIBUTES:
            raise self._fault(name, f"the attributes are {', '.join(_ATTRIBUTES)}; not {name}")
        if equals == "contains" and name != "feats":
            raise self._fault(name, "`contains` is for feats alone. Use =")
        written, letters = value[1:-1], flags.removeprefix("%")
        if re.search(r"[.^$*+?()\[\]{}|]|\\\w", re.sub(r"\\\W", "", written)):
            test = Is(_ATTRIBUTES[name], written, "regex", letters)
        else:
            test = Is(_ATTRIBUTES[name], re.sub(r"\\(\W)", r"\1", written), "exact", letters)
        return self.none(test) if equals == "!=" else test

    def _fault(self, token: lark.Token, problem: str) -> QueryError:
        return fault(self._text, token.start_pos or 0, problem)
