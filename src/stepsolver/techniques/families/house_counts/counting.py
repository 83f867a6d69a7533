"""A house has each digit once, so the clues and cells in it cannot need more of a set than it has.

Killer pairs, "where does the 9 go" and counting odd or high digits are all this one argument.
What a clue needs is first concluded as a fact of its own, which keeps each step small.
"""

from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, islice

from stepsolver.constraints import HOUSE_KINDS, AllDifferent, Count, Model, Relation
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument, Counted
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.facts import at_least, at_most
from stepsolver.techniques.families.clue_ways.narrowing import Narrowed
from stepsolver.techniques.families.house_counts.packing import Packer, fewest_shares
from stepsolver.techniques.families.house_counts.shares import Quota, Share, quota_shares, shares_in
from stepsolver.techniques.families.house_counts.vectors import digit_sets, entry
from stepsolver.techniques.fillings import Fillings, Knowledge, has_parts, live_fillings, parts_of
from stepsolver.techniques.registry import technique, variant

_SETS_TRIED = 6

Houses = tuple[AllDifferent, ...]
Regions = list[tuple[int, Houses]]


@dataclass(slots=True)
class UsedUp(Reason):
    """The quotas, each on its own cells, and the `lone` cells need so many of `digits` that the
    houses have too few left for anything but the conclusion."""

    houses: Houses
    digits: int
    quotas: tuple[tuple[Quota, int], ...]
    lone: int

    def argue(self, step: Step, say: Argument) -> None:
        """Counts the set or its complement, whichever is shorter."""
        houses, digits, others = self.houses, self.digits, say.model.symbols & ~self.digits
        is_full = all(house.full for house in houses)
        counted = others if is_full and others.bit_count() < digits.bit_count() else digits
        cells = tuple(v for house in houses for v in house.variables)
        supply = len(houses) * counted.bit_count()
        say.note(Counted(cells, counted, supply * is_full, supply, houses), *houses)
        for quota, own in self.quotas:
            say.rule(quota.count)
            lacking = (v for v in quota.count.variables if not own >> v & 1)
            say.given(lacking, ~quota.digits)
        for v in bits(self.lone):
            # That a filled cell has none of a few digits shows at a glance.
            say.given([v], digits, silent=counted != digits and is_single(step.before[v]))
        say.conclude(allowed=dict.fromkeys(step.changed, others))


