"""How large an input may be. `docs/limits.md` lists these; each lies well above real use."""

from stepsolver.errors import InvalidInputError

FILE_BYTES = 1_000_000
LINES = 50_000
LINK_CHARACTERS = 200_000
UNPACKED_CHARACTERS = 1_000_000
BOARD_SIDE = 64
LARGEST_SYMBOL = 999
DECLARATIONS = 5_000
VALUES = 100_000
"""Cells, numbers and other values in one document, with YAML aliases expanded."""
NESTING = 32
DECLARATION_WORDS = 64
NAME_CHARACTERS = 200
GRID_LINES = 200
GRID_CHARACTERS = 20_000
LARGEST_NUMBER = 10**18
REPLAY_CELLS = 2_000_000
"""The cells that are selected, summed over the actions of a replay."""
FETCH_SECONDS = 10
FETCH_REDIRECTS = 5
SENTENCE_CHARACTERS = 2_000
"""Of a setter's sentence or regex in a declaration."""
DRAWN_MARKS = 4_000
DRAWN_CELLS = 20_000
"""The length of all the lines of a drawing, plus the area of its other marks."""
PROSE_CHARACTERS = 10_000
PROSE_CLAUSES = 5_000
"""Stretches of sentences that are tried as a clause. Prose past either limit is left unread."""


def check_limit(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise InvalidInputError(f"{what} is past the limit of {limit:,}")


def check_board_size(rows: int, cols: int) -> None:
    if min(rows, cols) < 1:
        raise InvalidInputError("the board needs at least one row and one column")
    check_limit(max(rows, cols), BOARD_SIDE, f"a side of the {rows}x{cols} board")
