"""The explorer's addresses."""

import logging
import mimetypes
import re
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from typing import Any
from urllib.parse import parse_qsl, quote

import jinja2
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from wordstats.corpus import Corpus
from wordstats.display import presenter
from wordstats.display.formats import WRITERS
from wordstats.display.values import as_cell, as_number, inert
from wordstats.errors import WordstatsError, collected_warnings
from wordstats.errors.cures import Message
from wordstats.errors.failures import errors_explained
from wordstats.explorer import (
    actions,
    building,
    facets,
    figures,
    jobs,
    lines,
    panel,
    panels,
    samples,
    terms,
    uploads,
)
from wordstats.explorer.filters import FilterError
from wordstats.explorer.guards import Guard
from wordstats.explorer.pages import PAGES
from wordstats.explorer.panels.shared import step_of
from wordstats.explorer.shelf import Shelf
from wordstats.explorer.site import Site
from wordstats.explorer.state import State
from wordstats.explorer.uploads import unpack_if_described
from wordstats.plots.saving import as_bytes
from wordstats.settings.stop_lists import LANGUAGE_CODES

_SUGGESTIONS = 10
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("wordstats.explorer"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "cell": as_cell,
    "figure": as_number,
    "inert": lambda text: inert(re.sub(r"\r\n?", "\n", text)),
    "worded": terms.worded,
}
_TEMPLATES.globals |= {
    "views": panels,
    "PANELS": panel.PANELS,
    "program": panel.program,
    "step_of": step_of,
    "terms": terms,
    "facets": facets,
    "presenter": presenter,
    "layout": lines,
    "upload_limit": f"{uploads.MOST_BYTES / 1e9:g} GB",
    "languages": sorted(
        {**{c: n.title() for n, c in LANGUAGE_CODES.items()}, "th": "Thai"}.items(),
        key=lambda each: each[1],
    ),
}

View = Callable[[State, dict[str, Any]], Response]
Endpoint = Callable[[Request], Awaitable[Response]]


def _html(template: str, status: int = 200, **values: Any) -> Response:
    return HTMLResponse(_TEMPLATES.get_template(template).render(values), status)


def _one_of(choices: dict[str, Any], name: str) -> Any:
    if name not in choices:
        raise HTTPException(404)
    return choices[name]


def _page(state: State, path: dict[str, Any]) -> Response:
    name, file = path.get("name", "corpus"), state.corpus.path
    view = _one_of(PAGES | samples.PAGES, name)
    frame = {
        "state": state,
        "page": name,
        "corpus_name": file.stem if file else "wordstats",
        "secret": state.site.secret,
        "file_id": state.corpus.contents.file_id,
    }
    try:
        state.check_filters()
    except FilterError as fault:
        own = name if name == "compare" else "faulty"
        return _html(f"pages/{own}.html", 400, **frame, title="Check the filters", fault=fault)
    return _html(f"pages/{name}.html", **frame | view(state))


def _asked(state: State, path: dict[str, Any]) -> panel.Panel:
    view = _one_of(panel.PANELS, path["name"])[1]
    state.check_filters()
    found: panel.Panel = view(state)
    return found


def _panel(state: State, path: dict[str, Any]) -> Response:
    with collected_warnings() as said:
        asked = _asked(state, path)
        table = asked.call.table(state.corpus)
    return _html(
        asked.template,
        state=state,
        panel=asked,
        table=table,
        frame=asked.shape(presenter.marked(table.frame)),
        warnings={str(message): message for message in said}.values(),
        **path,
    )


def _figure(state: State, path: dict[str, Any]) -> Response:
    asked = _asked(state, path)
    if asked.chart is None:
        raise HTTPException(404)
    return HTMLResponse(figures.linked(asked.chart.chart(state.corpus), asked))


def _sql(state: State, path: dict[str, Any]) -> Response:
    return _html("sql.html", sql=_asked(state, path).call.sql(state.corpus))


def _download(state: State, path: dict[str, Any]) -> Response:
    """A table for a paper has the rows that the page shows, and one for a spreadsheet has all."""
    asked, kind = _asked(state, path), path["kind"]
    if kind in ("svg", "png") and asked.chart:
        content = as_bytes(asked.chart.chart(state.corpus), kind)
    elif kind in WRITERS:
        wanted = asked.extras.get("lines", asked.call) if state.get("of") == "lines" else asked.call
        wanted = wanted.with_all_rows() if kind in ("csv", "xlsx") else wanted
        content = wanted.table(state.corpus).as_bytes(kind)
    else:
        raise HTTPException(404)
    about = [state.get(name) for name in ("name", "q", "other", "near", "category")]
    words = [path["name"], *about, *(state.described(side) for side in "fab")]
    name = quote("-".join(re.findall(r"\w+", " ".join(filter(None, words))))[:100])
    saved = f"attachment; filename=\"{path['name']}.{kind}\"; filename*=UTF-8''{name}.{kind}"
    media_type = mimetypes.guess_type(f"a.{kind}")[0] or "application/octet-stream"
    return Response(content, headers={"Content-Disposition": saved}, media_type=media_type)


def _file(state: State, path: dict[str, Any]) -> Response:
    if state.corpus.path is None:
        raise HTTPException(404)
    return FileResponse(state.corpus.path, filename=state.corpus.path.name)


