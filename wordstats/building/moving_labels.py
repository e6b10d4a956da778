"""What becomes of the samples when documents are removed."""

import polars as pl
import scipy

from wordstats.arguments import Scope
from wordstats.db.statements import table
from wordstats.db.store import Store
from wordstats.errors import CorpusFileError, counted, listing, warn
from wordstats.query.concepts.labels import Sample
from wordstats.query.hits import lines
from wordstats.query.scope import select
from wordstats.query.summary.duplicates import USUAL_THRESHOLD, duplicates

# In a near copy, a line is known by this many characters on each side.
_REACH = 30


def samples_without(
    store: Store, going: pl.Series, copies: pl.DataFrame | None, drop_labels: bool
) -> Sample:
    """All the samples as they will be. A labelled line moves to a copy of its text that stays."""
    goes = pl.col("doc_id").is_in(going.implode())
    with store.runner() as runner:
        drawn, labels = (runner.frame(table(name)) for name in Sample._fields)
        # A copy outside a sample's own documents would skew its shares.
        selections = labels.filter(goes).join(drawn, ["name", "line"])["name", "selection"]
        within = {
            name: set(runner.frame(select(runner, Scope(where)).documents)["doc_id"])
            for name, where in selections.drop_nulls().unique().rows()
        }
    if weighted := drawn.filter(goes).drop_nulls("stratum")["name"].unique().sort().to_list():
        warn(
            f"The groups of {listing(weighted)} keep the weights that they were drawn with, so "
            "take their shares by those groups, and not of all together."
        )
    moves = _moves(store, labels.filter(goes)["line"].unique(), set(going), copies)

    def moved(rows: pl.DataFrame) -> pl.DataFrame:
        new = rows["line"].replace(moves)
        fits = [
            name not in within or doc_id in within[name]
            for name, doc_id in zip(rows["name"], lines.places(new)["doc_id"], strict=True)
        ]
        new = new.zip_with(pl.Series(fits, dtype=pl.Boolean), rows["line"])
        return rows.with_columns(new, lines.places(new)["doc_id"], origin="line", has_moved=goes)

    # Two copies may have been given different labels, and a line has room for only one's.
    labels = moved(labels).sort("has_moved", "origin", maintain_order=True)
    place = ["name", "coder", "line"]
    kept = labels.filter(~goes, pl.col("origin") == pl.col("origin").first().over(place))
    lost = labels.join(kept, [*place, "label"], "anti")
    if len(lost) and not drop_labels:
        raise CorpusFileError(
            f"These documents have {counted(len(lost), 'label')} of "
            f"{listing(lost['name'].unique().sort().to_list())} that no copy can take over: "
            f"{listing(lost['origin'].unique().sort().to_list())}.",
            "To delete those labels too, use {drop_labels}.",
            drop_labels=True,
        )
    if taken_over := kept["has_moved"].sum():
        warn(f"{counted(int(taken_over), 'label')} moved to the copies that stay.")
    drawn = moved(drawn).filter(~goes).sort("has_moved", maintain_order=True)
    drawn = drawn.unique(["name", "line"], keep="first", maintain_order=True)
    return Sample(drawn.drop("origin", "has_moved"), kept.drop("origin", "has_moved"))


def _moves(
    store: Store, labelled: pl.Series, going: set[int], copies: pl.DataFrame | None
) -> dict[str, str]:
    if labelled.is_empty():
        return {}
    places = lines.places(labelled)
    pairs = duplicates(store, USUAL_THRESHOLD) if copies is None else copies
    alike = scipy.cluster.hierarchy.DisjointSet(
        [*places["doc_id"], *pairs["doc_id"], *pairs["duplicate_of"]]
    )
    for pair in pairs["doc_id", "duplicate_of"].rows():
        alike.merge(*pair)
    heirs = {doc_id: sorted(alike.subset(doc_id) - going) for doc_id in set(places["doc_id"])}
    wanted = pl.Series([*heirs, *(heir for some in heirs.values() for heir in some)])
    with store.runner() as runner:
        texts = dict(lines.whole_texts(runner, wanted, "whole").rows())
    moves = {}
    for line, (doc_id, start, stop) in zip(labelled, places.rows(), strict=True):
        for heir in heirs[doc_id]:
            shift = _shift(texts[doc_id], start, stop, texts.get(heir, ""))
            if shift is not None:
                moves[line] = f"d{heir}:{start + shift}-{stop + shift}"
                break
    return moves


def _shift(text: str, start: int, stop: int, copy: str) -> int | None:
    """How much later the same words stand in the copy, if they stand in just one place."""
    first = max(start - _REACH, 0)
    around = text[first : stop + _REACH]
    if text == copy:
        return 0
    is_single = text.count(around) == copy.count(around) == 1
    return copy.find(around) - first if is_single else None
