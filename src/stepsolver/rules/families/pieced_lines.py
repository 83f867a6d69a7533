"""Lines whose reading the solver has to find: their pieces, their difference, or their order."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, ClassVar

from pydantic import Field

from stepsolver.constraints import Builder, ClueName, Constraint, Variable
from stepsolver.constraints.bits import span
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.families.neighbourhoods import neighbour_rule
from stepsolver.rules.own.language import Machine
from stepsolver.rules.own.primitives import add_machine
from stepsolver.rules.params import Bool, Int, OneCell, Path
from stepsolver.rules.paths import Line, binds, steps, triples
from stepsolver.rules.relations import relate
from stepsolver.rules.wording import every

_MOST_CUTTINGS = 21
"""As many as a ten-line of nine cells has. More are not pencilled in."""


def in_pieces(total: int, carried: int = 0) -> Machine:
    """A state is what the latest piece has come to. A loop ends as it began, with `carried`."""

    def move(piece: int, digit: int) -> int | None:
        after = digit if piece == total and digit else piece + digit
        return after if after <= total else None

    return Machine(carried, move, lambda piece: piece == (carried or total))


class TenLine(Rule):
    """The line can be cut into pieces whose digits each add up to 10, or to another `total`. Digits
    may repeat. With `loop true` a piece may run over the join of its two ends."""

    kind: ClassVar[str] = "ten-line"
    syntax: ClassVar[str] = "ten-line r1c1-r1c2-r1c3-r1c4-r1c5"

    cells: Path
    total: Annotated[Int, Field(ge=1, le=45)] = 10
    loop: Bool = False

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        starts = range(len(digits) if self.loop else 1)
        return any(in_pieces(self.total).passes(digits[at:] + digits[:at]) for at in starts)

    def compile(self, build: Builder) -> None:
        digits, symbols = build.digits(self.cells), build.board.symbols
        says = f"its digits come in pieces that add up to {self.total}"
        if self.loop:
            self._compile_loop(build, says)
        else:
            add_machine(build, digits, in_pieces(self.total), symbols, says)
        if binds(self, build):
            self._add_consequences(build, says)

    def _compile_loop(self, build: Builder, says: str) -> None:
        """It is read from the start with what the piece before the join has come to."""
        name, amounts = f"the piece up to {self.cells[-1]}", span(1, self.total)
        carried = build.choice(Variable(name, amounts, "total", self.cells[-1:]))
        reader, symbols = in_pieces(self.total), build.board.symbols

        def move(state: tuple[int, int], code: int) -> tuple[int, int] | None:
            if not state[0]:
                return (code, code) if amounts >> code & 1 else None
            piece = reader.move(state[1], code) if code in symbols else None
            return (state[0], piece) if isinstance(piece, int) else None

        variables = (carried, *build.digits(self.cells))
        codes = sorted({*symbols, *range(1, self.total + 1)})
        machine = Machine((0, 0), move, lambda state: state[0] == state[1])
        add_machine(build, variables, machine, codes, says)
        if 0 in symbols:
            build.sum([(v, 1) for v in variables[1:]], 1, None)

    def _add_consequences(self, build: Builder, says: str) -> None:
        """Where it is cut, if there are few ways; else that its total is a multiple."""
        digits, symbols = build.digits(self.cells), build.board.symbols
        lengths = [n for n in range(1, len(digits) + 1) if n * min(symbols) <= self.total]
        lengths = [n for n in lengths if n * max(symbols) >= self.total]
        if not self.loop and _count_cuttings(len(digits), lengths) <= _MOST_CUTTINGS:
            options = [self._cut(build, each) for each in _cuttings(len(digits), lengths)]
            build.any_of(build.clue.name, options, says)
        elif lengths:
            name, most = f"the number of pieces of {build.clue.name}", len(digits) // min(lengths)
            pieces = build.choice(Variable(name, span(1, most), "total", self.cells))
            build.sum([*((v, 1) for v in digits), (pieces, -self.total)], 0, 0)

    def _cut(self, build: Builder, lengths: Sequence[int]) -> tuple[str, list[Constraint]]:
        cells = iter(self.cells)
        pieces = [list(islice(cells, length)) for length in lengths]
        with build.branch() as demands:
            for piece in pieces:
                build.sum([(v, 1) for v in build.digits(piece)], self.total, self.total)
        cuts = every(piece[-1] for piece in pieces[:-1])
        return f"cut after {cuts}" if pieces[1:] else "one piece", demands

    def naming(self, board: Board) -> ClueName:
        noun = "ten-line" if self.total == 10 else f"sum-{self.total} line"
        return ClueName(noun, "from", str(self.cells[0]))

    def statement(self, board: Board) -> str:
        noun = self.naming(board).noun
        return f"A {noun} can be cut into pieces whose digits each add up to {self.total}."


def _count_cuttings(size: int, lengths: Sequence[int]) -> int:
    ways = [1]
    for at in range(1, size + 1):
        ways.append(sum(ways[at - length] for length in lengths if length <= at))
    return ways[-1]


def _cuttings(size: int, lengths: Sequence[int]) -> Iterator[tuple[int, ...]]:
    if not size:
        yield ()
    for length in (n for n in lengths if n <= size and _count_cuttings(size - n, lengths)):
        yield from ((length, *rest) for rest in _cuttings(size - length, lengths))


class SameDifference(Line):
    """Neighbouring digits on the line all differ by the same amount, which may be 0 and is the
    line's own. `loop true` joins its ends."""

    kind: ClassVar[str] = "same-difference"
    syntax: ClassVar[str] = "same-difference r1c1-r1c2-r1c3-r1c4"
    noun: ClassVar[str] = "same-difference line"

    loop: Bool = False

    def holds(self, grid: Grid) -> bool:
        return len({abs(a - b) for a, b in steps(grid.digits(self.cells), self.loop)}) <= 1

    def compile(self, build: Builder) -> None:
        digits, symbols = build.digits(self.cells), build.board.symbols
        options = []
        for gap in sorted({abs(a - b) for a in symbols for b in symbols}) if digits[2:] else ():
            with build.branch() as demands:
                for first, second in steps(digits, self.loop):
                    if gap:
                        relate(build, first, second, "difference", gap)
                    else:
                        build.equal(first, second)
            options.append((str(gap), demands))
        if options:
            name = f"the difference on {build.clue.name}"
            build.any_of(name, options, "neighbours all differ by one amount")
        for three in triples(digits, self.loop) if binds(self, build) and len(symbols) < 17 else ():
            with neighbour_rule(build):
                says = "{1} is as far from {0} as from {2}"
                build.table(three, lambda a, b, c: abs(a - b) == abs(b - c), says)

    def statement(self, board: Board) -> str:
        return "Neighbouring digits on a same-difference line all differ by that line's own amount."


