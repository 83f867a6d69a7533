"""The techniques of a chart, and the deductions that each level can make at one tile."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from stepsolver.constraints import Model
from stepsolver.constraints.bits import highest, is_single, lowest
from stepsolver.engine import Level, TechniqueInfo
from stepsolver.rules.families.bosanowa import Tile
from stepsolver.statements.bosanowa import Side
from stepsolver.techniques.families.bosanowa import shortcuts
from stepsolver.techniques.families.bosanowa.deduction import Deduction, Masks
from stepsolver.techniques.families.bosanowa.equation import (
    MOST_TRIED,
    Leftover,
    Misfit,
    Total,
    gaps_of,
)
from stepsolver.techniques.families.bosanowa.pairs import Pair, PairLeftover, PairMisfit, pair_of
from stepsolver.techniques.families.bosanowa.sets import outline, parity, total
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

Attempt = tuple[TechniqueInfo, Deduction, int]
"""A technique, its deduction, and the most cases that it may take."""


def tiles(model: Model) -> dict[int, Tile]:
    """By the variable of its number. Empty unless the model is a chart's."""
    return {tile.number: tile for tile in model.records(Tile)}


def pairs(model: Model) -> dict[int, list[Pair]]:
    """By tile, the ways to take it together with another."""
    chart, found = model.derived(tiles), {}
    for number, tile in chart.items():
        nears = {side.near for side in tile.sides}
        around = nears | {side.near for near in nears for side in chart[near].sides}
        found[number] = [pair for v in sorted(around) if (pair := pair_of(tile, chart[v]))]
    return found


def basic(model: Model, tile: Tile, masks: Masks) -> Iterator[Attempt]:
    own, sides, itself = masks[tile.number], tile.sides, (tile.number,)
    for v in (tile.number, sides[0].near) if len(sides) == 1 else ():
        yield END_OF_LINE, shortcuts.EndOfLine(tile, (v,)), 1
    gaps = gaps_of(own, sides, masks)
    unsettled = [side for side, gap in zip(sides, gaps, strict=True) if gap & gap - 1]
    if not unsettled:
        yield TILE_EQUATION, Total(tile, itself), 1
    if is_single(own):
        used_up = sum(lowest(gap) for gap in gaps if is_single(gap)) == lowest(own)
        for side in sides:
            if unsettled in ([], [side]) or used_up:
                yield TILE_EQUATION, Leftover(tile, (side.near,), side), 1
            elif 1 < masks[side.near].bit_count() <= MOST_TESTED:
                yield TILE_TEST, Leftover(tile, (side.near,), side), 1
    elif len(sides) == 2 and all(is_single(masks[side.near]) for side in sides):
        yield TWO_NEIGHBOURS, shortcuts.TwoNeighbours(tile, itself), 2
    if 1 < own.bit_count() <= MOST_TESTED:
        yield TILE_TEST, Misfit(tile, itself), MOST_TESTED


def medium(model: Model, tile: Tile, masks: Masks) -> Iterator[Attempt]:
    own, itself, top = masks[tile.number], (tile.number,), highest(model.symbols)
    for v in shortcuts.parity_terms(tile):
        yield TILE_PARITY, shortcuts.Parity(tile, (v,), top), 1
    yield SHARED_GAPS, Total(tile, itself), MOST_MEDIUM_CASES
    for targets, side in _open_sides(tile, masks):
        spent = total(gaps_of(own, tile.others(side), masks))
        only_bounded = spent == outline(spent) and highest(spent) >= highest(own)
        technique = NEIGHBOUR_RANGE if only_bounded else SHARED_GAPS
        yield technique, Leftover(tile, targets, side), MOST_MEDIUM_CASES
    if is_single(own):
        return
    for behind, ahead in permutations(tile.sides, 2):
        end = model.derived(tiles)[behind.near]
        if len(tile.sides) == 2 and len(end.sides) == 1:
            for targets in (itself, (ahead.near, ahead.gap)):
                yield BESIDE_AN_END, shortcuts.BesideAnEnd(tile, targets, end, ahead), 1
        yield GAP_TRANSFER, shortcuts.Carry(tile, (ahead.gap,), behind, ahead), 1
    yield NEIGHBOUR_RANGE, shortcuts.Reach(tile, itself, top), 2
    for deduction in _by_gaps(model, tile, masks) if own.bit_count() <= MOST_MEDIUM_CASES else ():
        yield TILE_PARITY, deduction, 1
    for deduction in _by_number(tile, masks, MOST_MEDIUM_CASES):
        yield TILE_CASES, deduction, MOST_MEDIUM_CASES


def hard(model: Model, tile: Tile, masks: Masks) -> Iterator[Attempt]:
    itself, open_sides = (tile.number,), _open_sides(tile, masks)
    at_once = Total(tile, itself), *(Leftover(tile, *each) for each in open_sides)
    by_gaps = _by_gaps(model, tile, masks) if masks[tile.number].bit_count() <= MOST_CASES else ()
    for deduction in (*by_gaps, *at_once, *_by_number(tile, masks, MOST_CASES)):
        yield TILE_SURVEY, deduction, MOST_CASES
    if masks[tile.number].bit_count() > MOST_CASES:
        yield TILE_SURVEY, Misfit(tile, itself, only=0), MOST_CASES
    for pair in model.derived(pairs)[tile.number]:
        technique, first = TILE_PAIR if len(pair.shared) == 1 else BLOCK_CORNERS, pair.pinned[0]
        if pair.cases(masks) is not None:
            for v in (v for v in pair.pinned if not is_single(masks[v])):
                yield technique, PairMisfit(tile, (v,), pair=pair), MOST_CASES
            for targets, side in (each for each in open_sides if each[1].near not in pair.pinned):
                yield technique, PairLeftover(tile, targets, side, pair=pair), MOST_CASES
        elif masks[first].bit_count() <= 2 * MOST_TRIED:
            yield technique, PairMisfit(tile, (first,), only=0, pair=pair), MOST_CASES


def _by_gaps(model: Model, tile: Tile, masks: Masks) -> Iterator[Deduction]:
    """Where going through the tile's numbers would only show that a neighbour is odd or even."""
    unknown = [side for side in tile.sides if parity(masks[side.near]) is None]
    for side in unknown if unknown[1:] else ():
        gaps = tuple(other.gap for other in unknown if other is not side)
        yield shortcuts.Parity(tile, (side.near,), highest(model.symbols), gaps)


def _by_number(tile: Tile, masks: Masks, most: int) -> Iterator[Deduction]:
    count = masks[tile.number].bit_count()
    if 1 < count <= MOST_CASES:
        yield Misfit(tile, (tile.number,))
    for targets, side in _open_sides(tile, masks) if 1 < count <= most else ():
        yield Leftover(tile, (*targets, tile.number), side, by_number=True)
    if len(tile.sides) == 2:
        yield shortcuts.TwoNeighbours(tile, (tile.number,))


def _open_sides(tile: Tile, masks: Masks) -> list[tuple[tuple[int, ...], Side]]:
    """Each with what can be found of it. A gap is worth noting only between two empty tiles."""
    count = 1 if is_single(masks[tile.number]) else 2
    return [((s.near, s.gap)[:count], s) for s in tile.sides if not is_single(masks[s.near])]
