"""The places where jobs run, each behind a `concurrent.futures.Executor`."""

import multiprocessing
import os
import signal
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, Protocol

MOST_ON_WINDOWS = 61
"""It can wait on 64 handles at once, of which the pool needs three."""


class Workers(Protocol):
    executor: Executor

    @property
    def count(self) -> int: ...

    def wait_for(self, future: Future[Any]) -> None:
        """Return when the job has ended, well or badly. Raises if the batch cannot go on."""

    def recover(self, error: BaseException) -> bool:
        """Get ready to go on after a job ended in an error of the executor's.

        True if the job deserves another try. Raises if the batch cannot go on.
        """

    def close(self) -> None:
        """Abandon the jobs that are left, at once."""


def cores() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Processes:
    """Workers on this machine. They end when their lifeline closes, as it does if we are killed."""

    executor: Executor

    def __init__(self, count: int) -> None:
        self.count = min(count, MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self._start()

    def wait_for(self, future: Future[Any]) -> None:
        wait([future])

    def recover(self, error: BaseException) -> bool:
        """One death breaks the whole pool, and it does not tell whose job was the cause."""
        self.close()
        self._start()
        return True

    def close(self) -> None:
        self._our_end.close()
        self.executor.shutdown(cancel_futures=True)
        self._their_end.close()

    def _start(self) -> None:
        # Forking saves each worker the imports. It is safe on Linux while there are no threads.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        self._their_end, self._our_end = ends = context.Pipe(duplex=False)
        self.executor = ProcessPoolExecutor(self.count, context, _begin_work, ends)


def _begin_work(lifeline: Connection, parents_end: Connection) -> None:
    # Ctrl-C reaches every process of the terminal, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parents_end.close()
    Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
