"""The pages that libraries and transcribers hand out: ALTO and PAGE."""

from typing import Any

from wordstats.sources.formats import tree
from wordstats.sources.parts import paragraphs

# Running titles, page numbers and catchwords stand here.
_MARGINS = ("{*}TopMargin", "{*}BottomMargin")


def alto_text(root: Any) -> str:
    blocks = (b for b in root.iter("{*}TextBlock") if not list(b.iterancestors(*_MARGINS)))
    return paragraphs("".join(map(_line, block.iter("{*}TextLine"))) for block in blocks)


def page_text(root: Any) -> str:
    """A region, its lines and their words can each have the same text."""

    def own(element: Any) -> str:
        return str(element.findtext("{*}TextEquiv/{*}Unicode") or "").strip()

    return paragraphs(
        "".join(_ended(own(line)) for line in region.iterfind("{*}TextLine")) or own(region)
        for region in root.iter("{*}TextRegion")
    )


def _line(line: Any) -> str:
    words, is_mended = list[str](), False
    for element in line.iter("{*}String", "{*}HYP"):
        part, whole = element.get("SUBS_TYPE"), element.get("SUBS_CONTENT")
        if tree.name_of(element) == "HYP":
            if words and not is_mended:
                words[-1] += "-"
        elif not (part == "HypPart2" and (whole or _follows_its_whole(element))):
            is_mended = bool(part == "HypPart1" and whole)
            words.append(whole if is_mended else element.get("CONTENT", ""))
    return _ended(" ".join(words))


def _follows_its_whole(second: Any) -> bool:
    """Some programs give the whole word with its first part alone."""
    return bool(second.xpath("preceding::*[@SUBS_TYPE='HypPart1'][1]/@SUBS_CONTENT"))


def _ended(line: str) -> str:
    """A block is one paragraph. The line end of a divided word stays, for the tokenizer to mend."""
    return line and line + ("\n" if line.endswith(("-", "¬", "⸗", "\u00ad")) else " ")