def _suggest(state: State, path: dict[str, Any]) -> Response:
    typed = next(iter(state.all("typed")), "")
    if column := state.column("column"):
        return JSONResponse(state.facet(column).containing(typed, _SUGGESTIONS))
    before, space, last = typed.rpartition(" ")
    found = state.corpus.contents.commonest(_SUGGESTIONS if last else 0, last)
    return JSONResponse([before + space + word for word in found["word"]])


def _suggested_entries(state: State, path: dict[str, Any]) -> Response:
    return _html("suggested.html", state=state, found=panels.concepts.suggested_entries(state))


def _start(site: Site, given: dict[str, str]) -> Response:
    return _html("pages/start.html", title="Start", secret=site.secret, shelf=site.shelf)


def _new(site: Site, given: dict[str, str]) -> Response:
    drop = given.get("drop")
    is_corpus = [file.suffix for file in site.uploads.files_of(drop)] == [".duckdb"]
    return _html(
        "pages/adopt.html" if is_corpus else "pages/new.html",
        title="Add these texts" if "adding" in given else "A new corpus",
        secret=site.secret,
        given=building.first_choices(given, site.uploads) | given,
        table_names=[file.name for file in building.tables_in(drop, site.uploads)],
    )


def _preview(site: Site, given: dict[str, str]) -> Response:
    return _html("preview.html", given=given, **building.preview(site, given))


def _task(site: Site, given: dict[str, str]) -> Response:
    task = site.task(given.get("id"))
    template = "task.html" if "part" in given else "pages/task.html"
    return _html(template, title=task.title, secret=site.secret, task=task, number=given["id"])


def _problem(request: Request, message: Message | str, status: int) -> Response:
    if request.method != "GET":
        return JSONResponse({"problem": terms.worded(message)}, status)
    is_part = request.url.path.startswith(("/panel/", "/figure/", "/sql/", "/preview"))
    return _html(
        "problem.html" if is_part else "pages/problem.html",
        status,
        message=message,
        c=request.query_params.get("c"),
        may_change=is_part,
        pairs=[pair for pair in request.query_params.multi_items() if pair[0] != "k"],
    )


def _explaining(endpoint: Endpoint) -> Endpoint:
    async def explained(request: Request) -> Response:
        try:
            return await endpoint(request)
        except WordstatsError as error:
            return _problem(request, error, 400)
        except HTTPException:
            raise
        except Exception as error:
            logging.getLogger("wordstats").exception("The explorer failed")
            return _problem(request, terms.unexpected(error), 500)

    return explained


class _Endpoints:
    def __init__(self, site: Site, timeout: float) -> None:
        self._site, self._timeout = site, timeout

    def of_corpus(self, view: View) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            name = request.query_params.get("c") or None
            if name is None and not self._site.shelf.has_first:
                return await self.of_folder(_start)(request)
            opened: list[Corpus] = []
            shelf, reference = self._site.shelf, request.query_params.get("reference")

            def work() -> Response:
                other = shelf.reading(reference) if reference else nullcontext()
                with shelf.reading(name) as corpus, other, collected_warnings():
                    opened.append(corpus)
                    pairs = request.query_params.multi_items()
                    with errors_explained("answering"):
                        return view(State(corpus, pairs, self._site), request.path_params)

            return await jobs.answer(work, opened, request, self._timeout)

        return endpoint

    def of_folder(self, view: Callable[[Site, dict[str, str]], Response]) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            given = {name: value for name, value in request.query_params.items() if value}
            return await run_in_threadpool(view, self._site, given)

        return endpoint

    async def upload(self, request: Request) -> Response:
        drop, name = (request.query_params.get(key, "") for key in ("drop", "name"))
        saved = await self._site.uploads.receive(drop, name, request.stream())
        await run_in_threadpool(unpack_if_described, saved)
        return JSONResponse({})

    async def act(self, request: Request) -> Response:
        action = _one_of(actions.ACTIONS | samples.ACTIONS, request.path_params["name"])
        form = dict(parse_qsl((await request.body()).decode(errors="replace")))

        def work() -> Response:
            with collected_warnings() as said:
                onward = action(self._site, form)
            return JSONResponse({"go": onward, "warnings": list(map(terms.worded, said))})

        return await run_in_threadpool(work)


def create_app(served: Corpus | Site, timeout: float) -> Starlette:
    site = served if isinstance(served, Site) else Site.around(Shelf.of(served))
    ends = _Endpoints(site, timeout)
    reads = {
        "/": ends.of_corpus(_page),
        "/start": ends.of_folder(_start),
        "/new": ends.of_folder(_new),
        "/preview": ends.of_folder(_preview),
        "/task": ends.of_folder(_task),
        "/suggest": ends.of_corpus(_suggest),
        "/panel/{name}": ends.of_corpus(_panel),
        "/figure/{name}": ends.of_corpus(_figure),
        "/suggested": ends.of_corpus(_suggested_entries),
        "/file": ends.of_corpus(_file),
        "/sql/{name}": ends.of_corpus(_sql),
        "/download/{name}.{kind}": ends.of_corpus(_download),
        "/{name}": ends.of_corpus(_page),
    }
    return Starlette(
        routes=[
            Mount("/static", StaticFiles(packages=[("wordstats.explorer", "static")])),
            Route("/upload", _explaining(ends.upload), methods=["PUT"]),
            Route("/do/{name}", _explaining(ends.act), methods=["POST"]),
            *(Route(address, _explaining(endpoint)) for address, endpoint in reads.items()),
        ],
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"]),
            Middleware(Guard, secret=site.secret),
        ],
        exception_handlers={
            404: lambda request, _: _problem(request, "There is no such page.", 404)
        },
    )
