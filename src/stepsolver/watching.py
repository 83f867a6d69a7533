"""Time limits, cancelling and progress. They end or describe work, and never change its result.

A watch belongs to the running thread or task, so every layer can heed it without passing it on.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Protocol

from stepsolver.errors import CancelledError, InvalidInputError, OutOfTimeError


class Signal(Protocol):
    """Such as a `threading.Event`."""

    def is_set(self) -> bool: ...


@dataclass(slots=True)
class Watch:
    seconds: float
    deadline: float
    cancel: Signal | None
    outer: "Watch | None"
    can_end: bool
    stage: Callable[[], str] | None = None
    """On the outermost watch: says what is being done, when another thread asks."""

    def check(self) -> None:
        if self.cancel is not None and self.cancel.is_set():
            raise CancelledError("the work was cancelled")
        if monotonic() > self.deadline:
            raise OutOfTimeError(f"the time limit of {self.seconds:g} s ran out")
        if self.outer:
            self.outer.check()


_watch: ContextVar[Watch | None] = ContextVar("watch", default=None)
current_watch = _watch.get


def check_in() -> None:
    """Raises if the work should end. A loop that may run for long calls this as it goes."""
    if watch := current_watch():
        watch.check()


def checked_timeout(timeout: float) -> float:
    if isinstance(timeout, int | float) and not isinstance(timeout, bool) and timeout > 0:
        return timeout
    raise InvalidInputError(f"the time limit must be a number of seconds above 0, not {timeout!r}")


@contextmanager
def watched(timeout: float | None = None, cancel: Signal | None = None) -> Iterator[Watch]:
    """The limits of any watch around this one still hold."""
    seconds = inf if timeout is None else checked_timeout(timeout)
    if cancel is not None and not callable(getattr(cancel, "is_set", None)):
        raise InvalidInputError(f"cancel must be something like a threading.Event, not {cancel!r}")
    outer = current_watch()
    can_end = timeout is not None or cancel is not None or bool(outer and outer.can_end)
    watch = Watch(seconds, monotonic() + seconds, cancel, outer, can_end)
    token = _watch.set(watch)
    try:
        yield watch
    finally:
        _watch.reset(token)


@contextmanager
def stage(doing: str | Callable[[], str]) -> Iterator[None]:
    """Names the work inside."""
    watch = current_watch()
    while watch and watch.outer:
        watch = watch.outer
    if watch is None:
        yield
        return
    around = watch.stage
    watch.stage = (lambda: doing) if isinstance(doing, str) else doing
    try:
        yield
    finally:
        watch.stage = around
