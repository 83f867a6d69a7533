"""A puzzle being gathered from a link, and the clues that setting programs have in common."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.assembly import (
    MAY_BE_MISSING,
    check_digits,
    checked,
    declare,
    names,
)
from stepsolver.formats.jsontext import count_values
from stepsolver.formats.text import one_line
from stepsolver.puzzle import Board, Cell, Declaration, Puzzle

Cells = Sequence[Cell]
_LOOPING = ("whispers", "entropic", "modular", "parity", "ten-line", "same-difference")


class Draft:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.region_of: Mapping[Cell, int] = board.region_of
        self.givens: dict[Cell, int] = {}
        self.typed: dict[Cell, int] = {}
        """Digits in the grid that are not givens: a player's progress, or the whole answer."""
        self.answer: dict[Cell, int] = {}
        self.has_answer = False
        """Even one that has none of the board's digits."""
        self.declarations: list[Declaration] = []
        self._doubts: dict[str, None] = {}
        self._values = 0

    def add(self, kind: str, cells: Cells | None = None, **params: object) -> None:
        if cells is None or cells:
            self._append(declare(kind, cells, **params))

    def deny(self, kind: str, cells: Cells, **params: object) -> None:
        self._append(declare(kind, cells, **params).model_copy(update={"negated": True}))

    def _append(self, declaration: Declaration) -> None:
        self.declarations.append(declaration)
        self._values += count_values(declaration.params)
        limits.check_limit(len(self.declarations), limits.DECLARATIONS, "the number of clues")
        limits.check_limit(self._values, limits.VALUES, "the number of values in the rules")

    def doubt(self, what: str) -> None:
        """Note something that is drawn but declares no rule."""
        self._doubts[what] = None

    @property
    def doubts(self) -> list[str]:
        return list(self._doubts)

    def add_houses(self, with_lines: bool) -> None:
        """The board's regions, and its rows and columns if they apply."""
        if with_lines:
            self.add("sudoku")
        else:
            for region in self.board.regions:
                self.add("unique", region)

    def add_disjoint_groups(self) -> None:
        regions = self.board.regions
        if len(set(map(len, regions))) != 1:
            raise InvalidInputError("disjoint groups need regions that are all of one size")
        for group in zip(*map(sorted, regions), strict=True):
            self.add("unique", group)

    def add_pair(self, cells: Cells, op: str, value: int) -> None:
        if len(cells) != 2:
            raise InvalidInputError(f"a dot or an XV mark lies between 2 cells, not {len(cells)}")
        if colour := {("difference", 1): "white", ("ratio", 2): "black"}.get((op, value)):
            self.add("kropki", cells, colour=colour)
        else:
            self.add("pair", cells, relation={"op": op, "value": value})

    def add_negative(self, op: str, values: Iterable[int], marked: Iterable[Cells]) -> None:
        if relations := [{"op": op, "value": value} for value in sorted(set(values))]:
            exempt = dict.fromkeys(tuple(sorted(pair)) for pair in marked)
            self.add("negative", None, relations=relations, **{"except": list(map(names, exempt))})

    def add_arrow(self, bulb: Cells, lines: Sequence[Cells]) -> None:
        """Each line starts in the bulb."""
        if not any(line[1:] for line in lines):
            self.doubt("a bulb without an arrow")
        for line in lines:
            self.add("arrow", line[1:], bulb=names(bulb))

    def add_line(self, kind: str, line: Cells, **params: object) -> None:
        """A line as it is drawn: from end to end, and a loop back to its first cell."""
        is_loop = len(line) > 3 and line[0] == line[-1]
        if kind in ("renban", "nabner"):
            self.add(kind, list(dict.fromkeys(line)), **params)
        elif kind in ("between", "lockout", "double-arrow", "split-pea"):
            self._add_line_with_ends(kind, line, params)
        elif kind in _LOOPING and is_loop:
            self.add(kind, line[:-1], **params, loop=True)
        else:
            self.add(kind, line, **params)

    def _add_line_with_ends(self, kind: str, line: Cells, params: Mapping[str, object]) -> None:
        if kind == "lockout":
            params = {"gap": lockout_gap(self.board), **params}
        if len(line) > 2:
            self.add(kind, line[1:-1], ends=names([line[0], line[-1]]), **params)
        elif len(line) == 2 and kind == "lockout":
            self._append(declare(kind, [], ends=names(line), **params))
        elif line:
            self.doubt(f"a {kind} line with nothing between its ends")

    def add_region_sum(self, line: Cells, pooled: bool = False) -> None:
        """A segment for each visit to a region, or with `pooled` for each region."""
        is_loop = len(line) > 3 and line[0] == line[-1]
        line = line[:-1] if is_loop else line

        def region(cell: Cell) -> int:
            return self.region_of.get(cell, -1)

        ordered = sorted(dict.fromkeys(line), key=region) if pooled else line
        segments = [list(visit) for _, visit in groupby(ordered, region)]
        if is_loop and len(segments) > 1 and region(segments[0][0]) == region(segments[-1][0]):
            segments[0][:0] = segments.pop()
        loop = {"loop": True} if is_loop else {}
        self.add("region-sum", line, segments=list(map(names, segments)), **loop)

    def ray(self, outside: Cell, step: tuple[int, int] | None = None) -> list[Cell]:
        """The cells seen from a clue beside the grid: straight in, unless a step is given."""
        step = step or self.inwards(outside)
        cells, cell = [], outside.moved(*step)
        while self.board.has(cell):
            cells.append(cell)
            cell = cell.moved(*step)
        if not cells or self.board.has(outside) or step == (0, 0):
            raise InvalidInputError(f"the outside clue at {outside} does not point into the grid")
        return cells

    def inwards(self, outside: Cell) -> tuple[int, int]:
        if self.board.has(outside):
            raise InvalidInputError(f"the outside clue at {outside} is inside the grid")
        down = (outside.row < 1) - (outside.row > self.board.rows)
        return down, (outside.col < 1) - (outside.col > self.board.cols)

    def finish(self, title: str, setter: str, prose: str) -> Puzzle:
        check_digits(self.givens, self.board)
        filled = self.typed | self.givens
        is_whole = bool(self.typed) and len(filled) == len(self.board.cells)
        answer = self.answer or (filled if is_whole else {})
        warnings = []
        if self.typed and not is_whole:
            warnings.append("The link holds a player's digits. They are left out: not givens.")
        if self._doubts:
            warnings.append(self._doubt_warning(prose))
        return Puzzle(
            board=self.board,
            declarations=checked(self.declarations, self.board),
            givens=self.givens,
            title=one_line(title),
            setter=one_line(setter),
            prose=prose,
            warnings=tuple(warnings),
            may_lack_rules=bool(prose or self._doubts),
            stored_solution=answer or None,
        )

    def _doubt_warning(self, prose: str) -> str:
        marks = ", ".join(list(self._doubts)[:8])
        warning = f"The link has marks that declare no rule ({marks}), {MAY_BE_MISSING}."
        rules = one_line(prose)
        shown = rules if len(rules) <= 600 else f"{rules[:600]}..."
        return f'{warning} The setter wrote: "{shown}"' if rules else warning


def lockout_gap(board: Board) -> int:
    return len(board.symbols) // 2


def grouped(region_of: Mapping[Cell, int]) -> tuple[tuple[Cell, ...], ...]:
    """The regions, in the order of their first cells."""
    regions: dict[int, list[Cell]] = {}
    for cell in sorted(region_of):
        regions.setdefault(region_of[cell], []).append(cell)
    return tuple(map(tuple, regions.values()))


def start_draft(board: Board, region_of: Mapping[Cell, int]) -> Draft:
    """A region with more cells than there are digits is how setters draw "no region here"."""
    regions = grouped(region_of)
    houses = tuple(region for region in regions if len(region) <= len(board.symbols))
    draft = Draft(Board(rows=board.rows, cols=board.cols, symbols=board.symbols, regions=houses))
    draft.region_of = region_of
    if len(houses) < len(regions):
        draft.doubt("a region too large for its digits to differ")
    return draft
