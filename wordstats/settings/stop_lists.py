"""Stop lists by language. All but the English one come from the package stop-words."""

import re

import stop_words

LANGUAGE_CODES: dict[str, str] = {name: code for code, name in stop_words.LANGUAGE_MAPPING.items()}
# Words that lose their vowel, and take an apostrophe, before another word.
ELIDED = {
    "fr": "c d j l m n s t ç qu jusqu lorsqu puisqu quoiqu",
    "it": """c d l m n s t v gl un all agl coll dall dagl dell degl nell negl sull sugl quell quest
        anch com cos dov mezz nessun ciascun qualcun quand quant sant senz tutt bell""",
    "ca": "d l m n s t",
}
# The package's Turkish list was saved in one encoding and read in another.
_FROM_LATIN_1 = str.maketrans("ýþð", "ışğ")
# Common function words that a list lacks. The package's Greek is that of antiquity.
_MISSING = {
    "ar": "أن إن إلى أو أنه أي إذا",
    "el": """ο η το οι τα του της των τον την τη τους τις ένας μια μία ένα και κι να θα σε στο στη
        στην στον στα στους στις στου στης στων με για από ως που πως ότι αλλά ή αν όταν είναι ήταν
        έχει μου σου μας σας αυτός αυτή αυτό αυτά""",
    "ja": "た て な だ る し れ いる ある こと という として",
    "tr": "o olarak olan ancak kadar sonra önce göre",
}

# Function words only. Negations change the meaning, so they stay.
_BY_CLASS = {
    "determiners": "a an the this that these those each every either some any all both such other",
    "personal pronouns": "i me you he him she her it we us they them",
    "possessives": "my mine your yours his hers its our ours their theirs",
    "reflexives": "myself yourself himself herself itself ourselves yourselves themselves",
    "question words": "who whom whose which what when where why how whether",
    "be, have, do": "be am is are was were been being have has had having do does did doing",
    "modals": "can could may might must shall should will would",
    "prepositions": """about above across after against along among around at before behind below
        between by down during for from in into of off on onto out over through to toward towards
        under until up upon with within""",
    "conjunctions": "and or but so as if than because although though while since unless",
    "pro-forms and degree": "here there then also too very more most",
    "contractions": """i'm i've i'd i'll you're you've you'd you'll he's he'd he'll she's she'd
        she'll it's we're we've we'd we'll they're they've they'd they'll that's there's""",
}

FUNCTION_WORDS = tuple(word for words in _BY_CLASS.values() for word in words.split())


def stop_list(language: str) -> tuple[str, ...] | None:
    """By a language's English name or its code."""
    code = LANGUAGE_CODES.get(language, {"no": "nb"}.get(language, language))
    if code == "en":
        return FUNCTION_WORDS
    if code not in stop_words.LANGUAGE_MAPPING:
        return None
    elided = [f"{word}'" for word in ELIDED.get(code, "").split()]
    listed = [entry.strip('\ufeff", \t\r\n') for entry in stop_words.get_stop_words(code)]
    if code == "tr":
        listed = [word.removeprefix("INSER").translate(_FROM_LATIN_1) for word in listed]
    if code == "el":
        listed = [re.sub("σ$", "ς", word) for word in listed]
    return tuple(dict.fromkeys([*filter(None, listed), *_MISSING.get(code, "").split(), *elided]))


def own_entries(entries: tuple[str, ...]) -> set[str]:
    """Those that did not come with a whole language's list."""
    lists = (set(stop_list(name) or ()) for name in LANGUAGE_CODES)
    return set(entries).difference(*(words for words in lists if words <= set(entries)))
