"""Serves the app, on loopback only."""

import errno
import os
import socket

import uvicorn

from stepsolver.errors import InvalidInputError
from stepsolver.play.app import create_app
from stepsolver.play.workers import Workers

HOST = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """Connections queue from now on, so a browser may be opened before the server runs."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "is in use, perhaps by another `stepsolver play`"
        else:
            cause = f"cannot be used ({os.strerror(error.errno or 0).lower()})"
        raise InvalidInputError(f"port {port} {cause}: choose another with --port") from None


def address(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


class Server(uvicorn.Server):
    def __init__(self, seconds: float) -> None:
        self._workers = Workers(seconds)
        config = uvicorn.Config(
            create_app(self._workers),
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._workers.stop()
        await super().shutdown(sockets)
