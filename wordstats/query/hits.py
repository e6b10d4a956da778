"""Turn a query into hits: the only place that does. Every question about tokens starts here."""

from typing import Any, NamedTuple

from wordstats.db.runner import Runner
from wordstats.db.statements import Query, sql
from wordstats.db.store import Store
from wordstats.query import words


class Hits(NamedTuple):
    """Rows of doc_id, segment_id, position and length, within the selected documents."""

    query: Query
    params: dict[str, Any]

    def stage(self, runner: Runner) -> None:
        runner.stage("hits", self.query, **self.params)


def of_phrase(phrase: list[words.Entry]) -> Hits:
    rarest = min(phrase, key=lambda entry: entry.frequency)
    segments = sql("queries/concordance/segments_with", tokens_by_id=selected_segments())
    params = {"word_ids": [entry.word_id for entry in phrase], "required_id": rarest.word_id}
    return Hits(sql("queries/concordance/hits", tokens_by_id=segments), params)


def of_words(word_ids: list[int]) -> Hits:
    query = sql("queries/concordance/word_hits", tokens_by_id=selected_segments())
    return Hits(query, {"word_ids": word_ids})


def selected_segments() -> Query:
    return sql("queries/documents/selected_segments")


def near_tokens(store: Store) -> Query:
    """The tokens in the windows of the table `hits`."""
    places = "closed_hit_places" if store.settings.gaps == "close" else "hit_places"
    return sql("storage/near_tokens", places=sql(f"storage/{places}"))


def near_gaps(store: Store) -> Query:
    """The tokens in the windows of the places where no kept word stands."""
    segments = selected_segments()
    if store.settings.gaps == "close":
        segments = sql("storage/closed_segments", tokens_by_id=segments)
    return sql("storage/near_tokens", places=sql("storage/gap_places", tokens_by_id=segments))
