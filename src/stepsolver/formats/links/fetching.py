"""Asks the servers behind a short link for its puzzle. No other code here uses the network."""

from concurrent.futures import Future
from http.client import HTTPException
from threading import Thread
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit
from urllib.request import HTTPSHandler, OpenerDirector, ProxyHandler, Request

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.links.short import Short
from stepsolver.formats.text import decode, one_line, quoted

ADDRESSES = {
    "sudokupad": (
        "https://sudokupad.app/api/puzzle/{path}",
        "https://sudokupad.svencodes.com/ctclegacy/{name}",
        "https://firebasestorage.googleapis.com/v0/b/sudoku-sandbox.appspot.com/o/{name}?alt=media",
    ),
    "tinyurl": ("https://tinyurl.com/{name}",),
}
"""Tried in order. No other host is ever asked, whatever a link or a redirect says."""

_REDIRECTS = (301, 302, 303, 307, 308)


class _Reply(NamedTuple):
    status: int
    location: str
    body: bytes


class _NoPuzzleError(Exception):
    """One address had no puzzle to give, and why."""


def fetch(short: Short) -> str:
    """The puzzle as its server sends it, or the link that a tinyurl stands for."""
    failures = []
    for pattern in ADDRESSES[short.service]:
        address = pattern.format(path=quote(short.key), name=quote(short.key, safe=""))
        try:
            return _target(address) if short.service == "tinyurl" else _payload(address)
        except _NoPuzzleError as failure:
            failures.append(f"{urlsplit(address).netloc} {failure}")
    raise InvalidInputError(f"{quoted(short.key)} could not be fetched: {'; '.join(failures)}")


def _target(address: str) -> str:
    reply = _get(address)
    if reply.status not in _REDIRECTS or not reply.location:
        raise _NoPuzzleError(_status(reply))
    return reply.location


def _payload(address: str) -> str:
    hosts = {urlsplit(each).netloc for each in ADDRESSES["sudokupad"]}
    for _ in range(limits.FETCH_REDIRECTS + 1):
        reply = _get(address)
        if reply.status not in _REDIRECTS:
            return _text(reply)
        try:
            target = urlsplit(address := urljoin(address, reply.location))
        except ValueError:
            raise _NoPuzzleError("redirects to a broken address") from None
        if target.scheme != "https" or target.netloc not in hosts:
            raise _NoPuzzleError(f"redirects to {quoted(address)}, which is not followed")
    raise _NoPuzzleError(f"redirects more than {limits.FETCH_REDIRECTS} times")


def _text(reply: _Reply) -> str:
    if reply.status != 200:
        raise _NoPuzzleError(_status(reply))
    if len(reply.body) > limits.FILE_BYTES:
        raise _NoPuzzleError(f"sent more than the limit of {limits.FILE_BYTES:,} bytes")
    text = decode(reply.body).strip()
    if not text or text.startswith("<"):
        raise _NoPuzzleError("sent no puzzle")
    if text.startswith("pack"):
        raise UnsupportedError("this link is a SudokuPad collection; use the link of one puzzle")
    return unquote(text) if text.startswith("%") else text


def _status(reply: _Reply) -> str:
    return "has no such puzzle" if reply.status == 404 else f"answered with status {reply.status}"


def _get(address: str) -> _Reply:
    """In a thread, since a socket's timeout bounds neither a name's lookup nor a slow trickle."""
    outcome: Future[_Reply] = Future()

    def ask() -> None:
        try:
            outcome.set_result(_ask(address))
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=ask, daemon=True).start()
    try:
        return outcome.result(limits.FETCH_SECONDS)
    except TimeoutError:
        raise _NoPuzzleError(f"did not answer in {limits.FETCH_SECONDS} seconds") from None
    except (OSError, HTTPException, ValueError) as error:
        cause = one_line(str(getattr(error, "reason", error)))[:120]
        raise _NoPuzzleError(f"could not be reached ({cause})") from None


def _ask(address: str) -> _Reply:
    """An opener with only these handlers speaks nothing but HTTPS, and follows no redirect."""
    opener = OpenerDirector()
    opener.add_handler(ProxyHandler())
    opener.add_handler(HTTPSHandler())
    request = Request(address, headers={"User-Agent": "stepsolver"})
    with opener.open(request, timeout=limits.FETCH_SECONDS) as response:
        body = response.read(limits.FILE_BYTES + 1) if response.status == 200 else b""
        if response.status == 200 and response.length and len(body) <= limits.FILE_BYTES:
            raise HTTPException("the reply was cut short")
        return _Reply(response.status, response.headers.get("Location", ""), body)
