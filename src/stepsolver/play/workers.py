"""Runs each request in a process that can be killed, so that none holds up another."""

import asyncio
import faulthandler
import signal
from collections.abc import Callable
from http import HTTPStatus
from typing import TypeVar

import anyio
from anyio import to_process
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from stepsolver.play import limits

Q = TypeVar("Q")
R = TypeVar("R")

_GRACE_SECONDS = 2
_SHORTEST_WAIT = 1


class Workers:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._stopping = asyncio.Event()
        self._turns = anyio.CapacityLimiter(limits.WORKERS)
        # Without a limiter of its own, anyio would run only as many processes as there are cores.
        self._processes = anyio.CapacityLimiter(limits.WORKERS)

    def stop(self) -> None:
        """End every job now, so that the server need not wait for them."""
        self._stopping.set()

    async def answer(self, request: Request, job: Callable[[Q], R], question: Q) -> R:
        """The job's result. Its process is killed when time runs out, or the client hangs up."""
        work = asyncio.ensure_future(self._in_turn(job, question))
        hang_up = asyncio.ensure_future(request.receive())
        stop = asyncio.ensure_future(self._stopping.wait())
        done, pending = await asyncio.wait(
            (work, hang_up, stop), return_when=asyncio.FIRST_COMPLETED
        )
        for task in pending:
            task.cancel()
        await asyncio.wait(pending or done)
        if work in done:
            return work.result()
        if stop in done:
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, "the server is stopping")
        raise ClientDisconnect

    async def _in_turn(self, job: Callable[[Q], R], question: Q) -> R:
        with anyio.move_on_after(max(self._seconds, _SHORTEST_WAIT)) as wait:
            await self._turns.acquire()
        if wait.cancelled_caught:
            cause = f"all {limits.WORKERS} workers are busy: try again shortly"
            raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS, cause)
        try:
            with anyio.fail_after(self._seconds):
                return await to_process.run_sync(
                    _watched,
                    job,
                    question,
                    self._seconds + _GRACE_SECONDS,
                    cancellable=True,
                    limiter=self._processes,
                )
        except TimeoutError:
            cause = f"this takes more than the time limit of {self._seconds:g} s (see --timeout)"
            raise HTTPException(HTTPStatus.UNPROCESSABLE_ENTITY, cause) from None
        finally:
            self._turns.release()


def _watched(job: Callable[[Q], R], question: Q, seconds: float) -> R:
    # Ctrl-C reaches every process of the terminal, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # If the server itself is killed, nobody else is left to end a runaway job.
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return job(question)
    finally:
        faulthandler.cancel_dump_traceback_later()
