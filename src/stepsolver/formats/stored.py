"""Holds declared rules against the answer that came with them, before a player is helped."""

from stepsolver.puzzle import Puzzle, Reading, Unread

NO_SUDOKU = (
    "The stored answer breaks the givens or the rows, columns and regions, so it is ignored."
)


def for_player(puzzle: Puzzle) -> Puzzle:
    """Without the rules that a whole stored answer breaks. `verify` reports those instead."""
    answer, board = puzzle.stored_solution, puzzle.board
    if (
        not answer
        or puzzle.reading is None
        or not all(answer.get(c) in board.symbols for c in board.cells)
    ):
        return puzzle
    from stepsolver.formats.partial import with_reading
    from stepsolver.rules import rule_of
    from stepsolver.rules.evaluate import broken_rules

    broken = {each.label: each for each in broken_rules(puzzle, answer)}
    if (
        any(each.kind == "sudoku" for each in broken.values())
        or puzzle.givens.items() - answer.items()
    ):
        warnings = tuple(dict.fromkeys((*puzzle.warnings, NO_SUDOKU)))
        return puzzle.model_copy(update={"warnings": warnings})
    if not broken:
        return puzzle
    sentences = {each.label: each.sentence for each in puzzle.reading.rules}
    dropped = (
        Unread(
            why="broken",
            sentence=sentences.get(label, ""),
            rules=(rule_of(each, board).name(board),),
        )
        for label, each in broken.items()
    )
    reading = Reading(
        rules=tuple(each for each in puzzle.reading.rules if each.label not in broken),
        unread=(*puzzle.reading.unread, *dropped),
    )
    kept = tuple(each for each in puzzle.declarations if each.label not in broken)
    return with_reading(puzzle.model_copy(update={"declarations": kept}), reading)
