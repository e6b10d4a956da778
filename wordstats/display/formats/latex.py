"""A table in LaTeX, which compiles alone and can also be \\input into a paper."""

import re

from wordstats.display.formats.page import Page
from wordstats.display.presenter import Column

_SPECIAL = {
    **{character: f"\\{character}" for character in "{}$&#_%"},
    **{character: f"{{{character}}}" for character in "[]*"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    **{sign: f"$\\{name}$" for sign, name in {"≥": "geq", "≤": "leq", "≠": "neq"}.items()},
    "−": "$-$",
}
# So many characters fill a line of 16 cm in the table's size, and so many rows a page.
_LINE, _PAGE = 112, 40
_OPENING = r"""% A paper that inputs this needs the packages booktabs and longtable.
% For emoji, and for scripts other than Latin, use XeLaTeX or LuaLaTeX with a font that has them.
\makeatletter\ifx\@nodocument\relax\def\wordstatsend{}\else
\documentclass{article}\usepackage[margin=25mm]{geometry}\usepackage{booktabs,longtable}
\def\wordstatsend{\end{document}}\begin{document}\fi\makeatother
"""


def as_latex(page: Page) -> bytes:
    widths = [width + 0.5 for width in page.widths(_LINE)]
    line = max(_LINE, sum(width + 2 for width in widths))

    def row(cells: list[str] | tuple[str, ...]) -> str:
        each = (_cell(*pair) for pair in zip(page.columns, cells, strict=True))
        return " & ".join(each) + r" \tabularnewline" + "\n"

    columns = "".join(f"p{{{width / line:.3f}\\linewidth}}" for width in widths)
    size = rf"\footnotesize\setlength{{\tabcolsep}}{{{1 / line:.4f}\linewidth}}"
    head = "\\toprule\n" + row([column.heading for column in page.columns]) + "\\midrule\n"
    body, caption = "".join(map(row, page.rows)) + "\\bottomrule\n", _plain(page.title)
    note = f"\\par\\smallskip{{\\raggedright\\emph{{Note.}} {_plain(page.note)}\\par}}\n"
    # A float that is too tall for its page would lose rows. Lines are seldom filled.
    heights = (
        max(len(c) // (0.7 * w) + 1 for c, w in zip(r, widths, strict=True)) for r in page.rows
    )
    if sum(heights) + len(page.note) / _LINE <= _PAGE:
        table = f"\\begin{{tabular}}{{{columns}}}\n{head}{body}\\end{{tabular}}\n"
        start = f"\\begin{{table}}[htbp]\n\\caption{{{caption}}}\\smallskip\n"
        whole = f"{start}{size}\n{table}{note}\\end{{table}}\n"
    else:
        start = f"\\begin{{longtable}}{{{columns}}}\n\\caption{{{caption}}}\\tabularnewline\n"
        table = f"{start}{head}\\endfirsthead\n{head}\\endhead\n{body}\\end{{longtable}}\n"
        whole = f"{{{size}\n{table}{note}}}\n"
    return f"{_OPENING}{whole}\\wordstatsend\n".encode()


def _cell(column: Column, text: str) -> str:
    side = r"\raggedleft" if column.is_right_aligned else r"\raggedright"
    return f"{side} {_plain(text).replace('-', '$-$') if column.is_numbers else _plain(text)}"


def _plain(text: str) -> str:
    return re.sub("-(?=-)", "-{}", text.translate(str.maketrans(_SPECIAL)))
