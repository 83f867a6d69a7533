"""The file of `--output`: a result a line, in input order, from which a run can be resumed."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from stepsolver.api.results import FORMAT_VERSION
from stepsolver.api.verify import VERDICTS
from stepsolver.batch.jobs import Job
from stepsolver.errors import InvalidInputError
from stepsolver.formats.batch import may_be_puzzle

Record = dict[str, Any]
_OPENING = b'{"version": '
_FIRST_FIELDS = _OPENING + b'1, "warnings": ['


def would_be_read(output: Path, arguments: Iterable[str]) -> bool:
    """Whether the file is one of the inputs, or would be taken for one in an input folder."""
    target = Path(os.path.realpath(output))
    inputs = {Path(os.path.realpath(each)) for each in arguments if os.path.exists(each)}
    return target in inputs or (may_be_puzzle(target) and not inputs.isdisjoint(target.parents))


def _may_be_replaced(path: Path) -> bool:
    """Nothing is lost with a file that is empty or holds results, even half a line of them."""
    if not path.is_file():
        return True
    with path.open("rb") as file:
        start = file.read(len(_OPENING) + 100)
    head = re.sub(rb"[0-9]+", b"1", start)[: len(_FIRST_FIELDS)]
    return _FIRST_FIELDS.startswith(head)


class Ledger:
    """Each line is the result's JSON, with the `fingerprint` of its puzzle and options."""

    def __init__(self, path: Path, resume: bool) -> None:
        self._name = str(path)
        with self._reporting():
            if not resume and not _may_be_replaced(path):
                cause = "--output would overwrite this file, which does not hold earlier results"
                raise InvalidInputError(f"{cause}; choose another name", self._name)
            self._file = path.open("a+b" if resume else "wb")

    def earlier(self, jobs: Iterator[Job]) -> Iterator[Record]:
        """The results that are there. Takes their jobs from `jobs`, and drops a half line."""
        with self._reporting():
            self._file.seek(0)
            for number, line in enumerate(self._file, 1):
                if not line.endswith(b"\n") and _OPENING.startswith(line[: len(_OPENING)]):
                    self._file.truncate(self._file.tell() - len(line))
                    return
                yield self._matching(line, number, next(jobs, None))

    def add(self, job: Job, record: Record) -> None:
        with self._reporting():
            self._file.write(f"{json.dumps({**record, 'fingerprint': job.fingerprint})}\n".encode())
            self._file.flush()

    def close(self) -> None:
        with self._reporting():
            self._file.close()

    def _matching(self, line: bytes, number: int, job: Job | None) -> Record:
        try:
            record: Record = json.loads(line)
            version = record["version"]
            if version != FORMAT_VERSION:
                cause = f"this is format {version!r}, and only format {FORMAT_VERSION} is known"
            elif record["verdict"] not in VERDICTS:
                cause = f"{record['verdict']!r} is not a verdict"
            elif job is None:
                cause = "there are more results than puzzles"
            elif record["source"] != job.source.source:
                cause = f"this is the result for {record['source']}, not {job.source.source}"
            elif record["fingerprint"] != job.fingerprint:
                cause = f"{job.source.source} or the options have changed since this was written"
            else:
                return record
        except (ValueError, KeyError, TypeError, RecursionError):
            cause = "this is not a result that --output wrote"
        raise InvalidInputError(f"cannot resume: {cause}", self._name, number)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = f"cannot be written: {(error.strerror or str(error)).lower()}"
            raise InvalidInputError(cause, self._name) from None
