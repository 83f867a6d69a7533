"""Along houses with two places for a digit, the cells that hold it and lack it alternate."""

from dataclasses import dataclass
from itertools import pairwise

from stepsolver.constraints import AllDifferent
from stepsolver.constraints.bits import bits
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Among, Argument, Form, Link
from stepsolver.techniques.families.fish.digits import each_digit, suspects
from stepsolver.techniques.geometry import Geometry, has_houses
from stepsolver.techniques.registry import technique

_MOST_LINKS = 7


@dataclass(slots=True)
class Colouring(Reason):
    """Each of `houses` has `digit` in one of two neighbours on `path`, whose ends differ."""

    digit: int
    path: tuple[int, ...]
    houses: tuple[AllDifferent, ...]

    def argue(self, step: Step, say: Argument) -> None:
        digit, ends = 1 << self.digit, (self.path[0], self.path[-1])
        with say.suppose(Among(ends[:1], ~digit, Form.EXCLUDED)):
            for at, (house, pair) in enumerate(zip(self.houses, pairwise(self.path), strict=True)):
                if at % 2:
                    say.so(Among(pair[1:], ~digit, Form.EXCLUDED), house, link=Link.WEAK)
                else:
                    say.given((v for v in house.variables if v not in pair), ~digit, silent=True)
                    say.so(Among(pair[1:], digit), house, link=Link.STRONG)
        say.one_has(digit, ends, step.changed)
        say.conclude()

    def length(self) -> int:
        return len(self.houses)


@technique(
    "simple-colouring",
    "Simple colouring",
    Level.HARD,
    55,
    "Colour a digit's places alternately along houses that have just two; "
    "a cell that sees both colours cannot hold it.",
    when=has_houses,
)
@each_digit
def simple_colouring(state: State, digit: int, places: int) -> Step | None:
    if not suspects(state, places):
        return None
    partners: dict[int, dict[int, AllDifferent]] = {}
    for cells, house in state.model.derived(Geometry).houses:
        if (cells & places).bit_count() == 2:
            first, second = bits(cells & places)
            partners.setdefault(first, {}).setdefault(second, house)
            partners.setdefault(second, {}).setdefault(first, house)
    paths: list[tuple[int, ...]] = [(v,) for v in partners]
    reached = {v: 1 << v for v in partners}
    for links in range(1, _MOST_LINKS + 1):
        longer = []
        for path in paths:
            for v in partners[path[-1]]:
                if not reached[path[0]] >> v & 1:
                    reached[path[0]] |= 1 << v
                    longer.append((*path, v))
        paths = longer
        for path in paths if links % 2 else ():
            if targets := state.peers[path[0]] & state.peers[path[-1]] & places:
                houses = tuple(partners[a][b] for a, b in pairwise(path))
                return state.removing(Colouring(digit, path, houses), digit, targets)
    return None
