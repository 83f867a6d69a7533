"""Results in the order of their jobs, with only a window of them in memory."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing
from itertools import chain, islice

from stepsolver.api.verify import Verification
from stepsolver.batch.jobs import Job, perform
from stepsolver.batch.workers import Processes, Workers, cores

LARGE_BATCH = 8
AHEAD = 128
"""Jobs in flight for each worker, so that one slow puzzle does not leave the others idle."""
PARCEL_SECONDS = 0.2

Done = tuple[Job, Verification]
_Outcomes = Future[list[Verification]]
_Started = tuple[list[Job], _Outcomes]


def results(
    jobs: Iterable[Job], processes: int | None, scheduler: str | None
) -> Generator[Done, None, None]:
    """With neither `processes` nor a `scheduler`, a large batch takes every core."""
    workers: Workers
    if scheduler is not None:
        from stepsolver.batch.cluster import Cluster

        workers = Cluster(scheduler)
    else:
        jobs = iter(jobs)
        first = list(islice(jobs, 0 if processes == 1 else processes or LARGE_BATCH))
        jobs = chain(first, jobs)
        count = len(first) if processes else cores() if len(first) == LARGE_BATCH else 1
        if count <= 1:
            yield from ((job, perform(job)) for job in jobs)
            return
        workers = Processes(count)
    with closing(workers):
        yield from in_order(jobs, workers)


def in_order(jobs: Iterable[Job], workers: Workers) -> Iterator[Done]:
    window: deque[_Started] = deque()
    waiting, size, in_flight = iter(jobs), 1, 0
    while True:
        if parcel := list(islice(waiting, size)):
            window.append((parcel, _submit(parcel, workers)))
            in_flight += len(parcel)
        elif not window:
            return
        while window and (not parcel or window[0][1].done() or in_flight >= AHEAD * workers.count):
            done = _oldest(window, workers)
            in_flight -= len(done)
            size = _parcel_size(done)
            yield from done


def _parcel_size(last: list[Done]) -> int:
    """Handing over a job costs a tenth of an easy solve, so quick ones travel together."""
    slowest = max(0.001, *(result.seconds for _, result in last))
    return max(1, min(AHEAD // 8, int(PARCEL_SECONDS / slowest)))


def _perform_all(parcel: list[Job]) -> list[Verification]:
    return list(map(perform, parcel))


def _submit(parcel: list[Job], workers: Workers) -> _Outcomes:
    try:
        return workers.executor.submit(_perform_all, parcel)
    except Exception as error:
        refused = _Outcomes()
        refused.set_exception(error)
        return refused


def _oldest(window: deque[_Started], workers: Workers) -> list[Done]:
    parcel, future = window.popleft()
    outcomes = _outcome(future, workers)
    if not isinstance(outcomes, Exception):
        return list(zip(parcel, outcomes, strict=True))
    if not workers.recover(outcomes):
        return [(job, _alone(job, workers) if parcel[1:] else _lost(job)) for job in parcel]
    done = [(job, _alone(job, workers)) for job in parcel]
    for at, (other, future) in enumerate(list(window)):
        if not future.done() or isinstance(_outcome(future, workers), Exception):
            window[at] = other, _submit(other, workers)
    return done


def _alone(job: Job, workers: Workers) -> Verification:
    """After a death a job is run by itself, which shows whether it was the cause."""
    outcomes = _outcome(_submit([job], workers), workers)
    if isinstance(outcomes, Exception):
        workers.recover(outcomes)
        return _lost(job)
    return outcomes[0]


def _lost(job: Job) -> Verification:
    return job.undecided("The worker died on this puzzle, perhaps for lack of memory.")


def _outcome(future: _Outcomes, workers: Workers) -> list[Verification] | Exception:
    if not future.done():
        workers.wait_for(future)
    try:
        return future.result()
    except Exception as error:
        return error
