"""What a stretch of a line proves, kind by kind."""

from itertools import groupby
from math import comb
from typing import NamedTuple

from stepsolver.constraints import Builder, ClueName
from stepsolver.fog.glimpse import End, Glimpse, add_rule, add_ways, limits, parts_of_sets
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Rule
from stepsolver.rules.families.sum_lines import Arrow, RegionSum
from stepsolver.rules.families.thermos import Between, PointingThermo, SlowThermo, Thermo, rise

Path = tuple[Cell, ...]

LOCAL = frozenset(
    {"whispers", "close-whispers", "parity", "modular", "entropic", "primality", "summit"}
    | {
        "shifter-line",
        "nabner",
        "limited-digits",
        "allowed-digits",
        "same-class",
        "same-difference",
    }
)
"""Any stretch of such a line meets the rule by itself."""
RISING = frozenset({"thermo", "slow-thermo", "pointing-thermo"})
ENDED = frozenset({"between", "lockout", "double-arrow", "split-pea"})
DIRECTED = RISING | {"arrow", "index-line"}
LINES = (
    LOCAL
    | DIRECTED
    | ENDED
    | {"renban", "bremban", "region-sum", "palindrome", "zipper", "ten-line", "line-choice"}
)


class Stretch(NamedTuple):
    """Cells in a row along a line, from its bulb if it has one."""

    cells: Path
    start: End
    end: End

    @property
    def is_whole(self) -> bool:
        return self.start is self.end is End.CLOSED

    def turned(self) -> "Stretch":
        return Stretch(self.cells[::-1], self.end, self.start)

    def __str__(self) -> str:
        """ "r1c1-r1c2 and perhaps further"."""
        ways = ((self.start, f"past {self.cells[0]}"), (self.end, "further"))
        more = [
            f"{'perhaps ' * (end is End.OPEN)}{way}" for end, way in ways if end is not End.CLOSED
        ]
        return " and ".join(["-".join(map(str, self.cells)), *more])


def path_of(rule: Rule) -> Path:
    if isinstance(rule, Thermo):
        return rule.ways()[0]
    if isinstance(rule, Arrow) and rule.bulb:
        first = rule.cells[0]
        start = min(rule.bulb, key=lambda c: abs(c.row - first.row) + abs(c.col - first.col))
        return (start, *rule.cells)
    return rule.drawn_cells()


def along(rule: Rule, path: Path, board: Board) -> Rule:
    """The same sort of line on another path. Nothing is left of where it lay."""
    update: dict[str, object] = {"cells": path}
    if isinstance(rule, Arrow):
        update = {"bulb": path[:1], "cells": path[1:]}
    elif rule.kind in ENDED:
        update = {"ends": (path[0], path[-1]), "cells": path[1:-1]}
    elif isinstance(rule, RegionSum):
        update["segments"] = _segments(path, board)
    elif isinstance(rule, PointingThermo):
        update["ray"] = ()
    elif isinstance(rule, Thermo) and rule.orientation == "reverse":
        update["orientation"] = "forward"
    if hasattr(rule, "loop"):
        update["loop"] = False
    return rule.model_copy(update=update)


def sort_of(rule: Rule, board: Board) -> Rule:
    """Equal for lines that look alike."""
    return along(rule, board.cells[:2], board)


def _segments(path: Path, board: Board) -> tuple[Path, ...]:
    return tuple(tuple(run) for _, run in groupby(path, board.region_of.get))


class LineGlimpse(Glimpse):
    """Lit cells in a row along a line, with the covered cell that it enters at each open end."""

    sort: Rule
    """The line, as if it lay on just these cells."""
    stretch: Stretch
    binds: bool = True
    """The line is of its usual form, so that a stretch of it tells something."""
    longest: int = 0
    """The most cells that there is room for it to have."""
    courses: tuple[Stretch, ...] = ()
    """It goes one of these ways."""
    pill: Path = ()
    ray: Path = ()

    @property
    def is_either_way(self) -> bool:
        """Neither of its ends is in sight, so nor is its direction."""
        return self.sort.kind in DIRECTED and End.CLOSED not in self.stretch[1:]

    def compile(self, build: Builder) -> None:
        if not self.binds:
            return
        if len(self.courses) != 1:
            self._add_sure(build)
        name = f"the course of {build.clue.name}"
        add_ways(build, name, self.courses, str, lambda course: self._add(build, course))

    def _add_sure(self, build: Builder) -> None:
        stretch, cells = self.stretch, self.cells
        if not self.is_either_way:
            self._add(build, stretch)
        elif isinstance(self.sort, Arrow):
            self._add(build, Stretch(cells[:-1], End.OPEN, End.OPEN))
        elif self.sort.kind in RISING:
            ways = [stretch, stretch.turned()]
            name = f"the low end of {build.clue.name}"
            add_ways(build, name, ways, lambda s: str(s.cells[0]), lambda s: self._add(build, s))
            if self._thermo(cells).strict and not build.values:
                build.all_different(build.digits(cells))

    def _add(self, build: Builder, stretch: Stretch) -> None:
        rule = along(self.sort, stretch.cells, build.board)
        if rule.kind in RISING:
            add_rule(build, self._thermo(stretch.cells))
            if self.ray:
                _add_pointing(build, stretch.cells, self.ray)
        elif self.pill:
            shaft, is_part = stretch.cells[1:], not stretch.is_whole
            add_rule(build, Arrow.model_construct(cells=shaft, bulb=self.pill, partial=is_part))
        elif stretch.is_whole or rule.kind in LOCAL:
            add_rule(build, rule)
        elif isinstance(rule, Arrow):
            _add_arrow(build, stretch)
        elif isinstance(rule, RegionSum):
            _add_segments(build, rule, stretch)
        elif isinstance(rule, Between):
            _add_between(build, stretch)
        elif rule.kind == "renban" and not build.values:
            _add_run(build, rule, stretch, self.longest)

    def _thermo(self, cells: Path) -> Thermo:
        if isinstance(self.sort, Thermo):
            return self.sort.model_copy(update={"cells": cells})
        strict = not isinstance(self.sort, SlowThermo)
        return Thermo.model_construct(cells=cells, strict=strict, channel="D")

    def naming(self, board: Board) -> ClueName:
        whole = self.sort.naming(board)
        assert whole is not None
        starts_here = self.sort.kind in DIRECTED | ENDED and self.stretch.start is End.CLOSED
        return whole._replace(preposition="from" if starts_here else "through", place=str(self.at))

    def statement(self, board: Board) -> str:
        """That of a line of four, since a zipper of odd length has another."""
        rule = along(self.sort, board.cells[:4], board)
        return rule.model_copy(update={"bulb": self.pill} if self.pill else {}).statement(board)


