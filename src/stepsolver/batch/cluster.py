"""Workers of a Dask cluster."""

import logging
from concurrent.futures import Executor, Future, wait
from importlib import import_module
from typing import Any

from stepsolver.errors import InvalidInputError, StepsolverError

SECONDS_TO_CONNECT = 10
SECONDS_FOR_A_WORKER = 60


class Cluster:
    """The scheduler reruns a lost worker's jobs itself, and gives up on one that kills several."""

    def __init__(self, address: str) -> None:
        try:
            self._dask = import_module("distributed")
        except ImportError:
            raise InvalidInputError("--scheduler needs Dask: install stepsolver[cluster]") from None
        # Its failures are reported from here, without tracebacks.
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._address = address
        try:
            self._client = self._dask.Client(
                address, timeout=SECONDS_TO_CONNECT, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise InvalidInputError(f"no Dask scheduler answers here: {error}", address) from None
        try:
            self._client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
        except TimeoutError:
            self.close()
            raise InvalidInputError("the scheduler has no workers", address) from None
        self.count: int = sum(self._client.nthreads().values())
        self.executor: Executor = self._client.get_executor(pure=False)

    def wait_for(self, future: Future[Any]) -> None:
        """Jobs that are in flight when the scheduler is lost may never end."""
        while not wait([future], timeout=1).done:
            if self._client.status != "running":
                raise self._failure("the scheduler was lost")

    def recover(self, error: BaseException) -> bool:
        if isinstance(error, self._dask.KilledWorker):
            return False
        raise self._failure(f"the cluster failed ({error!r})") from None

    def close(self) -> None:
        self._client.close()

    def _failure(self, cause: str) -> StepsolverError:
        return StepsolverError(f"{cause}, so the batch is unfinished", self._address)
