"""What a batch came to."""

from collections import Counter
from dataclasses import dataclass, field

from stepsolver.api.verify.deciding import INVALID, NO_GUESS
from stepsolver.batch.ledger import Record


@dataclass
class VerdictCounts:
    verdicts: Counter[str] = field(default_factory=Counter)
    levels: Counter[str] = field(default_factory=Counter)
    """Of the no-guess puzzles."""
    unproved: int = 0

    def add(self, record: Record) -> None:
        self.verdicts[record["verdict"]] += 1
        if record["verdict"] == NO_GUESS:
            self.levels[str(record.get("level"))] += 1
        self.unproved += record.get("proved") is False

    @property
    def exit_status(self) -> int:
        if self.verdicts[INVALID]:
            return 2
        return int(self.unproved > 0 or self.verdicts[NO_GUESS] < self.verdicts.total())
