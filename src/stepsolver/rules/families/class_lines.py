"""Clues about the classes of digits: modular and entropic lines, and cells of one class."""

from functools import cache
from itertools import combinations
from typing import ClassVar

from stepsolver.constraints import Builder, ClueName
from stepsolver.constraints.bits import mask_of
from stepsolver.constraints.builder import Test
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.classes import NO_THIRDS, Classes, class_masks, class_of, classes_in_words
from stepsolver.rules.params import Bool, CellSet, Int
from stepsolver.rules.paths import Line, all_differ, binds, steps, triples


class ClassLine(Line):
    """Any three cells in a row along the line are of three different classes."""

    group: ClassVar[str]
    loop: Bool = False

    def masks(self, board: Board) -> tuple[int, ...]:
        """The symbols of each class; none if the board has no such classes."""
        raise NotImplementedError

    def windows(self) -> list[tuple[Cell, ...]]:
        if len(self.cells) == 2 and not self.loop:
            return [self.cells]
        return list(triples(self.cells, self.loop))

    def holds(self, grid: Grid) -> bool:
        masks = self.masks(grid.board)
        return bool(masks) and all(
            all_differ([class_of(masks, digit) for digit in grid.digits(window)])
            for window in self.windows()
        )

    def compile(self, build: Builder) -> None:
        masks = self.masks(build.board)
        if not masks:
            build.impossible("the board's symbols cannot be sorted into its groups")
            return
        pairs = (pair for window in self.windows() for pair in combinations(window, 2))
        for first, second in map(build.digits, dict.fromkeys(pairs)):
            says = f"{{0}} and {{1}} are in different {self.group}s"
            build.relation(first, second, _class_test(masks, False), says, "other-class")
        if binds(self, build):
            self.repeat_classes(build)

    def repeat_classes(self, build: Builder) -> None:
        masks, line = self.masks(build.board), build.digits(self.cells)
        for first, second in zip(line, line[3:], strict=False) if len(masks) == 3 else ():
            says = f"{{0}} and {{1}}, three cells apart, are in the same {self.group}"
            build.relation(first, second, _class_test(masks, True), says, "same-class")


class Modular(ClassLine):
    """Any three cells in a row along the line leave three different remainders when divided by
    `modulus`, which is 3 unless given. So do the two cells of a line of two. `loop true` joins its
    ends."""

    kind: ClassVar[str] = "modular"
    syntax: ClassVar[str] = "modular r1c1-r1c2-r1c3-r1c4"
    noun: ClassVar[str] = "modular line"
    group: ClassVar[str] = "modular group"

    modulus: Int = 3

    def masks(self, board: Board) -> tuple[int, ...]:
        if self.modulus < 1:
            return ()
        remainders = sorted({digit % self.modulus for digit in board.symbols})
        return tuple(mask_of(d for d in board.symbols if d % self.modulus == r) for r in remainders)

    def statement(self, board: Board) -> str:
        window = "Any three digits in a row along a modular line"
        if self.modulus == 3:
            return f"{window} take one from each of the groups {classes_in_words(board, 'mod3')}."
        return f"{window} leave different remainders when divided by {self.modulus}."


class Entropic(ClassLine):
    """Any three cells in a row along the line hold a low, a middle and a high digit: 1/2/3, 4/5/6
    and 7/8/9 on a 9×9. A line of two has two different groups. `loop true` joins its ends."""

    kind: ClassVar[str] = "entropic"
    syntax: ClassVar[str] = "entropic r1c1-r1c2-r1c3-r1c4"
    noun: ClassVar[str] = "entropic line"
    group: ClassVar[str] = "entropic group"

    def masks(self, board: Board) -> tuple[int, ...]:
        return class_masks(board, "entropy")

    def statement(self, board: Board) -> str:
        return (
            "Any three digits in a row along an entropic line take one from each of the groups "
            f"{classes_in_words(board, 'entropy')}."
        )


class SameClass(Rule):
    """The digits are all of one class: all odd or all even for "parity", of one remainder by 3 for
    "mod3", and all low, all middle or all high for "entropy"."""

    kind: ClassVar[str] = "same-class"
    syntax: ClassVar[str] = 'same-class r1c1-r1c2-r2c2 classes "parity"'

    cells: CellSet
    classes: Classes

    def masks(self, board: Board) -> tuple[int, ...]:
        return class_masks(board, self.classes)

    def holds(self, grid: Grid) -> bool:
        used = mask_of(grid.digits(self.cells))
        return any(not used & ~mask for mask in self.masks(grid.board))

    def compile(self, build: Builder) -> None:
        masks = self.masks(build.board)
        if not masks:
            build.impossible(NO_THIRDS)
            return
        shared = "have the same parity" if self.classes == "parity" else "are in the same group"
        for first, second in steps(build.digits(self.cells)):
            says = f"{{0}} and {{1}} {shared}"
            build.relation(first, second, _class_test(masks, True), says, "same-class")

    def naming(self, board: Board) -> ClueName:
        return ClueName(self._noun(), "at", f"{self.cells[0]}")

    def statement(self, board: Board) -> str:
        if self.classes == "parity":
            return f"The digits of a {self._noun()} are all odd or all even."
        groups = classes_in_words(board, self.classes)
        return f"The digits of a {self._noun()} all come from one of the groups {groups}."

    def _noun(self) -> str:
        return f"same-{'remainder' if self.classes == 'mod3' else self.classes} clue"


@cache
def _class_test(masks: tuple[int, ...], same: bool) -> Test:
    return lambda a, b: (class_of(masks, int(a)) == class_of(masks, int(b))) == same
