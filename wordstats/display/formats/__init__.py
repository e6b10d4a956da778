"""A table in each kind of file. In all of them, text from a corpus stays text."""

import io
import re
import textwrap
from collections.abc import Callable
from html import escape

from wordstats.display.formats.excel import as_excel
from wordstats.display.formats.latex import as_latex
from wordstats.display.formats.page import Page
from wordstats.display.formats.word import as_word
from wordstats.display.values import write_csv

_STYLE = (
    "body{font:16px/1.4 Georgia,serif;max-width:60em;margin:2em auto;padding:0 1em}"
    "table{border-collapse:collapse;border-block:2px solid}thead{border-bottom:1px solid}"
    "td,th{padding:.2em .6em;vertical-align:top}caption{text-align:left;padding:.4em 0}"
)


def as_plain_text(page: Page) -> str:
    table = _tabulated(page, "simple", str)
    return "\n\n".join([page.title, table, textwrap.fill(page.note, 100)])


def as_html(page: Page) -> str:
    sides = ["right" if column.is_right_aligned else "left" for column in page.columns]

    def row(tag: str, cells: list[str] | tuple[str, ...]) -> str:
        each = zip(sides, map(escape, cells), strict=True)
        inner = (
            f'<{tag} style="text-align:{side}"><bdi>{cell}</bdi></{tag}>' for side, cell in each
        )
        return f"<tr>{''.join(inner)}</tr>\n"

    # Without these classes, a notebook would set what stands between two dollars as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<table>\n<caption>{escape(page.title)}</caption>"
        f"<thead>{row('th', [column.heading for column in page.columns])}</thead>\n"
        f"<tbody>{''.join(row('td', cells) for cells in page.rows)}</tbody></table>\n"
        f"<p><small>{escape(page.note)}</small></p></div>"
    )


def _as_web_page(page: Page) -> bytes:
    head = f'<meta charset="utf-8"><title>{escape(page.title)}</title><style>{_STYLE}</style>'
    return f'<!DOCTYPE html>\n<html lang="en">{head}\n{as_html(page)}\n</html>\n'.encode()


def _as_markdown(page: Page) -> bytes:
    def plain(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|~$&@^{}#]|:(?=//))", r"\\\1", text)

    table = _tabulated(page, "pipe", plain)
    return f"**{plain(page.title)}**\n\n{table}\n\n*Note.* {plain(page.note)}\n".encode()


def _as_csv(page: Page) -> bytes:
    write_csv(page.frame, text := io.StringIO())
    # Excel takes a file for UTF-8 only if it has the mark.
    return text.getvalue().encode("utf-8-sig")


def _tabulated(page: Page, style: str, plain: Callable[[str], str]) -> str:
    from tabulate import tabulate  # slow to import

    sides = ["right" if column.is_right_aligned else "left" for column in page.columns]
    rows = [list(map(plain, cells)) for cells in page.rows]
    headings = [plain(column.heading) for column in page.columns]
    return str(
        tabulate(rows, headings, style, colalign=sides if rows else None, disable_numparse=True)
    )


WRITERS: dict[str, Callable[[Page], bytes]] = {
    "tex": as_latex,
    "docx": as_word,
    "md": _as_markdown,
    "html": _as_web_page,
    "xlsx": as_excel,
    "csv": _as_csv,
}
