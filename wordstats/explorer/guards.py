"""Who may ask. Other accounts can reach the port, so every request needs the secret."""

import secrets
from collections.abc import Awaitable, Callable

from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # No page of text is left on the disk, and the next corpus may be served at the same address.
    "Cache-Control": "no-store",
}
_NO_SECRET = "This needs the explorer's secret. Open the whole address that it printed last."


class Guard(BaseHTTPMiddleware):
    def __init__(self, app: ASGIApp, secret: str) -> None:
        super().__init__(app)
        self._secret = secret

    async def dispatch(
        self, request: Request, rest: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        is_write = request.method not in ("GET", "HEAD")
        # Another site may link to a page, but may not set the machine to work unseen.
        is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_foreign and (is_write or request.headers.get("sec-fetch-dest") != "document"):
            return Response("Other sites cannot use the explorer.", 403, HEADERS)
        cookie = f"wordstats-{request.url.port}"
        is_given = self._fits(request.query_params.get("token"))
        if is_write:
            # A browser sends a cookie with any page's request, so a change needs the header.
            is_trusted = self._fits(request.headers.get("x-wordstats-token"))
        else:
            is_trusted = is_given or self._fits(request.cookies.get(cookie))
        if not is_trusted:
            return Response(_NO_SECRET, 403, HEADERS, "text/plain")
        response = await rest(request)
        response.headers.update(HEADERS)
        if is_given:
            response.set_cookie(cookie, self._secret, httponly=True, samesite="strict")
        return response

    def _fits(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), self._secret.encode())
