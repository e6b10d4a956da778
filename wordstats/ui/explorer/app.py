"""The explorer's addresses, and the guards around them."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

import jinja2
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from wordstats.corpus import Corpus
from wordstats.errors import WordstatsError, collected_warnings
from wordstats.failures import errors_explained
from wordstats.ui import presenter
from wordstats.ui.display import as_cell, as_number, inert
from wordstats.ui.explorer import downloads, facets, jobs, panels, table
from wordstats.ui.explorer.pages import PAGES
from wordstats.ui.explorer.state import State
from wordstats.ui.workbooks import as_excel

_SUGGESTIONS = 10
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # The next corpus may be served at the same address.
    "Cache-Control": "no-cache",
}
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("wordstats.ui.explorer"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"cell": as_cell, "figure": as_number, "inert": inert}
_TEMPLATES.globals |= {"views": panels, "tables": table, "facets": facets, "presenter": presenter}

View = Callable[[State, dict[str, Any]], Response]


def _html(template: str, status: int = 200, **values: Any) -> Response:
    return HTMLResponse(_TEMPLATES.get_template(template).render(values), status)


def _one_of(choices: dict[str, Any], name: str) -> Any:
    if name not in choices:
        raise HTTPException(404)
    return choices[name]


def _page(state: State, path: dict[str, Any]) -> Response:
    name, file = path.get("name", "corpus"), state.corpus.path
    page = _one_of(PAGES, name)(state)
    title = file.stem if file else "wordstats"
    return _html(f"pages/{name}.html", state=state, page=name, corpus_name=title, **page)


def _table(state: State, path: dict[str, Any]) -> table.Table:
    asked: table.Table = _one_of(panels.PANELS, path["name"])[1](state)
    return asked


def _panel(state: State, path: dict[str, Any]) -> Response:
    with collected_warnings() as said:
        asked = _table(state, path)
        frame = asked.shape(asked.call.run(state.corpus))
        frame = presenter.judged(state.corpus, frame, asked.call.kwargs.get("across"))
    return _html(asked.template, state=state, table=asked, frame=frame, warnings=said, **path)


def _sql(state: State, path: dict[str, Any]) -> Response:
    return _html("sql.html", sql=_table(state, path).call.sql(state.corpus))


def _download(state: State, path: dict[str, Any]) -> Response:
    asked, kind = _table(state, path), path["kind"]
    media_type = _one_of(downloads.MEDIA_TYPES, kind)
    if kind != "svg":
        frame = (asked.whole or asked.call).run(state.corpus)
        content = downloads.as_csv(frame) if kind == "csv" else as_excel(frame)
    elif asked.chart:
        content = downloads.as_svg(asked.chart.run(state.corpus))
    else:
        raise HTTPException(404)
    saved = {"Content-Disposition": f'attachment; filename="{path["name"]}.{kind}"'}
    return Response(content, headers=saved, media_type=media_type)


def _suggest(state: State, path: dict[str, Any]) -> Response:
    typed = state.get("typed") or ""
    if column := state.column("column"):
        return JSONResponse(state.facet(column).containing(typed, _SUGGESTIONS))
    before, space, last = typed.rpartition(" ")
    starting = (
        "SELECT word FROM vocabulary WHERE starts_with(word, ?) ORDER BY frequency DESC, word"
    )
    spelt = last.lower() if state.corpus.settings.lowercase else last
    found = state.corpus.sql(f"{starting} LIMIT ?", [spelt, _SUGGESTIONS if last else 0])
    return JSONResponse([before + space + word for word in found["word"]])


def _problem(request: Request, message: str, status: int) -> Response:
    is_part = request.url.path.startswith(("/panel/", "/sql/"))
    return _html("problem.html" if is_part else "pages/problem.html", status, message=message)


async def _guarded(request: Request, rest: Callable[[Request], Awaitable[Response]]) -> Response:
    # Another site may link to a page, but may not set the machine to work unseen.
    is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if is_foreign and request.headers.get("sec-fetch-dest") != "document":
        return Response("Other sites cannot use the explorer.", 403, _HEADERS)
    response = await rest(request)
    response.headers.update(_HEADERS)
    return response


def create_app(corpus: Corpus, timeout: float) -> Starlette:
    def route(address: str, view: View) -> Route:
        async def endpoint(request: Request) -> Response:
            def work() -> Response:
                with errors_explained("answering"), collected_warnings():
                    state = State(corpus, request.query_params.multi_items())
                    return view(state, request.path_params)

            try:
                return await jobs.answer(work, corpus, request, timeout)
            except WordstatsError as error:
                return _problem(request, str(error), 400)
            except HTTPException:
                raise
            except Exception:
                logging.getLogger("wordstats").exception("The explorer failed")
                return _problem(request, "wordstats failed here. Its terminal has the cause.", 500)

        return Route(address, endpoint)

    return Starlette(
        routes=[
            Mount("/static", StaticFiles(packages=[("wordstats.ui.explorer", "static")])),
            route("/", _page),
            route("/suggest", _suggest),
            route("/panel/{name}", _panel),
            route("/sql/{name}", _sql),
            route("/download/{name}.{kind}", _download),
            route("/{name}", _page),
        ],
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"]),
            Middleware(BaseHTTPMiddleware, dispatch=_guarded),
        ],
        exception_handlers={
            404: lambda request, _: _problem(request, "There is no such page.", 404)
        },
    )
