"""Write the text with its tokens and annotation, for CQPweb, Sketch Engine or a treebank tool."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import polars as pl

from wordstats.db.statements import sql, table
from wordstats.db.store import Store
from wordstats.query.vocabulary import vocabulary_of
from wordstats.sources.documents import batch_slices
from wordstats.syntax.columns import OWN_COLUMNS
from wordstats.text.parses import Sentence, Token

SUFFIXES = (".vrt", ".vert", ".conllu")
_BYTES_A_TOKEN = 25
_ANNOTATION = ("tag", "lemma", "pos", "feats", "entity", "relation")
_QUOTE = {'"': "&quot;"}
_LINE_END = re.compile(r"[-‐\u00ad¬⸗]?[ \t]*\r?\n[ \t]*")  # within a divided word
Sentences = list[Sentence]


def write_text(store: Store, draft: Path, suffix: str) -> None:
    store.require_text()
    with draft.open("w", encoding="utf-8", newline="\n") as output:
        if suffix == ".conllu":
            for about, sentences in _documents(store):
                output.writelines(_as_conllu(about, sentences))
            return
        columns = [name for name in _ANNOTATION if store.layers[name]]
        if store.layers["relation"]:
            columns.append("head")
        if store.layers["written"]:
            columns.append("written")
        output.write(f"<!-- #vrt positional-attributes: {' '.join(['word', *columns])} -->\n")
        for about, sentences in _documents(store):
            output.writelines(_as_vertical(about, sentences, columns))


def _documents(store: Store) -> Iterator[tuple[dict[str, Any], Sentences]]:
    with store.runner() as runner:
        documents = runner.frame(table("documents")).sort("doc_id")
        for part in batch_slices(documents["token_count"].to_numpy() * _BYTES_A_TOKEN):
            with runner.lent("wanted_documents", documents[part].select("doc_id")) as wanted:
                segments = runner.frame(sql("changes/stored_texts", wanted_documents=wanted))
            by_document: dict[int, Sentences] = {}
            each = zip(segments["doc_id"], segments["text"], _tokens(store, segments), strict=True)
            for doc_id, text, tokens in each:
                if tokens:
                    by_document.setdefault(doc_id, []).append(Sentence(text, "", tokens))
            for about in documents[part].iter_rows(named=True):
                yield about, by_document.get(about["doc_id"], [])


def _tokens(store: Store, segments: pl.DataFrame) -> list[list[Token]]:
    """As a parser gave them, or else as the tokenizer cuts them, with the punctuation."""
    vocabulary, found = vocabulary_of(store), []
    cut = vocabulary.tokenizer.spans(segments, with_marks=True) if len(segments) else []
    for parse, (text, words, slots) in zip(segments["parse"].to_list(), cut, strict=True):
        if parse is not None:
            found.append([Token(**token) for token in parse])
            continue
        starts = set(words[:, 0].tolist())
        kinds = [
            (start, stop, None if start in starts else "PUNCT") for start, stop in slots.tolist()
        ]
        found.append(
            [
                Token(_LINE_END.sub("", text[a:b]), None, pos, None, None, a, b)
                for a, b, pos in kinds
            ]
        )
    if store.settings.annotate == "lemma":
        forms = list({token.form for tokens in found for token in tokens})
        spelt = dict(zip(forms, vocabulary.normalize(forms), strict=True))
        lemmas = vocabulary.lemmas(list(spelt.values()))
        found = [[t._replace(lemma=t.lemma or lemmas.get(spelt[t.form])) for t in s] for s in found]
    return found


def _metadata(about: dict[str, Any]) -> dict[str, str]:
    own = {name: value for name, value in about.items() if name not in OWN_COLUMNS}
    written = {re.sub(r"\W", "_", name): value for name, value in own.items() if value is not None}
    return {n: str(v).lower() if isinstance(v, bool) else _cell(v) for n, v in written.items()}


def _cell(value: object) -> str:
    return " ".join(str(value).split()) or "_" if value is not None else "_"


def _as_vertical(about: dict[str, Any], sentences: Sentences, columns: list[str]) -> Iterator[str]:
    # CQPweb wants every text to have an id of its own.
    own = {"meta_id" if name.lower() == "id" else name: v for name, v in _metadata(about).items()}
    given = {"id": f"d{about['doc_id']}", **own}
    # CWB decodes no entity that has a number.
    attributes = " ".join(f'{name}="{escape(v, _QUOTE)}"' for name, v in given.items())
    yield f"<text {attributes}>\n"
    for text, _, tokens in sentences:
        yield "<s>\n"
        starts = Counter(token.start for token in tokens)
        for place, token in enumerate(tokens):
            if place and token.start == tokens[place - 1].stop:
                yield "<g/>\n"
            cells = token._replace(head=0 if token.head is None else token.head + 1)._asdict()
            # The first token of a word such as du has its spelling, and the others a +.
            is_rest = place and token.start == tokens[place - 1].start
            whole = "+" if is_rest else text[token.start : token.stop]
            cells["written"] = whole if starts[token.start] > 1 else None
            yield "\t".join(escape(_cell(cells[n])) for n in ("form", *columns)) + "\n"
        yield "</s>\n"
    yield "</text>\n"


def _as_conllu(about: dict[str, Any], sentences: Sentences) -> Iterator[str]:
    own = _metadata(about)
    name = own.pop("name", None)
    for number, (text, _, tokens) in enumerate(sentences, 1):
        if number == 1:
            yield f"# newdoc id = {name}\n" if name else "# newdoc\n"
            yield from (f"# meta::{key} = {value}\n" for key, value in own.items())
        yield f"# sent_id = d{about['doc_id']}-{number}\n"
        yield f"# text = {_cell(text)}\n"
        yield from _conllu_rows(text, tokens)
        yield "\n"


def _conllu_rows(text: str, tokens: list[Token]) -> Iterator[str]:
    starts = Counter(token.start for token in tokens)
    for place, token in enumerate(tokens):
        is_glued, parts = token.stop in starts, starts[token.start]
        if parts > 1 and (not place or tokens[place - 1].start != token.start):
            # The parts of a word such as du each span the whole of it.
            whole = [f"{place + 1}-{place + parts}", text[token.start : token.stop], *"_______"]
            yield "\t".join([*whole, "SpaceAfter=No" if is_glued else "_"]) + "\n"
        misc = [f"NER={token.entity}"] if token.entity else []
        if is_glued and parts == 1:
            misc.append("SpaceAfter=No")
        head = token.head + 1 if token.head is not None else 0 if token.relation else None
        cells = [place + 1, token.form, token.lemma, token.pos, token.tag, token.feats, head]
        yield "\t".join(map(_cell, [*cells, token.relation, None, "|".join(misc) or None])) + "\n"
