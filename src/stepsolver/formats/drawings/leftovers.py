"""The sentences and shapes that no rule accounts for."""

import re
from collections.abc import Iterator, Sequence

from stepsolver.formats.drawings.binding import Bound
from stepsolver.formats.drawings.meanings import MEANINGS
from stepsolver.formats.drawings.paths import turn_where_they_meet
from stepsolver.formats.drawings.shapes import Shape
from stepsolver.formats.partial import cells_named
from stepsolver.formats.prose.parsing import Parsed
from stepsolver.formats.prose.phrases import Subject
from stepsolver.formats.prose.words import CHANGES_ALL, COLOURS, FORMS, pattern
from stepsolver.puzzle import Puzzle, Unread

_MAY_BE_ABSENT = ("difference", "ratio", "kropki", "xv", "letter-sum", "decoration")
"""Prose often explains both dots, or both letters, where the grid has only one."""
_FORM_OF_KIND = {
    "thermo": "thermo|line", "slow-thermo": "thermo|line", "arrow": "arrow", "cage": "cage",
    "kropki": "dot", "pair": "dot|letter|sign", "quadruple": "circle", "diagonal": "diagonal",
    "parity-cells": "circle|square",
    **dict.fromkeys(("little-killer", "sandwich", "x-sum", "skyscraper"), "outside"),
    **{each.kinds: "line" for each in MEANINGS.values() if each.colours},
    **dict.fromkeys(("between", "lockout", "double-arrow"), "line"),
}  # fmt: skip
_ANY_CLUE = pattern("(?:all|each|any|1|some) clue|constraint")
_VALUE = re.compile(r"\bvalue", re.IGNORECASE)
_HOUSES = pattern("sudoku|row|column|box|region|grid|fill|place")


def sentences_left(
    sentences: Sequence[Parsed], bound: list[Bound], shapes: Sequence[Shape], puzzle: Puzzle
) -> Iterator[Unread]:
    board = puzzle.board
    is_usual = board.rows == board.cols == len(board.symbols) == len(board.regions)
    has_houses = is_usual and any(e.understood and e.states("sudoku") for e in sentences)
    found = {
        (each.said.meaning, each.said.subject) for each in bound if each.clues or each.declared
    }
    turns = turn_where_they_meet([shape for shape in shapes if shape.form == "line"])
    for sentence in sentences:
        own = [each for each in bound if each.sentence is sentence]
        if not sentence.understood or any(each.is_stretched and each.clues for each in own):
            guessed = tuple(dict.fromkeys(e.said.meaning for e in own if e.clues))
            changes = bool(guessed) or _changes_clues(sentence, bound, puzzle)
            changes = changes or (not has_houses and bool(_HOUSES.search(sentence.words)))
            yield Unread(
                why="guessed" if guessed else "not understood",
                sentence=sentence.text,
                rules=guessed,
                changes_clues=changes,
            )
        elif turns and any("straight" in said.values for said in sentence.statements):
            yield Unread(why="nothing drawn", sentence=sentence.text, changes_clues=True)
        elif any(_finds_nothing(each, found) for each in own):
            changes = _changes_clues(sentence, bound, puzzle)
            yield Unread(why="nothing drawn", sentence=sentence.text, changes_clues=changes)


def _finds_nothing(bound: Bound, found: set[tuple[str, Subject]]) -> bool:
    said = bound.said
    if said.meaning in _MAY_BE_ABSENT or (said.meaning, said.subject) in found:
        return False
    if not said.subject.colours and any(meaning == said.meaning for meaning, _ in found):
        return False
    return not (said.only_named and any(subject.form == said.subject.form for _, subject in found))


def _changes_clues(sentence: Parsed, bound: list[Bound], puzzle: Puzzle) -> bool:
    """It speaks of what clues are worth, or of shapes that were read as something."""
    if CHANGES_ALL.search(sentence.words) or _ANY_CLUE.search(sentence.words):
        return True
    if _VALUE.search(sentence.text):
        return True
    colours = COLOURS.intersection(sentence.words.split())
    read = {
        each.said.subject.form
        for each in bound
        if each.clues
        and (
            not colours
            or not each.said.subject.colours
            or colours.intersection(each.said.subject.colours)
        )
    }
    drawn = {rule.kind for each in bound for clue in each.clues for rule in clue.options[0]}
    for kind in {each.kind for each in puzzle.declarations} - drawn:
        read.update(_FORM_OF_KIND.get(kind, "").split("|"))
    read |= {"line"} if "thermo" in read else set()
    return any(FORMS[form].search(sentence.words) for form in read if form)


def shapes_left(shapes: Sequence[Shape], bound: list[Bound], puzzle: Puzzle) -> Iterator[Unread]:
    for each in bound:
        if each.sentence is None and each.clues:
            named = tuple(dict.fromkeys(str(shape) for clue in each.clues for shape in clue.shapes))
            yield Unread(why="guessed", shapes=named, rules=(each.said.meaning,))
    taken = {shape for each in bound for clue in each.clues for shape in clue.shapes}
    copies = {cells_named(each) for each in puzzle.declarations}
    for shape in shapes:
        is_copy = shape.form in ("line", "diagonal") and frozenset(shape.cells) in copies
        is_label = (
            shape.form in ("text", "letter")
            and shape.text.isalpha()
            and shape.text not in "XV"
            and f"({shape.text})" in puzzle.prose
        )
        if shape not in taken and not is_copy and not is_label:
            yield Unread(why="unexplained", shapes=(str(shape),), cells=frozenset(shape.cells))