class HouseCount:
    """One region's count of every set of digits, at one position."""

    def __init__(self, state: State, houses: Houses, shares: tuple[Share, ...]) -> None:
        self.houses, self.shares = houses, shares
        self.sets = sets = digit_sets(state.model.symbols)
        self.masks = {v: state.masks[v] for house in houses for v in house.variables}
        self.supply = len(houses) * sets.sizes
        self.singly = sum(map(sets.inside, self.masks.values()))
        self.packer = Packer(shares, sets)
        self.needed = self.singly + self.packer.gain_without(0)
        self.fruitless: set[bool] = set()

    def excess(self, cells: int, least: int, most: int) -> int:
        """Marks the sets of which the rest of the region cannot spare these cells `most`."""
        if not self.sets.exceeding(self.needed - least + most, self.supply):
            return 0
        own = sum(self.sets.inside(self.masks[v]) for v in bits(cells))
        needed = self.singly - own + self.packer.gain_without(cells)
        return self.sets.exceeding(needed + most, self.supply)

    def cell_step(self, state: State) -> Step | None:
        """A step towards taking a set of digits from a cell."""
        marks = {
            v: self.excess(1 << v, self.sets.inside(mask), self.sets.touching(mask))
            for v, mask in self.masks.items()
            if state.open >> v & 1
        }
        marked = [(at, v) for v in marks for at in islice(self.sets.marked(marks[v]), _SETS_TRIED)]
        for at, v in sorted(marked)[: 3 * _SETS_TRIED]:
            if self.masks[v] & self.sets.sets[at] and (step := self._argue(state, at, 1 << v, 0)):
                return step
        return None

    def share_step(self, state: State) -> Step | None:
        """A step towards limiting how much of a set a clue can take."""
        for share in self.shares:
            if isinstance(share.source, Fillings) and _is_worth_limiting(share.source):
                marks = self.sets.marked(self.excess(share.cells, share.least, share.most))
                for at in islice(marks, _SETS_TRIED):
                    if step := self._argue(state, at, share.cells, entry(share.most, at) - 1):
                        return step
        return None

    def _argue(self, state: State, at: int, target: int, spare: int) -> Step | None:
        """Show that `target` has at most `spare` of a set, or else what that first needs."""
        model, digits = state.model, self.sets.sets[at]
        state.budget.spent += 20
        lone = mask_of(v for v, mask in self.masks.items() if not mask & ~digits) & ~target
        wanted = len(self.houses) * digits.bit_count() - spare - lone.bit_count()
        gains = [(s, n) for s in self.shares if not s.cells & target and (n := entry(s.gain, at))]
        stated = [pair for pair in gains if isinstance(pair[0].source, Quota)]
        if (chosen := fewest_shares(stated, wanted)) is not None:
            return self._conclude(state, digits, chosen, lone, target, spare)
        # What a finding says already is not proved again, so each step brings the count nearer.
        gains = stated + [
            (share, gain)
            for share, gain in gains
            if not any(said >= gain and not s.cells & ~share.cells for s, said in stated)
        ]
        while chosen := fewest_shares(gains, wanted):
            proofs = {
                s: needing(state, s.source, _stated(model, s.cells, digits, entry(s.least, at)))
                for s in chosen
                if isinstance(s.source, Fillings)
            }
            unproved = [share for share, proof in proofs.items() if not proof]
            if not unproved and (first := next(iter(proofs.values()), None)):
                return replace(first, technique=CLUE_NEEDS)
            gains = [pair for pair in gains if pair[0] not in (unproved or chosen)]
        return None

    def _conclude(
        self, state: State, digits: int, chosen: list[Share], lone: int, target: int, spare: int
    ) -> Step | None:
        quotas = tuple((s.source, s.cells) for s in chosen if isinstance(s.source, Quota))
        used = sum(cells for _, cells in quotas)
        reason = UsedUp(self.houses, digits, quotas, lone & ~used)
        taken = reason.lone.bit_count() + sum(quota.need for quota, _ in quotas)
        spare = min(spare, len(self.houses) * digits.bit_count() - taken)
        if spare < 0:
            return Step(reason, broken=True)
        if spare > 0:
            need = target.bit_count() - spare
            rest = state.model.symbols & ~digits
            return Step(reason, facts=(_stated(state.model, target, rest, need),))
        free = target | mask_of(self.masks) & ~(used | lone)
        return state.narrowing(reason, ((v, ~digits) for v in bits(free)))


def needing(state: State, fillings: Fillings, fact: Count) -> Step | None:
    """A step that concludes a fact which all the fillings meet, if one is short enough."""
    reason = Narrowed(fillings.part)
    step = Step(reason, facts=(fact,))
    return step if reason.cases(step, Knowledge(state.model, state.masks)) else None


def _is_worth_limiting(fillings: Fillings) -> bool:
    """A drawn clue is. A finding or a pair with no dot, while it has many ways, would only gather
    limits that nothing uses."""
    demands = fillings.part.constraints
    is_absence = isinstance(demands[0], Relation) and demands[0].op == "negative"
    drawn = all(c.clue.cells for c in demands) and not (is_absence and len(demands) == 1)
    return drawn or (fillings.part.local and bool(fillings.options))


def _stated(model: Model, cells: int, digits: int, need: int) -> Count:
    """At least `need` of the cells are among `digits`, put in terms of the shorter list."""
    others = model.symbols & ~digits
    if others.bit_count() < digits.bit_count():
        return at_most(bits(cells), others, cells.bit_count() - need)
    return at_least(bits(cells), digits, need)


