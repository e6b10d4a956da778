"""The annotation that a corpus has, and the relations that show its tokens with it or without."""

import polars as pl

from wordstats.db.statements import Query, sql
from wordstats.db.store import Store
from wordstats.errors import QueryError
from wordstats.query import words

_NAMES = {"lemma": "lemmas", "pos": "parts of speech", "relation": "dependencies"}


def present(store: Store) -> dict[str, bool]:
    def load() -> dict[str, bool]:
        with store.runner() as runner:
            return runner.row(sql("storage/layers/present"))

    return store.loaded("layers", load)


def require(store: Store, attribute: str) -> None:
    if attribute in _NAMES and not present(store)[attribute]:
        language = store.settings.language or "en"
        model = f"spacy:{language}_core_{'web' if language in ('en', 'zh') else 'news'}_sm"
        change = (
            {"annotate": "lemma", "language": language}
            if attribute == "lemma"
            else {"annotate": model}
        )
        raise QueryError(
            f"This corpus has no {_NAMES[attribute]}. {store.how_to_update(**change)} to add them."
        )


def is_needed(store: Store, attribute: str) -> bool:
    """Whether an attribute has to be read from the annotation, and not from the words."""
    require(store, attribute)
    return attribute != "word" and (attribute != "form" or store.settings.unit == "lemma")


def types(annotated: bool) -> Query:
    return sql(f"storage/layers/{'annotated' if annotated else 'word'}_types")


def segments(annotated: bool, among: Query) -> Query:
    return sql(
        f"storage/layers/{'annotated' if annotated else 'word'}_segments", tokens_by_id=among
    )


def found_clauses(store: Store) -> pl.DataFrame:
    """Those of the segments that format 1 stored, which takes tokenising them again."""

    def load() -> pl.DataFrame:
        found = [pl.DataFrame(schema={"segment_id": pl.Int64, "clause_starts": pl.List(pl.Int32)})]
        with store.runner() as runner:
            for batch in map(
                pl.DataFrame, runner.stream(sql("storage/layers/without_clauses"), 10_000)
            ):
                clauses = words.tokenizer(store).tokenize(batch).clause_lists()
                found.append(batch.select("segment_id", clauses))
        return pl.concat(found)

    return store.loaded("clauses", load)
