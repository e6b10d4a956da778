"""Coding a sample: the pages that list, label and report on one, and what their forms do."""

from urllib.parse import parse_qsl

import polars as pl

from wordstats.arguments import SETTLED
from wordstats.corpus import Corpus
from wordstats.display import presenter
from wordstats.errors import QueryError, SettingsError, collected_warnings
from wordstats.explorer.facets import metadata
from wordstats.explorer.pages import Page
from wordstats.explorer.panel import Call, Panel, Row, call, panel
from wordstats.explorer.panels.concepts import SHARE
from wordstats.explorer.panels.shared import by_group, lines_link, scope_of
from wordstats.explorer.site import Form, Site, address
from wordstats.explorer.state import State
from wordstats.syntax.spellings import folded

_MOST_LINES = 1000


def samples(state: State) -> Page:
    return {
        "title": "Samples",
        "panels": [],
        "samples": state.corpus.samples().partition_by("name"),
        "unchangeable": state.site.shelf.why_unchangeable(state.corpus),
    }


def sample(state: State) -> Page:
    rows = state.sample()
    coders = rows.drop_nulls("coder").filter(pl.col("coder") != SETTLED)
    shown = ["coded"] if rows["labelled"].sum() else []
    if shown and _group(state):
        shown.append("coded_groups")
    if len(coders) > 1:
        shown.append("agreement")
    return {
        **_about(state, rows),
        "panels": shown,
        "coders": coders.to_dicts(),
        "by": _group(state),
        "disputed": _to_label(state, state.corpus.disagreements(rows["name"][0])),
    }


def label(state: State) -> Page:
    rows = state.sample()
    if not (coder := state.get("coder")):
        raise QueryError("Say who is coding: choose or give your name on the page Samples.")
    lines = state.corpus.labels(rows["name"][0], coder)
    if len(lines) > _MOST_LINES:
        lines = lines.filter(pl.col("label").is_null()).head(_MOST_LINES)
    return {**_about(state, rows), "panels": [], "coder": coder, "lines": _to_label(state, lines)}


def _about(state: State, rows: pl.DataFrame) -> Page:
    about = rows.row(0, named=True)
    return {
        "title": about["name"],
        "sample": about,
        "note": presenter.sample_note(rows),
        "choices": _choices(state.corpus, about),
        "unchangeable": state.site.shelf.why_unchangeable(state.corpus),
    }


def _choices(corpus: Corpus, about: Row) -> list[str]:
    """A sample that names none has the labels that are in use."""
    if about["choices"] or not about["labelled"]:
        return about["choices"] or []
    used = corpus.labels(about["name"])["label"].drop_nulls().unique().sort()
    return list({folded(label): label for label in used}.values())


def _to_label(state: State, lines: pl.DataFrame) -> list[Row]:
    lines = lines.unique("line", keep="first", maintain_order=True)
    return lines.with_columns(document=state.corpus.contents.names_of(lines["doc_id"])).to_dicts()


def _group(state: State) -> str | None:
    """A sample has few lines, so by default it is split into the fewest groups."""
    facets = [facet for facet in metadata(state.facets) if facet.choices or facet.is_range]
    fewest = min(facets, key=lambda facet: len(facet.values), default=None)
    return state.column("by") or (fewest.name if fewest else None)


def _labels(state: State) -> tuple[Call, str]:
    rows = state.sample()
    notes = [presenter.sample_note(rows)]
    if state.filters("f"):
        notes.append(f"These shares are of its lines where {state.described('f')}.")
    return call("labels", rows["name"][0]), " ".join(filter(None, notes))


def _label(state: State, row: Row) -> Row:
    return {"q": None, "name": state.sample()["name"][0], "label": row["label"]}


@panel("Shares")
def coded(state: State) -> Panel:
    lines, note = _labels(state)
    return Panel(
        call("shares", lines, **scope_of(state)),
        note,
        {"label": "Label", **SHARE},
        lambda row, _: lines_link(state, _label(state, row)),
        extras={"lines": lines},
    )


