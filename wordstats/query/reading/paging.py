"""Which of the hits a concordance shows, and in what order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wordstats.db.statements import Query, sql
from wordstats.errors import SettingsError
from wordstats.query.hits import layers
from wordstats.query.question import Question
from wordstats.settings import row_limit, whole_number

_PLACE = re.compile(r"\s*[LRlr][1-9]\d{0,2}\s*")


@dataclass(frozen=True)
class Page:
    k: int | None
    skip: int
    width: int
    order: str | Sequence[str]
    seed: int
    sample: int | None = None

    def __post_init__(self) -> None:
        for name in ("width", "skip", "seed"):
            whole_number(name, getattr(self, name), 0)
        if self.sample is not None:
            whole_number("sample", self.sample, 1)
        elif self.seed and not self.is_in_order("random"):
            raise SettingsError(
                "Nothing is drawn at random.",
                "Leave out {seed}, or give {sample} or {order}.",
                order="random",
            )

    def is_in_order(self, *names: str) -> bool:
        return isinstance(self.order, str) and self.order in names


def shown_hits(question: Question, found: Query, page: Page) -> Query:
    """Those that are shown, each with its number as `line`."""
    chosen, limit = found, row_limit(page.k)
    if page.sample is not None:
        drawn = sql(
            "queries/reading/sampled_hits",
            hits=found,
            selected_documents=question.selection.documents,
            sample=page.sample,
            seed=page.seed,
        )
        chosen, limit = question.runner.keep(drawn), None
    if not page.is_in_order("reading", "random"):
        chosen = _with_sort_key(question, chosen, page)
    shown = sql(
        "queries/reading/shown_hits",
        hits=found,
        chosen_hits=chosen,
        seed=page.seed if page.is_in_order("random") else None,
        k=limit,
        skip=page.skip,
    )
    return question.runner.keep(shown)


def _with_sort_key(question: Question, found: Query, page: Page) -> Query:
    by_match, layer = page.is_in_order("match"), layers.layer_for(question.store, ["form"])
    return sql(
        "queries/reading/hits_by_context",
        hits_in_segments=sql("queries/hits/hits_in_segments", hits=found, segments=layer.segments),
        token_types=layer.types,
        by_match=by_match,
        offsets=[1, 2] if by_match else _offsets(page.order),
    )


def _offsets(order: str | Sequence[str]) -> list[int]:
    """L1 is -1, and R2 is 2."""
    places = order.split(",") if isinstance(order, str) else list(order or ())
    if not places or not all(isinstance(p, str) and _PLACE.fullmatch(p) for p in places):
        raise SettingsError(
            f"Lines cannot be sorted by {order!r}.",
            "{order} must be reading, random, match, a place such as L1 or R2, or a list of such.",
        )
    return [int(place.strip().upper().replace("L", "-").replace("R", "")) for place in places]
