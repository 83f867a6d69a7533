"""What is said about the fog itself."""

from collections.abc import Sequence

from stepsolver.explain.english.words import capitalised, counted, listing
from stepsolver.fog.news import News
from stepsolver.puzzle import Cell, Declaration, Puzzle
from stepsolver.rules import rule_of

NOTHING_VISIBLE = "Nothing that you can see leads on."
_MOST_CELLS_NAMED = 3
_SHARES = {"all": "", "part": "part of ", "more": "more of ", "rest": "the rest of "}


def rule_of_light(puzzle: Puzzle) -> str:
    if puzzle.fog and puzzle.fog.triggers is not None:
        return "Fog covers part of the grid. A right digit may clear some of it, anywhere."
    return "Fog covers part of the grid. A right digit clears its own cell and those around it."


def reveal(found: News, retyped: Sequence[Cell], rules: Sequence[str]) -> str:
    """`rules` are those of the kinds that are seen for the first time."""
    cells = found.cells
    if not cells:
        return "No fog clears, so go on from what was in sight."
    where = listing(cells) if len(cells) <= _MOST_CELLS_NAMED else counted(len(cells), "more cell")
    opening = f"{retyping(retyped)} " if retyped else ""
    shown = [f"the given {digit} in {cell}" for cell, digit in found.givens.items()]
    shown += dict.fromkeys(_SHARES[each.share] + each.name for each in found.clues)
    what = listing(shown) if shown else "no new clue"
    return " ".join([f"{opening}Light reaches {where}, and shows {what}.", *rules])


def retyping(cells: Sequence[Cell]) -> str:
    if len(cells) == 1:
        return f"Type the given in {cells[0]} over itself: only a typed digit brings light."
    return f"Type the givens in {listing(cells)} over themselves: only a typed digit brings light."


def peeked(puzzle: Puzzle, clues: Sequence[Declaration]) -> str:
    return listing(rule_of(each, puzzle.board).name(puzzle.board) for each in clues)


def peek(puzzle: Puzzle, clues: Sequence[Declaration]) -> str:
    return f"{NOTHING_VISIBLE} What follows peeks under the fog, at {peeked(puzzle, clues)}."


def fairness(peeks: Sequence[str], unit: str) -> str:
    """`peeks` are the numbers of the ideas or steps that do."""
    if not peeks:
        return "No step peeks under the fog."
    many = len(peeks) > 1
    return capitalised(f"{unit}{'s' * many} {listing(peeks)} peek{'s' * (not many)} under the fog.")
