"""Outside clues about which digits come where."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from typing import ClassVar

from stepsolver.constraints import Automaton, Builder, ClueRecord, Number
from stepsolver.constraints.bits import mask_of
from stepsolver.constraints.builder import Test
from stepsolver.puzzle import Board
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import Digit, Digits, Int, Path
from stepsolver.rules.paths import Channel, numbers_on, variables_on
from stepsolver.rules.sightlines import is_house, seen_from
from stepsolver.rules.wording import every


@dataclass(eq=False, slots=True)
class Skyline(ClueRecord):
    """Different cells, nearest first, whose digits are the heights."""

    visible: int
    rule: Automaton


class Skyscraper(Rule):
    """Digits are the heights of buildings, and a building hides all behind it that are no taller.
    From the clue, `visible` of them are seen. `channel "V"` takes values as the heights."""

    kind: ClassVar[str] = "skyscraper"
    syntax: ClassVar[str] = "skyscraper r1c1-r1c2-r1c3-r1c4-r1c5-r1c6 visible 3"

    cells: Path
    visible: Int
    channel: Channel = "D"

    def holds(self, grid: Grid) -> bool:
        heights = numbers_on(grid, self.cells, self.channel)
        return len(set(accumulate(heights, max))) == self.visible

    def compile(self, build: Builder) -> None:
        heights = variables_on(build, self.cells, self.channel)

        def move(state: tuple[int, int], height: int) -> tuple[int, int] | None:
            tallest, seen = state
            if height <= tallest:
                return state
            return (height, seen + 1) if seen < self.visible else None

        def words(state: tuple[int, int]) -> str:
            tallest = build.variables[heights[0]].label(max(state[0], 0))
            return f"{state[1]} seen up to {tallest}" if state[1] else "nothing seen"

        says = f"the clue sees {self.visible} of the buildings"
        with build.noting(Automaton) as rules:
            build.automaton(heights, (-1, 0), move, lambda s: s[1] == self.visible, says, words)
        if heights == build.digits(dict.fromkeys(self.cells)):
            says = f"{{clue}} sees {self.visible} rising height{'s' * (self.visible != 1)}"
            build.publish(Skyline(build.clue, heights, self.visible, rules[0], says=says))

    def name(self, board: Board) -> str:
        return f"the skyscraper {self.visible} {seen_from(board, self.cells)}"

    def statement(self, board: Board) -> str:
        return "A skyscraper clue counts the digits of its line that are higher than all before."


class NumberedRoom(Rule):
    """The nearest digit says which cell of the line holds `digit`: a 1 means the nearest cell
    itself, a 2 the next, and so on."""

    kind: ClassVar[str] = "numbered-room"
    syntax: ClassVar[str] = "numbered-room r1c1-r1c2-r1c3-r1c4-r1c5-r1c6 digit 5"

    cells: Path
    digit: Digit

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        return 1 <= digits[0] <= len(digits) and digits[digits[0] - 1] == self.digit

    def compile(self, build: Builder) -> None:
        digits = build.digits(self.cells)
        rooms = (room for room in build.board.symbols if 1 <= room <= len(digits))
        targets = {room: (digits[room - 1], 1 << self.digit) for room in rooms}
        build.pointer(digits[0], targets, f"{{0}} says how far along the {self.digit} is")

    def name(self, board: Board) -> str:
        return f"the numbered room {self.digit} {seen_from(board, self.cells)}"

    def statement(self, board: Board) -> str:
        return "A numbered room's digit is in the Nth cell of its line, where N is the first digit."


class Outside(Rule):
    """Each of `digits` is somewhere in the cells, at least as often as it is listed."""

    kind: ClassVar[str] = "outside"
    syntax: ClassVar[str] = "outside r1c1-r1c2-r1c3 digits [2,7]"

    cells: Path
    digits: Digits

    def holds(self, grid: Grid) -> bool:
        return Counter(self.digits) <= Counter(grid.digits(self.cells))

    def compile(self, build: Builder) -> None:
        variables = build.digits(self.cells)
        for digit, copies in Counter(self.digits).items():
            build.count([(v, 1 << digit) for v in variables], copies, len(variables), "")

    def name(self, board: Board) -> str:
        return f"the outside clue {every(self.digits)} {seen_from(board, self.cells)}"

    def statement(self, board: Board) -> str:
        return "The digits of an outside clue are in the cells nearest to it, in any order."


class OrderedBlock(Rule):
    """Reading away from the clue, `digits` come one straight after another, somewhere."""

    kind: ClassVar[str] = "ordered-block"
    syntax: ClassVar[str] = "ordered-block r1c1-r1c2-r1c3-r1c4-r1c5-r1c6 digits [4,1,5]"

    cells: Path
    digits: Digits

    def starts(self) -> range:
        return range(len(self.cells) - len(self.digits) + 1)

    def holds(self, grid: Grid) -> bool:
        line, size = grid.digits(self.cells), len(self.digits)
        return any(tuple(line[at : at + size]) == self.digits for at in self.starts())

    def compile(self, build: Builder) -> None:
        line = build.digits(self.cells)
        if len(set(self.digits)) == len(self.digits) > 1 and is_house(build, self.cells):
            self._compile_in_house(build, line)
            return
        options = []
        for at in self.starts():
            with build.branch() as branch:
                for v, digit in zip(line[at:], self.digits, strict=False):
                    build.allow([v], 1 << digit, f"{{0}} is {digit}")
            options.append((str(self.cells[at]), branch))
        says = f"the line has {self._block()} in a row"
        build.any_of(f"the start of {self.name(build.board)}", options, says)

    def _compile_in_house(self, build: Builder, line: tuple[int, ...]) -> None:
        """Each digit occurs once, so wherever one of the block is, its neighbours follow."""
        size = len(self.digits)
        for at, v in enumerate(line):
            cramped = [d for i, d in enumerate(self.digits) if i > at or size - i > len(line) - at]
            if cramped:
                says = f"{self._block()} must fit on the line, which leaves no room for "
                says += f"{every(cramped)} in {{0}}"
                build.allow([v], build.symbols & ~mask_of(cramped), says)
        for a, b in pairwise(self.digits):
            says = f"{b} comes straight after {a}, so {{0}} is {a} just when {{1}} is {b}"
            for first, second in pairwise(line):
                build.relation(first, second, _followed(a, b), says)

    def _block(self) -> str:
        return "-".join(map(str, self.digits))

    def name(self, board: Board) -> str:
        return f"the block {self._block()} {seen_from(board, self.cells)}"

    def statement(self, board: Board) -> str:
        return "A block's digits are side by side in its line, in order as read from the clue."


@cache
def _followed(a: int, b: int) -> Test:
    def test(first: Number, second: Number) -> bool:
        return (first == a) == (second == b)

    return test
