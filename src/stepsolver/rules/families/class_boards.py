"""Whole-board rules about classes of digits."""

from itertools import groupby, pairwise
from typing import ClassVar

from stepsolver.constraints import Builder, Number
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.classes import (
    NO_THIRDS,
    Classes,
    class_masks,
    class_names,
    class_of,
    classes_in_words,
)
from stepsolver.rules.families.neighbourhoods import neighbour_rule
from stepsolver.rules.params import Num
from stepsolver.rules.paths import binds, open_piece, triples


def windows(board: Board) -> list[tuple[Cell, ...]]:
    """Every 2×2 block, each in reading order."""
    blocks = (board.neighbours(cell, ((0, 0), (0, 1), (1, 0), (1, 1))) for cell in board.cells)
    return [block for block in blocks if len(block) == 4]


class WindowClasses(Rule):
    """Every 2×2 block of the board has a digit of each class: odd and even (`parity`), each
    remainder on division by 3 (`mod3`), or low, middle and high (`entropy`)."""

    kind: ClassVar[str] = "window-classes"
    syntax: ClassVar[str] = 'window-classes classes "entropy"'

    classes: Classes

    def holds(self, grid: Grid) -> bool:
        masks = class_masks(grid.board, self.classes)
        return bool(masks) and all(
            len({class_of(masks, digit) for digit in grid.digits(window)}) == len(masks)
            for window in windows(grid.board)
        )

    def compile(self, build: Builder) -> None:
        masks = class_masks(build.board, self.classes)
        if not masks:
            build.impossible(NO_THIRDS)
            return
        names = class_names(build.board, self.classes)
        for window in windows(build.board):
            open_piece(build, f"the 2×2 at {window[0]}", window)
            for mask, name in zip(masks, names, strict=True):
                tests = [(v, mask) for v in build.digits(window)]
                build.count(tests, 1, len(tests), f"one of its digits is {name}")

    def name(self, board: Board) -> str:
        return "the 2×2 rule"

    def statement(self, board: Board) -> str:
        return (
            f"Every 2×2 block has a digit of each class: {classes_in_words(board, self.classes)}."
        )


class DiagonalLines(Rule):
    """Each diagonal of at least `minLength` cells, and at least three, is one of two things: all of
    one class, or a cycle in which neighbouring cells run through all the `classes` in turn."""

    kind: ClassVar[str] = "diagonal-lines"
    syntax: ClassVar[str] = 'diagonal-lines classes "mod3" minLength 7'

    classes: Classes
    min_length: Num

    def lines(self, board: Board) -> list[tuple[Cell, ...]]:
        found: list[tuple[Cell, ...]] = []
        for slope in (-1, 1):
            numbered = sorted((cell.col + slope * cell.row, cell) for cell in board.cells)
            for _, line in groupby(numbered, lambda pair: pair[0]):
                found.append(tuple(cell for _, cell in line))
        return [line for line in found if len(line) >= max(3, self.min_length)]

    def holds(self, grid: Grid) -> bool:
        masks = class_masks(grid.board, self.classes)
        width = len(masks)

        def passes(line: tuple[Cell, ...]) -> bool:
            kinds = [class_of(masks, digit) for digit in grid.digits(line)]
            runs = (kinds[at : at + width] for at in range(len(line) - width + 1))
            return len(set(kinds)) == 1 or all(len(set(run)) == width for run in runs)

        return bool(masks) and all(map(passes, self.lines(grid.board)))

    def compile(self, build: Builder) -> None:
        masks = class_masks(build.board, self.classes)
        if not masks:
            build.impossible(NO_THIRDS)
            return

        def alike(first: Number, second: Number) -> bool:
            return class_of(masks, int(first)) == class_of(masks, int(second))

        def unlike(first: Number, second: Number) -> bool:
            return not alike(first, second)

        def level_or_cycling(*triple: int) -> bool:
            return len({class_of(masks, digit) for digit in triple}) != 2

        width = len(masks)
        for line in self.lines(build.board):
            name, digits = f"the diagonal from {line[0]} to {line[-1]}", build.digits(line)
            open_piece(build, name, line)
            for a, b in zip(digits, digits[width:], strict=False):
                says = f"{{0}} and {{1}}, {width} apart, share a class whether it cycles or not"
                build.relation(a, b, alike, says, "same-class")
            if width == 2:
                continue
            for triple in triples(digits) if binds(self, build) else ():
                if len({build.board.region_of.get(build.board.cells[v]) for v in triple}) == 1:
                    says = "{0}, {1} and {2} are of one class, or of all three"
                    with neighbour_rule(build):
                        build.table(triple, level_or_cycling, says)
            with build.branch() as level:
                for a, b in pairwise(digits):
                    build.relation(a, b, alike, "{0} and {1} share a class", "same-class")
            with build.branch() as cycling:
                for a, b in (*pairwise(digits), *zip(digits, digits[2:], strict=False)):
                    says = "{0} and {1} are of different classes"
                    build.relation(a, b, unlike, says, "other-class")
            options = [("all of one class", level), ("a cycle", cycling)]
            build.any_of(name, options, "it keeps to one class or cycles through all three")

    def name(self, board: Board) -> str:
        return "the diagonal lines rule"

    def statement(self, board: Board) -> str:
        return (
            f"Each diagonal of {max(3, self.min_length)} or more cells keeps to one class or "
            f"cycles through them all: {classes_in_words(board, self.classes)}."
        )
