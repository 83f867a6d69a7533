"""Charts of a size and a level."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, product, repeat
from random import Random

from stepsolver.engine import Level
from stepsolver.errors import InvalidInputError, StepsolverError
from stepsolver.generate.filling import Filling, Outline, find_filling
from stepsolver.generate.thinning import Thinner
from stepsolver.puzzle import Cell, Puzzle

GIVEN_SHARE = {Level.BASIC: 0.2, Level.MEDIUM: 0.15, Level.HARD: 0.15}
LONGEST_SIDE = 12

MOST_DRAWS = 150
MOST_EFFORT = 20.0
"""For one chart, in CP-SAT's counted seconds."""
THINNINGS = 4
"""Tried on each filling."""

Likeness = tuple[tuple[int, int, int], ...]


class NoChartError(StepsolverError):
    """The search ran out of counted work."""


@dataclass(frozen=True)
class Order:
    """What a chart must be like."""

    outline: Outline
    level: Level
    given_share: float
    """Givens are put back, up to this share of the tiles, while the chart still needs its level."""


def likeness(numbers: Mapping[Cell, int]) -> Likeness:
    """The same for charts that are alike when turned, mirrored or moved."""
    images = []
    for down, right, swap in product((1, -1), (1, -1), (False, True)):
        moved = [
            (c.col * down, c.row * right, n) if swap else (c.row * down, c.col * right, n)
            for c, n in numbers.items()
        ]
        top, left = min(row for row, _, _ in moved), min(col for _, col, _ in moved)
        images.append(tuple(sorted((row - top, col - left, n) for row, col, n in moved)))
    return min(images)


def make_chart(
    orders: Iterable[Order], random: Random, seen: set[Likeness], by_shape: bool
) -> Puzzle:
    """A chart unlike those `seen`, which it joins. Each draw takes the next of endless orders.

    `by_shape` compares shapes without their numbers.
    """
    effort, fillings = MOST_EFFORT, 0
    for order in islice(orders, MOST_DRAWS):
        outline = order.outline
        filling, spent = find_filling(outline, random, outline.rows * outline.cols / 80)
        if filling:
            fillings += 1
            key = likeness(dict.fromkeys(filling, 0) if by_shape else filling)
            if key not in seen and (chart := _thinned(filling, order, random)):
                seen.add(key)
                return chart
        if (effort := effort - spent) <= 0:
            break
    size = f"{outline.rows}x{outline.cols}"
    if not fillings:
        raise NoChartError(f"found no way to fill a {size} chart with 1 to 9; try another size")
    raise NoChartError(
        f"found no {'further ' * bool(seen)}{size} chart that needs {order.level} steps, "
        f"in {fillings} fillings; try another size, level or seed"
    )


def _thinned(filling: Filling, order: Order, random: Random) -> Puzzle | None:
    thinner, wanted = Thinner(filling), round(order.given_share * len(filling))
    charts = (thinner.thinned(order.level, wanted, random) for _ in range(THINNINGS))
    return next(filter(None, charts), None)


def charts(rows: int, cols: int, level: Level, seed: int) -> Iterator[Puzzle]:
    """Endless, until NoChartError. No two have the same answer, turned or mirrored."""
    if not (1 <= rows <= LONGEST_SIDE and 1 <= cols <= LONGEST_SIDE):
        raise InvalidInputError(f"a chart's sides are from 1 to {LONGEST_SIDE}, not {rows}x{cols}")
    if level not in GIVEN_SHARE:
        raise InvalidInputError(f"charts are made at basic, medium or hard, not at {level}")
    area = rows * cols
    outline = Outline(rows, cols, area // 2, area, digits=min(2 + area // 12, 6))
    order = Order(outline, level, GIVEN_SHARE[level])
    random, seen = Random(f"{seed}"), set[Likeness]()
    while True:
        yield make_chart(repeat(order), random, seen, by_shape=False)
