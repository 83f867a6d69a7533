"""Cuts lines into the stretches that are in sight, and lists where each can go on."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from stepsolver.fog.glimpse import End, spread
from stepsolver.fog.joins import Joins
from stepsolver.fog.light import KING, Cells
from stepsolver.fog.lines import (
    DIRECTED,
    ENDED,
    LOCAL,
    RISING,
    LineGlimpse,
    Path,
    Stretch,
    along,
    path_of,
    sort_of,
)
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Rule
from stepsolver.rules.families.sum_lines import Arrow, RegionSum
from stepsolver.rules.families.thermos import PointingThermo


def line_glimpses(
    lines: Sequence[tuple[Rule, bool]], board: Board, lit: Cells, prose: str
) -> Iterator[LineGlimpse]:
    """Of lines that are partly covered, each with whether it binds as it is written."""
    joins = Joins([rule for rule, _ in lines], board, lit, prose)
    found = [
        (rule, each)
        for rule, binds in lines
        for each in _cut(rule, binds, board, lit, joins.of(rule))
    ]
    sorts = [sort_of(rule, board) for rule, _ in found]
    has_pills = any(each.pill for _, each in found)
    for (rule, glimpse), sort in zip(found, sorts, strict=True):
        alike = [each for (_, each), other in zip(found, sorts, strict=True) if other == sort]
        fog = _Fog(board, lit, [way for each in alike for way in _ways_round(each, both=True)])
        update: dict[str, object] = {"longest": len(board.cells)}
        if has_pills and isinstance(rule, Arrow) and glimpse.stretch.start is not End.CLOSED:
            update["binds"] = False
        elif glimpse.binds and rule.kind not in LOCAL | RISING and _is_plain(rule):
            courses = spread(_ways_round(glimpse, both=False), fog.closer)
            usable = tuple(each for each in courses if _is_long_enough(rule, each))
            update = {"longest": fog.room(glimpse.stretch), "courses": usable}
        yield glimpse.model_copy(update=update)


def _is_plain(rule: Rule) -> bool:
    """It runs from cell to touching cell, and never comes back to one."""
    path = path_of(rule)
    is_odd = isinstance(rule, Arrow) and rule.partial
    is_loop = getattr(rule, "loop", False) or len(set(path)) < len(path)
    return not is_odd and not is_loop and all(Cell.touches(*step) for step in pairwise(path))


def _is_long_enough(rule: Rule, course: Stretch) -> bool:
    return not (rule.kind in ENDED - {"lockout"} and course.is_whole and len(course.cells) < 3)


def _cut(rule: Rule, binds: bool, board: Board, lit: Cells, joins: Cells) -> Iterator[LineGlimpse]:
    path = path_of(rule)
    is_ring = len(path) > 2 and (getattr(rule, "loop", False) or path[0] == path[-1])
    if is_ring and rule.kind not in DIRECTED | ENDED:
        ring = path[:-1] if path[0] == path[-1] else path
        at = next(at for at, cell in enumerate(ring) if cell not in lit)
        binds &= ring == path or rule.kind in ("whispers", "close-whispers", "parity", "primality")
        path = (*ring[at:], *ring[: at + 1])
    if isinstance(rule, RegionSum):
        usual = along(rule, rule.cells, board)
        assert isinstance(usual, RegionSum)
        binds &= set(map(frozenset, usual.segments)) == set(map(frozenset, rule.segments))
    for is_known, run in groupby(range(len(path)), lambda at: path[at] in lit | joins):
        if is_known:
            places = list(run)
            yield _glimpse(rule, binds, _stretch(path, places[0], places[-1]), board, lit)


def _stretch(path: Path, first: int, last: int) -> Stretch:
    """A line that jumps does not show where to."""
    start, end = End.CLOSED, End.CLOSED
    if first:
        start = End.OPEN if path[first].touches(path[first - 1]) else End.FURTHER
    if last < len(path) - 1:
        end = End.OPEN if path[last].touches(path[last + 1]) else End.FURTHER
    cells = path[first - (start is End.OPEN) : last + 1 + (end is End.OPEN)]
    # Both ends of a loop may enter the one covered cell.
    if len(cells) > 1 and cells[0] == cells[-1] and end is End.OPEN:
        return Stretch(cells[:-1], start, End.FURTHER)
    return Stretch(cells, start, end)


def _glimpse(rule: Rule, binds: bool, stretch: Stretch, board: Board, lit: Cells) -> LineGlimpse:
    """Its direction is that of the file only where a player can tell it."""
    has_direction = rule.kind in DIRECTED and getattr(rule, "orientation", "") != "either"
    if not has_direction or End.CLOSED not in stretch[1:]:
        ways = (stretch, stretch.turned())
        stretch = min(ways, key=lambda each: (each.start is not End.CLOSED, each.cells))
    pill: Path = ()
    if isinstance(rule, Arrow) and len(rule.bulb) != 1:
        # One end of a pill of two shows where the other is.
        is_known = lit.issuperset(rule.bulb) or len(rule.bulb) == 2
        pill = rule.bulb if is_known and stretch.start is End.CLOSED else ()
        binds &= bool(pill) and len(stretch.cells) > 1
    has_tip = isinstance(rule, PointingThermo) and stretch.end is End.CLOSED
    return LineGlimpse.model_construct(
        cells=stretch.cells,
        at=next(cell for cell in stretch.cells if cell in lit),
        sort=along(rule, stretch.cells, board),
        stretch=stretch,
        binds=binds and len(getattr(rule, "ends", "ab")) == 2,
        pill=pill,
        ray=getattr(rule, "ray", ()) if has_tip else (),
    )


def _ways_round(glimpse: LineGlimpse, both: bool) -> list[Stretch]:
    """With `both`, a line with no direction comes each way too."""
    turns = glimpse.is_either_way or (both and glimpse.sort.kind not in DIRECTED)
    return [glimpse.stretch, glimpse.stretch.turned()] if turns else [glimpse.stretch]


class _Fog:
    """The covered cells, and the stretches of one sort of line that enter them."""

    def __init__(self, board: Board, lit: Cells, stretches: Sequence[Stretch]) -> None:
        self.board, self.lit = board, lit
        self.stretches = sorted(set(stretches), key=str)

    def closer(self, course: Stretch) -> list[Stretch] | None:
        """The ways that one open end can go."""
        if course.is_whole:
            return None
        is_forward = course.end is not End.CLOSED and (
            course.end is End.OPEN or course.start is not End.OPEN
        )
        if is_forward:
            return list(self._onward(course, self.stretches))
        backward = [each.turned() for each in self.stretches]
        return [each.turned() for each in self._onward(course.turned(), backward)]

    def room(self, stretch: Stretch) -> int:
        """How many cells the line can reach, through the fog and along other stretches."""
        reached = set(stretch.cells)
        waiting = [cell for cell in stretch.cells if cell not in self.lit]
        while waiting:
            cell = waiting.pop()
            joined = (c for each in self.stretches if cell in each.cells for c in each.cells)
            new = {*self._covered_around(cell), *joined} - reached
            reached |= new
            waiting += new - self.lit
        return len(reached)

    def _onward(self, course: Stretch, stretches: Sequence[Stretch]) -> Iterator[Stretch]:
        cells, start, end = course
        if end is End.OPEN:
            yield from (course._replace(end=each) for each in (End.CLOSED, End.FURTHER))
            return
        for near in self._covered_around(cells[-1]):
            if near not in cells:
                yield Stretch((*cells, near), start, End.OPEN)
        for other in stretches:
            if other.cells[0] == cells[-1] and set(cells).isdisjoint(other.cells[1:]):
                yield Stretch((*cells, *other.cells[1:]), start, other.end)

    def _covered_around(self, cell: Cell) -> list[Cell]:
        return [near for near in self.board.neighbours(cell, KING) if near not in self.lit]
