"""The window around a word: the corpus's own, or another that a question asks for."""

from typing import NamedTuple

from wordstats.db.statements import Query, sql, table
from wordstats.settings import Settings

_VOCABULARY = table("vocabulary")


class Window(NamedTuple):
    size: int
    closes_gaps: bool
    weights: Query  # rows as in distance_weights
    vocabulary: Query = _VOCABULARY  # says which words are gaps

    @property
    def is_stored(self) -> bool:
        return self.weights.text is None

    def paired(self, segments: Query) -> Query:
        """The segments as windows count them."""
        if self.closes_gaps:
            return sql("storage/closed_segments", tokens_by_id=segments, vocabulary=self.vocabulary)
        return segments

    def near(self, places: Query) -> Query:
        """The tokens in the windows of some places."""
        return sql(
            "storage/near_tokens", places=places, distance_weights=self.weights, window=self.size
        )


def stored(settings: Settings, vocabulary: Query = _VOCABULARY) -> Window:
    return Window(settings.window, settings.gaps == "close", table("distance_weights"), vocabulary)


def asked(settings: Settings, size: int | None, direction: str | None) -> Window:
    given = {"window": size, "direction": direction}
    changed = settings.changed({name: value for name, value in given.items() if value is not None})
    if changed == settings:
        return stored(settings)
    return Window(changed.window, settings.gaps == "close", weights_of(changed))


def weights_of(settings: Settings) -> Query:
    return sql(
        "storage/distance_weights",
        window=settings.window,
        weighting=settings.weighting,
        direction=settings.direction,
    )