def single_houses(state: State) -> Regions:
    """With more symbols than cells a row is not full, but it still has each digit at most once."""
    groups = state.model.group_masks
    return [(cells, (g,)) for cells, g in groups if g.full or g.clue.kind in HOUSE_KINDS]


@per_solve
def _linked_houses(state: State) -> Regions:
    """Two or three houses with no cell in common, held together by drawn clues across them."""
    spans = {part.cells for part in parts_of(state) if part.constraints[0].clue.cells}
    houses = [(cells, house) for cells, (house,) in single_houses(state)]
    linked = [
        (i, j)
        for (i, (first, one)), (j, (second, other)) in combinations(enumerate(houses), 2)
        if one.clue.kind == other.clue.kind and not first & second
        if any(span & first and span & second for span in spans)
    ]
    triples = {tuple(sorted({*a, *b})) for a, b in combinations(linked, 2) if {*a} & {*b}}
    return [
        (sum(houses[i][0] for i in members), tuple(houses[i][1] for i in members))
        for members in (*linked, *sorted(triples))
        if not any(houses[i][0] & houses[j][0] for i, j in combinations(members, 2))
    ]


class _Counts(dict[tuple[Houses, tuple[Share, ...], tuple[int, ...]], HouseCount]):
    """By houses, the shares in them and their candidates."""


def count_in(
    state: State, changed: int, regions: Regions, clues: list[Fillings], for_shares: bool
) -> Step | None:
    sets, known = digit_sets(state.model.symbols), state.cache(_Counts)
    stated = list(quota_shares(state, sets))
    for fillings in clues:
        changed |= fillings.part.cells if fillings.part.scope & changed else 0
    for cells, houses in regions:
        if not cells & changed or not cells & state.open:
            continue
        if not (shares := shares_in(state, cells, clues, stated, sets)):
            continue
        if (key := (houses, shares, tuple(state.masks[v] for v in bits(cells)))) not in known:
            state.budget.spent += 2 * len(shares)
            known[key] = HouseCount(state, houses, shares)
        if for_shares not in (count := known[key]).fruitless:
            step = count.share_step(state) if for_shares else count.cell_step(state)
            state.budget.spent += 10 + len(count.packer.best) // 2
            if step:
                return step
            count.fruitless.add(for_shares)
    return None


IN_A_HOUSE = partial(
    technique,
    "house-count",
    "A house with its clues",
    Level.HARD,
    idea="A house's clues and cells can use up a set of digits, such as a pair or the odd ones.",
    when=has_parts,
)
_IN_HOUSES = partial(
    technique,
    "houses-count",
    "Several houses with their clues",
    Level.HARD,
    idea="Two or three houses hold each digit two or three times, and clues can use those up.",
    when=has_parts,
)
CLUE_NEEDS = variant(
    "clue-needs",
    "What a clue needs",
    Level.HARD,
    0,
    "Before its digits are known, a clue may need so many of a set: low digits, say, or odd ones.",
    __name__,
)


@IN_A_HOUSE(10)
def house_count(state: State, changed: int, for_shares: bool = False) -> Step | None:
    return count_in(state, changed, single_houses(state), list(live_fillings(state)), for_shares)


@IN_A_HOUSE(45)
def house_count_for_clues(state: State, changed: int) -> Step | None:
    return house_count(state, changed, for_shares=True)


@_IN_HOUSES(80)
def houses_count(state: State, changed: int, for_shares: bool = False) -> Step | None:
    clues = [each for each in live_fillings(state) if each.part.local or each.options]
    return count_in(state, changed, _linked_houses(state), clues, for_shares)


@_IN_HOUSES(86)
def houses_count_for_clues(state: State, changed: int) -> Step | None:
    return houses_count(state, changed, for_shares=True)
