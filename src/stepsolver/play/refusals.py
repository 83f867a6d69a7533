"""Every failure as JSON that names its cause."""

from collections.abc import Mapping
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from stepsolver.api.results import FORMAT_VERSION
from stepsolver.errors import InvalidInputError, StepsolverError


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse(
        {"version": FORMAT_VERSION, "warnings": [], "error": cause}, status, headers
    )


async def refuse(request: Request, error: Exception) -> JSONResponse:
    match error:
        case HTTPException(status_code=HTTPStatus.NOT_FOUND):
            return refusal(error.status_code, "there is nothing at this address")
        case HTTPException(status_code=HTTPStatus.METHOD_NOT_ALLOWED):
            cause = f"this address does not take {request.method}"
            return refusal(error.status_code, cause, error.headers)
        case HTTPException():
            return refusal(error.status_code, error.detail)
        case InvalidInputError():
            return refusal(HTTPStatus.BAD_REQUEST, str(error))
        case StepsolverError():
            return refusal(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))
        case ClientDisconnect():
            return refusal(HTTPStatus.BAD_REQUEST, "the connection was closed")
    return refusal(HTTPStatus.INTERNAL_SERVER_ERROR, f"Stepsolver failed: {error!r}")


HANDLERS = dict.fromkeys((HTTPException, StepsolverError, ClientDisconnect, Exception), refuse)
