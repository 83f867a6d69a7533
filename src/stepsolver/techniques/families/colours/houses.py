"""A house has so many cells of each class, which matches colours that no clue joins.

Say that a row has two cells of one entropic line's class and a run of three from another line.
The run has one of each class, so no other cell of the row is in that class.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import FINDING, AllDifferent, Relation
from stepsolver.constraints.bits import bits, lowest, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument, Claim
from stepsolver.statements.lines import InClasses
from stepsolver.statements.sameness import ClassCount, OtherClass, SameClass
from stepsolver.techniques.families.colours.teams import Classes, Known, Match, Teams, matches_of
from stepsolver.techniques.families.twins.bonds import is_variant
from stepsolver.techniques.geometry import Geometry, remembered
from stepsolver.techniques.registry import technique

_FEWEST_MATCHED = 6
_MOST_ROUNDS = 8
_MOST_MATCHES = 14
"""In one step."""


@dataclass(eq=False, slots=True)
class Matched(Reason):
    """`cells`, which are alike, are in a class or are not: that of `anchor`, or else `digits`.

    Otherwise a house would have the wrong `count` of it. With no count, they and the anchor differ
    from the same two cells, which leaves them one class.
    """

    teams: Teams
    anchor: int | None
    digits: int
    cells: int
    same: bool
    known: list[Known]
    premises: Sequence[tuple[int, int]] = ()
    count: ClassCount | None = None

    def matches(self) -> list[Match]:
        return list(dict.fromkeys(m for each in self.known for m in each.matches(self.teams)))

    def claim(self, same: bool) -> Claim:
        cells, classes = bits(self.cells), self.teams.classes
        if self.anchor is None:
            mask = self.digits if same else sum(classes) ^ self.digits
            return InClasses(cells, (mask,) * len(cells), classes)
        if same:
            return SameClass((cells[0], self.anchor), classes)
        return OtherClass(cells[:1], (self.anchor,), classes)

    def argue(self, step: Step, say: Argument) -> None:
        for each in self.known:
            each.state(say, self.teams)
        for v, mask in self.premises:
            say.given([v], mask)
        if self.count:
            with say.suppose(self.claim(not self.same)):
                say.so(self.count)
                say.impossible(self.count.home)
        say.so(self.claim(self.same))
        say.conclude(silent=True)

    def step(self, state: State) -> Step | None:
        claim, classes = self.claim(self.same), self.teams.classes
        if self.anchor is None:
            return state.narrowing(self, claim.leaves().items())
        sides = (
            union(each for each in classes if bool(each >> digit & 1) == self.same)
            for digit in range(state.model.symbols.bit_length())
        )
        table, pair = tuple(sides), (lowest(self.cells), self.anchor)
        says = f"{{0}} and {{1}} are {'in one class' if self.same else 'in different classes'}"
        return Step(self, facts=(Relation(FINDING, pair, table, table, says=says),))


class _Count:
    """The cells of one class in one house: that of `anchor`, or else `digits`."""

    def __init__(
        self, state: State, teams: Teams, house: AllDifferent, anchor: int | None, digits: int
    ) -> None:
        self.teams, self.house, self.anchor, self.digits = teams, house, anchor, digits
        self.masks = masks = state.masks
        members = mask_of(house.variables)
        alike, self.unlike = (0, 0) if anchor is None else teams.sides(anchor)
        held = mask_of(v for v in house.variables if anchor is None and not masks[v] & ~digits)
        self.sure = members & alike | held
        self.barred = mask_of(v for v in house.variables if not masks[v] & digits) & ~self.unlike
        self.open = members & ~self.sure & ~self.unlike & ~self.barred
        self.sizes = [each.bit_count() for each in teams.classes if each & digits]

    def findings(self) -> Iterator[Matched]:
        sure, left = self.sure.bit_count(), self.open
        while left:
            team = self.teams.sides(lowest(left))[0] & self.open
            left, rest = left & ~team, self.open & ~team
            if sure + team.bit_count() + rest.bit_count() // 2 > max(self.sizes):
                groups = [group for group in self._groups(rest) if self._has_one(group)]
                if (excess := sure + team.bit_count() + len(groups) - max(self.sizes)) > 0:
                    yield self._no_room(team, groups[excess - 1 :])
            if sure + rest.bit_count() // len(self.teams.classes) < min(self.sizes):
                groups = self._groups(rest)
                if sure + len(groups) < min(self.sizes):
                    yield self._needed(team, groups)

    def _groups(self, cells: int) -> list[int]:
        """Few sets of cells that all differ, which make up these."""
        groups, sides = [], self.teams.sides
        for size in range(len(self.teams.classes), 1, -1):
            for some in combinations(bits(cells & self.teams.cells), size):
                group = mask_of(some)
                if not group & ~cells and all(group & ~sides(v)[1] == 1 << v for v in some):
                    groups.append(group)
                    cells ^= group
        return groups + [1 << v for v in bits(cells)]

    def _has_one(self, group: int) -> bool:
        spare = len(self.teams.classes) - group.bit_count()
        return not spare or (spare == 1 < group.bit_count() and self._shut_out(group) is not None)

    def _shut_out(self, pair: int) -> tuple[list[Known], list[tuple[int, int]]] | None:
        """Why two cells that differ share the counted class and one other between them."""
        offered = self.digits | union(self.masks[v] for v in bits(pair))
        lacked = next((each for each in self.teams.classes if not each & offered), 0)
        if lacked:
            cells = bits(pair if self.anchor is None else pair | 1 << self.anchor)
            return [], [(v, ~lacked) for v in cells]
        third = self.unlike & self.teams.sides(lowest(pair))[1] & self.teams.sides(bits(pair)[1])[1]
        if not third or self.anchor is None:
            return None
        nearest = lowest(third & mask_of(self.house.variables) or third)
        return [Known(nearest, pair | 1 << self.anchor)], []

    def _no_room(self, team: int, groups: list[int]) -> Matched:
        known, premises = self._alike(team, groups), list[tuple[int, int]]()
        for group in (each for each in groups if each.bit_count() < len(self.teams.classes)):
            why = self._shut_out(group) or ([], [])
            known, premises = known + why[0], premises + why[1]
        premises += ((v, self.digits) for v in bits(self.sure) if self.anchor is None)
        return self._matched(team, False, known, premises, self.sure | team, groups)

    def _needed(self, team: int, groups: list[int]) -> Matched:
        known = self._alike(team, groups, with_sure=False)
        known.append(Known(self.anchor, self.unlike & mask_of(self.house.variables)))
        premises = [(v, ~self.digits) for v in bits(self.barred)]
        return self._matched(team, True, known, premises, self.sure, groups)

    def _alike(self, team: int, groups: list[int], with_sure: bool = True) -> list[Known]:
        known = [Known(lowest(team), team, same=True), *(Known(None, group) for group in groups)]
        is_told = with_sure and self.anchor is not None
        return [Known(self.anchor, self.sure, same=True), *known] if is_told else known

    def _matched(
        self,
        team: int,
        same: bool,
        known: list[Known],
        premises: list[tuple[int, int]],
        cells: int,
        groups: list[int],
    ) -> Matched:
        house, anchor, classes = self.house, self.anchor, self.teams.classes
        is_uneven = len({each.bit_count() for each in classes}) > 1
        if anchor is not None and (is_uneven or (same and self.barred)):
            premises.append((anchor, self.digits))
        counted = classes if anchor is not None else (self.digits,)
        parts = (*((v,) for v in bits(cells)), *map(bits, groups))
        count = ClassCount(house.variables, house, anchor, counted, classes, parts, not same)
        return Matched(self.teams, anchor, self.digits, team, same, known, premises, count)


def _counts(state: State, teams: Teams) -> Iterator[Matched]:
    for members, house in state.model.derived(Geometry).houses:
        if (left := members & teams.cells).bit_count() < 2:
            continue
        targets: list[tuple[int | None, int]] = [(None, each) for each in teams.classes]
        while left:
            anchor = lowest(left)
            left &= ~teams.sides(anchor)[0]
            targets.append((anchor, union(c for c in teams.classes if c & state.masks[anchor])))
        state.budget.spent += 4 * len(targets)
        for target in targets:
            yield from _Count(state, teams, house, *target).findings()


def _third_classes(teams: Teams) -> Iterator[Matched]:
    """Of three classes, two cells that differ leave one to whatever differs from both."""
    firsts = mask_of(lowest(teams.sides(v)[0]) for v in bits(teams.cells))
    for v, w in combinations(bits(firsts), 2) if len(teams.classes) == 3 else ():
        common = teams.sides(v)[1] & teams.sides(w)[1] & firsts
        if teams.sides(v)[1] >> w & 1 and common & (common - 1):
            pair, (anchor, other, *_) = 1 << v | 1 << w, bits(common)
            known = [Known(None, pair | 1 << anchor), Known(other, pair)]
            yield Matched(teams, anchor, 0, 1 << other, True, known)


def _first_finding(state: State, classes: Classes, matches: list[Match]) -> Matched | None:
    """Most matches lead nowhere, so they are followed to a candidate before one is made."""
    reasons: dict[Match, Matched] = {}
    behind: dict[Matched, list[Matched]] = {}
    for _ in range(_MOST_ROUNDS):
        teams, known, goals = Teams(classes, [*matches, *reasons]), len(reasons), []
        state.budget.spent += len(matches) // 2 + 2 * known
        made: set[tuple[int, int]] = set()
        for each in (*_counts(state, teams), *_third_classes(teams)):
            if len(used := each.matches()) > _MOST_MATCHES:
                continue
            earlier = (step for m in used if m in reasons for step in behind[reasons[m]])
            behind[each] = [*dict.fromkeys(earlier), each]
            if each.anchor is None:
                goals.append((len(behind[each]), len(used), behind[each][0]))
                continue
            first, second = sorted(teams.sides(v)[0] for v in (each.anchor, lowest(each.cells)))
            if (first, second) not in made:
                made.add((first, second))
                reasons[Match(lowest(each.cells), each.anchor, each.same)] = each
        if goals:
            return min(goals, key=lambda goal: goal[:2])[2]
        if len(reasons) == known:
            break
    return None


@technique(
    "colour-count",
    "Counting colours in a house",
    Level.HARD,
    87,
    "A house has so many cells of each class, which tells whether two colours are the same.",
    when=is_variant,
)
def colour_count(state: State, changed: int) -> Step | None:
    barren = remembered(state, colour_count)
    for classes, matches in matches_of(state):
        cells = mask_of(v for match in matches for v in (match.first, match.second))
        held = (union(each for each in classes if each & mask) for mask in state.masks)
        key = classes, tuple(held), tuple((m.first, m.second, m.same) for m in matches)
        if cells.bit_count() >= _FEWEST_MATCHED and key not in barren:
            if found := _first_finding(state, classes, matches):
                return found.step(state)
            barren.add(key)
    return None
