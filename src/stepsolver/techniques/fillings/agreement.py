"""List a clue's ways and keep what they agree on: an unused digit, a required one, an only place.

`Agreement` reads any list of ways. `ListedWays` is a whole reason, for a clue that lists its own.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from stepsolver.constraints import AllDifferent, Constraint, Model, Table
from stepsolver.constraints.bits import bits, mask_of, union
from stepsolver.engine import Evidence, Reason, State, Step
from stepsolver.statements import Argument, Sees, Somewhere, Ways
from stepsolver.statements.ways import has_own_name
from stepsolver.techniques.fillings.outline import Outline
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.sizes import MOST_CASES


class Agreement:
    """What is plain to see in every one of some ways, given the candidates in `masks`."""

    def __init__(
        self, ways: Ways, masks: Sequence[int], model: Model, peers: Sequence[int] | None = None
    ) -> None:
        self.ways, self.model = ways, model
        self.peers = model.peers if peers is None else peers
        self.cells = mask_of(v for v in ways.variables if v < model.cell_count)
        outlines = (Outline(ways.slots, way, masks, self.peers) for way in ways.ways)
        self.outlines = [each for each in outlines if not each.is_broken]

    @cached_property
    def allowed(self) -> dict[int, int]:
        """By variable, the codes that some way gives it."""
        return {v: union([each.left[v] for each in self.outlines]) for v in self.ways.variables}

    def places(self, digit: int) -> int:
        """The cells where a digit can be if every way has it, and else 0."""
        if not all(each.at_least(self.cells, 1 << digit) for each in self.outlines):
            return 0
        return mask_of(v for v in bits(self.cells) if self.allowed[v] >> digit & 1)

    def shows(self, step: Step) -> bool:
        lost = concluded(step, self.model).items()
        return all(not step.broken and each.agrees(lost, step.facts) for each in self.outlines)

    def step(self, state: State, reason: Reason) -> Step | None:
        """What the clue's own variables lose, if anything."""
        if not self.outlines:
            return Step(reason, broken=True)
        lost = ((v, state.masks[v] & ~mask) for v, mask in self.allowed.items())
        return Step(reason, removed) if (removed := tuple(x for x in lost if x[1])) else None

    def argue(self, step: Step, say: Argument, *by: Constraint) -> None:
        """Lists the ways, which follow `by` some constraints, and draws the step's conclusion."""
        say.so(self.ways, *by)
        if not self.ways.ways:
            return
        # What keeps the cells of one slot apart is in its ways. Between slots it takes the clue.
        by, used = by if self.ways.slots[1:] else (), self.ways.leaves()
        for v, digit in step.placed:
            if self.ways.ways[1:] and self.places(digit) == 1 << v and used[v] != 1 << digit:
                say.so(Somewhere(bits(self.cells), 1 << digit), *by)
        for seen, (onlookers, digits) in self._sightings(step).items():
            if len(self.ways.ways) > 1 or seen != self.cells:
                say.so(Somewhere(bits(seen), digits), *by)
            say_sees(say, bits(onlookers), bits(seen))
        inside = ((v, gone) for v, gone in step.removed if v in used)
        say.conclude(
            *by, allowed={v: (self.allowed if used[v] & g else used)[v] for v, g in inside}
        )

    def _sightings(self, step: Step) -> dict[int, tuple[int, int]]:
        """By the clue's cells that hold them, the cells outside that lose digits, and those."""
        found: dict[int, tuple[int, int]] = {}
        for v, gone in step.removed:
            for digit in bits(gone) if v not in self.allowed and self.outlines else ():
                seen = self.peers[v] & self.cells
                seen = seen if seen == self.cells else seen & self.places(digit)
                onlookers, digits = found.get(seen, (0, 0))
                found[seen] = onlookers | 1 << v, digits | 1 << digit
        return found


def say_sees(say: Argument, cells: Sequence[int], others: Sequence[int]) -> None:
    """As `say.sees`, but by the houses that the evidence has picked, where those will do."""
    model, pairs = say.model, [{v, w} for v in cells for w in others if v != w]
    cited = [c for c in say.evidence.constraints if c in model.swept]
    by = (
        next((c for c in cited if pair.issubset(c.variables)), None) or model.why_sees(*pair)
        for pair in pairs
    )
    say.note(Sees(tuple(cells), tuple(others)), *by)


def say_rules(say: Argument, constraints: Iterable[Constraint]) -> list[Constraint]:
    """States houses, findings and rules of the whole board. Returns those of drawn clues, which
    need only be named."""
    drawn, stated = [], dict[object, list[Constraint]]()
    for c in dict.fromkeys(constraints):
        if c.clue.is_house:
            stated.setdefault(isinstance(c, AllDifferent) or c, []).append(c)
        elif has_own_name(c.clue, say.model):
            drawn.append(c)
        else:
            stated.setdefault(c if c.clue.is_finding else c.clue, []).append(c)
    for group in stated.values():
        if any(c not in say.cited.constraints for c in group):
            say.rule(*group)
    return drawn


class ListedWays(Reason):
    """Every way that is left for a clue agrees with the conclusion."""

    __slots__ = ()

    def rules(self, model: Model) -> Sequence[Constraint]:
        """All that the list follows from, besides candidates."""
        raise NotImplementedError

    def ways(self, masks: Sequence[int]) -> Ways:
        """Those that the candidates leave."""
        raise NotImplementedError

    def test(self, step: Step, model: Model, most: int) -> Callable[[list[int]], bool]:
        """Whether some candidates leave at most so many ways, which show the conclusion."""

        def follows(masks: list[int]) -> bool:
            ways = self.ways(masks)
            return len(ways.ways) <= most and Agreement(ways, masks, model).shows(step)

        return follows

    def evidence(self, step: Step, model: Model) -> Evidence:
        if self.test(step, model, MOST_CASES)(list(model.domains)):
            return Evidence().cite(*self.rules(model))
        ways = self.ways(step.before)
        follows = self.test(step, model, len(ways.ways))
        return fewest_premises(step, model, ways.variables, follows).cite(*self.rules(model))

    def argue(self, step: Step, say: Argument) -> None:
        masks, by = say.masks, say_rules(say, self.rules(say.model))
        say.premises()
        Agreement(self.ways(masks), masks, say.model).argue(step, say, *by)


@dataclass(slots=True)
class RowsLeft(ListedWays):
    """The ways are the rows of a table."""

    table: Table

    def left(self, masks: Sequence[int]) -> Sequence[tuple[int, ...]]:
        rows: Sequence[tuple[int, ...]] = self.table.rows
        for at, v in enumerate(self.table.variables):
            mask = masks[v]
            rows = [row for row in rows if mask >> row[at] & 1]
        return rows

    def rules(self, model: Model) -> Sequence[Constraint]:
        return [self.table]

    def ways(self, masks: Sequence[int]) -> Ways:
        rows = (tuple(zip(row)) for row in self.left(masks))
        return Ways.of(zip(self.table.variables), rows, [self.table])