def _add_arrow(build: Builder, stretch: Stretch) -> None:
    """Where the bulb is out of sight, the shaft is at most what any bulb can be."""
    least, most = limits(build, build.values_of(build.board.cells))
    if least < 0:
        return
    first, *others = build.values_of(stretch.cells)
    shaft = [(v, 1) for v in (others if stretch.start is not End.FURTHER else (first, *others))]
    further = least * (stretch.end is End.FURTHER)
    if stretch.start is End.CLOSED:
        build.sum([*shaft, (first, -1)], None, -further)
    elif len(shaft) > 1 or further:
        build.sum(shaft, None, most - further)


def _add_segments(build: Builder, rule: RegionSum, stretch: Stretch) -> None:
    """A segment at an open end may be longer, so it is at most what the whole ones are."""
    segments = [build.values_of(cells) for cells in rule.segments]
    low, high = stretch.start is not End.CLOSED, len(segments) - (stretch.end is not End.CLOSED)
    if not (whole := rule.segments[low:high]):
        return
    add_rule(build, rule.model_copy(update={"segments": whole}))
    shortest = min(segments[low:high], key=len)
    if limits(build, shortest)[0] >= 0:
        for part in (*segments[:low], *segments[high:]):
            build.sum([*((v, 1) for v in part), *((v, -1) for v in shortest)], None, 0)


def _add_between(build: Builder, stretch: Stretch) -> None:
    """The covered cell may be the other circle, which is on the same side as the line."""
    stretch = stretch.turned() if stretch.end is End.CLOSED else stretch
    cells, symbols = build.digits(stretch.cells), build.board.symbols
    inside = cells[stretch.start is not End.FURTHER : len(cells) - (stretch.end is End.OPEN)]
    if inside:
        extremes = 1 << min(symbols) | 1 << max(symbols)
        build.allow(inside, build.symbols & ~extremes, "its digits lie between two others")
    if stretch.start is End.CLOSED:
        circle, *others = cells

        def add(side: int) -> None:
            for v in others:
                rise(build, (circle, v)[::side], strict=True)

        sides = {1: "its low end", -1: "its high end"}
        add_ways(build, f"the circle of {build.clue.name}", list(sides), sides.__getitem__, add)
        for v in others:
            build.different(circle, v)


def _add_run(build: Builder, rule: Rule, stretch: Stretch, longest: int) -> None:
    line, count = build.digits(stretch.cells), len(build.board.symbols)
    sizes = range(len(line) + stretch[1:].count(End.FURTHER), min(longest, count) + 1)
    sets = parts_of_sets(rule, build.board, len(line), sizes) if longest < count else None
    if sets is None or len(sets) == comb(count, len(line)):
        build.all_different(line)
    else:
        build.combinations(line, sets, f"it has room for a run of at most {longest} digits")


def _add_pointing(build: Builder, cells: Path, ray: Path) -> None:
    """The tip is in sight, and the bulb may be the covered cell or lower still."""
    tip, first, branches = build.digit(cells[-1]), build.digit(cells[0]), {}
    reach = build.where(tip, lambda distance: 1 <= distance <= len(ray))
    build.allow([tip], reach, f"{{0}} counts along a ray of length {len(ray)}")
    for distance, target in enumerate(build.digits(ray), 1):
        if reach >> distance & 1:
            with build.branch() as branches[distance]:
                rise(build, (target, first), strict=False)
    build.cases(tip, branches, f"{{0}} counts from {ray[0]} on to a copy of the bulb")
