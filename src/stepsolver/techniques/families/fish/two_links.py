"""Two houses need a digit, and cannot both have it in a third: skyscrapers and their kin."""

from dataclasses import dataclass

from stepsolver.constraints import AllDifferent
from stepsolver.constraints.bits import bits, is_single, union
from stepsolver.engine import Level, Reason, State, Step, TechniqueInfo
from stepsolver.statements import Argument, Counted
from stepsolver.techniques.families.fish.digits import each_digit, suspects
from stepsolver.techniques.geometry import Geometry, has_houses
from stepsolver.techniques.registry import technique, variant

_COST = 14


@dataclass(slots=True)
class TwoLinks(Reason):
    """`bridge` holds the `roots` and at most one `digit`, so one of the other places has it."""

    digit: int
    arms: dict[AllDifferent, int]
    """Two houses, each with its places for the digit."""
    bridge: AllDifferent
    roots: int

    def argue(self, step: Step, say: Argument) -> None:
        digit = 1 << self.digit
        for house, spots in self.arms.items():
            say.places(house, digit, bits(spots))
        say.note(Counted(bits(self.roots), digit, 0, 1), self.bridge)
        say.one_has(digit, bits(union(self.arms.values()) & ~self.roots), step.changed)
        say.conclude()


def _named(id: str, name: str, idea: str) -> TechniqueInfo:
    return variant(id, name, Level.HARD, _COST, idea, __name__)


SKYSCRAPER = _named(
    "skyscraper",
    "Skyscraper",
    "Two parallel lines each have two places for a digit; if two ends line up, "
    "one of the other ends has it.",
)
FINNED_X_WING = _named(
    "finned-x-wing",
    "Finned X-wing",
    "An X-wing with a few extra places still rules out a cell that sees them all.",
)
KITE = _named(
    "two-string-kite",
    "Two-string kite",
    "A row and a column cannot both have a digit in the box where they meet, "
    "so one has it at its far end.",
)
EMPTY_RECTANGLE = _named(
    "empty-rectangle",
    "Empty rectangle",
    "When a box has a digit only along one row and one column, a line with two places "
    "for it can rule it out elsewhere.",
)


@technique(
    "turbot-fish",
    "Turbot fish",
    Level.HARD,
    _COST,
    "Two houses cannot both have a digit within a third, so one of them has it elsewhere.",
    when=has_houses,
)
@each_digit
def two_links(state: State, digit: int, places: int) -> Step | None:
    if not (doubtful := suspects(state, places)):
        return None
    geometry = state.model.derived(Geometry)
    seeing = geometry.seeing
    houses = [(spots, house) for cells, house in geometry.houses if (spots := cells & places)]
    found = []
    for cells, bridge in geometry.groups:
        if (cells & places).bit_count() < 2:
            continue
        arms: list[tuple[int, int, AllDifferent]] = []
        for spots, house in houses:
            if spots & cells and (watchers := seeing[spots & ~cells] & doubtful & ~spots):
                for other_watchers, other_spots, other in arms:
                    if watchers & other_watchers and not spots & other_spots & cells:
                        size = spots.bit_count() + other_spots.bit_count()
                        roots = (spots | other_spots) & cells
                        reason = TwoLinks(digit, {other: other_spots, house: spots}, bridge, roots)
                        found.append((size, reason, watchers & other_watchers))
                arms.append((watchers, spots, house))
    if not found:
        return None
    _, reason, targets = min(found, key=lambda entry: entry[0])
    step = state.removing(reason, digit, targets)
    if step and (info := _shape(reason)):
        step.technique = info
    return step


def _shape(reason: TwoLinks) -> TechniqueInfo | None:
    kinds = {house.clue.kind for house in reason.arms}
    if kinds in ({"row"}, {"column"}):
        simple = all(is_single(spots & ~reason.roots) for spots in reason.arms.values())
        return SKYSCRAPER if simple else FINNED_X_WING
    if kinds == {"row", "column"}:
        return KITE
    in_box = next((spots for house, spots in reason.arms.items() if house.clue.kind == "box"), 0)
    if kinds & {"row", "column"} and in_box.bit_count() > 2:
        return EMPTY_RECTANGLE
    return None