@panel("Shares by group")
def coded_groups(state: State) -> Panel:
    lines, note = _labels(state)
    return by_group(
        state,
        _group(state),
        lambda group_by: call("shares", lines, group_by, **scope_of(state)),
        {"label": "Label", "name": "", **SHARE, "verdict": "Evidence"},
        lambda row: _label(state, row),
        note,
    )


@panel("Agreement")
def agreement(state: State) -> Panel:
    return Panel(
        call("agreement", state.sample()["name"][0]),
        "On all the lines that both labelled, whatever the filters, and before any was settled. "
        "Cohen's kappa is 1 for full agreement, and 0 for that of chance.",
        {"first": "Coder", "second": "Other coder", "lines": "Lines", "agreement": "Agreement"}
        | {"kappa": "Kappa", "low": "95% interval from", "high": "to"},
    )


def draw(site: Site, form: Form) -> str:
    choices = _listed(form.get("choices", ""))
    if len({folded(choice) for choice in choices}) < 2:
        raise SettingsError("Give two labels or more, with commas between them.")
    with site.changing(form) as corpus:
        # Only the filters repeat a name, and they come as one field.
        state = State(corpus, [*form.items(), *parse_qsl(form.get("filters", ""))], site)
        state.check_filters()
        size = min(state.number("size", 50), _MOST_LINES)
        where, per = state.where(), state.column("per")
        lines = corpus.concordance(state.query(), where=where, sample=size, per=per)
        name = state.get("name") or ", ".join(filter(None, [state.get("q"), state.described("f")]))
        if lines.is_empty():
            raise QueryError("There are no hits to label. Try another word, or fewer filters.")
        if name in corpus.samples()["name"]:
            raise SettingsError(
                f"There is a sample “{name}” already. Join it in the list, or give another name."
            )
        coder = _new_coder(form, [])
        corpus.label(name, lines, choices=choices)
    return address("/label", form, name=name, coder=coder)


def join(site: Site, form: Form) -> str:
    with site.shelf.reading(form.get("c")) as corpus:
        rows = State(corpus, list(form.items()), site).sample()
    coder = _new_coder(form, rows["coder"].drop_nulls().to_list())
    return address("/label", form, name=rows["name"][0], coder=coder)


def _new_coder(form: Form, others: list[str]) -> str:
    if not (coder := form.get("coder", "").strip()):
        raise SettingsError("Give your name, so that your labels stay your own.")
    if folded(coder) in map(folded, [SETTLED, *others]):
        raise SettingsError(f"The name “{coder}” is taken. Go on under it, or give another.")
    return coder


def save_label(site: Site, form: Form) -> None:
    with site.changing(form) as corpus:
        # A label that waited must not bring back a sample that was deleted meanwhile.
        rows = State(corpus, list(form.items()), site).sample()
        name, line, coder = rows["name"][0], form.get("line", ""), form.get("coder", "")
        if given := form.get("value"):
            # Someone who clicks another label means to change it, and needs no warning.
            with collected_warnings():
                corpus.label(name, pl.DataFrame({"line": [line], "label": [given]}), coder)
        elif folded(coder) in map(folded, rows["coder"].drop_nulls()):
            corpus.clear_labels(name, line, coder)


def add_choices(site: Site, form: Form) -> str:
    with site.changing(form) as corpus:
        about = State(corpus, list(form.items()), site).sample().row(0, named=True)
        choices = [*_choices(corpus, about), *_listed(form.get("choices", ""))]
        corpus.label(
            about["name"], corpus.labels(about["name"], SETTLED).select("line"), choices=choices
        )
    return address("/sample", form, name=about["name"])


def delete_sample(site: Site, form: Form) -> str:
    with site.changing(form) as corpus:
        corpus.delete_sample(form.get("name", ""))
    return address("/samples", form)


def _listed(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split(","))))


PAGES = {page.__name__: page for page in (samples, sample, label)}
ACTIONS = {
    action.__name__: action for action in (draw, join, save_label, add_choices, delete_sample)
}
