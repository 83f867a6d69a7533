"""The totals of ISS, as cages, equal sums and weighted sums."""

from collections import Counter
from itertools import groupby
from math import gcd

from stepsolver.errors import InvalidInputError
from stepsolver.formats.assembly import names
from stepsolver.formats.iss.grid import Sheet
from stepsolver.formats.iss.items import Item, cells_of
from stepsolver.formats.text import integer
from stepsolver.puzzle import Cell


def cage(sheet: Sheet, item: Item) -> None:
    cells = cells_of(item.args[1:], sheet.board)
    total = item.number(0) if item.arg(0) else 0
    if total and len(set(cells)) < len(cells):
        sheet.differ(cells)
        add_sum(sheet, Counter(cells), total)
    else:
        sheet.draft.add("cage", cells, **({"total": total} if total else {}))


def weighted(sheet: Sheet, item: Item) -> None:
    cells = cells_of(item.args[1:], sheet.board)
    total, _, listed = item.arg(0).partition("_=_")
    factors = [integer(each, "a weight") for each in listed.split("_")] if listed else None
    if factors and len(factors) != len(cells):
        raise InvalidInputError(f"it has {len(factors)} weights for {len(cells)} cells")
    weights: Counter[Cell] = Counter()
    for cell, factor in zip(cells, factors or [1] * len(cells), strict=True):
        weights[cell] += factor
    add_sum(sheet, weights, integer(total, "the total"))


def add_sum(sheet: Sheet, weights: dict[Cell, int], total: int) -> None:
    unit = gcd(total, *weights.values()) or 1
    if total < 0 or (not total and max(weights.values()) <= 0):
        unit = -unit
    added, taken = ([c for c, weight in weights.items() if weight == w] for w in (unit, -unit))
    is_plain = added and len(added + taken) == sum(map(bool, weights.values()))
    if is_plain and not taken:
        sheet.draft.add("cage", added, total=total // unit, repeats=True)
    elif is_plain and not total:
        sheet.draft.add("equal-sums", groups=[names(added), names(taken)])
    else:
        factors = [weight // unit for weight in weights.values()]
        sheet.draft.add("weighted-sum", list(weights), weights=factors, total=total // unit)


def equal(sheet: Sheet, item: Item) -> None:
    parts = (tuple(part) for is_break, part in groupby(item.args, "-".__eq__) if not is_break)
    groups = [cells_of(part, sheet.board) for part in parts]
    if all(len(set(group)) == len(group) for group in groups):
        sheet.draft.add("equal-sums", groups=list(map(names, groups)))
        return
    for group in groups[1:]:
        weights = Counter(groups[0])
        weights.subtract(group)
        add_sum(sheet, weights, 0)


def in_pieces(sheet: Sheet, item: Item) -> None:
    is_loop, total = item.args[-1:] == ("LOOP",), item.number(0)
    cells = cells_of(item.args[1 : -1 if is_loop else None], sheet.board)
    params = ({} if total == 10 else {"total": total}) | ({"loop": True} if is_loop else {})
    sheet.draft.add("ten-line", cells, **params)
