"""A sheet is any table of lines with their labels. It may come back from a spreadsheet, and to
another build than the one that it was drawn from, so its lines are first proved."""

from collections.abc import Iterable
from typing import Any

import polars as pl
import polars.selectors as cs

from wordstats.db.runner import Runner
from wordstats.db.statements import sql, table
from wordstats.errors import SettingsError, SourceError, counted, listing, warn
from wordstats.query.hits import lines
from wordstats.syntax.spellings import first_spellings

# What a sheet says of where it came from. These are its last columns.
ORIGIN = ("query", "selection", "fingerprint")
_CONTEXT = ("left", "match", "right")
# No column of metadata has one of these names in a sheet.
COLUMNS = ("line", "label", "coder", "weight", "stratum", *_CONTEXT, *ORIGIN)
_STRATUM = r"^(?<number>\d+) of (?<strata>\d+), with (?<hits>\d+) hits$"
_COMPARED_CHARACTERS = 40


def located(runner: Runner, given: Any) -> pl.DataFrame:
    """The rows whose line is in this corpus, with all the COLUMNS, doc_id, start and stop."""
    given = _as_frame(given)
    rows = _read(given)
    rows = _on_their_texts(runner, rows.hstack(lines.places(rows["line"])), given)
    rows = rows.filter(pl.any_horizontal(pl.col("line", "label").is_not_null()))
    with runner.lent("lines", rows.select("line", "doc_id", "start", "stop")) as wanted:
        known = runner.frame(sql("queries/hits/existing_lines", lines=wanted))
    if lost := rows.join(known, "line", "anti")["line"].fill_null("").unique().sort().to_list():
        warn(f"Left out {counted(len(lost), 'line')} that this corpus lacks: {listing(lost)}.")
    rows = rows.join(known, "line", "semi", maintain_order="left")
    unproved = rows.filter(pl.col("fingerprint").is_null(), pl.col("match").is_not_null())
    if len(unproved):
        _check_words(lines.texts_of(runner, unproved, _COMPARED_CHARACTERS), unproved)
    return rows


def labelled(rows: pl.DataFrame) -> pl.DataFrame:
    """Those of some located rows that have a label, each with its weight."""
    done = in_one_spelling(rows.drop_nulls("label"), "label")
    done = done.unique(["line", "label"], keep="first", maintain_order=True)
    if done.is_empty():
        raise SettingsError("No line has a label. Fill in the column `label` first.")
    if blank := rows["label"].null_count():
        warn(
            f"{blank:,} of {counted(len(rows), 'line')} have no label.",
            "Shares are fair only if the others are a random part, as the first rows of a "
            "concordance are with {order}.",
            order="random",
        )
    parts = _parts(done["stratum"])
    strata, begun = parts["strata"].max(), parts["number"].drop_nulls().n_unique()
    if isinstance(strata, int) and begun < strata:
        warn(f"Only {begun} of the sample's {strata} groups have a label. The rest are left out.")
    if not done["weight"].count():
        done = done.with_columns(weight=1 / pl.len().over("line"))
    return weighted_back(done)


def weighted_back(rows: pl.DataFrame) -> pl.DataFrame:
    """The lines of a stratum share its hits among them, and a line's labels share its part."""
    given = pl.col("weight").fill_null(1)
    part = given / given.sum().over("line") / pl.col("line").n_unique().over("stratum")
    rows = rows.with_columns(weight=pl.coalesce(_parts(rows["stratum"])["hits"] * part, "weight"))
    if not (rows["weight"].is_finite() & (rows["weight"] > 0)).fill_null(False).all():
        raise SettingsError("A labelled line's `weight` must be a number above 0. Restore it.")
    return rows


def in_one_spelling(rows: pl.DataFrame, column: str, known: Iterable[str] = ()) -> pl.DataFrame:
    """`yes` and `Yes` are one, and are spelt as they are `known`, or else as they first come."""
    typed = rows[column].drop_nulls().unique(maintain_order=True)
    return rows.with_columns(pl.col(column).replace(first_spellings([*known, *typed])))


def stratum_name(number: pl.Expr, strata: pl.Expr, hits: pl.Expr) -> pl.Expr:
    """It says all that is needed to weight its lines, however few of them are labelled."""
    return pl.format("{} of {}, with {} hits", number, strata, hits).alias("stratum")


def with_fingerprints(runner: Runner, rows: pl.DataFrame) -> pl.DataFrame:
    proofs = lines.whole_texts(runner, rows["doc_id"], "fingerprint")
    return rows.join(proofs, "doc_id", "left", maintain_order="left")


def _as_frame(given: Any) -> pl.DataFrame:
    if isinstance(given, pl.DataFrame | pl.LazyFrame):
        return given.lazy().collect()
    if not (hasattr(given, "to_numpy") and hasattr(given, "columns")):
        raise SettingsError(
            f"Expected a frame of labelled lines, not {given!r:.60}.",
            "{labels()} reads stored ones.",
        )
    # In pandas, one column can mix numbers and text.
    is_mixed = "label" in given and given["label"].dtype == object
    return pl.DataFrame(given.astype({"label": "string"}) if is_mixed else given)


