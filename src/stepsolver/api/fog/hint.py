"""The next hint in fog: from what can be seen, or else a peek that says so."""

from dataclasses import replace

from stepsolver.api import corners, mistakes
from stepsolver.api.fog.looking import check_in_fog, in_sight, light_of
from stepsolver.api.hint import (
    Hint,
    Ladder,
    about_a_cell,
    flat,
    to_next_digit,
    with_reasons,
    worded,
)
from stepsolver.api.questions import Question
from stepsolver.engine import Level, Trace
from stepsolver.engine.start import REVEAL
from stepsolver.errors import InvalidInputError
from stepsolver.explain import hints
from stepsolver.explain.fog import words
from stepsolver.explain.fog.stalls import WHY_NOT, stuck_in_fog
from stepsolver.explain.stalls import NO_ANSWER
from stepsolver.explain.steps import Placement, cells_of
from stepsolver.fog.chapters import worth_retyping
from stepsolver.fog.knowing import Progress
from stepsolver.fog.light import Cells
from stepsolver.fog.peeking import peek, peeking_steps
from stepsolver.fog.searching import VisibleSolve
from stepsolver.puzzle import Cell, Declaration, Position, Puzzle
from stepsolver.solving.foresight import Foresight, Review, review
from stepsolver.solving.policy import Solve
from stepsolver.solving.running import start
from stepsolver.story.chores import available_cells
from stepsolver.story.next_digit import to_a_digit
from stepsolver.techniques.families.singles import every_single
from stepsolver.watching import stage

_UNSEEN = "Nothing that you can see shows that yet."


def ladder_in_fog(
    known: Foresight, position: Position, question: Question, max_level: Level, assume_unique: bool
) -> Ladder:
    with stage("Checking your position"):
        lit = light_of(known, position)
        visible = in_sight(known, lit)
        if question.cell in visible.puzzle.givens:
            raise InvalidInputError(f"{question.cell} is already filled")
        ladder = _of_faults(known, visible, position)
    if ladder is None:
        position = corners.folded(visible.puzzle, position)
        ladder = _Asking(known, visible, lit, position, question, max_level).ladder(assume_unique)

    def rung(detail: str | None, idea: int | None) -> Hint:
        hint = ladder(detail, idea)
        return replace(hint, peeks=bool(hint.peeks), _sight=hint._sight or visible.puzzle)

    return rung


def _of_faults(known: Foresight, visible: Foresight, position: Position) -> Ladder | None:
    """A fault that only the covered clues show is a peek, though it names none of them."""
    found = review(position, known)
    if found.wrong or found.misread:
        return _of_mistakes(known, visible, position, found)
    if found.clashing:
        return flat(Hint(status="stuck", text=mistakes.describe(position, found), peeks=True))
    if fault := corners.fault(known, position):
        peeks = fault != corners.fault(visible, position)
        return flat(Hint(status=fault.status, text=fault.text, cells=fault.cells, peeks=peeks))
    return None


def _of_mistakes(known: Foresight, visible: Foresight, position: Position, found: Review) -> Ladder:
    seen, cells = review(position, visible), sorted({*found.wrong, *found.misread})
    advice = corners.if_meant_as_corner_marks(known, position, found.wrong)
    is_unseen = not {*seen.wrong, *seen.misread}.issuperset(cells)
    text = " ".join([mistakes.describe(position, found), *[_UNSEEN] * (seen == Review())])
    hint = Hint(
        status="mistake", text=text, cells=[*map(str, cells)], peeks=is_unseen or any(advice)
    )
    return with_reasons(hint, visible, position, found, advice)


class _Asking:
    def __init__(
        self,
        known: Foresight,
        visible: Foresight,
        lit: Cells,
        position: Position,
        question: Question,
        max_level: Level,
    ) -> None:
        self.known, self.sight, self.lit = known, visible.puzzle, lit
        self.position, self.question, self.max_level = position, question, max_level
        self.cell = None if question.cell is None else known.model.index[question.cell]

    def ladder(self, assume_unique: bool) -> Ladder:
        sight, question, search = self.sight, self.question, self.known.search
        solver = start(sight, self.position, first_look=True)
        if not solver.state.open:
            if check_in_fog(self.known, self.position).status == "solved":
                return flat(Hint(status="solved", text="The puzzle is solved."))
            return flat(Hint(status="stuck", text=f"{NO_ANSWER} {WHY_NOT}", peeks=True))
        wants_any = question.is_next_digit and not solver.state.broken
        if wants_any and (single := next(every_single(solver.state), None)):
            solver.take(single)
            return self._told(to_a_digit(solver), sight)
        progress = Progress.of(self.position, sight)
        solver = progress.solver(sight, assume_unique)
        if question.available:
            cells = cells_of(solver.state.model, available_cells(solver))
            return flat(Hint(status="hint", text=hints.available(cells), look=cells))
        solve = VisibleSolve(solver, search, -1 if self.cell is None else 1 << self.cell)
        if trace := self._argue(solve, self.max_level):
            return self._told(trace, sight)
        if not solver.state.broken:
            if question.is_next_digit and (givens := worth_retyping(self.known.puzzle, progress)):
                return self._retype(givens[0])
            if self._is_right_digit():
                text = f"Nothing that you can see rules {question.digit} out of {question.cell}."
                return flat(Hint(status="stuck", text=text))
            with stage("Looking under the fog"):
                found = peek(
                    self.known.puzzle, self.lit, progress, self._argue, self.max_level, search
                )
            if found:
                return self._told(found.trace, found.sight, found.clues)
        text = stuck_in_fog(self.known.puzzle, progress, solve, self.max_level, search)
        return flat(Hint(status="stuck", text=text, peeks=True))

    def _argue(self, solve: Solve, level: Level) -> Trace | None:
        if self.cell is None:
            return to_next_digit(solve, level)
        return about_a_cell(solve, self.cell, self.question.digit, level)

    def _is_right_digit(self) -> bool:
        if self.cell is None or self.question.digit is None:
            return False
        return bool(self.known.answer_with({self.cell: 1 << self.question.digit}))

    def _retype(self, cell: Cell) -> Ladder:
        placed = Placement(str(cell), self.sight.givens[cell])
        hint = Hint(status="hint", text=words.retyping([cell]), look=[str(cell)])
        return flat(
            replace(hint, technique=REVEAL.id, level="basic", steps=[], ideas=[], placed=placed)
        )

    def _told(self, trace: Trace, sight: Puzzle, peeked: tuple[Declaration, ...] = ()) -> Ladder:
        telling = hints.Telling(trace, self.cell, self.question.digit)
        peeking = peeking_steps(trace, peeked)
        for step in telling.steps:
            step.peeks = step.at in peeking

        def rung(detail: str | None, idea: int | None) -> Hint:
            hint = worded(telling, detail, idea)
            if not peeked:
                return hint
            at = "" if detail in ("nudge", "technique") else f", at {words.peeked(sight, peeked)}"
            text = f"{self._nothing_visible()} This hint peeks under the fog{at}.\n{hint.text}"
            return replace(hint, text=text, peeks=True, _sight=sight)

        return rung

    def _nothing_visible(self) -> str:
        cell, digit = self.question.cell, self.question.digit
        if cell is None:
            return words.NOTHING_VISIBLE
        goal = f"settles {cell}" if digit is None else f"rules {digit} out of {cell}"
        return f"Nothing that you can see {goal} yet."
