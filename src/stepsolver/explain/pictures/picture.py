"""A puzzle as one SVG, in layers that a page's script can refill."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from textwrap import wrap

from stepsolver.explain.english.words import printable
from stepsolver.explain.grid_text import ranges
from stepsolver.explain.pictures import fog
from stepsolver.explain.pictures.clues import draw_clues
from stepsolver.explain.pictures.geometry import (
    CELL,
    TILE,
    candidate_spots,
    centre,
    corner,
    outline,
)
from stepsolver.explain.pictures.sheet import Entry
from stepsolver.explain.pictures.svg import (
    FONT,
    INK,
    PAPER,
    Value,
    box,
    element,
    group,
    pair,
    path,
    plain,
    text,
    through,
)
from stepsolver.puzzle import Cell, Puzzle

ENTRY, PENCIL, FAINT = "#1558c0", "#4a5261", "#6b7280"
_MARGIN, _NUMBERS = 14, 26
_MEASURE, _LINE, _PRINT = 900, 40, 25
"""The length and height of a line of words under the board, and their size."""


class Picture:
    """Lays out the board and its clues once, for any number of positions.

    Each cell is a `<rect data-cell="r1c1">`, and nothing else takes pointer events. Each layer is a
    `<g data-layer>`, and the parts of one clue share a `data-clue`.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._sheet = draw_clues(puzzle)
        self.legend: list[Entry] = list(self._sheet.legend.values())
        self.legend += [fog.KEY] * bool(puzzle.fogged)
        self.clue_numbers = self._sheet.numbers
        """By a declaration's label, its `data-clue`."""
        self.side = TILE if puzzle.is_bosanowa else CELL
        symbols = puzzle.board.symbols
        if self._sheet.has_corner_labels:
            self.spots, self.mark_size = candidate_spots(symbols, 69, drop=7)
        else:
            self.spots, self.mark_size = candidate_spots(symbols, self.side * 0.81, drop=0)
        self.digit_size = round(self.side * min(0.6, 1.3 / (len(str(max(symbols))) + 0.5)))

    def spot(self, cell: Cell, digit: int) -> complex:
        """Where a candidate is written."""
        return corner(cell) + self.spots[digit] if digit in self.spots else centre(cell)

    def pencilled(self, cell: Cell, digits: Collection[int]) -> str:
        """A cell's candidates, for the marks layer."""
        if self.spots:
            return "".join(text(self.spot(cell, digit), digit) for digit in sorted(digits))
        listed = ", ".join(ranges(sorted(digits)))
        lines = [line.replace(" ", "") for line in wrap(listed, 7)]
        if len(lines) > 3:
            lines = [f"{min(digits)}…{max(digits)}"]
        size = 22 if len(lines) < 3 and all(len(line) < 6 for line in lines) else 17
        top = centre(cell) - 0.5j * size * (len(lines) - 1)
        return "".join(text(top + 1j * size * n, line, size) for n, line in enumerate(lines))

    def svg(
        self,
        *,
        entries: Mapping[Cell, int] | None = None,
        marks: Mapping[Cell, Collection[int]] | None = None,
        findings: str = "",
        overlay: str = "",
        legend: bool = False,
        key: Sequence[Entry] = (),
        caption: str = "",
    ) -> str:
        """`findings` and `overlay` are markup. The caption, legend and key go under the board."""
        puzzle, sheet = self.puzzle, self._sheet
        entered = {c: digit for c, digit in (entries or {}).items() if c not in puzzle.givens}
        pencilled = (
            self.pencilled(cell, digits)
            for cell, digits in sorted((marks or {}).items())
            if cell not in entered and cell not in puzzle.givens
        )
        spots = {digit: [round(at.real, 1), round(at.imag, 1)] for digit, at in self.spots.items()}
        low, high = sheet.bounds()
        cover, lit = fog.cover(puzzle) if puzzle.fogged else ("", None)
        drawn = [
            self._numbering(low),
            _layer("fog", [cover]) if cover else "",
            _layer("areas", [self._links(), *sheet.layer("areas")], clip_path=lit),
            _layer("findings", [findings]),
            _layer("lines", sheet.layer("lines"), clip_path=lit),
            _layer("shapes", sheet.layer("shapes"), clip_path=lit),
            _layer("grid", self._grid()),
            _layer("labels", sheet.layer("labels")),
            _layer("signs", sheet.layer("signs")),
            _layer(
                "marks",
                pencilled,
                font_size=self.mark_size,
                fill=PENCIL,
                data_spots=json.dumps(spots, separators=(",", ":")),
            ),
            _layer("overlay", [overlay]),
            _layer("givens", _digits(puzzle.givens), font_size=self.digit_size, fill=INK),
            _layer("digits", _digits(entered), font_size=self.digit_size, fill=ENTRY),
        ]
        low -= (_MARGIN + _NUMBERS) * (1 + 1j)
        high += _MARGIN * (1 + 1j)
        explained = [*self.legend, *key] if legend else key
        if caption or explained:
            # Print grows with the board, so that it looks the same when the picture is fitted.
            high = complex(max(high.real, 500), high.imag)
            scale = round(high.real / _MEASURE, 2)
            lines = list(_footer(caption, explained))
            for n, line in enumerate(lines):
                top = high.imag + scale * _LINE * (n + 0.7)
                drawn.append(group([line], transform=f"translate(0,{top:.0f}) scale({scale})"))
            high += scale * _LINE * (len(lines) + 0.5) * 1j
        size = high - low
        kind = "Bosanowa chart" if puzzle.is_bosanowa else "Sudoku"
        return element(
            "svg",
            element("title", plain(puzzle.title or kind)),
            element("desc", plain(caption or self._description({**entered, **puzzle.givens}))),
            box((low + high) / 2, size.real, size.imag, fill=PAPER, pointer_events="none"),
            _layer("cells", self._cells(), fill="#f6f7f9" if puzzle.is_bosanowa else PAPER),
            group(drawn, pointer_events="none"),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"{pair(low)} {pair(size)}".replace(",", " "),
            role="img",
            font_family=FONT,
            text_anchor="middle",
            stroke_linecap="round",
            stroke_linejoin="round",
        )

    def _description(self, digits: Mapping[Cell, int]) -> str:
        """The board for a reader who cannot see it."""
        board = self.puzzle.board
        written = ", ".join(f"{cell} is {digit}" for cell, digit in sorted(digits.items()))
        covered = f" Fog covers {len(self.puzzle.fogged)} cells." * bool(self.puzzle.fogged)
        return f"{board.rows} rows and {board.cols} columns. {written or 'No digits yet'}.{covered}"

    def _cells(self) -> Iterator[str]:
        rounding = 16 if self.puzzle.is_bosanowa else None
        for cell in self.puzzle.board.cells:
            yield box(centre(cell), self.side, self.side, rx=rounding, data_cell=str(cell))

    def _links(self) -> str:
        """The bars between a chart's tiles."""
        board, bars = self.puzzle.board, ""
        for tile in board.cells if self.puzzle.is_bosanowa else ():
            for near in board.neighbours(tile, ((0, 1), (1, 0))):
                reach = (centre(near) - centre(tile)) * TILE / CELL / 2
                bars += through((centre(tile) + reach, centre(near) - reach))
        return path(bars, "#9aa1ad", 6, stroke_linecap="butt")

    def _grid(self) -> Iterator[str]:
        board = self.puzzle.board
        if self.puzzle.is_bosanowa:
            tiles = (box(centre(cell), TILE, TILE, rx=16) for cell in board.cells)
            yield group(tiles, fill="none", stroke=INK, stroke_width=2.5)
            return
        lines = [
            *map(board.row, range(1, board.rows + 1)),
            *map(board.column, range(1, board.cols + 1)),
        ]
        yield path("".join(map(outline, lines)), "#a3a9b3", 1.3)
        yield path("".join(map(outline, (*board.regions, board.cells))), INK, 4.5)

    def _numbering(self, low: complex) -> str:
        board, edge = self.puzzle.board, low - (_NUMBERS / 2 + 4) * (1 + 1j)
        rows = (text(complex(edge.real, CELL * (n - 0.5)), n) for n in range(1, board.rows + 1))
        cols = (text(complex(CELL * (n - 0.5), edge.imag), n) for n in range(1, board.cols + 1))
        return _layer(
            "numbering", (*rows, *cols), font_size=min(max(2.3 * board.cols, 16), 30), fill=FAINT
        )


def _footer(caption: str, entries: Sequence[Entry]) -> Iterator[str]:
    """Markup for each line under the board."""
    letters = int(_MEASURE / (_PRINT * 0.5))
    for paragraph in caption.split("\n"):
        for line in wrap(printable(paragraph), letters):
            yield text(0, line, _PRINT, fill=INK, text_anchor="start")
    for drawing, meaning in entries:
        swatch = group([drawing], transform="scale(.62) translate(0,-30)")
        for line in wrap(meaning, letters - 4):
            yield swatch + text(76, line, _PRINT - 3, fill=PENCIL, text_anchor="start")
            swatch = ""


def _layer(name: str, children: Iterable[str], **attributes: Value) -> str:
    return element("g", "".join(children), data_layer=name, **attributes)


def _digits(digits: Mapping[Cell, int]) -> Iterator[str]:
    return (text(centre(cell), digit) for cell, digit in sorted(digits.items()))
