"""A house has each digit once, so the clues and cells in it cannot need more of a set than it has.

Killer pairs, "where does the 9 go" and counting odd or high digits are all this one argument.
What a clue needs is first concluded as a fact of its own, which keeps each step small.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, islice

from stepsolver.constraints import HOUSE_KINDS, AllDifferent, Count, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.facts import at_least, at_most
from stepsolver.techniques.families.house_counts.needs import in_turn, proof_of
from stepsolver.techniques.families.house_counts.packing import Packer, fewest_shares
from stepsolver.techniques.families.house_counts.shares import Quota, Share, quota_shares, shares_in
from stepsolver.techniques.families.house_counts.vectors import digit_sets, entry
from stepsolver.techniques.fillings import Fillings, has_parts, live_fillings, parts_of
from stepsolver.techniques.geometry import Geometry
from stepsolver.techniques.registry import technique

_SETS_TRIED = 6

Houses = tuple[AllDifferent, ...]


@dataclass(slots=True)
class UsedUp(Reason):
    """The quotas, each on its own cells, and the `lone` cells need so many of `digits` that the
    houses have too few left for anything but the conclusion."""

    houses: Houses
    digits: int
    quotas: tuple[tuple[Quota, int], ...]
    lone: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence().cite(*self.houses, *(quota.count for quota, _ in self.quotas))
        for quota, cells in self.quotas:
            for v in bits(mask_of(quota.count.variables) & ~cells):
                evidence.lacks(v, quota.digits)
        for v in bits(self.lone):
            evidence.within(v, self.digits)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (v for house in self.houses for v in house.variables)


class Tally:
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
        digits, state.budget.spent = self.sets.sets[at], state.budget.spent + 20
        lone = mask_of(v for v, mask in self.masks.items() if not mask & ~digits) & ~target
        wanted = len(self.houses) * digits.bit_count() - spare - lone.bit_count()
        gains = [(s, entry(s.gain, at)) for s in self.shares if not s.cells & target]
        gains = [(share, gain) for share, gain in gains if gain]
        stated = [pair for pair in gains if isinstance(pair[0].source, Quota)]
        if (chosen := fewest_shares(stated, wanted)) is not None:
            return self._conclude(state, digits, chosen, lone, target, spare)
        while chosen := fewest_shares(gains, wanted):
            needs = {
                s: (s.source.piece, _stated(state.model, s.cells, digits, entry(s.least, at)))
                for s in chosen
                if isinstance(s.source, Fillings)
            }
            unproved = [share for share, need in needs.items() if not proof_of(state, need)]
            if needs and not unproved:
                return in_turn(state, list(needs.values()))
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
        if spare > 0:
            need = target.bit_count() - spare
            rest = state.model.symbols & ~digits
            return Step(reason, facts=(_stated(state.model, target, rest, need),))
        free = target | mask_of(self.masks) & ~(used | lone)
        return state.narrowing(reason, ((v, ~digits) for v in bits(free)))


def _is_worth_limiting(view: Fillings) -> bool:
    """A drawn clue is. A finding or a pair with no dot, while it has many ways, would only gather
    limits that nothing uses."""
    clues = [constraint.clue for constraint in view.piece.constraints]
    drawn = all(clue.cells and clue.kind != "negative" for clue in clues)
    return drawn or (view.piece.local and bool(view.options))


def _stated(model: Model, cells: int, digits: int, need: int) -> Count:
    """At least `need` of the cells are among `digits`, put in terms of the shorter list."""
    others = model.symbols & ~digits
    if others.bit_count() < digits.bit_count():
        return at_most(bits(cells), others, cells.bit_count() - need)
    return at_least(bits(cells), digits, need)


def _is_house(group: AllDifferent) -> bool:
    """With more symbols than cells a row is not full, but it still has each digit at most once."""
    return group.full or group.clue.kind in HOUSE_KINDS


def single_houses(state: State) -> list[tuple[int, Houses]]:
    groups = state.model.derived(Geometry).groups
    return [(cells, (group,)) for cells, group in groups if _is_house(group)]


def _linked_houses(state: State) -> list[tuple[int, Houses]]:
    """Two or three houses with no cell in common, held together by clues that lie across them."""
    key = _linked_houses, ()
    if key not in state.memo:
        spans = {piece.cells for piece in parts_of(state) if piece.constraints[0].clue.cells}
        houses = [(cells, house) for cells, (house,) in single_houses(state)]
        linked = [
            (i, j)
            for (i, (first, _)), (j, (second, _)) in combinations(enumerate(houses), 2)
            if houses[i][1].clue.kind == houses[j][1].clue.kind
            and not first & second
            and any(span & first and span & second for span in spans)
        ]
        triples = {tuple(sorted({*a, *b})) for a, b in combinations(linked, 2) if {*a} & {*b}}
        state.memo[key] = [
            (sum(houses[i][0] for i in members), tuple(houses[i][1] for i in members))
            for members in (*linked, *sorted(triples))
            if not any(houses[i][0] & houses[j][0] for i, j in combinations(members, 2))
        ]
    found: list[tuple[int, Houses]] = state.memo[key]
    return found


def _search(
    state: State, changed: int, regions: list[tuple[int, Houses]], for_shares: bool
) -> Step | None:
    views = list(live_fillings(state))
    if regions and len(regions[0][1]) > 1:
        views = [view for view in views if view.piece.local or view.options]
    return count_in(state, changed, regions, views, for_shares)


def count_in(
    state: State,
    changed: int,
    regions: list[tuple[int, Houses]],
    views: list[Fillings],
    for_shares: bool,
) -> Step | None:
    sets = digit_sets(state.model.symbols)
    stated = list(quota_shares(state, sets))
    for view in views:
        changed |= view.piece.cells if view.piece.scope & changed else 0
    for cells, houses in regions:
        if not cells & changed or not cells & state.open:
            continue
        shares = shares_in(state, cells, views, stated, sets)
        key = houses, shares, tuple(state.masks[v] for v in bits(cells))
        if not shares:
            continue
        if key not in state.memo:
            state.budget.spent += 2 * len(shares)
            state.memo[key] = Tally(state, houses, shares)
        tally: Tally = state.memo[key]
        if for_shares not in tally.fruitless:
            step = tally.share_step(state) if for_shares else tally.cell_step(state)
            state.budget.spent += 10 + tally.packer.work // 2
            if step:
                return step
            tally.fruitless.add(for_shares)
    return None


_IN_A_HOUSE = (
    "house-count",
    "A house with its clues",
    Level.HARD,
    10,
    "The clues and cells of a house can use up a set of digits, such as a pair or the odd ones.",
)


@technique(*_IN_A_HOUSE, when=has_parts)
def house_count(state: State, changed: int) -> Step | None:
    return _search(state, changed, single_houses(state), False)


@technique(*_IN_A_HOUSE[:3], 45, _IN_A_HOUSE[4], when=has_parts)
def house_count_for_clues(state: State, changed: int) -> Step | None:
    return _search(state, changed, single_houses(state), True)


_IN_HOUSES = (
    "houses-count",
    "Several houses with their clues",
    Level.HARD,
    80,
    "Two or three houses hold each digit two or three times, and their clues can use those up.",
)


@technique(*_IN_HOUSES, when=has_parts)
def houses_count(state: State, changed: int) -> Step | None:
    return _search(state, changed, _linked_houses(state), False)


@technique(*_IN_HOUSES[:3], 86, _IN_HOUSES[4], when=has_parts)
def houses_count_for_clues(state: State, changed: int) -> Step | None:
    return _search(state, changed, _linked_houses(state), True)
