"""Lines as a player follows them, however many strokes they were drawn in."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from stepsolver.formats import limits
from stepsolver.formats.drawings.marks import Point, centre_of
from stepsolver.formats.drawings.shapes import Shape
from stepsolver.puzzle import Cell

Cells = tuple[Cell, ...]


class Path(NamedTuple):
    cells: Cells
    shapes: tuple[Shape, ...]


def networks(lines: Sequence[Shape], crossing: bool = False) -> list[list[Shape]]:
    """Strokes of one colour, where one ends on another. With `crossing`, wherever they meet."""
    through: dict[tuple[Cell, object], list[Shape]] = defaultdict(list)
    for line in lines:
        for cell in set(line.cells):
            through[cell, line.colour].append(line)
    group = {line: [line] for line in lines}
    for (cell, _), meeting in through.items():
        for other in meeting[1:]:
            first = meeting[0]
            if group[first] is not group[other] and (crossing or _touch(first, other, cell)):
                group[first] += group[other]
                group |= dict.fromkeys(group[other], group[first])
    return list({id(each): each for each in group.values()}.values())


def _touch(first: Shape, second: Shape, cell: Cell) -> bool:
    """Setters stop a line short of a cell's centre to show that it is not the other line."""
    ends = [_end_in(line, cell) for line in (first, second)]
    here, there = (end or centre_of(cell) for end in ends)
    return any(ends) and dist(here, there) < 0.1


def is_centred(line: Shape) -> bool:
    ends = (line.cells[0], line.cells[-1])
    return all(dist(centre_of(end), at) < 0.1 for end, at in zip(ends, line.points, strict=True))


def _end_in(line: Shape, cell: Cell) -> Point | None:
    ends = zip((line.cells[0], line.cells[-1]), line.points, strict=True)
    return next((point for end, point in ends if end == cell), None)


def end_to_end(lines: Sequence[Shape]) -> list[Path]:
    """Joined wherever just two of them end in a cell."""
    paths = [Path(line.cells, (line,)) for line in lines]
    ending: dict[Cell, list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        for end in (line.cells[0], line.cells[-1]):
            ending[end].append(at)
    home = list(range(len(lines)))
    for cell, meeting in ending.items():
        if len(meeting) == 2 and (a := home[meeting[0]]) != (b := home[meeting[1]]):
            head = paths[a].cells if paths[a].cells[-1] == cell else paths[a].cells[::-1]
            tail = paths[b].cells if paths[b].cells[0] == cell else paths[b].cells[::-1]
            paths[a] = Path(head + tail[1:], paths[a].shapes + paths[b].shapes)
            home = [a if each == b else each for each in home]
    return [paths[at] for at in dict.fromkeys(home)]


def grown(roots: Iterable[Path], branches: Sequence[Shape]) -> list[Path]:
    """The roots, and each branch that starts on one, with the way to it put in front."""
    paths, waiting = list(roots), defaultdict[Cell, list[Shape]](list)
    for branch in branches:
        for end in (
            branch.cells[:1] if branch.form == "arrow" else {branch.cells[0], branch.cells[-1]}
        ):
            waiting[end].append(branch)
    taken, length = set(), 0
    for path in paths:
        length += len(path.cells)
        limits.check_limit(length, limits.VALUES, "the number of values in the rules")
        for at, cell in reversed(list(enumerate(path.cells))):
            for branch in waiting.pop(cell, ()):
                if branch not in taken:
                    taken.add(branch)
                    cells = branch.cells if branch.cells[0] == cell else branch.cells[::-1]
                    paths.append(Path(path.cells[:at] + cells, (*path.shapes, branch)))
    return paths


def turn_where_they_meet(lines: Sequence[Shape]) -> bool:
    """If so, the strokes are not the lines of a setter who says that lines cross straight."""
    visits = Counter((cell, line.colour) for line in lines for cell in line.cells[1:-1])
    return any(
        visits[cell, line.colour] > 1 and after != cell.moved(*_step(last, cell))
        for line in lines
        for last, cell, after in zip(line.cells, line.cells[1:], line.cells[2:], strict=False)
    )


def _step(start: Cell, end: Cell) -> tuple[int, int]:
    return end.row - start.row, end.col - start.col


def cut_at(cells: Cells, is_stop: Callable[[Cell], bool]) -> Iterator[Cells]:
    """The stretches from each stop to the next."""
    stops = [at for at, cell in enumerate(cells) if is_stop(cell)]
    for start, end in pairwise(stops):
        yield cells[start : end + 1]
