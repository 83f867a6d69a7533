"""What `verify` prints on standard output, as results come or once they are sorted."""

import json
from math import inf
from typing import Literal

from stepsolver.api.verify import VERDICTS, Verification
from stepsolver.batch import table
from stepsolver.batch.ledger import Record
from stepsolver.cli import verdicts

Layout = Literal["json", "csv", "line", "report", "none"]


class Listing:
    def __init__(self, layout: Layout, is_sorted: bool) -> None:
        self._layout, self._is_sorted, self._count = layout, is_sorted, 0
        self._held: list[tuple[tuple[float, int, int], list[str]]] = []

    def opening(self) -> list[str]:
        return [table.heading()] if self._layout == "csv" else []

    def add(self, record: Record, result: Verification | None = None) -> list[str]:
        """The lines to print now. A record with no `result` is of an earlier run."""
        self._count += 1
        if result is None and not self._is_sorted and self._layout != "csv":
            return []
        lines = self._lines(record, result)
        if not self._is_sorted:
            return lines
        rank = record.get("difficulty", inf), VERDICTS.index(record["verdict"]), self._count
        self._held.append((rank, lines))
        return []

    def closing(self) -> list[str]:
        """Easiest first, and then by verdict those that have no difficulty."""
        return [line for _, lines in sorted(self._held) for line in lines]

    def _lines(self, record: Record, result: Verification | None) -> list[str]:
        if self._layout == "json":
            return [json.dumps({key: record[key] for key in record if key != "fingerprint"})]
        if self._layout == "csv":
            return [table.row(self._count, record)]
        if self._layout == "report" and result:
            return verdicts.report(result)
        return [verdicts.line(record)] if self._layout == "line" else []
