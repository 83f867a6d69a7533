"""What each route replies. These run in a worker, and open no file that a request names."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from stepsolver.api.questions import NEXT_DIGIT
from stepsolver.api.results import FORMAT_VERSION
from stepsolver.api.session import Session
from stepsolver.errors import InvalidInputError
from stepsolver.formats import library, loads, read_position
from stepsolver.formats.limits import check_limit
from stepsolver.formats.reading import is_link
from stepsolver.formats.text import quoted
from stepsolver.play import drawings, limits
from stepsolver.play.boards import described, sight
from stepsolver.play.questions import (
    GridQuestion,
    HintQuestion,
    PuzzleQuestion,
    WalkthroughQuestion,
)
from stepsolver.proof import Searcher, cp_sat
from stepsolver.puzzle import Puzzle

Reply = dict[str, Any]

_NAME_OR_PATH = re.compile(r"[\w .:~-]*+[/\\][\w ./\\-]*+|[\w .-]+\.[A-Za-z]{2,4}")
_WORD = re.compile(r"[a-z-]{3,}")
_LONGEST_NAME = 300
_MOST_PUZZLES_KEPT = 4


def puzzle(question: PuzzleQuestion, search: Searcher = cp_sat) -> Reply:
    return described(_load(question.puzzle))


def light(question: GridQuestion, search: Searcher = cp_sat) -> Reply:
    """What the entries let the player see of a fog puzzle."""
    asked = _load(question.puzzle)
    if not asked.fog:
        raise InvalidInputError("this puzzle has no fog")
    position = read_position(asked, question.entries or {}, files=False)
    visible = _session(question.puzzle, search)._sight_at(position)
    return {"version": FORMAT_VERSION, "warnings": [], "sight": sight(visible, asked)}


def hint(question: HintQuestion, search: Searcher = cp_sat) -> Reply:
    asked, session = _load(question.puzzle), _session(question.puzzle, search)
    notes = question.marks, question.corner, question.known
    position = read_position(asked, question.entries, *notes, files=False)
    result = session._hint_at(
        position, NEXT_DIGIT, question.detail, question.max_level, question.assume_unique
    )
    drawn = drawings.of_hint(result._sight or asked, result) if question.draw else {}
    if question.draw and result._sight:
        drawn["sights"] = [sight(result._sight, asked)]
    return result.to_json() | drawn


def check(question: GridQuestion, search: Searcher = cp_sat) -> Reply:
    entries = read_position(_load(question.puzzle), question.entries, files=False).entries
    return _session(question.puzzle, search).check(entries=entries).to_json()


def walkthrough(question: WalkthroughQuestion, search: Searcher = cp_sat) -> Reply:
    """It shows the whole answer, so it goes only to someone who sends that answer."""
    if check(question, search)["status"] != "solved":
        raise InvalidInputError(
            "a walkthrough is given only after a clear: the entries must solve the puzzle"
        )
    result = _session(question.puzzle, search).walkthrough(entries={})
    drawn, asked = drawings.of_walkthrough(result) if question.draw else {}, _load(question.puzzle)
    if question.draw and asked.fog:
        drawn["sights"] = [sight(chapter.puzzle, asked) for chapter in result._story.chapters]
    return result.to_json() | drawn | {"html": result.render("html")}


ROUTES: dict[str, tuple[type[PuzzleQuestion], Callable[..., Reply]]] = {
    "puzzle": (PuzzleQuestion, puzzle),
    "light": (GridQuestion, light),
    "hint": (HintQuestion, hint),
    "check": (GridQuestion, check),
    "walkthrough": (WalkthroughQuestion, walkthrough),
}


@lru_cache(maxsize=_MOST_PUZZLES_KEPT)
def _session(text: str, search: Searcher) -> Session:
    """A worker takes one request at a time, and the one last used is the next to be asked."""
    return Session._searching_by(search, _load(text))


@lru_cache(maxsize=_MOST_PUZZLES_KEPT)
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
