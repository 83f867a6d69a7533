"""The play command in a process of its own, and a client for it."""

import json
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import stepsolver
from tests.processes import ENVIRONMENT, STEPSOLVER


@contextmanager
def playing(*options):
    """Yields the address and the process."""
    command = [*STEPSOLVER, "play", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()


def connect(address):
    return HTTPConnection(urlsplit(address).netloc, timeout=120)


def fetch(address, path, body=None, headers=None):
    """The response and its body. With a body, it is a POST."""
    with closing(connect(address)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        return response, response.read()


def ask(address, route, **question):
    response, body = fetch(address, f"/api/{route}", json.dumps(question))
    return response.status, json.loads(body)


def answer_of(source):
    """By cell name, the digits that a player must enter."""
    puzzle = stepsolver.load(source)
    grid = stepsolver.walkthrough(puzzle).grid
    empty = (cell for cell in puzzle.board.cells if cell not in puzzle.givens)
    return {str(cell): grid[cell.row - 1][cell.col - 1] for cell in empty}
