"""The next hint from a player's position."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from stepsolver.api import corners, mistakes
from stepsolver.api.options import level_of, one_of
from stepsolver.api.partial import helps_player
from stepsolver.api.questions import NEXT_DIGIT, Question, read_question
from stepsolver.api.results import NOT_JSON, OMIT_NONE, Result
from stepsolver.engine import Level, Trace
from stepsolver.errors import InvalidInputError
from stepsolver.explain import hints
from stepsolver.explain.english.words import counted
from stepsolver.explain.ideas import Idea
from stepsolver.explain.stalls import stuck
from stepsolver.explain.steps import ExplainedStep, Placement, cells_of
from stepsolver.formats import Rules, read_position, with_rules
from stepsolver.puzzle import Position, Puzzle
from stepsolver.rules import compile_puzzle
from stepsolver.solving.foresight import Foresight, foresight, review
from stepsolver.solving.policy import Solve
from stepsolver.solving.running import start
from stepsolver.story.chores import available_cells
from stepsolver.story.next_digit import to_a_digit, to_a_loss
from stepsolver.techniques.families.singles import every_single

DETAILS = ("nudge", "technique", "reason", "answer")


@dataclass(frozen=True, kw_only=True)
class Hint(Result):
    """A field that the status or the detail does not allow is None, and absent from the JSON."""

    status: Literal["hint", "mistake", "solved", "stuck"]
    text: str
    look: list[str] | None = field(default=None, metadata=OMIT_NONE)
    technique: str | None = field(default=None, metadata=OMIT_NONE)
    level: str | None = field(default=None, metadata=OMIT_NONE)
    steps: list[ExplainedStep] | None = field(default=None, metadata=OMIT_NONE)
    ideas: list[Idea] | None = field(default=None, metadata=OMIT_NONE)
    placed: Placement | None = field(default=None, metadata=OMIT_NONE)
    cells: list[str] | None = field(default=None, metadata=OMIT_NONE)
    _trace: Trace | None = field(default=None, metadata=NOT_JSON, repr=False, compare=False)


def hint(
    puzzle: Puzzle,
    *,
    entries: str | Mapping[Any, int] | None = None,
    marks: str | Mapping[Any, Any] | None = None,
    corner: str | Mapping[Any, Any] | None = None,
    known: str | None = None,
    idea: int | str = "all",
    cell: str | None = None,
    why_not: str | None = None,
    available: bool = False,
    detail: str | None = None,
    max_level: str = "trial",
    assume_unique: bool = False,
    rules: Rules = None,
) -> Hint:
    """The cheapest argument found for a next placement, or else the mistakes in the position.

    With a `detail`, the result holds only what that detail may reveal. Without one, `text` is that
    of `reason`, and `steps`, `ideas` and `placed` are complete. With an `idea`, `text` is just that
    one. `cell` asks for that cell's digit, `why_not` ("r4c5=6") why a digit cannot go in a cell,
    and `available` for the cells that can be filled now.
    """
    puzzle = with_rules(puzzle, rules)
    position = read_position(puzzle, entries, marks, corner, known)
    question = read_question(puzzle, position, idea, cell, why_not, available)
    return hint_at(puzzle, position, detail, level_of(max_level), assume_unique, question)


@helps_player
def hint_at(
    puzzle: Puzzle,
    position: Position,
    detail: str | None,
    max_level: Level,
    assume_unique: bool = False,
    question: Question = NEXT_DIGIT,
) -> Hint:
    if detail is not None:
        one_of("detail", detail, DETAILS)
    model, warnings = compile_puzzle(puzzle), list(puzzle.warnings)
    known = foresight(puzzle, model)
    found = review(position, known)
    if known.has_none:
        return Hint(status="stuck", text=mistakes.why_no_answer(known), warnings=warnings)
    if found.wrong or found.misread:
        lines = [mistakes.describe(position, found)]
        if detail not in ("nudge", "technique"):
            lines += mistakes.reasons(puzzle, position, model, found)
        lines += corners.if_meant_as_corner_marks(puzzle, position, model, found.wrong)
        cells = list(map(str, sorted({*found.wrong, *found.misread})))
        return Hint(status="mistake", text="\n".join(lines), cells=cells, warnings=warnings)
    if found.clashing:
        return Hint(status="stuck", text=mistakes.describe(position, found), warnings=warnings)

    if fault := corners.fault(puzzle, position, model):
        return Hint(status=fault.status, text=fault.text, cells=fault.cells, warnings=warnings)
    position = corners.folded(puzzle, position)

    solver = start(puzzle, position, model=model, first_look=True)
    if not solver.state.open:
        return Hint(status="solved", text="The puzzle is solved.", warnings=warnings)
    if question.is_next_digit and (single := next(every_single(solver.state), None)):
        solver.take(single)
        return _worded(to_a_digit(solver), detail, question, warnings)
    solver = start(puzzle, position, model=model, assume_unique=assume_unique)
    solve = Solve(solver, puzzle.is_bosanowa)
    if question.available:
        cells = cells_of(model, available_cells(solver))
        return Hint(status="hint", text=hints.available(cells), look=cells, warnings=warnings)
    if trace := _argument(solve, question, max_level, known):
        return _worded(trace, detail, question, warnings)
    if solver.state.broken:
        text = mistakes.why_no_answer(Foresight(solver.trace()))
    elif _can_go(question, known):
        text = f"Nothing rules {question.digit} out of {question.cell}."
    else:
        text = stuck(solve)
    return Hint(status="stuck", text=text, warnings=warnings)


def _can_go(question: Question, known: Foresight) -> bool:
    if question.cell is None or question.digit is None:
        return False
    return bool(known.answer_with({known.deduced.model.index[question.cell]: 1 << question.digit}))


def _argument(solve: Solve, question: Question, max_level: Level, known: Foresight) -> Trace | None:
    """The told steps that answer the question, if there are any."""
    solver, state = solve.solver, solve.solver.state
    if question.cell is None:
        opening = solver.copy()
        solve.deduce(max_level, lambda: bool(solver.steps[-1].placed) and len(solver.steps) > 1)
        has_placed = len(solver.steps) > 1 and solver.steps[-1].placed and not state.broken
        # Shortcuts at `hard` take several times as long to look for, and are seldom shorter.
        return to_a_digit(solver, opening, min(max_level, Level.MEDIUM)) if has_placed else None
    v, digit = state.model.index[question.cell], question.digit

    def is_answered() -> bool:
        return not (state.open >> v if digit is None else state.masks[v] >> digit) & 1

    if not _can_go(question, known):
        solve.deduce(max_level, is_answered)
    if state.broken or not is_answered():
        return None
    codes = state.model.domains[v] & ~state.masks[v] if digit is None else 1 << digit
    return to_a_loss(solver.trace(), v, codes)


def _worded(trace: Trace, detail: str | None, question: Question, warnings: list[str]) -> Hint:
    model = trace.model
    cell = None if question.cell is None else model.index[question.cell]
    telling = hints.Telling(trace, cell, question.digit)
    if question.idea is not None and question.idea > len(telling.ideas):
        count = counted(len(telling.ideas), "idea")
        raise InvalidInputError(f"there is no idea {question.idea}: this hint has {count}")
    number = question.idea or 1
    known: dict[str, Any] = {"look": telling.ideas[number - 1].look, "warnings": warnings}
    if detail == "nudge":
        return Hint(status="hint", text=telling.nudge(number), **known)
    known |= {"technique": telling.technique(number).id, "level": str(trace.level)}
    if detail == "technique":
        return Hint(status="hint", text=telling.method(number), **known)
    ideas = telling.ideas if detail == "answer" else telling.ideas_withheld
    known |= {"text": telling.text(ideas, question.idea), "_trace": trace}
    if detail == "reason":
        return Hint(status="hint", steps=telling.steps_withheld, ideas=ideas, **known)
    steps, placed = telling.steps, telling.placed
    return Hint(status="hint", steps=steps, ideas=telling.ideas, placed=placed, **known)
