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

Done = tuple[Job, Verification]
_Started = tuple[Job, Future[Verification]]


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
    for job in jobs:
        window.append((job, _submit(job, workers)))
        while window and (window[0][1].done() or len(window) >= AHEAD * workers.count):
            yield _oldest(window, workers)
    while window:
        yield _oldest(window, workers)


def _submit(job: Job, workers: Workers) -> Future[Verification]:
    try:
        return workers.executor.submit(perform, job)
    except Exception as error:
        refused = Future[Verification]()
        refused.set_exception(error)
        return refused


def _oldest(window: deque[_Started], workers: Workers) -> Done:
    """After a death this job is run alone, which shows whether it was the cause."""
    job, future = window.popleft()
    result = _outcome(future, workers)
    if isinstance(result, Exception) and workers.recover(result):
        result = _outcome(_submit(job, workers), workers)
        if isinstance(result, Exception):
            workers.recover(result)
        for at, (other, future) in enumerate(list(window)):
            if not future.done() or isinstance(_outcome(future, workers), Exception):
                window[at] = other, _submit(other, workers)
    if isinstance(result, Exception):
        return job, job.undecided("The worker died on this puzzle, perhaps for lack of memory.")
    return job, result


def _outcome(future: Future[Verification], workers: Workers) -> Verification | Exception:
    if not future.done():
        workers.wait_for(future)
    try:
        return future.result()
    except Exception as error:
        return error
