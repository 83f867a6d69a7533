"""A runner in a process of its own, so that it shares no cache and can be stopped."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import nullcontext
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from time import process_time
from typing import Literal, NamedTuple

import psutil

from bench.peers.runners import Runner


class Lap(NamedTuple):
    outcome: Literal["finished", "wrong", "stuck", "out of time", "failed"]
    seconds: float = 0.0


class Stopwatch:
    """CPU time of the process, with its threads."""

    seconds = 0.0

    def __enter__(self) -> None:
        self.seconds = -process_time()

    def __exit__(self, *_: object) -> None:
        self.seconds += process_time()


class Side(NamedTuple):
    runner: Runner
    tree: Path | None = None
    """Another checkout's Stepsolver to run it on."""


def _warm_up(side: Side, texts: tuple[str, ...]) -> int:
    if side.tree:
        for name in [name for name in sys.modules if name.partition(".")[0] == "stepsolver"]:
            del sys.modules[name]
        sys.path.insert(0, str(side.tree / "src"))
        assert Path(str(import_module("stepsolver").__file__)).is_relative_to(side.tree)
    for text in texts:
        side.runner(text, nullcontext())
    return os.getpid()


def _lap(runner: Runner, text: str, answer: tuple[int, ...]) -> Lap:
    clock = Stopwatch()
    try:
        digits = runner(text, clock)
    except Exception:
        return Lap("failed")
    if not digits or not answer:
        return Lap("stuck", clock.seconds)
    agree = (found in (None, true) for found, true in zip(digits, answer, strict=True))
    return Lap("finished" if len(digits) == len(answer) and all(agree) else "wrong", clock.seconds)


class Lane:
    """Each puzzle is run once, so that no cache has seen it."""

    def __init__(self, side: Side, warm_up: tuple[str, ...], limit: float) -> None:
        self.side, self.warm_up, self.limit = side, warm_up, limit
        self._pool: ProcessPoolExecutor | None = None

    def run(self, text: str, answer: tuple[int, ...]) -> Lap:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, get_context("spawn"))
            pid = self._pool.submit(_warm_up, self.side, self.warm_up).result()
            self._worker = psutil.Process(pid)
        # Watched from outside: a timer on CPU time would make the worker's clock tick coarsely.
        allowed = self._used() + self.limit
        lap = self._pool.submit(_lap, self.side.runner, text, answer)
        try:
            while not wait([lap], timeout=0.5).done:
                if self._used() > allowed:
                    self._worker.kill()
                    self.close()
                    return Lap("out of time")
            return lap.result()
        except (BrokenProcessPool, psutil.NoSuchProcess):
            self.close()
            return Lap("failed")

    def _used(self) -> float:
        times = self._worker.cpu_times()
        return times.user + times.system

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()
            self._pool = None
