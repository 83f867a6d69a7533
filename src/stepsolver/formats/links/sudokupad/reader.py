"""The JSON of a SudokuPad drawing to a puzzle."""

import re

from stepsolver.formats import limits
from stepsolver.formats.drawings.colours import colour_of
from stepsolver.formats.drawings.marks import Drawing, Other, Outline, Text, around, centre_of
from stepsolver.formats.drawings.understanding import understood
from stepsolver.formats.houses import lines_of
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.links.sudokupad.grid import add_houses, board_of
from stepsolver.formats.links.sudokupad.layers import Frame, marks_of, triggers_of
from stepsolver.formats.links.values import Object, an_object, listed, objects, words
from stepsolver.formats.prose.parsing import parse
from stepsolver.formats.text import quoted
from stepsolver.puzzle import Cell, Fog, Puzzle

_METADATA = re.compile(r"([A-Za-z]\w*+):\s*+(.*)", re.DOTALL)
_FLAG_SENTENCES = {
    "nonconsecutive": "Adjacent digits are not consecutive.",
    "antiratio": "All black dots are given.",
    "antixv": "All Xs and Vs are given.",
}
"""These depend on the marks that are drawn, as the same words in the prose would."""
_KEYS = (
    *("id", "cells", "regions", "cages", "lines", "arrows", "underlays", "overlays", "cellSize"),
    *("metadata", "metaData", "settings", "videos", "duration", "foglight", "triggereffect"),
    *("global", "norowcol", "title", "author", "rules", "solution"),
)


def read_sudokupad(data: Object) -> Puzzle:
    rows = [objects(row, "a row of cells") for row in listed(data.get("cells"), "cells")]
    limits.check_board_size(len(rows), max(map(len, rows), default=0))
    metadata = _metadata(data)
    rules = metadata.get("rules")
    prose = "\n".join(map(words, rules if isinstance(rules, list) else [rules])).strip()
    flags = (words(flag) for flag in listed(data.get("global"), "global"))
    sentences = [
        *parse(prose),
        *(each for flag in dict.fromkeys(flags) for each in parse(_FLAG_SENTENCES.get(flag, ""))),
    ]
    frame, board = board_of(len(rows), max(map(len, rows)), data.get("regions"), sentences)
    draft = Draft(board)
    drawing = Drawing(list(marks_of(data, frame)))
    add_houses(draft, sentences, checks_lines=not _is_on(metadata.get("norowcol")))
    _read_cells(draft, drawing, rows, frame, words(metadata.get("solution")))
    _read_cages(draft, drawing, data, frame)
    _read_flags(draft, data, metadata)
    _read_fog(draft, drawing, data, metadata, frame)
    drawing.marks += [
        Other(f"the key {quoted(key)}") for key in data if key not in _KEYS and data[key]
    ]
    drawing.marks += [Other("a background picture")] * bool(metadata.get("bgimage"))
    title, setter = words(metadata.get("title")), words(metadata.get("author"))
    puzzle = understood(draft, drawing, title, setter, prose, sentences)
    return puzzle.model_copy(update={"margin": (frame.top, frame.left)})


def _metadata(data: Object) -> Object:
    found: Object = {key: data.get(key) for key in ("title", "author", "solution", "norowcol")}
    rules = []
    for cage in objects(data.get("cages"), "cages"):
        if match := _METADATA.fullmatch(words(cage.get("value"))):
            found[match[1].lower()] = match[2]
            rules += [match[2]] * (match[1].lower() == "rules")
    found["rules"] = rules or data.get("rules")
    for key in ("metaData", "metadata"):
        found |= {name: value for name, value in an_object(data.get(key), key).items() if value}
    return found


def _is_on(flag: object) -> bool:
    return words(flag).lower() in ("true", "1")


