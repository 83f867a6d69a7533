"""What a player's position has lit."""

from stepsolver.api.check import Check, check_entries
from stepsolver.fog.light import Cells, lit_by
from stepsolver.fog.sight import seen
from stepsolver.puzzle import Cell, Position, Puzzle
from stepsolver.rules import compile_puzzle
from stepsolver.rules.evaluate import broken_rules
from stepsolver.solving.foresight import Foresight, review


def light_of(known: Foresight, position: Position) -> Cells:
    """A digit is right if it is that of the stored answer or, failing one, of some answer."""
    puzzle, entries = known.puzzle, position.entries
    if answer := _stored_answer(puzzle):
        return lit_by(puzzle, [cell for cell, digit in entries.items() if answer[cell] == digit])
    wrong = review(Position(entries=entries), known).wrong
    return lit_by(puzzle, entries.keys() - set(wrong))


def _stored_answer(puzzle: Puzzle) -> dict[Cell, int] | None:
    answer, board = puzzle.stored_solution or {}, puzzle.board
    is_whole = all(answer.get(cell) in board.symbols for cell in board.cells)
    fits = is_whole and puzzle.givens.items() <= answer.items()
    return answer if fits and not broken_rules(puzzle, answer) else None


def in_sight(known: Foresight, lit: Cells) -> Foresight:
    sight = seen(known.puzzle, lit)
    return Foresight(sight, compile_puzzle(sight), known.search)


def check_in_fog(known: Foresight, position: Position) -> Check:
    """A full grid is judged by every rule, but one that is covered is not named."""
    result = check_entries(in_sight(known, light_of(known, position)), position)
    if result.status != "solved":
        return result
    keeps_givens = all(position.entries.get(c, d) == d for c, d in known.puzzle.givens.items())
    if keeps_givens and check_entries(known, position).status == "solved":
        return result
    text = "The grid is full, but it goes against something that is still under the fog."
    return Check(status="broken", text=text, broken=[])
