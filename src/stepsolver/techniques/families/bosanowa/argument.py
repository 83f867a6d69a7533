"""What all the arguments on a chart share: they are functions of a few variables' candidates."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from stepsolver.constraints import Constraint, Model
from stepsolver.constraints.bits import highest, is_single, lowest, span
from stepsolver.engine import Evidence, Reason, Step
from stepsolver.techniques.families.bosanowa.chart import Star, View
from stepsolver.techniques.families.bosanowa.sets import alternate, outline, parity, readable

KEPT_WHOLE = 3


class Finding(NamedTuple):
    allowed: int
    """What the argument leaves for its target."""
    cases: int = 1
    """How many sums a reader has to check."""


@dataclass(slots=True)
class Argument(Reason):
    """Narrows `target` by the equation of `star`.

    The search, the evidence and the sentence all call `finding`, so they cannot drift apart.
    """

    star: Star
    target: int

    def finding(self, view: View) -> Finding | None:
        """None if the argument does not apply, or would be too long to check."""
        raise NotImplementedError

    def fitted(self, view: View) -> "Argument | None":
        """Settles what is left open while it is unknown whether the target is of interest."""
        return self

    def premises(self) -> tuple[int, ...]:
        return self.star.variables

    def cited(self) -> tuple[Constraint, ...]:
        return self.star.constraints

    def goes_through(self, v: int) -> bool:
        """Whether the variable's candidates are the argument's cases."""
        return False

    def left(self, finding: Finding, view: View) -> int:
        return readable(finding.allowed & view[self.target])

    def evidence(self, step: Step, model: Model) -> Evidence:
        """Loosens each premise in turn, as far as the conclusion holds and is no harder to see."""
        view = {v: readable(step.before[v]) for v in self.premises()}
        excluded = _excluded(step)
        found = self.finding(view)
        assert found is not None
        # What a removal covers must stay this argument's doing, not that of the steps before it.
        own_work = excluded & ~found.allowed if step.removed else 0

        def suffices(trial: View, must_stay_sharp: bool) -> bool:
            weaker = self.finding(trial)
            if weaker is None or weaker.cases > found.cases or weaker.allowed & own_work:
                return False
            if (
                must_stay_sharp
                and (sharp := self.finding(view))
                and sharp.allowed != weaker.allowed
            ):
                return False
            return not self.left(weaker, trial) & excluded

        # Twice over, since doing without one premise can make another needless.
        for v in self.premises() * 2:
            # A number on the board costs nothing, so it stays if it sharpens the argument.
            on_board = v < model.cell_count and is_single(view[v])
            looser = _loosenings(view[v], model.domains[v], self.goes_through(v))
            view[v] = next((m for m in looser if suffices({**view, v: m}, on_board)), view[v])
        spare = self._spare_distances(view, model)
        cited = [constraint for constraint in self.cited() if constraint not in spare]
        return Evidence(cited, {v: ~mask for v, mask in view.items()})

    def _spare_distances(self, view: View, model: Model) -> list[Constraint]:
        """A gap need not be tied to its neighbour if that could as well be any number at all."""
        if self.cited() != self.star.constraints:
            return []
        spare, found = [], self.finding(view)
        anything = span(0, 2 * highest(model.symbols))
        for (near, _), distance in zip(self.star.sides, self.star.constraints[1:], strict=True):
            unknown = near != self.target and view[near] == model.domains[near]
            if unknown and self._agrees(found, trial := {**view, near: anything}, model):
                spare.append(distance)
                view = trial
        return spare

    def _agrees(self, found: Finding | None, view: View, model: Model) -> bool:
        weaker, domain = self.finding(view), model.domains[self.target]
        return bool(found and weaker and not weaker.allowed & domain & ~found.allowed)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (self.star.tile, *Reason.focus(self, step, model))


def _excluded(step: Step) -> int:
    if step.broken:
        return -1
    if step.placed:
        return ~(1 << step.placed[0][1])
    return (step.covered or step.removed)[0][1]


def _loosenings(mask: int, domain: int, listed: bool) -> Iterator[int]:
    """Weaker things to know of a variable, the weakest first. A short list is best left so."""
    if mask == domain:
        return
    yield domain
    if mask.bit_count() > KEPT_WHOLE and not listed:
        yield domain & span(0, highest(mask))
        yield domain & span(lowest(mask), highest(domain))
        if (odd := parity(mask)) is not None:
            yield domain & alternate(odd, highest(domain))
        yield span(lowest(mask), highest(mask))
        yield outline(mask)
