"""A whole solve, explained."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from stepsolver.api import mistakes
from stepsolver.api.options import level_of, one_of
from stepsolver.api.partial import helps_player
from stepsolver.api.results import NOT_JSON, OMIT_NONE, Result, Rows, rows_of
from stepsolver.api.solving import run, shortened, start, trimmed, written
from stepsolver.api.stalls import press_on, stuck
from stepsolver.engine import Level, Solver, Trace
from stepsolver.explain.clash import clash
from stepsolver.explain.steps import ExplainedStep, explained
from stepsolver.explain.story import Story
from stepsolver.explain.structure import Structure, structures
from stepsolver.formats import Rules, read_position, with_rules
from stepsolver.puzzle import Puzzle
from stepsolver.rules import compile_puzzle, statements

Status = Literal["solved", "stuck", "contradiction"]
LAYOUTS = ("text", "markdown", "html")


@dataclass(frozen=True)
class Unproved:
    step: int
    cause: str


@dataclass(frozen=True, kw_only=True)
class Walkthrough(Result):
    status: Status
    level: str
    message: str
    steps: list[ExplainedStep]
    grid: Rows
    structure: list[Structure]
    unproved: list[Unproved] | None = field(metadata=OMIT_NONE)
    """With `check`, the steps whose evidence does not force them."""
    _story: Story = field(metadata=NOT_JSON, repr=False, compare=False)

    def render(self, format: str = "text") -> str:
        """As `text` (80 columns, no colour), `markdown` or `html`."""
        if one_of("format", format, LAYOUTS) == "markdown":
            from stepsolver.explain.markdown import markdown

            return markdown(self._story)
        if format == "html":
            from stepsolver.explain.page import page

            return page(self._story)
        from stepsolver.explain.terminal import plain_text

        return plain_text(self._story)


@helps_player
def walkthrough(
    puzzle: Puzzle,
    *,
    entries: str | Mapping[Any, int] | None = None,
    full: bool = False,
    max_level: str = "trial",
    check: bool = False,
    assume_unique: bool = False,
    rules: Rules = None,
) -> Walkthrough:
    """Every step from the givens and `entries`. Unless `full`, only what a placement rests on."""
    puzzle = with_rules(puzzle, rules)
    level, model = level_of(max_level), compile_puzzle(puzzle)
    position = read_position(puzzle, entries, None)
    review = mistakes.review(puzzle, position, model)
    solver = start(puzzle, position, model=model, assume_unique=assume_unique)
    status: Status
    if review.wrong or review.dead_end:
        why = mistakes.reasons(puzzle, position, model, review)
        status = "contradiction"
        message = review.dead_end or " ".join([mistakes.describe(position, review), *why])
    else:
        status, message = _solve(solver, puzzle, level)
    needed = shortened(solver.trace())
    trace = solver.trace() if full else needed
    steps = explained(trace, full=full)
    story = Story(puzzle, trace, steps, statements(puzzle), message, needed.level, not full)
    return Walkthrough(
        status=status,
        level=str(needed.level),
        message=message,
        steps=steps,
        grid=rows_of(puzzle.board, written(solver.trace())),
        structure=structures(trace),
        unproved=_unproved(trace, steps) if check else None,
        warnings=list(puzzle.warnings),
        _story=story,
    )


def _solve(solver: Solver, puzzle: Puzzle, max_level: Level) -> tuple[Status, str]:
    reach = press_on(solver, puzzle, max_level)
    trace = run(solver, reach.level)
    if trace.solved:
        return "solved", "Solved."
    if solver.state.broken:
        return "contradiction", f"{clash(trimmed(trace))} The puzzle has no answer.".strip()
    return "stuck", stuck(solver, puzzle, reach)


def _unproved(trace: Trace, steps: list[ExplainedStep]) -> list[Unproved]:
    from stepsolver.proof import check_trace

    ids = {step.at: step.id for step in steps}
    return [Unproved(ids[failure.at], failure.cause) for failure in check_trace(trace)]
