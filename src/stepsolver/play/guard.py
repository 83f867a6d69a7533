"""Keeps other sites out: a page elsewhere can make a browser send requests to loopback."""

import re
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from stepsolver.play.refusals import refusal

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    # A board's SVG brings its own styles.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # Modules kept from before an upgrade must not meet those from after it.
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = _objection(Headers(scope=scope))
        app = refusal(HTTPStatus.FORBIDDEN, objection) if objection else self._app
        await app(scope, receive, send_with_headers)


def _objection(headers: Headers) -> str:
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return "the Host header must be 127.0.0.1 or localhost"
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
        return "the Origin header names another site"
    return ""
