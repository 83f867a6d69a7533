"""A replayed position as a reader sees it, on a page or in the terminal."""

from dataclasses import dataclass
from functools import cached_property

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits
from stepsolver.engine import Step, Trace
from stepsolver.explain.boards import digits_before
from stepsolver.explain.english.clauses import amongs
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.grid_text import StyledText, grid_lines
from stepsolver.explain.steps import ExplainedStep, cells_of, explained, focus
from stepsolver.puzzle import Puzzle, parse_cell
from stepsolver.rules import statements
from stepsolver.statements import Among
from stepsolver.story.telling import statements_at


@dataclass(frozen=True)
class Worked:
    """The trace has the opening, the steps that the technique's own rests on, and that step."""

    puzzle: Puzzle
    trace: Trace

    @property
    def concludes(self) -> tuple[str, ...]:
        return conclusion(self.trace.steps[-1], self.trace.model)

    @cached_property
    def steps(self) -> list[ExplainedStep]:
        return explained(self.trace, opening=False)

    @property
    def rules(self) -> list[str]:
        """In plain words, but for those of plain Sudoku."""
        houses = ("sudoku", "bosanowa")
        clues = tuple(each for each in self.puzzle.declarations if each.kind not in houses)
        return statements(self.puzzle.model_copy(update={"declarations": clues}))

    def known(self, marks: bool) -> str:
        """A sentence on the hidden structure that the position starts with, and on its `marks`."""
        model = self.trace.model
        left = {
            v: model.domains[v] & ~gone
            for v, gone in self.trace.steps[0].removed
            if marks or v >= model.cell_count
        }
        claims = [Among((v,), mask) for v, mask in left.items()]
        return f"Known already: {amongs(claims, Voice(model))}." if claims else ""

    def board(self) -> list[list[StyledText]]:
        """The digits, with the step's cells marked."""
        givens, marked = self.puzzle.givens, set(map(parse_cell, self.steps[-1].cells))
        return grid_lines(self.puzzle.board, givens, givens=givens, marked=marked)

    def picture(self) -> str:
        """An SVG of the position as the technique finds it, with the step drawn over it."""
        from stepsolver.explain.pictures import Picture, step_overlay
        from stepsolver.explain.pictures.findings import findings

        trace, model, picture = self.trace, self.trace.model, Picture(self.puzzle)
        *before, last = trace.steps
        masks = trace.replayed(before).state.masks
        read = {v for step in trace.steps[1:] for v in step.evidence(model).absent}
        read |= {
            v
            for v in focus(statements_at(trace, len(before)), model)
            if masks[v] != model.domains[v]
        }
        pencilled = (read | dict(last.removed).keys()) - dict(last.placed).keys()
        return picture.svg(
            entries=digits_before(trace, len(before)),
            marks={c: bits(masks[v]) for v, c in enumerate(model.board.cells) if v in pencilled},
            findings="".join(findings(model, masks).values()),
            overlay=step_overlay(picture, trace, [len(before)]),
        )


def subject(v: int, model: Model) -> str:
    """A cell's name, or a hidden variable's role and cells."""
    role = [model.variables[v].role] * (v >= model.cell_count)
    return " ".join([*role, *cells_of(model, [v])])


def conclusion(step: Step, model: Model) -> tuple[str, ...]:
    """In a notation that no change of wording touches: `r1c1 = 5`, `gap r1c1 r1c2 - 0 3`."""
    removed = ((subject(v, model), bits(gone)) for v, gone in sorted(step.removed))
    return (
        *(f"{subject(v, model)} = {digit}" for v, digit in sorted(step.placed)),
        *(f"{name} - {' '.join(map(str, codes))}" for name, codes in removed),
        *(" ".join(["finding", *cells_of(model, fact.variables)]) for fact in step.facts),
        *["broken"] * step.broken,
    )


def subjects(concluded: tuple[str, ...]) -> set[str]:
    """What a conclusion speaks of."""
    return {each.replace(" = ", " - ").partition(" - ")[0] for each in concluded}
