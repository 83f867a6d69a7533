"""The stored positions of `techniques/source/positions.yaml`."""

import yaml
from pydantic import BaseModel, ConfigDict

from stepsolver.catalogue.source import check_version, source_text
from stepsolver.formats import loads, read_position
from stepsolver.formats.openrules.declarations import parse_declarations
from stepsolver.puzzle import Board, Cell, Declaration, Position, Puzzle, standard_board


class StoredPosition(BaseModel):
    """A Sudoku or a chart in mid-solve. It has an answer, but need not have only one."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    size: int = 9
    regions: str | None = None
    """In place of the usual boxes: a letter a cell, a word a row. Empty for no boxes at all."""
    rules: tuple[str, ...] = ()
    """Open Rules declarations, besides the rows, columns and boxes."""
    chart: str = ""
    """A Bosanowa chart's text, in place of all the above."""
    digits: str = ""
    marks: str = ""
    hidden: dict[str, str] = {}
    """What is known besides digits, such as `shade r1c1: shaded`. See `worked.subject`."""
    after: tuple[str, ...] = ()
    """The techniques that may go first, to find what pencil marks cannot hold."""
    concludes: tuple[str, ...] = ()

    def puzzle(self) -> Puzzle:
        bare = loads(self.chart) if self.chart else self._sudoku()
        digits = read_position(bare, self.digits, files=False).entries
        return bare.model_copy(update={"givens": {**bare.givens, **digits}})

    def pencilled(self, puzzle: Puzzle) -> Position:
        return read_position(puzzle, None, self.marks, files=False)

    def _sudoku(self) -> Puzzle:
        board = standard_board(self.size)
        if self.regions is not None:
            regions: dict[str, list[Cell]] = {}
            for cell, letter in zip(board.cells, "".join(self.regions.split()), strict=False):
                regions.setdefault(letter, []).append(cell)
            shapes = tuple(map(tuple, regions.values()))
            board = Board(rows=self.size, cols=self.size, symbols=board.symbols, regions=shapes)
        houses = Declaration(label="sudoku", kind="sudoku")
        return Puzzle(board=board, declarations=(houses, *parse_declarations(self.rules, board)))


def stored_positions() -> dict[str, StoredPosition]:
    """By technique id."""
    stored = yaml.load(source_text("positions.yaml"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    check_version(stored, "positions.yaml")
    return {id: StoredPosition(**fields) for id, fields in stored["positions"].items()}
