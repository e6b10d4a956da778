"""The text as a query sees it: its words or their annotation, and perhaps its punctuation."""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from wordstats.db.statements import Query, sql, table
from wordstats.db.store import Store
from wordstats.errors import QueryError
from wordstats.query.question import Question
from wordstats.query.vocabulary import vocabulary_of

_NAMES = {
    "lemma": "lemmas",
    "pos": "parts of speech",
    "relation": "dependencies",
    "tag": "tags of its source's own",
    "feats": "morphological features",
    "entity": "named entities",
}
_SEGMENTS_AT_ONCE = 10_000


@dataclass(frozen=True)
class Layer:
    types: Query  # one row for each type of token: type_id, word_id, its attributes, frequency
    segments: Query  # doc_id, segment_id, and `ids`, the list of its tokens' types
    sizes: Query  # doc_id, segment_id and token_count
    is_annotated: bool = False
    has_marks: bool = False

    def places(self, types: Query) -> Query:
        """Where some types occur: segment_id, position and type_id."""
        if self.has_marks:
            return sql("queries/hits/marked_places", marked_segments=self.segments, types=types)
        if self.is_annotated:
            return sql("queries/hits/type_places", types=types)
        return sql("queries/hits/word_places", types=types)


def layer_for(store: Store, attributes: Iterable[str]) -> Layer:
    """The words alone, unless one of the attributes has to be read from the annotation."""
    wanted = set(attributes) - {"word"}
    for attribute in sorted(wanted):
        require(store, attribute)
    is_annotated = bool(wanted - {"form"}) or bool(wanted and store.settings.unit == "lemma")
    return word_layer(is_annotated)


def word_layer(is_annotated: bool = False) -> Layer:
    return Layer(
        sql("queries/hits/annotated_types" if is_annotated else "queries/hits/word_types"),
        sql("queries/hits/typed_segments", annotated=is_annotated),
        table("segment_texts"),
        is_annotated,
    )


def with_marks(question: Question, layer: Layer, among: Query) -> Layer:
    """With each mark as a token, in the segments whose ids are `among` those of a relation."""
    stored = _with_found_layers(question, with_marks=True)
    typed = sql("queries/hits/typed_segments", tokens_by_id=stored, annotated=layer.is_annotated)
    chosen = sql("queries/hits/chosen_segments", segments=typed, chosen=among)
    marked = sql("queries/hits/marked_segments", typed_segments=question.selection.within(chosen))
    marked = question.runner.keep(marked)
    types = sql("queries/hits/marked_types", token_types=layer.types, marked_segments=marked)
    return Layer(question.runner.keep(types), marked, marked, layer.is_annotated, has_marks=True)


def clauses(question: Question) -> Query:
    segments = question.selection.within(_with_found_layers(question, with_marks=False))
    return sql("queries/hits/clauses", tokens_by_id=segments)


def require(store: Store, attribute: str) -> None:
    if attribute not in _NAMES or store.layers[attribute]:
        return
    language = store.settings.language or "en"
    model = f"spacy:{language}_core_{'web' if language in ('en', 'zh') else 'news'}_sm"
    lacks = f"This corpus has no {_NAMES[attribute]}."
    if store.layers["pos"]:
        raise QueryError(lacks, "Its annotation has none. Build it anew from one that has.")
    if attribute == "lemma":
        raise QueryError(lacks, "Run {update()} to add them.", annotate="lemma", language=language)
    raise QueryError(lacks, "Run {update()} to add them.", annotate=model)


def _with_found_layers(question: Question, with_marks: bool) -> Query:
    """The table tokens_by_id. What an older format did not store is found by tokenising again."""
    store = question.store

    def load() -> list[pl.DataFrame]:
        found = []
        with store.runner() as runner:
            lacking = sql("storage/layers/unlayered_segments", with_marks=with_marks)
            for batch in map(pl.DataFrame, runner.stream(lacking, _SEGMENTS_AT_ONCE)):
                tokens = vocabulary_of(store).tokenizer.tokenize_again(batch)
                layers = batch.select("segment_id", tokens.clause_lists(), tokens.mark_lists())
                found.append(layers.with_columns(type_ids=pl.lit(None, pl.List(pl.Int32))))
        return found

    if store.is_unindexed and (found := store.loaded(("layers", with_marks), load)):
        layers = question.runner.keep_frame("found_layers", pl.concat(found))
        return sql("storage/layers/layered_segments", found_layers=layers)
    return table("tokens_by_id")
