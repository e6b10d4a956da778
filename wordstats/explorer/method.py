"""A few sentences on how a table or a figure was made, to paste into a paper."""

from importlib.metadata import version

import polars as pl

from wordstats.display import presenter
from wordstats.errors import counted
from wordstats.explorer.panels import default_group, step_of
from wordstats.explorer.state import State
from wordstats.explorer.table import Call
from wordstats.syntax.cql import Cql

_RATES = "Frequencies are per million tokens."
_DIFFERENCES = (
    "The effect is the binary logarithm of the ratio of two rates. Rows are ordered by a moderated "
    "t, and tested by shuffling sources, with the false discovery rate held at 5%."
)
_MEASURES = {
    **dict.fromkeys(("frequency", "word_list", "ngrams"), _RATES),
    **dict.fromkeys(("keyness", "contrast"), _DIFFERENCES),
    "collocates": "Collocates within {window} tokens are ranked by logDice, with those that are "
    "surely above chance first and those of one source last. PMI is in nats.",
    "sketch": "Collocates are by dependency relation, and are ranked by logDice.",
    "most_similar": "Similarity is the cosine of vectors from a window of {window} tokens.",
    "meaning_change": "Each word's change of company is tested against that of words as common.",
    "shares": "Shares have Korn and Graubard's 95% intervals.",
}


def scope_in_words(state: State) -> list[str]:
    said = [f"Documents: {state.described('f')}."] if state.filters("f") else []
    if state.is_comparing:
        first, second = (state.described(side) or "all the rest" for side in "ab")
        said.append(f"Compared: {first}, against {second}.")
    elif reference := state.get("reference"):
        said.append(f"Compared with the corpus {reference}.")
    return said


def _question(state: State, asked: Call) -> list[str]:
    first, said = asked.args[0] if asked.args else None, []
    if isinstance(first, dict):
        categories = (f"{name} ({', '.join(entries)})" for name, entries in first.items())
        said.append(f"Categories: {'; '.join(categories)}.")
    elif state.get("q") and isinstance(first, str | Cql):
        said.append(f"Query: {state.get('q')}.")
    if asked.method == "frequency" and asked.args[1:] and (by := default_group(state)):
        step = step_of(state, by)
        said.append(f"Counted by {by}{f', in steps of {step}' if step > 1 else ''}.")
    return said


def method(state: State, asked: Call, rows: pl.DataFrame) -> str:
    corpus, settings, size = state.corpus, state.corpus.settings, state.size(None)
    name = f"the corpus {corpus.path.stem}" if corpus.path else "a corpus"
    choices = [
        settings.language and f"language {settings.language}",
        "lemmas" if settings.unit == "lemma" else "word forms",
        "lower-cased" if settings.lowercase else "with their case",
        f"cut into {settings.boundary.replace('auto', 'lines or wrapped paragraph')}s",
        counted(len(settings.stop_words), "stop word") if settings.stop_words else None,
    ]
    sentences = [
        f"Computed with wordstats {version('wordstats')} on {name} "
        f"({counted(size['documents'], 'document')}, {counted(size['tokens'], 'token')}; "
        f"{', '.join(filter(None, choices))}).",
        *_question(state, asked),
        presenter.sample_note(state.sample()) if state.get("name") else None,
        *scope_in_words(state),
        _MEASURES.get(asked.method, "").format(window=settings.window),
    ]
    if asked.method in presenter.ESTIMATES and (note := presenter.sources_note(rows)):
        sentences += [note, "Any 95% intervals allow for the variation among them."]
    return " ".join(filter(None, sentences))
