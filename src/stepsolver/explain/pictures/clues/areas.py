"""Tinted cells and other marks that span the board: extra regions, clones, diagonals."""

from collections.abc import Collection, Sequence

from stepsolver.explain.pictures.clues.drawing import draw, plain_name
from stepsolver.explain.pictures.geometry import CELL, centre, outline, pieces, wall_between
from stepsolver.explain.pictures.sheet import SWATCH, TINTS, Sheet
from stepsolver.explain.pictures.svg import INK, box, path, text, through, unit
from stepsolver.puzzle import Cell
from stepsolver.rules.families.bosanowa import Bosanowa
from stepsolver.rules.families.copies import Clone
from stepsolver.rules.families.dots import Negative
from stepsolver.rules.families.hidden_areas import ConstructedRegions
from stepsolver.rules.families.houses import Sudoku, Unique, describe_house
from stepsolver.rules.families.moves import Diagonal, ScopedMove
from stepsolver.rules.families.pointers import Index

_DIAGONAL = "#6fb1e8"


def draw_house(sheet: Sheet, cells: tuple[Cell, ...]) -> None:
    """The grid already shows rows, columns and the board's own regions."""
    board, first = sheet.board, min(cells)
    kind, _ = describe_house(board, cells)
    whole_line = tuple(sorted(cells)) in (board.row(first.row), board.column(first.col))
    if kind != "region" or whole_line or set(cells) in map(set, board.regions):
        return
    ordered = sorted(cells)
    if len(cells) > 2 and any(
        ordered == [first.moved(n, n * way) for n in range(len(cells))] for way in (1, -1)
    ):
        _diagonal_line(sheet, ordered[0], ordered[-1])
    else:
        _lettered(sheet, cells, "extra region: no repeats among cells with one letter")


@draw.register
def _shown_by_the_board(rule: Sudoku | Bosanowa, sheet: Sheet) -> None:
    pass


@draw.register
def _unique(rule: Unique, sheet: Sheet) -> None:
    draw_house(sheet, rule.cells)


@draw.register
def _diagonal(rule: Diagonal, sheet: Sheet) -> None:
    board = sheet.board
    reach = min(board.rows, board.cols) - 1
    first, way = (Cell(1, 1), 1) if rule.direction == "main" else (Cell(1, board.cols), -1)
    _diagonal_line(sheet, first, first.moved(reach, way * reach))


@draw.register
def _clone(rule: Clone, sheet: Sheet) -> None:
    _lettered(sheet, rule.cells, "clones: cells with one letter hold one digit", "=")


@draw.register
def _index(rule: Index, sheet: Sheet) -> None:
    colour, sign = ("#dc6b62", "") if rule.axis == "column" else ("#5b9bd5", "↕")
    _tint(sheet, rule.cells, colour, f"{rule.axis} indexing", sign)
    for cell in rule.cells if sign else ():
        sheet.label(cell, sign)


@draw.register
def _negative(rule: Negative, sheet: Sheet) -> None:
    sheet.explain(plain_name(rule, sheet))
    for cells in rule.within or ():
        if len(cells) < len(sheet.board.cells):
            sheet.fence(cells, "", "where the negative constraint applies", dash="")


@draw.register
def _scoped_move(rule: ScopedMove, sheet: Sheet) -> None:
    name = plain_name(rule, sheet)
    if rule.scope and len(rule.scope) < len(sheet.board.cells):
        sheet.fence(rule.scope, "", f"where the {name} applies", dash="")
    else:
        sheet.explain(name)


@draw.register
def _hidden_regions(rule: ConstructedRegions, sheet: Sheet) -> None:
    sheet.explain(f"hidden regions of {rule.size} cells")
    for first, second in rule.borders:
        if second in sheet.board.neighbours(first):
            sheet.add("signs", path(wall_between(first, second), INK, 7))
        else:
            sheet.fence((first, second), "≠", "in different regions", "≠", dash="")
    for first, second in rule.joins:
        inwards = 32 * unit(centre(second) - centre(first))
        tie = through((centre(first) + inwards, centre(second) - inwards))
        sheet.add("signs", path(tie, "#1d7a46", 6))
        sheet.explain("in one region", path(through((SWATCH - 18, SWATCH + 18)), "#1d7a46", 6))


def _diagonal_line(sheet: Sheet, first: Cell, last: Cell) -> None:
    beyond = CELL / 2 * complex(1 if last.col > first.col else -1, 1)
    start, end = centre(first) - beyond, centre(last) + beyond
    sheet.add("areas", path(through((start, end)), _DIAGONAL, 3.5))
    sheet.anchors += [start + 2 * beyond, end - 2 * beyond]
    sample = through((SWATCH - 24 - 24j, SWATCH + 24 + 24j))
    sheet.explain("diagonal without repeats", path(sample, _DIAGONAL, 3.5))


def _lettered(sheet: Sheet, cells: Sequence[Cell], meaning: str, prefix: str = "") -> None:
    letter = sheet.letter()
    _tint(sheet, cells, TINTS[(ord(letter[0]) - ord("a")) % len(TINTS)], meaning, prefix + letter)
    for piece in pieces(cells):
        sheet.label(piece[0], prefix + letter)


def _tint(sheet: Sheet, cells: Collection[Cell], colour: str, meaning: str, key: str) -> None:
    sheet.add("areas", path(outline(cells), None, fill=colour, fill_opacity=0.22))
    swatch = box(SWATCH, 56, 56, fill=colour, fill_opacity=0.22)
    sheet.explain(meaning, swatch, text(SWATCH, key, 26) if key else "")
