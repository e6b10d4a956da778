"""What a token is: a regular expression for each choice of settings."""

from wordstats.settings import Settings
from wordstats.settings.stop_lists import ELIDED

_UNSPACED_LANGUAGES = ("zh", "ja", "th", "lo", "km", "my")
_APOSTROPHES = "'’‘"
# Catalan and Greek middle dots, Armenian signs, Hebrew geresh and gershayim, and the hyphenation
# point: what Unicode's word rules allow between letters.
_MARKS = r"·\u0387\u055a-\u055c\u055e\u055f\u05f3\u05f4\u2027＇"
_JOINERS = r"\u200c\u200d\u00ad"
INVISIBLE = ["\u2060", "\ufeff", "\u200e", "\u200f"]
_EMOJI = r"\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}\x{e0020}-\x{e007f}]*"
_SOCIAL = (
    r"""(?i:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'’”»…]""",
    r"[A-Za-z0-9][A-Za-z0-9._%+-]*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+",
    r"[#*0-9]\ufe0f?\u20e3",
    r"[#＃][\p{L}\p{N}_][\p{L}\p{N}\p{M}_\u200c]*",
    r"[@＠][\p{L}\p{N}_]+(?:[.@][A-Za-z0-9_-]+)*",
    r"\p{Regional_Indicator}{2}",
    rf"{_EMOJI}(?:\u200d{_EMOJI})*",
)
# Commas, colons, semicolons, dashes and the stops of every script.
STOP = r"[,;:—–―…،؛、，；：\p{Sentence_Terminal}]"
STOP_OR_DASH = rf"{STOP}|--| - "
# The scripts that are written without spaces: those of China and Japan, and of South-East Asia.
IDEOGRAPHS = (
    "\u3005\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
)
UNSPACED = IDEOGRAPHS + "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
# A word that a line end divides. Scanners write the hyphen as ¬, and Fraktur as ⸗.
DIVIDED = r"\p{L}[-‐\u00ad¬⸗][ \t]*\r?\n[ \t]*\p{Ll}"
# What stands for the apostrophe of an elided word, where no language is named.
ELISION_MARK = "＇"
ELIDED_ANYWHERE = "|".join(sorted({*ELIDED["fr"].split(), *ELIDED["it"].split()}))


def uses_icu(settings: Settings) -> bool:
    is_unspaced = settings.language in _UNSPACED_LANGUAGES and settings.tokenizer != "whitespace"
    return settings.token_pattern is None and (settings.tokenizer == "icu" or is_unspaced)


def token_pattern(settings: Settings) -> str | None:
    """Under ICU, only the tokens that it must not split; None if there are none."""
    if settings.token_pattern is not None:
        return settings.token_pattern
    if settings.tokenizer == "whitespace":
        return r"\S+"
    special = list(_SOCIAL) if settings.tokenizer == "social" else []
    if elided := ELIDED.get(settings.language or ""):
        start = r"\b" if uses_icu(settings) else ""
        special.append(rf"{start}(?i:{'|'.join(elided.split())})['’]")
    elif settings.language is None and not settings.cuts_as_written and not uses_icu(settings):
        special.append(f"(?i:{ELIDED_ANYWHERE}){ELISION_MARK}")
    if not uses_icu(settings):
        return "|".join([*special, _word(settings)])
    if settings.hyphens == "keep":
        spaced = r"[\p{Latin}\p{Cyrillic}\p{Greek}0-9]+"
        special.append(rf"{spaced}(?:[-‐‑]{spaced})+")
    return "|".join(special) or None


def _word(settings: Settings) -> str:
    inside, also, joiners, digit_marks = _APOSTROPHES, "", _JOINERS, ".,"
    if not settings.cuts_at_word_marks:
        inside += _MARKS + (":" if settings.language in ("fi", "sv") else "")
        # Hebrew is mostly typed with a quotation mark for the gershayim.
        also = r'|\u05f3|"[\u05d0-\u05ea]'
        joiners += r"\u180e" + "".join(INVISIBLE)
        digit_marks += r"\u066b\u066c"
    clitic = ""
    if settings.language == "ca":
        # Pronouns are elided after a verb too: porta'l.
        inside, clitic = inside.removeprefix(_APOSTROPHES), r"|['’](?i:ls|ns|[lmnst])\b"
    letter = rf"[{inside}]?\p{{L}}" if inside else r"\p{L}"
    # A mark cannot start a token: alone it is what is left of an emoji or a symbol.
    # Each Unicode class makes the automaton larger and slower, so they are repeated sparingly.
    run = rf"(?:\p{{L}}(?:{letter}|\p{{M}}{also})*|\p{{N}}(?:[{digit_marks}]?\p{{N}})*\p{{M}}*)"
    hyphen = "[-‐‑]" if settings.cuts_as_written else r"[-‐‑]\u00ad*"
    link = f"(?:[{joiners}]+|{hyphen})" if settings.hyphens == "keep" else f"(?:[{joiners}]+)"
    return rf"{run}(?:{link}?{run}|[{joiners}]+\p{{M}}+)*{clitic}"
