"""The atlas: four shelves of charts that rise in size and difficulty."""

from collections.abc import Iterator
from functools import partial
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from stepsolver.engine import Level
from stepsolver.generate.charts import Likeness, Order, make_chart
from stepsolver.generate.filling import Outline
from stepsolver.generate.titles import TITLES
from stepsolver.puzzle import Puzzle

CHARTS_A_SHELF = 40
MADE_WITH_ORTOOLS = "9.15.6755"
"""Another version of CP-SAT may find other fillings from the same seeds."""


class Shelf(NamedTuple):
    level: Level
    first_tiles: int
    last_tiles: int
    given_share: float
    digits: int


SHELVES = (
    Shelf(Level.BASIC, 5, 14, 0.3, 3),
    Shelf(Level.MEDIUM, 15, 22, 0.24, 4),
    Shelf(Level.MEDIUM, 23, 31, 0.15, 5),
    Shelf(Level.HARD, 33, 39, 0.17, 6),
)


def _order(shelf: Shelf, number: int, fewest: int, random: Random) -> Order:
    """Tiles fill about seven tenths of the rectangle.

    They rise fastest at the start of a shelf, since very few small shapes can be filled.
    """
    rise = (shelf.last_tiles - shelf.first_tiles) * sqrt((number - 1) / (CHARTS_A_SHELF - 1))
    tiles = shelf.first_tiles + round(rise)
    area = tiles / random.uniform(0.58, 0.8)
    rows = round(sqrt(area * random.uniform(0.7, 1.2)))
    cols = ceil(area / rows)
    blocks = 0 if tiles < 9 else 1 + tiles // 14
    loops = int(tiles >= 13 and min(rows, cols) >= 4 and (number % 3 > 0 or tiles > 32))
    outline = Outline(rows, cols, max(tiles, fewest), tiles + 1, shelf.digits, blocks, loops)
    return Order(outline, shelf.level, shelf.given_share)


def atlas() -> Iterator[tuple[str, Puzzle]]:
    """Each chart with its name, as `2-17`. No two have the same shape, and none shrinks."""
    seen: set[Likeness] = set()
    tiles = 0
    for place, (shelf, titles) in enumerate(zip(SHELVES, TITLES, strict=True), 1):
        for number, title in enumerate(titles, 1):
            name = f"{place}-{number}"
            random = Random(name)
            orders = iter(partial(_order, shelf, number, tiles, random), None)
            chart = make_chart(orders, random, seen, by_shape=True)
            tiles = len(chart.board.cells)
            yield name, chart.model_copy(update={"title": title})
