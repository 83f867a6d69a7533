"""A line on the terminal that says what long work is doing."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from shutil import get_terminal_size
from threading import Event, Thread
from time import monotonic

from stepsolver.watching import Watch, watched

QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_DRAWINGS = 0.2


@contextmanager
def waiting(timeout: float | None = None) -> Iterator[None]:
    """The line is on standard error, and is rubbed out before any result is printed."""
    if not sys.stderr.isatty():
        with watched(timeout):
            yield
        return
    done = Event()
    with watched(timeout) as watch:
        thread = Thread(target=_draw, args=(watch, done), daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


def _draw(watch: Watch, done: Event) -> None:
    began, pause, width = monotonic(), QUIET_SECONDS, 0
    with suppress(OSError):
        while not done.wait(pause):
            doing = watch.stage
            line = f"{doing() if doing else 'Working'} ({monotonic() - began:.0f} s)"
            line = line.ljust(width)[: get_terminal_size().columns - 1]
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            pause, width = _SECONDS_BETWEEN_DRAWINGS, len(line)
        if width:
            print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)
