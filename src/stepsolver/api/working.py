"""What holds while a public call works."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from stepsolver.watching import Signal, watched

ALLOCATIONS_PER_COLLECTION = 100_000

_turn = Lock()
_usual: list[tuple[int, ...]] = []
"""For each call under way, the collector's thresholds as it found them."""


@contextmanager
def working(timeout: float | None = None, cancel: Signal | None = None) -> Iterator[None]:
    """A solve makes many objects and little garbage. Looking for that costs an eighth more."""
    with _turn:
        _usual.append(thresholds := gc.get_threshold())
        if 0 < thresholds[0] < ALLOCATIONS_PER_COLLECTION:
            gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    try:
        with watched(timeout, cancel):
            yield
    finally:
        with _turn:
            gc.set_threshold(*_usual.pop())
