"""The techniques of a chart, and the arguments that each level can make at one tile."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from stepsolver.constraints import Model
from stepsolver.constraints.bits import highest, is_single, lowest
from stepsolver.engine import Level, TechniqueInfo
from stepsolver.techniques.families.bosanowa.argument import Argument
from stepsolver.techniques.families.bosanowa.chart import Star, View, stars
from stepsolver.techniques.families.bosanowa.equation import (
    MOST_TRIED,
    Leftover,
    Misfit,
    SomeMisfits,
    Total,
)
from stepsolver.techniques.families.bosanowa.sets import outline, total
from stepsolver.techniques.families.bosanowa.shortcuts import (
    Across,
    BesideAnEnd,
    Carry,
    EndOfLine,
    Parity,
    Reach,
    TwoNeighbours,
)
from stepsolver.techniques.families.bosanowa.splits import AT_ONCE, Split, by_number, together
from stepsolver.techniques.registry import variant
from stepsolver.techniques.sizes import MOST_CASES

_named = partial(variant, module=__name__)

END_OF_LINE = _named(
    "end-of-line",
    "End of a line",
    Level.BASIC,
    2,
    "A tile with one neighbour equals their difference, so that neighbour is double the tile.",
)
TILE_EQUATION = _named(
    "tile-equation",
    "Tile equation",
    Level.BASIC,
    3,
    "A tile's gaps, its differences from its neighbours, add up to it, which gives the last gap.",
)
TWO_NEIGHBOURS = _named(
    "two-neighbours",
    "Two neighbours",
    Level.BASIC,
    4,
    "A tile with just two neighbours is their sum, their difference or a third of their sum.",
)
TILE_TEST = _named(
    "tile-test",
    "Tile test",
    Level.BASIC,
    5,
    "When a tile has two or three numbers left, work out the gaps that each would give it.",
)
SHARED_GAPS = _named(
    "shared-gaps",
    "Shared gaps",
    Level.MEDIUM,
    2,
    "A tile's number is shared out among its gaps: what some must take, the others cannot have.",
)
NEIGHBOUR_RANGE = _named(
    "neighbour-range",
    "Neighbour range",
    Level.MEDIUM,
    3,
    "A tile cannot stray far from its neighbours, or its gaps add up to more than it is.",
)
TILE_PARITY = _named(
    "tile-parity",
    "Odd and even tiles",
    Level.MEDIUM,
    4,
    "A gap is odd only between an odd and an even tile, and a tile's gaps must add up to it.",
)
GAP_TRANSFER = _named(
    "gap-transfer",
    "Gap transfer",
    Level.MEDIUM,
    5,
    "A number is carried along a corridor: the gap beyond the next tile is never more than it.",
)
ACROSS_A_GAP = _named(
    "across-a-gap",
    "Across a gap",
    Level.MEDIUM,
    5,
    "Once something is known of a gap, the tile on one side of it limits the tile on the other.",
)
BESIDE_AN_END = _named(
    "beside-an-end",
    "Beside an end",
    Level.MEDIUM,
    5,
    "The tile beside the end of a line spends half of itself on that gap, and has half left.",
)
TILE_CASES = _named(
    "tile-cases",
    "Tile cases",
    Level.MEDIUM,
    6,
    "Go through the few numbers that a tile has left, and see what each does to its gaps.",
)
TILE_PAIR = _named(
    "tile-pair",
    "Two tiles together",
    Level.HARD,
    2,
    "Two adjacent tiles share a gap, so their numbers must suit both equations at once.",
)
BLOCK_CORNERS = _named(
    "block-corners",
    "Corners of a block",
    Level.HARD,
    3,
    "Opposite corners of a 2×2 block share two neighbours, which must suit both equations at once.",
)
TILE_SURVEY = _named(
    "tile-survey",
    "Tile survey",
    Level.HARD,
    4,
    "Go through up to twelve cases of one tile's equation, and keep what any of them allows.",
)

MOST_TESTED = 3
MOST_MEDIUM_CASES = 6

Idea = tuple[TechniqueInfo, Argument, int]
"""A technique, its argument, and the most cases that it may take."""


def basic_ideas(model: Model, star: Star, view: View) -> Iterator[Idea]:
    tile, sides = star.tile, star.sides
    if len(sides) == 1:
        yield END_OF_LINE, EndOfLine(star, tile), 1
        yield END_OF_LINE, EndOfLine(star, sides[0].near), 1
    gaps = star.gaps(view, sides)
    unsettled = [side for side, gap in zip(sides, gaps, strict=True) if gap & gap - 1]
    if not unsettled:
        yield TILE_EQUATION, Total(star, tile, AT_ONCE), 1
    if is_single(view[tile]):
        used_up = sum(lowest(gap) for gap in gaps if is_single(gap)) == lowest(view[tile])
        for side in sides:
            if unsettled in ([], [side]) or used_up:
                yield TILE_EQUATION, Leftover(star, side.near, AT_ONCE, side), 1
            elif 1 < view[side.near].bit_count() <= MOST_TESTED:
                yield TILE_TEST, Leftover(star, side.near, AT_ONCE, side), 1
    elif len(sides) == 2 and all(is_single(view[side.near]) for side in sides):
        yield TWO_NEIGHBOURS, TwoNeighbours(star, tile), 2
    if 1 < view[tile].bit_count() <= MOST_TESTED:
        yield TILE_TEST, Misfit(star, tile, by_number(star)), MOST_TESTED


def medium_ideas(model: Model, star: Star, view: View) -> Iterator[Idea]:
    tile, top = star.tile, highest(model.symbols)
    for v in Parity(star, tile, top).terms():
        yield TILE_PARITY, Parity(star, v, top), 1
    for side in star.sides:
        if view[side.gap] != model.domains[side.gap]:
            yield ACROSS_A_GAP, Across(star, side.near, side), MOST_MEDIUM_CASES
    yield SHARED_GAPS, Total(star, tile, AT_ONCE), MOST_MEDIUM_CASES
    for leftover in _leftovers(star, AT_ONCE, view):
        spent = total(star.gaps(view, star.others(leftover.side)))
        only_bounded = spent == outline(spent) and highest(spent) >= highest(view[tile])
        yield NEIGHBOUR_RANGE if only_bounded else SHARED_GAPS, leftover, MOST_MEDIUM_CASES
    if is_single(view[tile]):
        return
    if len(star.sides) == 2:
        for behind, ahead in permutations(star.sides):
            if len((end := model.derived(stars)[behind.near]).sides) == 1:
                for v in (tile, *ahead):
                    yield BESIDE_AN_END, BesideAnEnd(star, v, end, ahead), 1
    yield NEIGHBOUR_RANGE, Reach(star, tile, top), 2
    for behind, ahead in permutations(star.sides, 2):
        yield GAP_TRANSFER, Carry(star, ahead.gap, behind), 1
    for argument in _by_number(star, view, MOST_MEDIUM_CASES):
        yield TILE_CASES, argument, MOST_MEDIUM_CASES


def hard_ideas(model: Model, star: Star, view: View) -> Iterator[Idea]:
    at_once = Total(star, star.tile, AT_ONCE), *_leftovers(star, AT_ONCE, view)
    for argument in (*at_once, *_by_number(star, view, MOST_CASES)):
        yield TILE_SURVEY, argument, MOST_CASES
    if view[star.tile].bit_count() > MOST_CASES:
        yield TILE_SURVEY, SomeMisfits(star, star.tile, by_number(star)), MOST_CASES
    for split in model.derived(partnerships)[star.tile]:
        technique = TILE_PAIR if len(split.shared) == 1 else BLOCK_CORNERS
        for argument in _together(star, split, view):
            yield technique, argument, MOST_CASES


def partnerships(model: Model) -> dict[int, list[Split]]:
    """By tile, the ways to take it together with another."""
    chart, found = model.derived(stars), {}
    for tile, star in chart.items():
        nears = {side.near for side in star.sides}
        around = nears | {side.near for near in nears for side in chart[near].sides}
        found[tile] = [split for v in sorted(around) if (split := together(star, chart[v]))]
    return found


def _together(star: Star, split: Split, view: View) -> Iterator[Argument]:
    if split.cases(view) is not None:
        yield from (Misfit(star, v, split) for v in split.pinned if not is_single(view[v]))
        leftovers = _leftovers(star, split, view)
        yield from (argument for argument in leftovers if argument.side.near not in split.pinned)
    elif view[split.pinned[0]].bit_count() <= 2 * MOST_TRIED:
        yield SomeMisfits(star, split.pinned[0], split)


def _by_number(star: Star, view: View, most: int) -> Iterator[Argument]:
    count = view[star.tile].bit_count()
    if 1 < count <= MOST_CASES:
        yield Misfit(star, star.tile, by_number(star))
    if 1 < count <= most:
        yield from _leftovers(star, by_number(star), view)
    if len(star.sides) == 2:
        yield TwoNeighbours(star, star.tile)


def _leftovers(star: Star, split: Split, view: View) -> Iterator[Leftover]:
    """A gap is worth noting only while neither of its tiles is known."""
    for side in star.sides:
        if not is_single(view[side.near]):
            yield Leftover(star, side.near, split, side)
            if not is_single(view[star.tile]):
                yield Leftover(star, side.gap, split, side)
