"""A hint's words at each detail, from the told steps that answer a player's question."""

from dataclasses import replace
from functools import cached_property

from stepsolver.constraints.bits import is_single
from stepsolver.engine import Level, TechniqueInfo, Trace
from stepsolver.explain.english.paragraph import paragraph
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import capitalised, counted, listing
from stepsolver.explain.ideas import Idea, Narrator
from stepsolver.explain.records import records
from stepsolver.explain.steps import ExplainedStep, Placement, explained
from stepsolver.explain.telling import step_text
from stepsolver.statements import Among, Blocked, Form, Reader, Role, Statement
from stepsolver.story.ideas import key_step
from stepsolver.story.telling import statements_at

MOST_PLACES = 3
_CLOSINGS = {"naked-single": "That leaves one digit.", "hidden-single": "That leaves it one place."}


def available(cells: list[str]) -> str:
    if not cells:
        return "No cell can be filled at a glance. Ask for a hint to get the next idea."
    return f"You can fill {listing(cells)} now, each from one house or clue."


class Telling:
    """The trace ends in a digit for `cell`, or any; or with `ruled_out`, in that digit's loss."""

    def __init__(self, trace: Trace, cell: int | None, ruled_out: int | None) -> None:
        self.trace, self.ruled_out = trace, ruled_out
        self.last = len(trace.steps) - 1
        self.cell = trace.steps[-1].placed[0][0] if cell is None else cell
        self.name = trace.model.variables[self.cell].name

    @cached_property
    def steps(self) -> list[ExplainedStep]:
        return explained(self.trace, opening=False)

    @property
    def placed(self) -> Placement | None:
        found = (each for step in self.steps for each in step.placed if each.cell == self.name)
        return next(found, None)

    @cached_property
    def ideas(self) -> list[Idea]:
        return self._ideas(statements_at(self.trace, self.last), self._closing_of_a_loss())

    @cached_property
    def ideas_withheld(self) -> list[Idea]:
        return self._ideas(self._short_of_the_digit, self._closing) if self._hides else self.ideas

    @cached_property
    def steps_withheld(self) -> list[ExplainedStep]:
        """The same argument, stopping short of the placement."""
        if not self._hides:
            return self.steps
        *earlier, last = self.steps
        kept = [step.but(candidates=self._unsettled(step.candidates)) for step in earlier]
        said = self._short_of_the_digit
        text = f"{step_text(self.trace, last.at, 0, said)} {self._closing}".strip()
        told = last.but(text=text, statements=records(said, self.trace.model))
        return [*kept, told.but(placed=[], removed=[], candidates={})]

    def technique(self, number: int) -> TechniqueInfo:
        return self.trace.steps[key_step(self.trace, self.ideas[number - 1].at)].technique

    def nudge(self, number: int) -> str:
        """A rule of the whole board is no place, and nor is a gap."""
        trace, idea = self.trace, self.ideas[number - 1]
        cited = trace.steps[key_step(trace, idea.at)].evidence(trace.model).constraints
        clues = [c.clue for c in cited if c.clue.cells and trace.model.on_cells(c)]
        drawn = [clue for clue in clues if not clue.is_house]
        places = list(dict.fromkeys(clue.name for clue in drawn or clues)) or idea.look
        return f"Look {'around' if places[MOST_PLACES:] else 'at'} {listing(places[:MOST_PLACES])}."

    def method(self, number: int) -> str:
        technique = self.technique(number)
        caveat = " This is trial and error, not a deduction." * (technique.level == Level.TRIAL)
        return f"{self.nudge(number)} {technique.name}: {technique.idea}{caveat}"

    def text(self, ideas: list[Idea], only: int | None) -> str:
        """One idea as it is, with how many more there are; several, a numbered line each."""
        if only is None and len(ideas) > 1:
            lines = [f"{number}. {idea.text}" for number, idea in enumerate(ideas, 1)]
        else:
            lines = [ideas[(only or 1) - 1].text]
        if more := len(ideas) - (only or len(ideas)):
            goal = "a digit" if self.ruled_out is None else "that"
            lead = f"{counted(more, 'more idea')} lead{'s' * (more == 1)} to {goal}."
            lines.append(capitalised(lead))
        if self.trace.level == Level.TRIAL:
            lines.insert(0, "No short argument was found, so this is trial and error.")
        return "\n".join(lines)

    def _ideas(self, last: tuple[Statement, ...], closing: str) -> list[Idea]:
        """The chores go with the first."""
        narrator = Narrator(self.trace, 0, last)
        first, *rest = narrator.ideas(narrator.groups() or [[0]])
        ideas = [replace(first, steps=[*narrator.chores, *filter(None, first.steps)]), *rest]
        if not self.last:
            ideas = [replace(first, text="", look=[self.name], steps=[])]
        return [*ideas[:-1], replace(ideas[-1], text=f"{ideas[-1].text} {closing}".strip())]

    @property
    def _hides(self) -> bool:
        return self.ruled_out is None

    @cached_property
    def _short_of_the_digit(self) -> tuple[Statement, ...]:
        said, domain = statements_at(self.trace, self.last), self.trace.model.domains[self.cell]
        left, end = self.trace.steps[-1].before[self.cell], len(said)
        for at, each in enumerate(said):
            mask = each.claim.leaves().get(self.cell, -1) if each.is_inference else -1
            if is_single(mask & domain) or (left & ~mask and is_single(left & mask)):
                end = at
                break
            left &= mask
        kept = [each for each in said[:end] if each.role is not Role.CONCLUDED]
        if all(each.silent or each.role is Role.GIVEN for each in kept):
            # What the statement with the digit would have summed up.
            kept = [s._replace(silent=False) if s.role is Role.NOTED else s for s in kept]
        return tuple(kept)

    @property
    def _closing(self) -> str:
        return _CLOSINGS.get(self.trace.steps[-1].technique.id, f"That settles {self.name}.")

    def _closing_of_a_loss(self) -> str:
        """Where the steps have only put the digit in sight of the cell, that is said."""
        trace, state, digit = self.trace, self.trace.state, self.ruled_out
        if digit is None or (self.last and self.cell in trace.steps[-1].changed):
            return ""
        if trace.witness(self.cell, digit, self.last + 1) is None:
            return f"Your marks have no {digit} in {self.name}."
        written = ~state.open & (1 << trace.model.cell_count) - 1
        seen = Statement(Role.GIVEN, Blocked((self.cell,), 1 << digit))
        told, _ = Reader(trace.model, state.masks, written).hear([seen])
        lost = Statement(Role.CONCLUDED, Among((self.cell,), ~(1 << digit), Form.EXCLUDED))
        return paragraph([*told, lost], Voice(trace.model))

    def _unsettled(self, candidates: dict[str, list[int]]) -> dict[str, list[int]]:
        return {name: left for name, left in candidates.items() if name != self.name or left[1:]}
