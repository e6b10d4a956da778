"""A test of one token, as a SQL condition on the types of token."""

import re
import unicodedata
from collections import defaultdict

from wordstats.db.statements import Fragment
from wordstats.db.writing import literal
from wordstats.syntax.patterns import Is, Test
from wordstats.text.tokenize import Tokenizer

# Labels are matched whatever their case. The other attributes are spelt as the corpus's words are.
LABELS = ("pos", "relation", "tag", "feats", "entity")
_LETTERS, _WORD = r"\p{L}\p{M}", r"\p{L}\p{M}\p{N}_"
# RE2's own classes know only ASCII.
_IN_ANY_SCRIPT = {
    r"\w": _WORD,
    r"\d": r"\p{Nd}",
    "[:word:]": _WORD,
    "[:alpha:]": _LETTERS,
    "[:alnum:]": _LETTERS + r"\p{N}",
    "[:upper:]": r"\p{Lu}",
    "[:lower:]": r"\p{Ll}",
    "[:digit:]": r"\p{Nd}",
    "[:punct:]": r"\p{P}\p{S}",
    r"\W": r"\p{P}\p{S}\p{Z}\p{C}",
    r"\D": r"\P{Nd}",
}
_ESCAPE_OR_CLASS = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]")
_MEMBER = re.compile(r"\[:\w+:\]|\\.")


def condition(test: Test, tokenizer: Tokenizer) -> Fragment:
    if isinstance(test, Is):
        return Fragment(_of_leaf(test, tokenizer))
    if test.needs == "all":
        return Fragment(" AND ".join(f"({condition(t, tokenizer)})" for t in test.tests) or "TRUE")
    # A long list of words is one test.
    values: dict[str, list[str]] = defaultdict(list)
    others = []
    for part in test.tests:
        if isinstance(part, Is) and is_one_spelling(part):
            values[part.attribute] += tokenizer.normalize([part.value])
        else:
            others.append(f"({condition(part, tokenizer)})")
    listed = [f"{name} IN ({', '.join(map(literal, words))})" for name, words in values.items()]
    either = " OR ".join([*listed, *others])
    return Fragment(either if test.needs == "any" else f"({either}) IS NOT TRUE")


def is_one_spelling(test: Is) -> bool:
    return test.kind == "exact" and not test.flags and test.attribute not in LABELS


def asks_for_capitals(test: Is) -> bool:
    """Whether a regular expression has a class of capitals, and none of the small letters."""
    if test.kind != "regex" or test.attribute in LABELS or "c" in test.flags:
        return False
    for part in _ESCAPE_OR_CLASS.findall(test.value):
        letters = _MEMBER.sub("", part)
        if letters.isupper() or ("[:upper:]" in part and "[:lower:]" not in part):
            return True
    return r"\p{Lu}" in test.value


def _of_leaf(test: Is, tokenizer: Tokenizer) -> str:
    column, value, is_label = test.attribute, test.value, test.attribute in LABELS
    if test.kind == "wildcard":
        like = f"{column} LIKE {literal(value)}"
        return f"{like} ESCAPE '\\'" if "\\" in value else like
    if test.kind == "regex":
        regex = _in_any_script(unicodedata.normalize("NFC", value).replace("’", "'"))
    else:
        value = value if is_label else tokenizer.normalize([value])[0]
        if is_one_spelling(test):
            return f"{column} = {literal(value)}"
        regex = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", value)
    if column == "feats":
        regex = rf"(.*\|)?({regex})(\|.*)?"
    ignores_case = is_label or "c" in test.flags or tokenizer.settings.lowercase
    spelt = literal(f"(?i){regex}" if ignores_case else regex)
    if "d" in test.flags:
        column, spelt = f"strip_accents({column})", f"strip_accents({spelt})"
    return f"regexp_full_match({column}, {spelt})"


def _in_any_script(regex: str) -> str:
    def widened(match: re.Match[str]) -> str:
        if match[0] == r"\W":
            return f"[^{_WORD}]"
        if match[0] in _IN_ANY_SCRIPT:
            return f"[{_IN_ANY_SCRIPT[match[0]]}]"
        return _MEMBER.sub(lambda member: _IN_ANY_SCRIPT.get(member[0], member[0]), match[0])

    return _ESCAPE_OR_CLASS.sub(widened, regex)
