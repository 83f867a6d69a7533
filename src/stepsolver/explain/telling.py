"""The words of one step of a trace."""

from collections.abc import Sequence

from stepsolver.constraints import Constraint
from stepsolver.engine import Trace
from stepsolver.explain.english.paragraph import paragraph
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.singles import plain_single
from stepsolver.statements import Claim, Statement
from stepsolver.story.telling import statements_at


def voice_at(trace: Trace, at: int, first_id: int | None = None) -> Voice:
    """`first_id` is the number that the reader sees, or would see, on the trace's opening step."""

    def source(finding: Constraint | Claim) -> str | None:
        origin = trace.origin(finding, at) if isinstance(finding, Constraint) else None
        return None if origin is None or first_id is None else f"step {origin + first_id}"

    return Voice(trace.model, source=source)


def step_text(
    trace: Trace,
    at: int,
    first_id: int | None = None,
    statements: Sequence[Statement] | None = None,
) -> str:
    """A text that stands by itself. `statements` are told in place of the step's own."""
    if not at:
        if any(trace.model.peers):
            return "Each digit on the board is ruled out of every cell that sees it."
        return "Start from the numbers on the board."
    if statements is None and (text := plain_single(trace.steps[at], trace.model)):
        return text
    said = statements_at(trace, at) if statements is None else statements
    return paragraph(said, voice_at(trace, at, first_id))
