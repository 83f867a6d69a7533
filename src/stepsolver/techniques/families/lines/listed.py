"""Clues that ask for so many copies of a digit: quadruples and counting circles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import AllDifferent, Clue, Count, Model
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.clue_ways.pressures import needs_a_digit
from stepsolver.techniques.geometry import Geometry, has_peers
from stepsolver.techniques.registry import technique

_MOST_IN_A_SUBSET = 4


@dataclass(slots=True)
class FilledByItsDigits(Reason):
    """The digits that these counts ask for have only as many `places` as they need."""

    counts: tuple[Count, ...]
    places: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence(list(self.counts))
        for count in self.counts:
            for v in bits(mask_of(count.variables) & ~self.places):
                evidence.lacks(v, count.masks[0])
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.counts[0].variables


def _once_a_cell(count: Count) -> bool:
    return needs_a_digit(count) and len(set(count.variables)) == len(count.variables)


def _subsets(model: Model) -> dict[Clue, list[tuple[tuple[Count, ...], int, int]]]:
    """By clue, sets of its digits, the whole list first, with the number of cells they need."""
    found = {}
    for clue in (clue for clue in model.clues if clue.kind in _LISTING):
        counts = tuple(c for c in clue.constraints if isinstance(c, Count) and _once_a_cell(c))
        sizes = range(2, len(counts)) if len(counts) <= _MOST_IN_A_SUBSET else (2,)
        chosen = [counts, *(part for size in sizes for part in combinations(counts, size))]
        found[clue] = [
            (part, mask_of(lowest(c.masks[0]) for c in part), sum(c.low for c in part))
            for part in chosen
            if len({c.masks[0] for c in part}) == len(part) > 1
        ]
    return found


_LISTING = ("quadruple", "outside", "look-and-say")


@technique(
    "listed-digits",
    "Listed digits fill their cells",
    Level.BASIC,
    16,
    "When a clue's digits have only just enough cells to go in, nothing else fits in those cells.",
    on=_LISTING,
)
def listed_digits(state: State, clue: Clue) -> Step | None:
    masks = state.masks
    for counts, digits, need in state.model.derived(_subsets)[clue]:
        places = [v for v in clue.variables if masks[v] & digits]
        if len(places) <= need:
            reason = FilledByItsDigits(counts, mask_of(places))
            if len(places) < need:
                return Step(reason, broken=True)
            if step := state.narrowing(reason, [(v, digits) for v in places]):
                return step
    return None


def covers(model: Model, cells: int) -> Iterator[list[tuple[int, AllDifferent | None]]]:
    """Ways to split cells into parts that can each hold a digit once: by rows, by columns, by
    boxes, and by whatever takes in the most. A cell in no group is a part by itself."""
    groups = model.derived(Geometry).groups
    for kind in ("row", "column", "box", None):
        usable = [(m, g) for m, g in groups if m & cells and kind in (None, g.clue.kind)]
        left, parts = cells, list[tuple[int, AllDifferent | None]]()
        while usable := [(members, group) for members, group in usable if members & left]:
            members, group = max(usable, key=lambda each: (each[0] & left).bit_count())
            parts.append((members & left, group))
            left &= ~members
        yield [*parts, *((1 << v, None) for v in bits(left))]


def least_covers(state: State, cells: int) -> list[list[tuple[int, AllDifferent | None]]]:
    key = least_covers, cells
    if key not in state.memo:
        state.budget.spent += 2 * cells.bit_count()
        tried = list(covers(state.model, cells))
        state.memo[key] = [parts for parts in tried if len(parts) == min(map(len, tried))]
    found: list[list[tuple[int, AllDifferent | None]]] = state.memo[key]
    return found


def cite_cover(
    evidence: Evidence, count: Count, parts: list[tuple[int, AllDifferent | None]], others: int = 0
) -> Evidence:
    """The count's digit is nowhere but in the parts' groups, or among `others`."""
    for cells, group in parts:
        others |= cells if group is None else mask_of(group.variables)
        if group is not None:
            evidence.cite(group)
    for v in bits(mask_of(count.variables) & ~others):
        evidence.lacks(v, count.masks[0])
    return evidence


@dataclass(slots=True)
class OneInEach(Reason):
    """All places for the copies lie in `parts`, which are no more than the copies needed."""

    count: Count
    parts: list[tuple[int, AllDifferent | None]]

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = cite_cover(Evidence([self.count]), self.count, self.parts)
        if not step.broken:
            # The part that forces the removals is known by its very places.
            cells = self.forcing(step, model)
            group = next(group for members, group in self.parts if members == cells)
            taken = mask_of(group.variables) if group else cells
            for v in bits(taken & mask_of(self.count.variables) & ~self.places()):
                evidence.lacks(v, self.count.masks[0])
            evidence.cite(*model.separating(mask_of(step.changed), cells))
        return evidence

    def places(self) -> int:
        return sum(cells for cells, _ in self.parts)

    def forcing(self, step: Step, model: Model) -> int:
        seeing, losers = model.derived(Geometry).seeing, mask_of(step.changed)
        return next(cells for cells, _ in self.parts if not losers & ~seeing[cells])

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (*bits(self.places()), *step.changed)


@technique(
    "spread-copies",
    "Copies spread over houses",
    Level.MEDIUM,
    40,
    "A clue that needs several copies of a digit can take only one from each house.",
    on=Count,
    where=lambda count: _once_a_cell(count) and count.low > 1,
    when=has_peers,
)
def spread_copies(state: State, count: Count) -> Step | None:
    model, digit = state.model, lowest(count.masks[0])
    if not model.on_cells(count) or not model.symbols >> digit & 1:
        return None
    seeing = model.derived(Geometry).seeing
    for parts in least_covers(state, mask_of(count.variables) & state.places[digit]):
        if len(parts) < count.low:
            return Step(OneInEach(count, parts), broken=True)
        for cells, _ in parts if len(parts) == count.low else ():
            if (not is_single(cells) or cells & state.open) and (
                step := state.removing(OneInEach(count, parts), digit, seeing[cells])
            ):
                return step
    return None
