"""One game in progress, as each program would save it."""

from string import ascii_lowercase, digits

from stepsolver import loads, verify
from stepsolver.puzzle import standard_board
from tests.classics import HARD
from tests.formats.samples import givens_of

BOARD = standard_board(9)
CELLS = BOARD.cells
GIVENS = loads(HARD).givens
ANSWER = givens_of(verify(loads(HARD), advice="none").solution)
ENTRIES = {cell: ANSWER[cell] for cell in [cell for cell in CELLS if cell not in GIVENS][-2:]}
FILLED = GIVENS | ENTRIES


def _candidates(cell):
    box = BOARD.regions[BOARD.region_of[cell]]
    seen = {FILLED.get(other) for other in (*box, *BOARD.row(cell.row), *BOARD.column(cell.col))}
    return frozenset([FILLED[cell]] if cell in FILLED else set(BOARD.symbols) - seen)


CANDIDATES = {cell: _candidates(cell) for cell in CELLS}
_FIRST_EMPTY = min(set(CELLS) - set(FILLED))
CANDIDATES[_FIRST_EMPTY] = frozenset([ANSWER[_FIRST_EMPTY]])


def line(held, blank="."):
    return "".join(str(held.get(cell, blank)) for cell in CELLS)


def rows(held, between="", end="\n"):
    lines = (between.join(str(held.get(c, ".")) for c in BOARD.row(r)) for r in range(1, 10))
    return "".join(each + end for each in lines)


def pencilled(candidates, prefixed=()):
    words = {c: "u" * (c in prefixed) + "".join(map(str, sorted(d))) for c, d in candidates.items()}
    return rows(words, " ")


def framed(text):
    border = "*-----------*\n"
    return border + "".join(f"|{row}|\n" for row in text.splitlines()) + border + "\n"


def opensudoku(*games):
    listed = "".join(f'  <game data="{data}" />\n' for data in games)
    return f'<?xml version="1.0"?>\n<opensudoku version="2">\n{listed}</opensudoku>\n'


def _mask(cell):
    return sum(1 << digit - 1 for digit in CANDIDATES[cell])


def _pairs(base, number):
    return "".join((digits + ascii_lowercase)[d] for c in CELLS for d in divmod(number(c), base))


def _opensudoku(version, notes):
    cells = (f"{FILLED.get(c, 0)}|{notes(c)}|{int(c not in GIVENS)}|" for c in CELLS)
    return opensudoku(f"version: {version}&#10;{''.join(cells)}")


_WIKI = "https://www.sudokuwiki.org/sudoku.htm?bd="
_PZPR = f"pzprv3\nsudoku\n9\n{rows(GIVENS, ' ')}{rows(ENTRIES, ' ')}"
_PLUSSED = line(GIVENS | {cell: f"+{digit}" for cell, digit in ENTRIES.items()})
SAVED = {
    "s9b": f"{_WIKI}S9B"
    + _pairs(36, lambda c: GIVENS.get(c) or (9 + ENTRIES[c] if c in ENTRIES else 18 + _mask(c))),
    "base 32": _WIKI + _pairs(32, lambda c: 2 * _mask(c) + (c in GIVENS)),
    "sdx": pencilled(CANDIDATES, ENTRIES),
    "simple sudoku": framed(rows(GIVENS)) + framed(rows(FILLED)) + framed(pencilled(CANDIDATES)),
    "line and candidates": f"{line(GIVENS)}\n\n{pencilled(CANDIDATES)}",
    "opensudoku 1": _opensudoku(1, lambda c: "".join(f"{d}," for d in CANDIDATES[c])),
    "opensudoku 3": _opensudoku(3, _mask),
    "hodoku": f":0000:x:{_PLUSSED}:::",
    "plus signs": _PLUSSED,
    "sdk": f"[Puzzle]\n{rows(GIVENS)}[State]\n{rows(FILLED)}",
    "two grids": framed(rows(GIVENS)) + framed(rows(FILLED)),
    "pzprv3": _PZPR,
    "pzprv3 link": "https://puzz.link/p?" + _PZPR.replace("\n", "/").replace(" ", "%20"),
}
WITHOUT_MARKS = ("hodoku", "plus signs", "sdk", "two grids", "pzprv3", "pzprv3 link")
