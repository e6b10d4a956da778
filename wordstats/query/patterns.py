"""The two query languages, parsed into one kind of tree."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import lark

from wordstats.errors import QueryError, SettingsError


@dataclass(frozen=True)
class Is:
    """A token whose attribute is `value`, or wholly matches it as a regular expression."""

    attribute: str
    value: str
    is_regex: bool = False


@dataclass(frozen=True)
class Logic:
    """A token that passes `all` of some tests, `any` or `none` of them."""

    needs: str
    tests: tuple["Test", ...]


@dataclass(frozen=True)
class Series:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Either:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    part: "Pattern"
    least: int
    most: int | None


Test = Is | Logic
Pattern = Test | Series | Either | Repeat
ANY_TOKEN = Logic("all", ())
MAX_QUERY_CHARACTERS = 10_000

_GRAMMAR = r"""
?cql: series ("|" series)* -> either
series: repeat+
?repeat: item | item TIMES -> repeat
?item: "[" "]" -> any_token | "[" any "]" | STRING FLAGS? -> word | "(" cql ")"
any: all ("|" all)*
all: test ("&" test)*
?test: NAME EQUALS STRING FLAGS? -> attribute | "!" test -> none | "(" any ")"

TIMES: "?" | "*" | "+" | /\{\s*(\d{1,6}\s*(,\s*\d{0,6})?|,\s*\d{1,6})\s*\}/
EQUALS: "=" | "!="
NAME: /[a-zA-Z_]+/
STRING: /"(\\.|[^"\\])*"/ | /'(\\.|[^'\\])*'/
FLAGS: "%c"
%ignore /\s+/
"""
_PLAIN_GRAMMAR = r"""
start: choice ("|" choice)*
choice: (WILD | ESCAPED | TEXT)+
WILD: "*" | "?"
ESCAPED: /\\./s
TEXT: /[^*?|\\]+/
"""
_ATTRIBUTES = {"word": "form", "lemma": "lemma", "pos": "pos", "relation": "relation"}
_SPELT = {
    "NAME": "an attribute",
    "STRING": 'a "value"',
    "TIMES": "a repeat",
    "EQUALS": "= or !=",
    "$END": "the end",
}


@dataclass(frozen=True)
class Cql:
    """A pattern in the language of CQPweb and Sketch Engine. Get one from `wordstats.cql`."""

    text: str
    pattern: Pattern

    def __repr__(self) -> str:
        return f"cql({self.text!r})"


def cql(text: str) -> Cql:
    """A query such as `[pos="ADJ"] []{0,2} [lemma="eye"]`, for any method that takes queries."""
    if not isinstance(text, str) or len(text) > MAX_QUERY_CHARACTERS:
        raise SettingsError(
            f"A pattern is a string of up to {MAX_QUERY_CHARACTERS:,} characters, not {text!r:.80}."
        )
    try:
        return Cql(text, _Builder(text).transform(_parsed(_GRAMMAR, "cql", text)))
    except lark.exceptions.VisitError as error:
        if isinstance(error.orig_exc, QueryError):
            raise error.orig_exc from None
        raise _too_deep() from error
    except RecursionError as error:
        raise _too_deep() from error


def choices(chunk: str) -> list[list[tuple[bool, str]]]:
    """What stands between two spaces of a plain query: for each choice, runs of (is wild, text)."""
    return [
        [
            (part.type == "WILD", part[1:] if part.type == "ESCAPED" else str(part))
            for part in choice.children
        ]
        for choice in _parsed(_PLAIN_GRAMMAR, "start", chunk).children
    ]


def either(parts: list[Pattern]) -> Pattern:
    tests = tuple(part for part in parts if isinstance(part, Test))
    if len(parts) == 1:
        return parts[0]
    return Logic("any", tests) if len(tests) == len(parts) else Either(tuple(parts))


def series(parts: list[Pattern]) -> Pattern:
    return parts[0] if len(parts) == 1 else Series(tuple(parts))


def _too_deep() -> QueryError:
    return QueryError("This pattern is nested too deeply. Write it with fewer brackets.")


@cache
def _parser(grammar: str, start: str) -> lark.Lark:
    return lark.Lark(grammar, start=start, parser="lalr")


def _parsed(grammar: str, start: str, text: str) -> Any:
    parser = _parser(grammar, start)
    try:
        return parser.parse(text)
    except lark.UnexpectedInput as error:
        is_end = getattr(getattr(error, "token", None), "type", None) == "$END"
        place = len(text) if is_end else error.pos_in_stream or 0
        if grammar is _PLAIN_GRAMMAR:
            raise _fault(
                text, place, r"| needs a word on each side, and \ a character after it"
            ) from None
        names = getattr(error, "accepts", None) or getattr(error, "allowed", None) or ()
        spelt = {
            _SPELT.get(n) or parser.get_terminal(n).pattern.value for n in names if n != "FLAGS"
        }
        raise _fault(text, place, f"expected {' or '.join(sorted(spelt))}") from None


def _fault(text: str, place: int, problem: str) -> QueryError:
    return QueryError(
        f"The query is wrong at character {place + 1}: {problem}.\n  "
        f"{' '.join(text.splitlines())}\n  {' ' * place}^"
    )


@lark.v_args(inline=True)
class _Builder(lark.Transformer[Any, Any]):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def either(self, *parts: Pattern) -> Pattern:
        return either(list(parts))

    def series(self, *parts: Pattern) -> Pattern:
        return series(list(parts))

    def repeat(self, part: Pattern, times: lark.Token) -> Pattern:
        written = {"?": "0,1", "*": "0,", "+": "1,"}.get(times) or re.sub(r"[{}\s]", "", times)
        least, most = written.split(",") if "," in written else (written, written)
        if most and int(most) < int(least or 0):
            raise _fault(self._text, times.start_pos or 0, "write the smaller number first")
        return Repeat(part, int(least or 0), int(most) if most else None)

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
            raise _fault(
                self._text, name.start_pos or 0, f"the attributes are {', '.join(_ATTRIBUTES)}"
            )
        written = value[1:-1]
        if flags or re.search(r"[.^$*+?()\[\]{}|]|\\\w", re.sub(r"\\\W", "", written)):
            test = Is(_ATTRIBUTES[name], "(?i)" * bool(flags) + written, is_regex=True)
        else:
            test = Is(_ATTRIBUTES[name], re.sub(r"\\(\W)", r"\1", written))
        return test if equals == "=" else self.none(test)