def _read(given: pl.DataFrame) -> pl.DataFrame:
    columns = {column.name.strip().lower(): column for column in reversed(given.get_columns())}
    if "line" not in columns:
        raise SettingsError(
            "Labelled lines need the columns `line` and `label`. These have "
            f"{listing(given.columns, 30)}.",
            "A concordance has both if you give it {sample}.",
        )
    if "fingerprint" not in columns:
        # No sheet of ours says these without its proof, so they are someone's metadata.
        columns = {name: column for name, column in columns.items() if name not in ORIGIN}
    absent = pl.repeat(None, len(given), dtype=pl.String, eager=True)
    rows = pl.DataFrame({name: _written(columns.get(name, absent)) for name in COLUMNS})
    weight = pl.col("weight").str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    is_bad = pl.col("weight").is_not_null() & weight.is_null()
    return rows.with_columns(weight=pl.when(is_bad).then(float("nan")).otherwise(weight))


def _written(column: pl.Series) -> pl.Series:
    if column.dtype.is_float():
        return column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return column.cast(pl.String).str.strip_chars().replace("", None)


def _parts(strata: pl.Series) -> pl.DataFrame:
    return strata.str.extract_groups(_STRATUM).struct.unnest().cast(pl.Int64)


def _on_their_texts(runner: Runner, rows: pl.DataFrame, given: pl.DataFrame) -> pl.DataFrame:
    """A line goes to the document that has its fingerprint, whatever id that has here. Among
    several that do, it goes to the one with its metadata."""
    if not rows["fingerprint"].count():
        return rows
    documents = runner.frame(table("documents"))
    plain = documents.drop(*COLUMNS, "doc_id", strict=False).select(cs.string(), cs.integer())
    shared = [name for name in plain.columns if name in given]
    about = documents.select("doc_id", about=_joined(documents, shared))
    rows = rows.with_columns(about=_joined(given, shared))
    here = lines.whole_texts(runner, rows["doc_id"], "fingerprint").join(about, "doc_id")
    if rows.drop_nulls("fingerprint").join(here, here.columns, how="anti").is_empty():
        return rows.drop("about")
    every = lines.whole_texts(runner, documents["doc_id"], "fingerprint").join(about, "doc_id")

    def home_by(*keys: str) -> pl.Series:
        homes = every.with_columns(home="doc_id").unique(keys, keep="none")
        return rows.select(keys).join(homes, keys, "left", maintain_order="left")["home"]

    surest = ("doc_id", "fingerprint", "about"), ("fingerprint", "about")
    ways = [home_by(*keys) for keys in (*surest, ("doc_id", "fingerprint"), ("fingerprint",))]
    rows = rows.with_columns(home=pl.coalesce(ways))
    homeless = rows.filter(pl.col("fingerprint").is_not_null(), pl.col("home").is_null())
    if len(wrong := homeless.join(here, "doc_id", "semi")):
        raise _of_another_text(wrong)
    if moved := rows.filter(pl.col("home") != pl.col("doc_id"))["line"].n_unique():
        warn(
            f"{counted(moved, 'line')} came with the ids of other documents, and went to those "
            "that have the same text here."
        )
    rows = rows.with_columns(doc_id=pl.coalesce("home", "doc_id")).drop("home", "about")
    return rows.with_columns(line=pl.coalesce(lines.line_name(), "line"))


def _joined(rows: pl.DataFrame, columns: list[str]) -> pl.Expr:
    cells = (_written(rows.get_column(name)).fill_null("") for name in columns)
    return pl.concat_str(pl.lit(""), *cells, separator="\t")


def _check_words(here: pl.DataFrame, given: pl.DataFrame) -> None:
    """By letters alone, since a spreadsheet may rewrite a number or a mark."""
    texts = pl.col(_CONTEXT).fill_null("").str.normalize("NFC").str.to_lowercase()
    letters = texts.str.replace_all(r"\P{L}", "")
    both = here.select("line", letters).join(given.select("line", letters), "line", suffix="_2")
    left, match, right = map(pl.col, _CONTEXT)
    their_left, their_match, their_right = (pl.col(f"{name}_2") for name in _CONTEXT)
    fits = (
        ((match == their_match) | (their_match == ""))
        & (left.str.ends_with(their_left) | their_left.str.ends_with(left))
        & (right.str.starts_with(their_right) | their_right.str.starts_with(right))
    )
    if len(wrong := both.filter(~fits)):
        raise _of_another_text(wrong)


def _of_another_text(rows: pl.DataFrame) -> SourceError:
    return SourceError(
        f"Other words stand at {listing(rows['line'].unique().sort().to_list())} in this corpus "
        "than those that the lines were drawn from. Use the corpus that they came from, or "
        "delete those rows."
    )