class SplitPea(Rule):
    """The digits on the line add up to a two-digit number whose digits are in its two `ends`, in
    either order. The path lists only the cells in between."""

    kind: ClassVar[str] = "split-pea"
    syntax: ClassVar[str] = 'split-pea r1c2-r1c3-r1c4 ends ["r1c1","r1c5"]'

    cells: Path
    ends: tuple[OneCell, OneCell]

    def holds(self, grid: Grid) -> bool:
        a, b = grid.digits(self.ends)
        return sum(grid.digits(self.cells)) in (10 * a + b, 10 * b + a)

    def compile(self, build: Builder) -> None:
        line, options = [(v, 1) for v in build.digits(self.cells)], []
        for tens, units in (self.ends, self.ends[::-1]):
            with build.branch() as demands:
                build.sum([*line, (build.digit(tens), -10), (build.digit(units), -1)], 0, 0)
            options.append((str(tens), demands))
        says = "its digits add up to the number in its circles, read from one end or the other"
        build.any_of(f"the tens circle of {build.clue.name}", options, says)

    def naming(self, board: Board) -> ClueName:
        return ClueName("split-pea line", "from", str(self.ends[0]))

    def statement(self, board: Board) -> str:
        return (
            "The digits between the two circles of a split-pea line add up to the two-digit number "
            "that the circles make, in one order or the other."
        )

    def drawn_cells(self) -> tuple[Cell, ...]:
        return (self.ends[0], *self.cells, self.ends[1])
