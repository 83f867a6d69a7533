"""The routes."""

import mimetypes
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from stepsolver.play import STATIC, answers, limits
from stepsolver.play.atlas import atlas
from stepsolver.play.guard import Guard
from stepsolver.play.refusals import HANDLERS
from stepsolver.play.workers import Workers


def create_app(workers: Workers) -> Starlette:
    # The Windows registry may call scripts plain text, and browsers refuse such modules.
    mimetypes.add_type("text/javascript", ".js")

    def post(name: str) -> Route:
        kind, job = answers.ROUTES[name]

        async def endpoint(request: Request) -> Response:
            question = kind.read(await _body(request))
            return JSONResponse(await workers.answer(request, job, question))

        return Route(f"/api/{name}", endpoint, methods=["POST"])

    routes = [
        Route("/", lambda request: FileResponse(STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=STATIC)),
        Route("/api/atlas", lambda request: JSONResponse(atlas())),
        *map(post, answers.ROUTES),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard)], exception_handlers=HANDLERS)


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.BODY_BYTES:
            cause = f"the body is past the limit of {limits.BODY_BYTES:,} bytes"
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)
    return bytes(body)
