"""Renban and region-sum lines, whose strokes are one line where they share a cell."""

from collections.abc import Iterable
from itertools import pairwise

from stepsolver.formats.assembly import names
from stepsolver.formats.links.draft import Cells, Draft
from stepsolver.formats.links.sudokumaker import ids
from stepsolver.formats.links.values import Object, flag
from stepsolver.puzzle import Cell


def _joined(strokes: Iterable[Cells]) -> list[list[Cells]]:
    """The strokes, in groups that hang together."""
    groups: list[tuple[set[Cell], list[Cells]]] = []
    for stroke in strokes:
        met = [group for group in groups if not group[0].isdisjoint(stroke)]
        groups = [group for group in groups if group[0].isdisjoint(stroke)]
        cells = set(stroke).union(*(cells for cells, _ in met))
        groups.append((cells, [*(each for _, others in met for each in others), stroke]))
    return [group for _, group in groups]


def _cells(strokes: list[Cells]) -> list[Cell]:
    return list(dict.fromkeys(cell for stroke in strokes for cell in stroke))


def _lines(draft: Draft, constraint: Object) -> list[list[Cells]]:
    return _joined(filter(None, ids.paths(draft.board, constraint.get("lines"))))


def renbans(draft: Draft, constraint: Object) -> None:
    for strokes in _lines(draft, constraint):
        draft.add("renban", _cells(strokes))


def region_sums(draft: Draft, constraint: Object) -> None:
    pooled, region = flag(constraint, "singleRegionTotals"), draft.region_of.get
    for strokes in _lines(draft, constraint):
        cells = _cells(strokes)
        if len(strokes) == 1 or pooled:
            draft.add_region_sum(cells if strokes[1:] else strokes[0], pooled)
            continue
        inside = {
            (a, b): None for each in strokes for a, b in pairwise(each) if region(a) == region(b)
        }
        segments = map(_cells, _joined([*((cell,) for cell in cells), *inside]))
        draft.add("region-sum", cells, segments=list(map(names, segments)))
