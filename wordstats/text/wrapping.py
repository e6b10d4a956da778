"""Tell the line ends that only wrap a paragraph from those that the writer meant."""

import polars as pl

# A line that stops in mid-sentence: after a word, and before one that is not capitalised.
_OPEN_END = r"[\p{L}\p{M},;，、\u00ad¬⸗-][ \t]*$"
_RUNS_ON = r"^[ \t]*[\p{Ll}\p{Lo}]"
# Lists of words and of headlines have no sentences to wrap. Thai has no full stop.
_PROSE = r"[\p{Sentence_Terminal}\p{Thai}\p{Lao}]"
_SAMPLE_CHARACTERS = 20_000
# A newspaper's column, and a screen. In bytes, the first also suits Chinese.
_NARROWEST_BYTES, _WIDEST_CHARACTERS = 25, 130
# One or two lines that run on prove something only if they are as wide as a page.
_ENOUGH_LINES, _PAGE_BYTES = 3, 50
# Fewer than this could be as many headlines, above all in a script without capitals.
_MANY_LINES = 8
# With fewer empty lines than this for each full one, the paragraphs are not set apart by them.
_LEAST_EMPTY_LINES = 0.02
_LAST_LINE = r"""[\p{Sentence_Terminal}:][\s"'”’»」』)_]*$"""


def margins(texts: pl.Series) -> pl.DataFrame:
    """For each text, the `margin` in bytes at which it is wrapped, or null; and whether it
    `has_empty_lines`. A text is wrapped if many lines stop in mid-sentence, at about one width."""
    # The middle of a book is its prose.
    start = (pl.col("text").str.len_chars().cast(pl.Int64) - _SAMPLE_CHARACTERS).clip(0) // 2
    rows = texts.to_frame("text").with_row_index("row")
    samples = rows.filter(pl.col("text").str.contains("\n" + _RUNS_ON[1:])).with_columns(
        pl.col("text").str.slice(start, _SAMPLE_CHARACTERS)
    )
    line, width, is_broken = pl.col("text"), pl.col("width"), pl.col("is_broken")
    lines = _lines(samples.filter(line.str.contains(_PROSE))).with_columns(
        width=line.str.strip_chars_end().str.len_bytes().cast(pl.Int64),
        is_broken=line.str.strip_chars_end().str.contains(_OPEN_END)
        & pl.col("next").str.contains(_RUNS_ON),
    )
    margin, broken = width.filter(is_broken).quantile(0.9), is_broken.sum()
    is_full = margin - width <= pl.max_horizontal(0.25 * margin, 12)
    has_an_end, has_capitals = (
        line.str.contains(_LAST_LINE).any(),
        ~line.str.contains(r"\p{Lo}").any(),
    )
    is_even = (broken >= _ENOUGH_LINES) & (width.filter(is_broken).min() >= 0.85 * margin)
    is_wrapped = (
        (broken >= 0.15 * (width > 0).sum())
        & ((is_broken & is_full).sum() >= 0.7 * broken)
        & (margin >= 0.8 * width.quantile(0.9))
        & (margin >= pl.when(broken < _ENOUGH_LINES).then(_PAGE_BYTES).otherwise(_NARROWEST_BYTES))
        & (line.str.len_chars().filter(is_broken).median() <= _WIDEST_CHARACTERS)
        & ((broken >= _MANY_LINES) | (has_an_end & (has_capitals | is_even)))
    )
    found = lines.group_by("row").agg(
        margin=pl.when(is_wrapped).then(margin),
        has_empty_lines=((width == 0) & (pl.col("next") != "")).sum() > _LEAST_EMPTY_LINES * broken,
    )
    return rows.select("row").join(found, "row", "left", maintain_order="left").drop("row")


def unspaced_paragraphs(texts: pl.Series, margin: pl.Series) -> pl.Series:
    """A list for each wrapped text whose paragraphs have no empty line between them. One ends at a
    line that is not full, or at a sentence's end before an indent."""
    line, following = pl.col("text"), pl.col("next")
    lines = _lines(pl.DataFrame({"text": texts, "margin": margin}).with_row_index("row"))
    fullness = line.str.strip_chars_end().str.len_bytes() / pl.col("margin")
    is_indented = following.str.contains(r"^[^\S\r\n]") & ~line.str.contains(r"^[^\S\r\n]")
    is_last = (line.str.contains(_LAST_LINE) & ((fullness < 0.85) | is_indented)) | (fullness < 0.5)
    ends = is_last & ~following.str.contains(r"^[ \t]*\p{Ll}") & (following.str.strip_chars() != "")
    numbered = lines.with_columns(paragraph=ends.shift(fill_value=False).cum_sum())
    joined = numbered.group_by("row", "paragraph", maintain_order=True).agg(line.str.join(""))
    return joined.group_by("row", maintain_order=True).agg("text")["text"]


def _lines(rows: pl.DataFrame) -> pl.DataFrame:
    """Each with its ending, and with the `next` of its text."""
    lines = rows.with_columns(pl.col("text").str.extract_all(r"[^\n]*\n|[^\n]+")).explode("text")
    is_same = pl.col("row") == pl.col("row").shift(-1)
    return lines.with_columns(
        next=pl.when(is_same).then(pl.col("text").shift(-1)).otherwise(pl.lit(""))
    )
