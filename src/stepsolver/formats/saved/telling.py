"""Which program saved a text. Its reader is imported only then."""

import re
from importlib import import_module

from stepsolver.puzzle import Puzzle

HODOKU_LINE = re.compile(
    r"\s*+(?::[\w-]{0,12}+:[\w ]{0,12}+:(?P<grid>[-+.0-9]{16,}+)(?::(?P<deleted>[^:\n]*+).*+)?"
    r"|(?=[.0-9]*+\+[1-9])(?P<bare>[+.0-9]{82,162}))\s*+"
)
OPENSUDOKU = re.compile(r"\s*+(?:<[?!][^>]{0,999}+>[]>\s]*+){0,9}<opensudoku", re.IGNORECASE)
_SIGNS = {
    "opensudoku": OPENSUDOKU,
    "pzprv3": re.compile(r"\s*+(?:\S{0,99}\?)?pzprv3"),
    "hodoku": re.compile(rf"(?:\s*+#.*+)*+(?:{HODOKU_LINE.pattern})\Z"),
    "sdx": re.compile(r"(?m)(?:.*+\n){0,99}?(?=.*\bu[1-9]\b)[ \t]*+(?:u?[0-9]++[ \t]*+){9}$"),
}


def read_saved(text: str, source: str) -> Puzzle | None:
    """None if the text is no saved game."""
    program = next((name for name, sign in _SIGNS.items() if sign.match(text)), None)
    # Without a player's digit, only its name tells an .sdx file from a pencil-mark puzzle.
    if program is None and source.lower().endswith(".sdx"):
        program = "sdx"
    if program is None:
        return None
    puzzle: Puzzle = getattr(import_module(f"{__package__}.{program}"), f"read_{program}")(text)
    return puzzle
