"""The next hint from a player's position."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from stepsolver.api import corners, mistakes
from stepsolver.api.options import level_of, one_of
from stepsolver.api.partial import helps_player
from stepsolver.api.results import NOT_JSON, OMIT_NONE, Result
from stepsolver.api.solving import run, start, trimmed
from stepsolver.api.stalls import press_on, stuck
from stepsolver.engine import Level, Solver, Step, Trace
from stepsolver.engine.prune import prune
from stepsolver.engine.retell import retell
from stepsolver.explain import hints
from stepsolver.explain.clash import clash
from stepsolver.explain.steps import ExplainedStep, Placement, explained
from stepsolver.formats import Rules, read_position, with_rules
from stepsolver.puzzle import Position, Puzzle
from stepsolver.rules import compile_puzzle
from stepsolver.techniques import techniques_of

DETAILS = ("nudge", "technique", "reason", "answer")
LOOK_FURTHER = 30
"""Steps taken past the first placement, in search of one that is cheaper to explain."""


@dataclass(frozen=True, kw_only=True)
class Hint(Result):
    """A field that the status or the detail does not allow is None, and absent from the JSON."""

    status: Literal["hint", "mistake", "solved", "stuck"]
    text: str
    look: list[str] | None = field(default=None, metadata=OMIT_NONE)
    technique: str | None = field(default=None, metadata=OMIT_NONE)
    level: str | None = field(default=None, metadata=OMIT_NONE)
    steps: list[ExplainedStep] | None = field(default=None, metadata=OMIT_NONE)
    placed: Placement | None = field(default=None, metadata=OMIT_NONE)
    cells: list[str] | None = field(default=None, metadata=OMIT_NONE)
    _trace: Trace | None = field(default=None, metadata=NOT_JSON, repr=False, compare=False)


def hint(
    puzzle: Puzzle,
    *,
    entries: str | Mapping[Any, int] | None = None,
    marks: str | Mapping[Any, Any] | None = None,
    corner: str | Mapping[Any, Any] | None = None,
    detail: str | None = None,
    max_level: str = "trial",
    assume_unique: bool = False,
    rules: Rules = None,
) -> Hint:
    """The cheapest argument found for a next placement, or else the mistakes in the position.

    With a `detail`, the result holds only what that detail may reveal. Without one, `text` is that
    of `reason`, and `steps` and `placed` are complete.
    """
    puzzle = with_rules(puzzle, rules)
    position = read_position(puzzle, entries, marks, corner)
    return hint_at(puzzle, position, detail, level_of(max_level), assume_unique)


@helps_player
def hint_at(
    puzzle: Puzzle,
    position: Position,
    detail: str | None,
    max_level: Level,
    assume_unique: bool = False,
) -> Hint:
    if detail is not None:
        one_of("detail", detail, DETAILS)
    model, warnings = compile_puzzle(puzzle), list(puzzle.warnings)
    review = mistakes.review(puzzle, position, model)
    if review.wrong:
        lines = [mistakes.describe(position, review)]
        if detail not in ("nudge", "technique"):
            lines += mistakes.reasons(puzzle, position, model, review)
        lines += corners.if_meant_as_corner_marks(puzzle, position, model, review.wrong)
        cells = list(map(str, review.wrong))
        return Hint(status="mistake", text="\n".join(lines), cells=cells, warnings=warnings)
    if review.dead_end:
        return Hint(status="stuck", text=review.dead_end, warnings=warnings)
    if fault := corners.fault(puzzle, position, model):
        return Hint(status=fault.status, text=fault.text, cells=fault.cells, warnings=warnings)
    position = corners.folded(puzzle, position)

    solver = start(puzzle, position, model=model, first_look=True)
    if not solver.state.open and run(solver, Level.BASIC).solved:
        return Hint(status="solved", text="The puzzle is solved.", warnings=warnings)
    # A chart with no answer often yields a number or two first, and is quick to run through.
    if puzzle.is_bosanowa:
        through = run(start(puzzle, position, model=model, first_look=True), Level.HARD)
        if through.state.broken:
            return _no_answer(through, warnings)
    press_on(solver, puzzle, min(max_level, Level.HARD), one_digit=True)
    if _has_placed(solver):
        return _worded(_cheapest(solver), detail, warnings)
    solver = start(puzzle, position, model=model, assume_unique=assume_unique)
    reach = press_on(solver, puzzle, max_level, one_digit=True)
    if _has_placed(solver):
        return _worded(_cheapest(solver), detail, warnings)
    if run(solver, Level.BASIC).state.broken:
        return _no_answer(solver.trace(), warnings)
    return Hint(status="stuck", text=stuck(solver, puzzle, reach), warnings=warnings)


def _no_answer(broken: Trace, warnings: list[str]) -> Hint:
    text = f"This puzzle has no answer. {clash(trimmed(broken))}".strip()
    return Hint(status="stuck", text=text, warnings=warnings)


def _has_placed(solver: Solver) -> bool:
    return len(solver.steps) > 1 and bool(solver.steps[-1].placed) and not solver.state.broken


def _cheapest(solver: Solver) -> Trace:
    """The best argument among the first placement and the next few that do not rest on another."""
    first = len(solver.steps) - 1
    best = solver.trace().needed({0, first})
    if len(best) > 2:
        level = min(_cost(best)[0], Level.MEDIUM)
        while len(solver.steps) < first + LOOK_FURTHER and not solver.state.broken:
            if (step := solver.find(level)) is None:
                break
            solver.take(step)
        trace = solver.trace()
        for at in range(first + 1, len(trace.steps)):
            if trace.steps[at].placed and not any(
                trace.steps[used].placed for used in trace.uses(at) if used
            ):
                steps = trace.needed({0, at})
                if not any(step.placed for step in steps[1:-1]):
                    best = min(best, steps, key=_cost)
    found = solver.trace().replayed(best)
    if len(found.steps) > 2:
        found = _cheaper(found, retell(found, techniques_of("singles"), first_digit=True))
    if len(found.steps) > 4:
        found = _cheaper(found, prune(found, techniques_of("singles")))
    return found


def _cheaper(found: Trace, other: Trace) -> Trace:
    """The other trace, up to its first placement, if that is the cheaper argument."""
    placing = [at for at, step in enumerate(other.steps) if at and step.placed]
    if other.state.broken or not placing:
        return found
    return found.replayed(min(list(found.steps), other.needed({0, placing[0]}), key=_cost))


def _cost(steps: list[Step]) -> tuple[Level, int]:
    return max(step.technique.level for step in steps), sum(step.inferences for step in steps)


def _worded(trace: Trace, detail: str | None, warnings: list[str]) -> Hint:
    known: dict[str, Any] = {"look": hints.key_cells(trace), "warnings": warnings}
    if detail == "nudge":
        return Hint(status="hint", text=hints.nudge(trace), **known)
    known |= {"technique": hints.key_step(trace).technique.id, "level": str(trace.level)}
    if detail == "technique":
        return Hint(status="hint", text=hints.idea(trace), **known)
    steps = explained(trace, opening=False)
    told = steps if detail == "answer" else hints.withheld(trace, steps)
    known |= {"text": hints.argument(trace, told), "_trace": trace}
    if detail == "reason":
        return Hint(status="hint", steps=told, **known)
    return Hint(status="hint", steps=steps, placed=steps[-1].placed[0], **known)