def _read_cells(
    draft: Draft, drawing: Drawing, rows: list[list[Object]], frame: Frame, solution: str
) -> None:
    """Any value is a given. One that is no digit of the board is only a text."""
    board = draft.board
    digits = {str(digit): digit for digit in board.symbols}
    grid = {
        Cell(row - frame.top, col - frame.left): held
        for row, cells in enumerate(rows, 1)
        for col, held in enumerate(cells, 1)
    }
    for cell, held in grid.items():
        value = words(held.get("value"))
        if board.has(cell) and value in digits:
            draft.givens[cell] = digits[value]
        elif value:
            drawing.marks.append(Text(centre_of(cell), value))
        for key in ("pencilMarks", "centremarks"):
            if notes := "".join(map(words, listed(held.get(key), key))):
                drawing.marks.append(Text(centre_of(cell), notes))
    _read_answer(draft, list(grid), solution)


def _read_answer(draft: Draft, cells: list[Cell], solution: str) -> None:
    """It has a mark for each cell of the drawing, but some leave the margins out or pad them."""
    board = draft.board
    if solution.isdecimal() and len(solution) < len(cells) <= 16:
        solution = solution.zfill(len(cells))  # it was packed as a number
    if len(solution) != len(cells):
        cells, solution = list(board.cells), solution.replace(".", "")
    if len(solution) == len(cells):
        digits = {str(digit): digit for digit in board.symbols}
        marks = zip(cells, solution, strict=True)
        draft.answer = {c: digits[mark] for c, mark in marks if board.has(c) and mark in digits}
        draft.has_answer = True


def _read_cages(draft: Draft, drawing: Drawing, data: Object, frame: Frame) -> None:
    board = draft.board
    houses = {*map(frozenset, board.regions)}
    houses |= {*lines_of(board)} if any(d.kind == "sudoku" for d in draft.declarations) else set()
    for cage in objects(data.get("cages"), "cages"):
        cells, value = frame.cells(cage.get("cells")), words(cage.get("value"))
        if not cells or value.lower() in ("foglight", "fow") or _METADATA.fullmatch(value):
            continue
        if not (cage.get("hidden") or cage.get("style") == "hidden"):
            colour = colour_of(cage.get("outlineC", "black"))
            drawing.marks.append(Outline(tuple(cells), value or words(cage.get("sum")), colour))
        elif cage.get("unique") and frozenset(cells) not in houses and all(map(board.has, cells)):
            houses.add(frozenset(cells))
            _add_group(draft, sorted(set(cells)))


def _add_group(draft: Draft, cells: list[Cell]) -> None:
    size = draft.board.cols
    if cells == [Cell(at, at) for at in range(1, size + 1)]:
        draft.add("diagonal", direction="main")
    elif cells == [Cell(at, size + 1 - at) for at in range(1, size + 1)]:
        draft.add("diagonal", direction="anti")
    elif len(cells) <= len(draft.board.symbols):
        draft.add("unique", cells)


def _read_flags(draft: Draft, data: Object, metadata: Object) -> None:
    flags = [words(flag) for flag in listed(data.get("global"), "global")]
    for flag, kind in (("antiknight", "anti-knight"), ("antiking", "anti-king")):
        if flag in flags or _is_on(metadata.get(flag)):
            draft.add(kind)
    if "disjoint" in flags:
        draft.add_disjoint_groups()
    for flag in sorted(set(flags) - {"antiknight", "antiking", "disjoint", ""}):
        if flag not in _FLAG_SENTENCES:
            draft.doubt(f"the flag {quoted(flag)}")


def _read_fog(draft: Draft, drawing: Drawing, data: Object, metadata: Object, frame: Frame) -> None:
    board = draft.board
    lamps = [
        (words(cage.get("value")).lower(), frame.cells(cage.get("cells")))
        for cage in objects(data.get("cages"), "cages")
        if words(cage.get("value")).lower() in ("foglight", "fow")
    ]
    if lamps or "foglight" in metadata or data.keys() & {"foglight", "triggereffect"}:
        lit = {*frame.cells(data.get("foglight")), *frame.named(metadata.get("foglight"), board)}
        for name, cells in lamps:
            lit.update(around(cells) if name == "fow" else cells)
        triggers = tuple(triggers_of(data, frame, board))
        in_sight = frozenset(cell for cell in lit if frame.has(cell, board))
        drawing.fog = Fog(lit=in_sight, triggers=triggers or None)
