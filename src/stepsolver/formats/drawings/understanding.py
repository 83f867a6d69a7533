"""A draft, its drawing and its prose, to a puzzle that says how it was read."""

from collections.abc import Sequence

from stepsolver.formats.drawings.admitted import Admitted
from stepsolver.formats.drawings.answer import Answer
from stepsolver.formats.drawings.binding import bind
from stepsolver.formats.drawings.declared import amended, borrowed
from stepsolver.formats.drawings.leftovers import sentences_left, shapes_left
from stepsolver.formats.drawings.marks import Drawing
from stepsolver.formats.drawings.recognition import shapes_of
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.partial import with_reading
from stepsolver.formats.prose.parsing import Parsed, parse
from stepsolver.formats.prose.sentences import sentences_of
from stepsolver.puzzle import Declaration, Puzzle, Reading, Unread
from stepsolver.rules import rule_of
from stepsolver.rules.wording import no_repeats_in


def understood(
    draft: Draft,
    drawing: Drawing,
    title: str,
    setter: str,
    prose: str,
    sentences: Sequence[Parsed] | None = None,
) -> Puzzle:
    """`sentences` are passed for a format that only draws, where shapes may go by custom."""
    only_draws, declared = sentences is not None, draft.finish(title, setter, prose)
    if sentences is None:
        sentences = parse(prose, _own_sentences(declared)) if prose else ()
    is_whole = all(each.understood for each in sentences)
    stated = [said for each in sentences if each.understood for said in each.statements]
    lent = [(each, borrowed(each, stated) if is_whole else None) for each in draft.declarations]
    draft.declarations = [amended(each, stated) for each, shape in lent if not shape]
    shapes = [*shapes_of(drawing.marks, draft.board), *(shape for _, shape in lent if shape)]
    bound = bind(draft, shapes, sentences, by_custom=only_draws)

    admitted = Admitted(draft, bound, sentences)
    answer = _answer(declared, draft.has_answer, is_whole)
    # A rule that its setter declared is for `verify` to judge, unless the prose may redefine it.
    if answer and (only_draws or not is_whole):
        admitted.check_declared(answer)
    admitted.add_drawn(bound, answer)
    draft.declarations, draft.givens = admitted.declarations, admitted.givens
    puzzle = draft.finish(title, setter, prose)

    unread = (
        *sentences_left(sentences, bound, shapes, puzzle),
        *shapes_left(shapes, bound, puzzle),
        *admitted.left_over,
        *(Unread(why="noted", shapes=(doubt,)) for doubt in draft.doubts),
    )
    reading = Reading(rules=admitted.origins(puzzle.declarations), unread=unread)
    kept = {"fog": drawing.fog, "stored_solution": declared.stored_solution}
    return with_reading(puzzle.model_copy(update=kept), reading)


def _own_sentences(puzzle: Puzzle) -> set[str]:
    """A link that Stepsolver wrote has its statements for prose. Small regions became cages."""
    regions = (
        Declaration(label="", kind="unique", params=each.params)
        for each in puzzle.declarations
        if each.kind == "cage" and each.params.keys() == {"cells"}
    )
    # Allowed and absent digits, on however many cells, became a cell's marks.
    marked = (
        Declaration(label="", kind=kind, params=each.params | {"cells": ["r1c1", "r1c2"]})
        for each in puzzle.declarations
        if each.kind == "allowed-digits"
        for kind in ("allowed-digits", "absent-digits")
    )
    rules = (rule_of(each, puzzle.board) for each in (*puzzle.declarations, *regions, *marked))
    said = {rule.statement(puzzle.board) for rule in rules}
    said |= {no_repeats_in([kind]) for kind in ("row", "column", "box")}
    return {sentence.text for statement in said for sentence in sentences_of(statement)}


def _answer(puzzle: Puzzle, has_answer: bool, is_whole: bool) -> Answer | None:
    """With all the prose understood, an answer that is no Sudoku is a mere placeholder."""
    if not puzzle.stored_solution and not has_answer:
        return None
    answer = Answer(puzzle.board, puzzle.stored_solution or {}, is_strict=not is_whole)
    houses = [each for each in puzzle.declarations if each.kind == "sudoku"]
    keeps_givens = all(answer.allows_given(cell, digit) for cell, digit in puzzle.givens.items())
    return answer if not is_whole or (keeps_givens and answer.allows_all(houses)) else None
