"""A whole solve, explained."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal

from stepsolver.api import mistakes
from stepsolver.api.options import one_of
from stepsolver.api.results import NOT_JSON, OMIT_NONE, Result, Rows, rows_of
from stepsolver.engine import Level, LevelName, Trace
from stepsolver.errors import InvalidInputError
from stepsolver.explain.clash import clash
from stepsolver.explain.ideas import Idea
from stepsolver.explain.stalls import stuck
from stepsolver.explain.steps import ExplainedStep, explained
from stepsolver.explain.story import Story
from stepsolver.explain.structure import Structure, structures
from stepsolver.proof import check_trace
from stepsolver.puzzle import Position
from stepsolver.rules import statements
from stepsolver.solving.foresight import Foresight, Review, review
from stepsolver.solving.policy import Solve
from stepsolver.solving.running import start, written
from stepsolver.story.shortening import shortened, shortest
from stepsolver.story.telling import told
from stepsolver.watching import stage

WalkthroughStatus = Literal["solved", "stuck", "contradiction"]
LAYOUTS = ("text", "markdown", "html")


@dataclass(frozen=True)
class Unproved:
    step: int
    cause: str


@dataclass(frozen=True, kw_only=True)
class Walkthrough(Result):
    status: WalkthroughStatus
    level: LevelName
    message: str
    steps: list[ExplainedStep]
    ideas: list[Idea] = field(init=False)
    break_in: int | None = field(init=False)
    """The number, from 1, of the idea without which the solve stalls longest."""
    grid: Rows
    structure: list[Structure]
    unproved: list[Unproved] | None = field(metadata=OMIT_NONE)
    """With `check`, the steps whose evidence does not force them."""
    _story: Story = field(metadata=NOT_JSON, repr=False, compare=False)

    def __getattr__(self, name: str) -> Any:
        """The ideas are told on first use, since a program that wants the steps needs none."""
        if name not in ("ideas", "break_in"):
            raise AttributeError(name)
        return self._story.ideas if name == "ideas" else self._story.break_in_number

    def render(self, format: str = "text", *, pictures: str | Path | None = None) -> str:
        """As `text` (80 columns, no colour), `markdown` or `html`.

        For Markdown, `pictures` is a folder in which to write the SVG files that it then shows.
        """
        if one_of("format", format, LAYOUTS) == "markdown":
            from stepsolver.api.pictures import save_picture
            from stepsolver.explain.markdown import markdown

            save = None if pictures is None else partial(save_picture, Path(pictures))
            return markdown(self._story, save)
        if pictures is not None:
            raise InvalidInputError("a folder of pictures goes only with the format markdown")
        if format == "html":
            from stepsolver.explain.page import page

            return page(self._story)
        from stepsolver.explain.terminal import plain_text

        return plain_text(self._story)


def walk_through(
    known: Foresight, position: Position, level: Level, assume_unique: bool, full: bool, check: bool
) -> Walkthrough:
    puzzle, model = known.puzzle, known.model
    solver = start(puzzle, position, model=model, assume_unique=assume_unique)
    found = review(position, known) if position.entries else Review()
    status: WalkthroughStatus
    if found.wrong or found.clashing:
        why = mistakes.reasons(puzzle, position, model, found)
        status, message = "contradiction", " ".join([mistakes.describe(position, found), *why])
    else:
        status, message = _solve(Solve(solver, puzzle.is_bosanowa, known.search), level)
    with stage("Shortening the solve"):
        needed, least = shortest(solver.trace(), level)
    trace = told(solver.trace()) if full else needed
    steps = explained(trace, full=full)
    story = Story(puzzle, trace, steps, statements(puzzle), message, least, not full)
    return Walkthrough(
        status=status,
        level=least.label,
        message=message,
        steps=steps,
        grid=rows_of(puzzle.board, written(solver.trace())),
        structure=structures(trace),
        unproved=unproved_steps(trace, steps) if check else None,
        _story=story,
    )


def _solve(solve: Solve, max_level: Level) -> tuple[WalkthroughStatus, str]:
    trace = solve.deduce(max_level)
    if trace.solved:
        return "solved", "Solved."
    if trace.state.broken:
        return "contradiction", f"{clash(shortened(trace))} The puzzle has no answer.".strip()
    return "stuck", stuck(solve)


def unproved_steps(trace: Trace, steps: list[ExplainedStep]) -> list[Unproved]:
    ids = {step.at: step.id for step in steps}
    with stage("Proving the steps"):
        return [Unproved(ids[failure.at], failure.cause) for failure in check_trace(trace)]
