"""SudokuPad's `.replay`: the puzzle's long id, and its player's actions, played back here."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.links.lzstring import DamagedError, unpack
from stepsolver.formats.links.values import Object, an_object, words
from stepsolver.formats.progress import with_progress
from stepsolver.formats.text import integer, quoted
from stepsolver.puzzle import Cell, Position, Puzzle

_ACTION = re.compile(r"([A-P])([^A-Z_]*+)(?:_-?[0-9]++)?")
_DIGIT, _CORNER, _CENTRE, _COLOUR = _LAYERS = "BCDE"
_SELECT, _DESELECT, _CLEAR, _UNDO, _REDO, _OPEN, _CLOSE = "IJFGHMN"
_SELECTIONS = ("A", _SELECT, _DESELECT)
_WITHOUT_EFFECT = "LOP"
_OTHER_LETTERS = ((0, 78, 0), (0, 81, 2))
"""The first and the last version that gave the letters other meanings."""


class _Action(NamedTuple):
    letter: str
    argument: str


def is_replay(data: Object) -> bool:
    return words(data.get("format")).startswith("replay")


def puzzle_id(data: Object) -> str:
    if data["format"] != "replay_v1.0":
        raise UnsupportedError(f"the replay format {quoted(data['format'])} is not supported")
    if not (long_id := words(data.get("puzzle"))):
        raise InvalidInputError("this replay does not hold its puzzle")
    return long_id


def with_replay(puzzle: Puzzle, data: Object) -> Puzzle:
    replay = an_object(data.get("replay"), "the replay")
    board, (top, left) = puzzle.board, puzzle.margin
    rows = integer(replay.get("rows", board.rows), "rows")
    cols = integer(replay.get("cols", board.cols), "cols")
    limits.check_board_size(rows, cols)
    if top + board.rows > rows or left + board.cols > cols:
        raise InvalidInputError(f"the replay is of a {rows}x{cols} grid, and its puzzle is not")
    cells = [Cell(r + 1 - top, c + 1 - left) for r in range(rows) for c in range(cols)]
    table = _Table(cells, set(puzzle.givens))
    for action in _without_the_undone(_actions(replay)):
        table.play(action)

    def written(layer: str) -> dict[Cell, frozenset[int]]:
        """Players also jot letters, and digits that the puzzle does not have."""
        symbols = {str(symbol): symbol for symbol in board.symbols}
        held = table.layers[layer]
        kept = (c for c in held if board.has(c) and held[c] and held[c] <= symbols.keys())
        return {cell: frozenset(symbols[mark] for mark in held[cell]) for cell in kept}

    entries = {cell: min(digits) for cell, digits in written(_DIGIT).items()}
    position = Position(entries=entries, marks=written(_CENTRE), corner=written(_CORNER))
    return with_progress(puzzle, position)


def _actions(replay: Object) -> Iterator[_Action]:
    version = tuple(map(int, re.findall("[0-9]{1,9}", words(replay.get("version")))))
    if replay.get("type") != "clzw" or _OTHER_LETTERS[0] <= version <= _OTHER_LETTERS[1]:
        kind, by = quoted(replay.get("type")), words(replay.get("version"))[:20]
        raise UnsupportedError(f"replays of type {kind} from SudokuPad {by} are not supported")
    try:
        text = unpack(packed) if (packed := words(replay.get("data"))) else ""
    except (DamagedError, KeyError):
        raise InvalidInputError("the replay's data is cut short or damaged") from None
    at = 0
    while at < len(text):
        if not (match := _ACTION.match(text, at)):
            raise InvalidInputError(f"cannot read the replay from {quoted(text[at : at + 20])} on")
        at = match.end()
        if match[1] not in _WITHOUT_EFFECT:
            yield _Action(match[1], match[2])


def _without_the_undone(actions: Iterator[_Action]) -> list[_Action]:
    done: list[_Action] = []
    undone: list[list[_Action]] = []
    settled = 0  # how many were done at the last undo or redo
    for action in actions:
        if action.letter not in (_UNDO, _REDO):
            done.append(action)
            if action.letter not in _SELECTIONS:
                undone.clear()
            continue
        if undone:
            del done[settled:]  # only selections have been made since
        if action.letter == _REDO:
            done += undone.pop() if undone else []
        elif done:
            start = _start_of_last_edit(done)
            undone.append(done[start:])
            del done[start:]
        settled = len(done)
    return done


def _start_of_last_edit(done: list[_Action]) -> int:
    """An undo takes back the selections at the end and one edit or group, or a last deselection."""
    at = len(done) - 1
    if done[at].letter == _DESELECT:
        return at
    while at and done[at].letter in _SELECTIONS:
        at -= 1
    if done[at].letter == _CLOSE:
        while at and done[at].letter != _OPEN:
            at -= 1
    return at


class _Table:
    """The grid as the player sees it, margin and all."""

    def __init__(self, cells: list[Cell], givens: set[Cell]) -> None:
        self._cells, self._givens = cells, givens
        self._selected: set[Cell] = set()
        self._work = 0
        self.layers = {layer: {cell: set[str]() for cell in cells} for layer in _LAYERS}

    def play(self, action: _Action) -> None:
        letter, argument = action
        self._work += len(self._selected)
        limits.check_limit(self._work, limits.REPLAY_CELLS, "the work of playing the replay back")
        if letter == _DESELECT:
            self._selected -= self._listed(argument) if argument else set(self._selected)
        elif letter in _SELECTIONS:
            self._selected |= self._listed(argument)
        elif letter in _LAYERS:
            self._toggle(letter, argument)
        elif letter == _CLEAR and argument != "4":
            named = dict(zip("0123", _LAYERS, strict=True)).get(argument, _DIGIT)
            for layer in (named, _DIGIT, _CENTRE, _CORNER, _COLOUR):
                if any(self._shown(layer)):
                    for held in self._shown(layer):
                        held.clear()
                    break

    def _listed(self, text: str) -> set[Cell]:
        width = len(f"{len(self._cells) - 1:x}")
        if re.fullmatch(f"(?:[0-9a-f]{{{width}}})*+", text):
            places = [int(text[at : at + width], 16) for at in range(0, len(text), width)]
            if max(places, default=0) < len(self._cells):
                return {self._cells[place] for place in places}
        raise InvalidInputError(
            f"the replay selects {quoted(text)}, which are not cells of its grid"
        )

    def _shown(self, layer: str) -> list[set[str]]:
        """Of the selected cells. A given takes no digit, and a digit hides the marks under it."""
        cells = self._selected if layer == _COLOUR else self._selected - self._givens
        if layer in (_CORNER, _CENTRE):
            cells = {cell for cell in cells if not self.layers[_DIGIT][cell]}
        return [self.layers[layer][cell] for cell in cells]

    def _toggle(self, layer: str, value: str) -> None:
        shown = self._shown(layer)
        is_everywhere = all(value in held for held in shown)
        for held in shown:
            if is_everywhere:
                held.discard(value)
                continue
            if layer == _DIGIT:
                held.clear()
            held.add(value)
