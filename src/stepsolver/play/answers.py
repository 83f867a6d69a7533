"""What each route replies. These run in a worker, and open no file that a request names."""

import re
from collections.abc import Callable
from typing import Any

from stepsolver.api.hint import hint_at
from stepsolver.api.options import level_of
from stepsolver.api.walkthrough import walkthrough as walk_through
from stepsolver.errors import InvalidInputError
from stepsolver.formats import library, loads, read_position
from stepsolver.formats.limits import check_limit
from stepsolver.formats.reading import is_link
from stepsolver.formats.text import quoted
from stepsolver.play import drawings, limits
from stepsolver.play.boards import described
from stepsolver.play.questions import (
    GridQuestion,
    HintQuestion,
    PuzzleQuestion,
    WalkthroughQuestion,
)
from stepsolver.puzzle import Puzzle

Reply = dict[str, Any]

_NAME_OR_PATH = re.compile(r"[\w .:~-]*+[/\\][\w ./\\-]*+|[\w .-]+\.[A-Za-z]{2,4}")
_WORD = re.compile(r"[a-z-]{3,}")
_LONGEST_NAME = 300


def puzzle(question: PuzzleQuestion) -> Reply:
    return described(_load(question.puzzle))


def hint(question: HintQuestion) -> Reply:
    asked = _load(question.puzzle)
    notes = question.marks, question.corner, question.known
    position = read_position(asked, question.entries, *notes, files=False)
    level = level_of(question.max_level)
    result = hint_at(asked, position, question.detail, level, question.assume_unique)
    drawn = drawings.of_hint(asked, result) if question.draw else {}
    return result.to_json() | drawn


def check(question: GridQuestion) -> Reply:
    return _checked(_load(question.puzzle), question)


def walkthrough(question: WalkthroughQuestion) -> Reply:
    """It shows the whole answer, so it goes only to someone who sends that answer."""
    asked = _load(question.puzzle)
    if _checked(asked, question)["status"] != "solved":
        raise InvalidInputError(
            "a walkthrough is given only after a clear: the entries must solve the puzzle"
        )
    result = walk_through(asked, entries={})
    drawn = drawings.of_walkthrough(asked, result) if question.draw else {}
    return result.to_json() | drawn | {"html": result.render("html")}


ROUTES: dict[str, tuple[type[PuzzleQuestion], Callable[[Any], Reply]]] = {
    "puzzle": (PuzzleQuestion, puzzle),
    "hint": (HintQuestion, hint),
    "check": (GridQuestion, check),
    "walkthrough": (WalkthroughQuestion, walkthrough),
}


def _checked(asked: Puzzle, question: GridQuestion) -> Reply:
    # Checking loads CP-SAT, which most hints do without.
    from stepsolver.api.check import check as check_entries

    entries = read_position(asked, question.entries, files=False).entries
    return check_entries(asked, entries=entries).to_json()


def _load(text: str) -> Puzzle:
    name = text.strip()
    if name in library.shipped_names():
        return library.load_shipped(name)
    try:
        loaded = loads(text)
    except InvalidInputError as error:
        if len(name) > _LONGEST_NAME or is_link(name):
            raise
        if _WORD.fullmatch(name):
            raise InvalidInputError(f"{error}{library.near(name)}") from None
        if not _NAME_OR_PATH.fullmatch(name):
            raise
        raise InvalidInputError(
            f"files are not opened here, and no puzzle named {quoted(name)} ships with "
            f"Stepsolver{library.near(name)}"
        ) from None
    cells = len(loaded.board.cells)
    check_limit(cells, limits.CELLS, f"a board of {cells:,} cells")
    return loaded
