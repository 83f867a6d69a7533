"""A house has so many cells of each class, and cells that differ in class give it one at most."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from stepsolver.constraints import AllDifferent
from stepsolver.constraints.bits import bits, lowest, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument
from stepsolver.statements.lines import InClasses
from stepsolver.statements.sameness import ClassCount
from stepsolver.techniques.families.colours.teams import Teams, teams_of
from stepsolver.techniques.families.twins.bonds import is_variant
from stepsolver.techniques.geometry import Geometry, holding
from stepsolver.techniques.registry import technique

_MOST_MATCHES = 14


@dataclass(slots=True)
class ColourCount(Reason):
    """The cells of `team` share a class. If the house `needs` them it is `digits`, and else not.

    Beside them the house has the cells that are `sure` to be in that class, and one from each of
    the `groups`: at most one if it needs the team, and at least one if it has no room.
    """

    teams: Teams
    house: AllDifferent
    digits: int
    team: int
    needs: bool
    sure: int
    groups: list[int]

    def claim(self, inside: bool) -> InClasses:
        cells, classes = bits(self.team), self.teams.classes
        mask = self.digits if inside else sum(classes) ^ self.digits
        return InClasses(cells, (mask,) * len(cells), classes)

    @property
    def effort(self) -> int:
        return sum(len(self.teams.joining(cells)) for cells in (self.team, *self.groups))

    def argue(self, step: Step, say: Argument) -> None:
        house, classes, masks = self.house, self.teams.classes, step.before
        say.rule(house, silent=True)
        for cells in (self.team, *self.groups):
            self.teams.state(say, cells)
        if self.needs:
            counted = self.team | self.sure | union(self.groups)
            say.given(bits(mask_of(house.variables) & ~counted), ~self.digits)
        else:
            say.given(bits(self.sure), self.digits)
            for group in map(bits, self.groups):
                offered = union(masks[v] for v in group)
                say.given(group, union(each for each in classes if each & offered))
        lone = bits(self.sure if self.needs else self.sure | self.team)
        parts = (*((v,) for v in lone), *map(bits, self.groups))
        with say.suppose(self.claim(not self.needs)):
            say.so(ClassCount(house.variables, house, self.digits, classes, parts, not self.needs))
            say.impossible()
        say.so(self.claim(self.needs))
        say.conclude()


def _groups(teams: Teams, cells: int) -> list[int]:
    """Few sets of cells that all differ in class, which make up these."""
    groups = []
    for size in range(len(teams.classes), 1, -1):
        for some in combinations(bits(cells & teams.cells), size):
            group = mask_of(some)
            if not group & ~cells and all(group & ~teams.unlike(v) == 1 << v for v in some):
                groups.append(group)
                cells ^= group
    return groups + [1 << v for v in bits(cells)]


def _counts(state: State, teams: Teams, house: AllDifferent, digits: int) -> Iterator[ColourCount]:
    def has_one(group: int) -> bool:
        offered = union(state.masks[v] for v in bits(group))
        return sum(bool(each & offered) for each in teams.classes) == group.bit_count()

    possible = mask_of(house.variables) & holding(state, digits)
    unsure = possible & holding(state, state.model.symbols & ~digits)
    sure, left = possible ^ unsure, unsure & teams.cells
    room = digits.bit_count() - sure.bit_count()
    while left:
        team = teams.alike(lowest(left)) & unsure
        left, groups = left & ~team, _groups(teams, unsure & ~team)
        certain = list(filter(has_one, groups))
        if (excess := team.bit_count() + len(certain) - room) > 0:
            yield ColourCount(teams, house, digits, team, False, sure, certain[excess - 1 :])
        if len(groups) < room:
            yield ColourCount(teams, house, digits, team, True, sure, groups)


@technique(
    "colour-count",
    "Counting colours in a house",
    Level.HARD,
    76,
    "Cells that differ in class give a house one of each, which may settle a colour there.",
    when=is_variant,
)
def colour_count(state: State, changed: int) -> Step | None:
    found: list[ColourCount] = []
    for teams, (members, house) in product(teams_of(state), state.model.derived(Geometry).houses):
        if (members & teams.cells).bit_count() > 1:
            state.budget.spent += 4 * len(teams.classes)
            found += (each for c in teams.classes for each in _counts(state, teams, house, c))
    best = min(found, key=lambda each: each.effort, default=None)
    if best is None or best.effort > _MOST_MATCHES:
        return None
    return state.narrowing(best, best.claim(best.needs).leaves().items())
