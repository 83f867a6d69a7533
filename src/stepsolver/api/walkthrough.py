"""A whole solve, explained."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from stepsolver.api import mistakes
from stepsolver.api.options import level_of, one_of
from stepsolver.api.partial import helps_player
from stepsolver.api.results import NOT_JSON, OMIT_NONE, Result, Rows, rows_of
from stepsolver.engine import Level, Trace
from stepsolver.explain.clash import clash
from stepsolver.explain.ideas import Idea
from stepsolver.explain.stalls import stuck
from stepsolver.explain.steps import ExplainedStep, explained
from stepsolver.explain.story import Story
from stepsolver.explain.structure import Structure, structures
from stepsolver.formats import Rules, read_position, with_rules
from stepsolver.puzzle import Puzzle
from stepsolver.rules import compile_puzzle, statements
from stepsolver.solving.foresight import Review, foresight, review
from stepsolver.solving.policy import Solve
from stepsolver.solving.running import start, written
from stepsolver.story.shortening import shortened
from stepsolver.story.telling import told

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
    ideas: list[Idea]
    break_in: int | None
    """The number, from 1, of the idea without which the solve stalls longest."""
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
    solver = start(puzzle, position, model=model, assume_unique=assume_unique)
    found = review(position, foresight(puzzle, model)) if position.entries else Review()
    status: Status
    if found.wrong or found.clashing:
        why = mistakes.reasons(puzzle, position, model, found)
        status, message = "contradiction", " ".join([mistakes.describe(position, found), *why])
    else:
        status, message = _solve(Solve(solver, puzzle.is_bosanowa), level)
    needed = shortened(solver.trace())
    trace = told(solver.trace()) if full else needed
    steps = explained(trace, full=full)
    story = Story(puzzle, trace, steps, statements(puzzle), message, needed.level, not full)
    return Walkthrough(
        status=status,
        level=str(needed.level),
        message=message,
        steps=steps,
        ideas=story.ideas,
        break_in=story.break_in_number,
        grid=rows_of(puzzle.board, written(solver.trace())),
        structure=structures(trace),
        unproved=_unproved(trace, steps) if check else None,
        warnings=list(puzzle.warnings),
        _story=story,
    )


def _solve(solve: Solve, max_level: Level) -> tuple[Status, str]:
    trace = solve.deduce(max_level)
    if trace.solved:
        return "solved", "Solved."
    if trace.state.broken:
        return "contradiction", f"{clash(shortened(trace))} The puzzle has no answer.".strip()
    return "stuck", stuck(solve)


def _unproved(trace: Trace, steps: list[ExplainedStep]) -> list[Unproved]:
    from stepsolver.proof import check_trace

    ids = {step.at: step.id for step in steps}
    return [Unproved(ids[failure.at], failure.cause) for failure in check_trace(trace)]
