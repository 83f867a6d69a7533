"""What all the deductions on a chart share: they are functions of a few variables' candidates."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from stepsolver.constraints import Constraint, Model
from stepsolver.constraints.bits import bits, highest, is_single, lowest, span
from stepsolver.engine import Evidence, Reason, Step
from stepsolver.rules.families.bosanowa import Tile
from stepsolver.statements import Among, Argument
from stepsolver.statements.bosanowa import AtTile, OutOfRange, Side
from stepsolver.statements.forms import plainest
from stepsolver.techniques.families.bosanowa.sets import alternate, outline, parity, readable
from stepsolver.techniques.sizes import MOST_CASES

KEPT_WHOLE = 3
SPARE_CASES = 3
"""So many more cases are less to read than the step that would rule them out."""

Masks = Mapping[int, int]
"""Sets of numbers, by variable."""


class Finding(NamedTuple):
    allowed: Masks
    """What the argument alone leaves to each of its targets."""
    cases: int = 1
    """How many sums a reader has to check."""

    def left(self, v: int, masks: Masks) -> int:
        return readable(self.allowed[v] & masks[v])


class Account(NamedTuple):
    """A step's argument, at a point where these candidates are known."""

    say: Argument
    masks: Masks
    wanted: Masks
    """What is to be ruled out."""
    is_inner: bool = False
    """What is said here rests on a supposition, or on what was said before."""
    is_supposed: bool = False

    def aimed(self, v: int, gone: int) -> "Account":
        return self._replace(wanted={v: gone})

    @contextmanager
    def supposing(self, v: int, mask: int) -> Iterator["Account"]:
        with self.say.suppose(Among((v,), mask)):
            yield self.knowing(v, mask)._replace(is_inner=True, is_supposed=True)

    def knowing(self, v: int, mask: int) -> "Account":
        return self._replace(masks={**self.masks, v: mask})

    def recall(self, v: int) -> None:
        """Lists the candidates that are about to be gone through, if they are the board's."""
        mask = self.masks[v]
        if mask == readable(self.say.known(v)) and not is_single(mask) and not self.is_inner:
            self.say.given([v], mask)

    def fail(self, by: Sequence[Constraint]) -> None:
        """The claim before has named the equation that breaks."""
        self.say.rule(*by, silent=True)
        self.say.impossible()

    def state(
        self, kind: type[AtTile], tile: Tile, sides: Sequence[Side], *details: Any, by: Any = ()
    ) -> None:
        """Claims something of a tile. It follows from `by` and the distances of these sides."""
        variables = (tile.number, *(v for side in sides for v in side[:2]))
        known = []
        for v in variables:
            if (mask := self.masks.get(v, domain := self.say.model.domains[v])) != domain:
                known.append(Among((v,), *plainest(mask, domain, domain, True, False, True)))
        demands = (*by, tile.equation, *(side.distance for side in tile.sides))
        claim = kind(variables, tile.number, tuple(sides), tuple(known), demands, *details)
        infer = self.say.so if self.is_inner else self.say.note
        infer(claim, *by, *(side.distance for side in sides))


@dataclass(slots=True)
class Deduction(Reason):
    """Narrows some targets by the equation of `tile`.

    The search, the evidence and the statements all call `finding`, so they cannot drift apart.
    """

    tile: Tile
    targets: tuple[int, ...]

    def finding(self, masks: Masks) -> Finding | None:
        """None if the argument does not apply, or would be too long to check."""
        raise NotImplementedError

    def explain(self, account: Account) -> Sequence[Constraint]:
        """States all but the conclusion, and returns the constraints that it then follows by."""
        raise NotImplementedError

    def fitted(self, masks: Masks) -> "Deduction | None":
        """Settles what is left open while it is unknown whether a target is of interest."""
        return self

    def cut(self, masks: Masks, wanted: Masks) -> "Deduction":
        """Without the cases that do nothing to rule out what is `wanted`."""
        return self

    def premises(self) -> tuple[int, ...]:
        """In the order in which the argument tries to do without them."""
        return self.tile.variables

    def goes_through(self, v: int) -> bool:
        """Whether the variable's candidates are the argument's cases."""
        return False

    def argue(self, step: Step, say: Argument) -> None:
        before, wanted = self._aim(step, step.removed)
        part, masks = self.cut(before, wanted), {v: readable(say.known(v)) for v in before}
        found = part.finding(masks)
        assert found is not None
        say.premises(silent=True)
        say.cited.cite(*say.evidence.constraints)
        by = part.explain(Account(say, masks, wanted))
        if not step.broken:
            say.conclude(*by, allowed={v: found.left(v, masks) for v in wanted})
            return
        (v,) = wanted
        if (allowed := found.allowed[v]) > 0 and not allowed & say.model.domains[v]:
            say.so(OutOfRange((v,), bits(allowed)), *by)
        else:
            Account(say, masks, wanted).fail([self.tile.equation, *by])

    def evidence(self, step: Step, model: Model) -> Evidence:
        """Loosens each premise in turn, while the conclusion holds and stays easy to see."""
        masks, wanted = self._aim(step, step.covered or step.removed)
        part = self.cut(masks, wanted)
        found = part.finding(masks)
        assert found is not None
        # What a removal covers must stay this argument's doing, not that of the steps before it.
        own_work = {v: gone & ~found.allowed[v] for v, gone in wanted.items() if step.removed}

        most_cases = max(found.cases, min(found.cases + SPARE_CASES, MOST_CASES // 2))

        def suffices(trial: Masks, must_stay_sharp: bool) -> bool:
            weaker = part.finding(trial)
            if weaker is None or weaker.cases > most_cases:
                return False
            sharp = (must_stay_sharp and part.finding(masks)) or weaker
            return not any(
                weaker.left(v, trial) & gone
                or weaker.allowed[v] & own_work.get(v, 0)
                or weaker.allowed[v] != sharp.allowed[v]
                for v, gone in wanted.items()
            )

        # Twice over, since doing without one premise can make another needless.
        for v in self.premises() * 2:
            # A number on the board costs nothing, so it stays if it sharpens the argument.
            on_board = v < model.cell_count and is_single(masks[v])
            looser = _loosenings(masks[v], model.domains[v], part.goes_through(v))
            masks[v] = next((m for m in looser if suffices({**masks, v: m}, on_board)), masks[v])
        evidence = Evidence([], {v: model.domains[v] & ~mask for v, mask in masks.items()})
        say = Argument(model, step.before, step.effect, evidence)
        by = part.explain(Account(say, masks, wanted))
        return replace(evidence, constraints=say.cited.cite(*by).constraints)

    def _aim(self, step: Step, removed: Sequence[tuple[int, int]]) -> tuple[dict[int, int], Masks]:
        """The candidates that the step was found with, and those that it has to rule out."""
        masks = {v: readable(step.before[v]) for v in self.premises()}
        if step.broken and (found := self.finding(masks)):
            return masks, {next(v for v in self.targets if not found.left(v, masks)): -1}
        return masks, dict(removed) | {v: ~(1 << number) for v, number in step.placed}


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
