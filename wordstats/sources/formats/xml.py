"""XML of any kind: whole or by its elements, and with the annotation of its <w> elements."""

import re
from collections.abc import Iterator
from typing import Any

from wordstats.errors import warn
from wordstats.sources.formats import scans, tei, tree
from wordstats.sources.parts import (
    NotTextError,
    Opened,
    Part,
    described,
    numbered,
    sentence_of,
    tagged_token,
)
from wordstats.text.parses import Sentence, Token

_DECLARES_ENCODING = re.compile(rb"<\?xml[^>]+encoding")
_TOKENS = ("w", "pc", "c")
_SCANS = {"alto": scans.alto_text, "PcGts": scans.page_text}
# Catalogue records, tiers of annotation, drawings and the insides of other programs' files.
_NO_TEXTS = ("mets", "mods", "ANNOTATION_DOCUMENT", "basic-transcription", "svg", "plist", "RDF")
_UNTAGGED = re.compile(r"\w+(?:['’]\w+)*|\S")


def read(file: Opened) -> Iterator[Part]:
    data, options = file.path.read_bytes(), file.options
    if not _DECLARES_ENCODING.search(data[:200]) and options.encoding != "utf-8":
        data = re.sub(rb"^<\?xml.*?\?>", b"", file.text().encode())
    root = tree.parsed(data, file.name)
    if scanned := _SCANS.get(tree.name_of(root)):
        yield Part(scanned(root))
        return
    is_tei = tree.name_of(root).startswith(("TEI", "teiCorpus")) or tei.has_header(root)
    if not is_tei and not file.options.input_format and _is_no_text(root):
        raise NotTextError(
            f"{file.name} is XML of the kind <{tree.name_of(root)}>, which wordstats cannot read.",
            "Convert it, or count whatever stands between its tags with {input_format}.",
            input_format="xml",
        )
    marks = tei.marks if is_tei else _generic
    if options.split == "speech" and is_tei:
        marks = tei.marks_of_speech

    def body(elements: list[Any]) -> str | list[Sentence]:
        return _sentences(elements, marks) if is_annotated else tree.text_of(elements, marks)

    headers = tei.Headers(root)
    whole = described(*tree.title_and_author(root), tree.first_text(root, "date"))
    bodies = tei.bodies(root) if is_tei else [root]
    words = [word for top in bodies for word in top.iter("{*}w")]
    # A few words that are marked up do not make a tagged corpus.
    is_annotated = any(map(_given, words)) and 2 * _letters(words) >= _letters(bodies)
    names = options.split_elements
    wanted = [f"{{*}}{name}" for name in names]
    within = bodies if options.split == "speech" else [root]
    parts = [part for top in within for part in top.iter(*wanted)] if names else []
    # A speech within a speech is its own, but a division's subdivisions are part of it.
    parts = [p for p in parts if options.split == "speech" or not list(p.iterancestors(*wanted))]
    for number, part in enumerate(parts, 1):
        own = headers.about(part) if is_tei else {}
        said = headers.speaker(part) if options.split == "speech" else _own_attributes(part)
        yield Part(body([part]), numbered({**own, **_places(part), **said}, number))
    if parts and options.split == "speech" and _letters(parts) < 0.75 * _letters(bodies):
        warn(f"Much of {file.name} is outside its speeches, and is left out.")
    if not parts:
        if names and options.split != "speech":
            warn(f"{file.name} has no element <{names[0]}>, so it is one document.")
        yield Part(body(bodies), headers.about(root) if is_tei else whole)


def _is_no_text(root: Any) -> bool:
    """Or has its words in attributes, as a scanner's or a parser's output may."""
    in_attributes = sum(len(value) for value in root.xpath("//@*"))
    is_tagged = next(root.iter(*(f"{{*}}{name}" for name in _TOKENS)), None) is not None
    has_little_text = in_attributes > 10 * _letters([root]) and not is_tagged
    return has_little_text or tree.name_of(root) in _NO_TEXTS


def _letters(elements: list[Any]) -> int:
    return sum(len("".join("".join(element.itertext()).split())) for element in elements)


def _own_attributes(part: Any) -> dict[str, str | None]:
    heading = part.find("{*}head")
    titled = {} if heading is None else {"headline": tree.text_of([heading], tei.marks)}
    return {**tree.attributes(part), **titled}


def _places(part: Any) -> dict[str, str]:
    """Where it stands, such as act 3 and scene 1."""
    divisions = (tree.attributes(above) for above in part.iterancestors("{*}div"))
    return {
        div["type"]: div["n"] for div in reversed(list(divisions)) if {"type", "n"} <= div.keys()
    }


def _generic(element: Any, name: str) -> str:
    """An element amid text is part of it. Any other stands apart."""
    if name in _TOKENS or name == "mw":
        return " "
    before = getattr(element.getprevious(), "tail", None)
    around = (element.getparent().text, element.tail, before)
    is_inline = any(text and text.strip() for text in around)
    return "" if is_inline else tree.BLOCK


def _given(word: Any) -> dict[str, str | None]:
    """In the attributes of TEI, and of the British National Corpus."""
    own = tree.attributes(word)
    tag = own.get("c5") or own.get("tag") or own.get("xpos") or own.get("type") or own.get("ana")
    # ParlaMint puts the part of speech first among the features.
    universal, feats = "", own.get("msd", "")
    if feats.startswith("UPosTag="):
        universal, _, feats = feats.removeprefix("UPosTag=").partition("|")
    given = {
        "lemma": own.get("lemma") or own.get("hw"),
        "tag": (tag and tag.lstrip("#")) or (universal and own.get("pos")),
        "pos": universal or own.get("pos") or own.get("upos"),
        "feats": feats,
    }
    return {name: value for name, value in given.items() if value}


def _sentences(elements: list[Any], marks: tree.Rule) -> list[Sentence]:
    def with_sentences(element: Any, name: str) -> str:
        if name.lower().endswith("header"):
            return tree.UNSEEN
        mark = marks(element, name)
        is_in_sentence = mark == tree.BLOCK and list(element.iterancestors("{*}s"))
        return " " if is_in_sentence else tree.BLOCK if name == "s" else mark

    found: list[list[Token]] = [[]]
    for element in elements:
        for piece in tree.pieces(element, with_sentences, whole=_TOKENS):
            if not isinstance(piece, str):
                if form := " ".join(tree.text_of([piece], marks).split()):
                    is_mark = tree.name_of(piece) != "w" and not form.isalnum()
                    given = _given(piece) | ({"pos": "PUNCT"} if is_mark else {})
                    found[-1].append(tagged_token(form, given))
                continue
            for number, text in enumerate(
                re.sub(f"[{tree.LINE}{tree.JOIN}]", " ", piece).split(tree.BLOCK)
            ):
                if number and found[-1]:
                    found.append([])
                found[-1] += [tagged_token(form, {}) for form in _UNTAGGED.findall(text)]
    return [sentence_of(tokens) for tokens in found if tokens]
