"""Many answers at once: how many there are, and which digits they have."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from stepsolver.constraints import Model
from stepsolver.proof.limits import Effort
from stepsolver.proof.questions import plainest_first

if TYPE_CHECKING:
    from stepsolver.proof.search import Search


class Census:
    """Its attributes grow as it works, and stay true if the effort or the time runs out.

    No mask may be empty, unless it is only closed.
    """

    def __init__(self, model: Model, masks: Sequence[int]) -> None:
        self._model, self._masks = model, masks
        self.answers: list[tuple[int, ...]] = []
        """The digits of those that have been counted."""
        self.is_exact = False
        self.seen = [0] * model.cell_count
        """By cell, the digits that some answer has been found to have."""
        self.unsettled = list(masks[: model.cell_count])
        """By cell, the digits that have been neither seen nor ruled out."""

    def count(self, limit: int, effort: Effort | None = None) -> None:
        """Goes one past the limit, to tell whether that is all."""
        for codes in self._search(effort).each(range(self._model.cell_count), limit + 1):
            digits = self._note(codes)
            if len(self.answers) == limit:
                return
            self.answers.append(digits)
        self.close([])

    def close(self, last: Sequence[tuple[int, ...]]) -> None:
        """There are no answers but those counted, and these."""
        self.answers += [self._note(dict(enumerate(digits))) for digits in last]
        self.is_exact, self.unsettled = True, [0] * len(self.unsettled)

    def settle(self, effort: Effort | None = None) -> None:
        """Asks for answers with digits that have not been seen, until there is none."""
        search = self._search(effort) if any(self.unsettled) else None
        while search and any(self.unsettled):
            search.want({v: mask for v, mask in enumerate(self.unsettled) if mask})
            if (codes := search.find()) is None:
                self.unsettled = [0] * len(self.unsettled)
            else:
                self._note(codes)

    def _search(self, effort: Effort | None) -> "Search":
        from stepsolver.proof.search import Search

        model, masks = self._model, dict(enumerate(self._masks))
        return Search(model.constraints, masks, (), effort, True, plainest_first(model))

    def _note(self, codes: dict[int, int]) -> tuple[int, ...]:
        digits = tuple(map(codes.__getitem__, range(self._model.cell_count)))
        for v, digit in enumerate(digits):
            self.seen[v] |= 1 << digit
            self.unsettled[v] &= ~(1 << digit)
        return digits
