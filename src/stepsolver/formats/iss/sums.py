"""The totals of ISS, as cages, arrows and equal sums."""

from collections import Counter
from itertools import groupby
from math import gcd

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.assembly import names
from stepsolver.formats.iss.grid import Sheet
from stepsolver.formats.iss.items import Item, cells_of
from stepsolver.formats.text import integer
from stepsolver.puzzle import Cell


def cage(sheet: Sheet, item: Item) -> None:
    cells = cells_of(item.args[1:], sheet.board)
    total = item.number(0) if item.arg(0) else 0
    if total and len(set(cells)) < len(cells):
        raise UnsupportedError("that counts a cell twice")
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
    if not added or len(added + taken) < sum(map(bool, weights.values())):
        raise UnsupportedError("with weights other than 1 and -1")
    total //= unit
    if not taken:
        sheet.draft.add("cage", added, total=total, repeats=True)
    elif not total:
        sheet.draft.add("equal-sums", groups=[names(added), names(taken)])
    else:
        for relation in ({"op": "difference", "value": total}, {"op": "less"}):
            sheet.draft.add("cage-pair", cages=[names(taken), names(added)], relation=relation)


def equal(sheet: Sheet, item: Item) -> None:
    parts = (tuple(part) for is_break, part in groupby(item.args, "-".__eq__) if not is_break)
    groups = [names(cells_of(part, sheet.board)) for part in parts]
    if any(len(set(group)) < len(group) for group in groups):
        raise UnsupportedError("that counts a cell twice")
    sheet.draft.add("equal-sums", groups=groups)
