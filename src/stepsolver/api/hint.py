"""The next hint from a player's position."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, Literal, get_args

from stepsolver.api import corners, mistakes
from stepsolver.api.questions import Question
from stepsolver.api.results import NOT_JSON, OMIT_NONE, Result
from stepsolver.engine import Level, LevelName, Solver, Trace
from stepsolver.errors import InvalidInputError
from stepsolver.explain import hints
from stepsolver.explain.english.words import counted
from stepsolver.explain.ideas import Idea
from stepsolver.explain.stalls import stuck
from stepsolver.explain.steps import ExplainedStep, Placement, cells_of
from stepsolver.puzzle import Position, Puzzle
from stepsolver.solving.foresight import Foresight, Review, review
from stepsolver.solving.policy import Solve
from stepsolver.solving.running import start
from stepsolver.story.chores import available_cells
from stepsolver.story.next_digit import to_a_digit, to_a_loss
from stepsolver.techniques.families.singles import every_single
from stepsolver.watching import stage

Detail = Literal["nudge", "technique", "reason", "answer"]
DETAILS: tuple[str, ...] = get_args(Detail)
HintStatus = Literal["hint", "mistake", "solved", "stuck"]


@dataclass(frozen=True, kw_only=True)
class Hint(Result):
    """A field that the status or the detail does not allow is None, and absent from the JSON."""

    status: HintStatus
    text: str
    look: list[str] | None = field(default=None, metadata=OMIT_NONE)
    technique: str | None = field(default=None, metadata=OMIT_NONE)
    level: LevelName | None = field(default=None, metadata=OMIT_NONE)
    steps: list[ExplainedStep] | None = field(default=None, metadata=OMIT_NONE)
    ideas: list[Idea] | None = field(default=None, metadata=OMIT_NONE)
    placed: Placement | None = field(default=None, metadata=OMIT_NONE)
    cells: list[str] | None = field(default=None, metadata=OMIT_NONE)
    peeks: bool | None = field(default=None, metadata=OMIT_NONE)
    """In a fog puzzle: whether it uses anything that the player cannot see."""
    _sight: Puzzle | None = field(default=None, metadata=NOT_JSON, repr=False, compare=False)
    _trace: Trace | None = field(default=None, metadata=NOT_JSON, repr=False, compare=False)


Ladder = Callable[[str | None, int | None], Hint]
"""A question that has been worked out: gives its hint at a detail, for one idea or for all."""


def ladder(
    known: Foresight, position: Position, question: Question, max_level: Level, assume_unique: bool
) -> Ladder:
    with stage("Checking your position"):
        found = review(position, known)
        if found.wrong or found.misread:
            return _of_mistakes(known, position, found)
        if found.clashing:
            return flat(Hint(status="stuck", text=mistakes.describe(position, found)))
        if fault := corners.fault(known, position):
            return flat(Hint(status=fault.status, text=fault.text, cells=fault.cells))
    if not known.has_none:
        position = corners.folded(known.puzzle, position)
        reply, solver = _reply(known, position, question, max_level, assume_unique)
        if solver:
            with stage("Looking for a clash in the puzzle"):
                is_blank = not (position.entries or position.marks or position.known)
                known.glance(solver, from_givens=is_blank and not assume_unique)
    if known.has_none:
        return flat(Hint(status="stuck", text=mistakes.why_no_answer(known)))
    if isinstance(reply, Hint):
        return flat(reply)
    cell = None if question.cell is None else known.model.index[question.cell]
    return partial(worded, hints.Telling(reply, cell, question.digit))


def flat(hint: Hint) -> Ladder:
    return lambda detail, idea: hint


def _of_mistakes(known: Foresight, position: Position, found: Review) -> Ladder:
    cells = list(map(str, sorted({*found.wrong, *found.misread})))
    hint = Hint(status="mistake", text=mistakes.describe(position, found), cells=cells)
    advice = corners.if_meant_as_corner_marks(known, position, found.wrong)
    return with_reasons(hint, known, position, found, advice)


def with_reasons(
    hint: Hint, known: Foresight, position: Position, found: Review, advice: list[str]
) -> Ladder:
    """A hint about mistakes, which from `reason` on says why they are wrong."""
    reasons = cache(partial(mistakes.reasons, known.puzzle, position, known.model, found))

    def rung(detail: str | None, idea: int | None) -> Hint:
        why = [] if detail in ("nudge", "technique") else reasons()
        return replace(hint, text="\n".join([hint.text, *why, *advice]))

    return rung


def _reply(
    known: Foresight, position: Position, question: Question, max_level: Level, assume_unique: bool
) -> tuple[Trace | Hint, Solver | None]:
    """The told steps or a plain reply; and the solver, unless the answers have been counted."""
    puzzle, model = known.puzzle, known.model
    solver = start(puzzle, position, model=model, first_look=True)
    if not solver.state.open and not solver.state.broken:
        return Hint(status="solved", text="The puzzle is solved."), solver
    if question.is_next_digit and not solver.state.broken:
        if single := next(every_single(solver.state), None):
            solver.take(single)
            return to_a_digit(solver), solver
        if puzzle.is_bosanowa and len(puzzle.declarations) == 1:
            solve = Solve(solver, is_chart=True, search=known.search)
            if trace := to_next_digit(solve, min(max_level, Level.HARD)):
                return trace, solver

    caches = solver.state.caches
    solver = start(puzzle, position, model=model, assume_unique=assume_unique)
    solver.state.caches = caches
    solve = Solve(solver, puzzle.is_bosanowa, known.search)
    if question.available:
        cells = cells_of(model, available_cells(solver))
        return Hint(status="hint", text=hints.available(cells), look=cells), solver
    if question.cell is None:
        trace = to_next_digit(solve, max_level)
    elif (digit := question.digit) is not None and known.answer_with(
        {model.index[question.cell]: 1 << digit}
    ):
        return Hint(status="stuck", text=f"Nothing rules {digit} out of {question.cell}."), None
    else:
        trace = about_a_cell(solve, model.index[question.cell], digit, max_level)
    if trace:
        return trace, None if solve.answers else solver
    if solver.state.broken:
        return Hint(status="stuck", text=mistakes.why_no_answer(known, solver.trace())), solver
    text = stuck(solve)
    # The clues of a chart that clash are most of them, and slow to find.
    known.has_none |= solve.answers == [] and not puzzle.is_bosanowa
    return Hint(status="stuck", text=text), solver if max_level <= Level.HARD else None


def to_next_digit(solve: Solve, max_level: Level) -> Trace | None:
    solver, opening = solve.solver, solve.solver.copy()

    def has_placed() -> bool:
        return len(solver.steps) > 1 and bool(solver.steps[-1].placed)

    solve.deduce(max_level, has_placed)
    if solver.state.broken or not has_placed():
        return None
    with stage("Looking for a shorter argument"):
        # Shortcuts at `hard` take several times as long to look for, and are seldom shorter.
        return to_a_digit(solver, opening, min(max_level, Level.MEDIUM))


def about_a_cell(solve: Solve, v: int, digit: int | None, max_level: Level) -> Trace | None:
    """How the cell is filled, or else how it loses a digit."""
    state = solve.solver.state

    def is_answered() -> bool:
        return not (state.open >> v if digit is None else state.masks[v] >> digit) & 1

    trace = solve.deduce(max_level, is_answered)
    if state.broken or not is_answered():
        return None
    codes = state.model.domains[v] & ~state.masks[v] if digit is None else 1 << digit
    return to_a_loss(trace, v, codes)


def worded(telling: hints.Telling, detail: str | None, idea: int | None) -> Hint:
    if idea is not None and idea > len(telling.ideas):
        count = counted(len(telling.ideas), "idea")
        raise InvalidInputError(f"there is no idea {idea}: this hint has {count}")
    number, trace = idea or 1, telling.trace
    known: dict[str, Any] = {"look": telling.ideas[number - 1].look[:]}
    if detail == "nudge":
        return Hint(status="hint", text=telling.nudge(number), **known)
    known |= {"technique": telling.technique(number).id, "level": trace.level.label}
    if detail == "technique":
        return Hint(status="hint", text=telling.method(number), **known)
    ideas = telling.ideas if detail == "answer" else telling.ideas_withheld
    known |= {"text": telling.text(ideas, idea), "_trace": trace}
    if detail == "reason":
        return Hint(status="hint", steps=telling.steps_withheld[:], ideas=ideas[:], **known)
    steps, placed = telling.steps[:], telling.placed
    return Hint(status="hint", steps=steps, ideas=telling.ideas[:], placed=placed, **known)
