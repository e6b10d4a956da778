"""A table in a Word file, ruled as journals have it: above, below and under the headings."""

import io
from typing import Any

from wordstats.display.formats.page import Page
from wordstats.errors import QueryError

_MOST_ROWS = 5_000
# So many characters fill a line of so many centimetres.
_LINE, _CENTIMETRES = 120, 17


def as_word(page: Page) -> bytes:
    from docx import Document  # slow to import
    from docx.shared import Cm, Pt

    if len(rows := page.rows) > _MOST_ROWS:
        raise QueryError(f"{len(rows):,} rows are too many for Word. Save them as Excel or CSV.")
    document, widths = Document(), [width + 3 for width in page.widths(_LINE - 15)]
    document.core_properties.author = document.core_properties.comments = ""
    normal, section = document.styles["Normal"], document.sections[0]
    normal.font.name, normal.font.size = "Times New Roman", Pt(9)
    normal.paragraph_format.space_before = normal.paragraph_format.space_after = Pt(1)
    section.left_margin = section.right_margin = Cm(2.2)
    title = document.add_paragraph().add_run(page.title)
    title.bold, title.font.size = True, Pt(10)
    table = document.add_table(0, len(widths))
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Cm(_CENTIMETRES * (width + 1) / max(_LINE, sum(widths) + len(widths)))
    for number, texts in enumerate([[column.heading for column in page.columns], *rows]):
        rules = ["top", "bottom"] if number == 0 else ["bottom"] if number == len(rows) else []
        row = table.add_row()
        for cell, text, column in zip(row.cells, texts, page.columns, strict=True):
            cell.text = text.replace("-", "−") if column.is_numbers else text
            cell.paragraphs[0].alignment = 2 if column.is_right_aligned else 0
            _rule(cell, rules)
        if number == 0:
            row._tr.get_or_add_trPr().append(_element("tblHeader"))  # noqa: SLF001
    note = document.add_paragraph()
    note.paragraph_format.space_before = Pt(6)
    note.add_run("Note. ").italic = True
    note.add_run(page.note)
    document.save(data := io.BytesIO())
    return data.getvalue()


def _rule(cell: Any, edges: list[str]) -> None:
    borders = _element("tcBorders")
    borders.extend(_element(edge, val="single", sz="6") for edge in edges)
    cell._tc.get_or_add_tcPr().append(borders)  # noqa: SLF001


def _element(name: str, **attributes: str) -> Any:
    """python-docx has no call for rules, or for headings that repeat on each page."""
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})
