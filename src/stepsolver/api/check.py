"""Which rules a player's entries break."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from stepsolver.api.results import Result
from stepsolver.constraints import AllDifferent, Clue, Constraint, Impossible, Model
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import capitalised, counted, listing
from stepsolver.explain.steps import cells_of
from stepsolver.proof import Searcher, cp_sat, satisfiable, smallest_core
from stepsolver.puzzle import Cell, Position
from stepsolver.solving.foresight import Foresight

MOST_DIGITS_NAMED = 9

CheckStatus = Literal["broken", "unbroken", "solved"]


@dataclass(frozen=True)
class BrokenRule:
    label: str
    """As steps cite it. Each house of a Sudoku has its own."""
    declaration: str
    name: str
    cells: list[str]
    text: str


@dataclass(frozen=True, kw_only=True)
class Check(Result):
    status: CheckStatus
    text: str
    broken: list[BrokenRule]


def check_entries(known: Foresight, position: Position) -> Check:
    puzzle = known.puzzle
    digits = {**position.entries, **puzzle.givens}
    broken = broken_rules(known.model, digits, known.search)
    if broken:
        text = "\n".join(rule.text for rule in broken)
        return Check(status="broken", text=text, broken=broken)
    if empty := len(puzzle.board.cells) - len(digits):
        text = f"No rule is broken, with {counted(empty, 'cell')} still empty."
        return Check(status="unbroken", text=text, broken=[])
    text = "The grid is full and meets every rule."
    return Check(status="solved", text=text, broken=[])


def broken_rules(
    model: Model, digits: Mapping[Cell, int], search: Searcher = cp_sat
) -> list[BrokenRule]:
    inspection = _Inspection(model, digits, search)
    return inspection.broken_alone() or inspection.broken_together()


class _Inspection:
    def __init__(self, model: Model, digits: Mapping[Cell, int], search: Searcher) -> None:
        self.model, self.search = model, search
        self.digits = {model.index[cell]: digit for cell, digit in digits.items()}
        self.masks = {v: 1 << digit for v, digit in self.digits.items()}
        self.voice = Voice(model)

    def broken_alone(self) -> list[BrokenRule]:
        """A gap or a doubled value means nothing without the clue that first speaks of it."""
        broken, defined_by = [], dict[int, list[Constraint]]()
        for clue in self.model.clues:
            hidden = [v for v in clue.variables if v >= self.model.cell_count]
            meanings = list(dict.fromkeys(c for v in hidden for c in defined_by.get(v, ())))
            if self._can_hold([*clue.constraints, *meanings]):
                for v in hidden:
                    defined_by.setdefault(v, [*clue.constraints, *meanings])
            else:
                broken.append(self._described(clue, meanings))
                for v in hidden:
                    defined_by.setdefault(v, [])
        return broken

    def broken_together(self) -> list[BrokenRule]:
        """In a full grid, rules may each hold and yet need different shading, say."""
        model = self.model
        sharing = [c for c in model.clues if not all(map(model.on_cells, c.constraints))]
        constraints = [constraint for clue in sharing for constraint in clue.constraints]
        if len(self.digits) < model.cell_count or self._can_hold(constraints):
            return []
        core = smallest_core(model, sharing, self.digits, search=self.search).clues
        return [
            self._broken(clue, clue.variables, f"cannot hold along with {listing(others)}")
            for clue in core
            if (others := [other.name for other in core if other is not clue])
        ]

    def _can_hold(self, constraints: Iterable[Constraint]) -> bool:
        return satisfiable(self.model, constraints, self.masks, search=self.search)

    def _described(self, clue: Clue, meanings: list[Constraint]) -> BrokenRule:
        part = next((c for c in clue.constraints if not self._can_hold([c, *meanings])), None)
        if isinstance(part, Impossible):
            return self._broken(clue, clue.variables, f"can never hold: {part.says}")
        if isinstance(part, AllDifferent):
            for pair in combinations(self._filled(part.variables), 2):
                if (digit := self.digits[pair[0]]) == self.digits[pair[1]]:
                    both = f"{self.voice.names(pair)} are both {digit}"
                    return self._broken(clue, pair, f"is broken: {both}")
        variables = (part or clue).variables
        filled = self._filled(variables)
        holding = [f"{self.digits[v]} in {self.voice.name(v)}" for v in filled]
        fault = "cannot be met"
        if 0 < len(filled) <= MOST_DIGITS_NAMED:
            fault += f" with {listing(holding)}"
        return self._broken(clue, variables, fault)

    def _filled(self, variables: Iterable[int]) -> list[int]:
        """The cells of these variables that hold a digit."""
        model = self.model
        cells = {model.index[cell] for v in variables for cell in model.variables[v].cells}
        return sorted(cells & self.digits.keys())

    def _broken(self, clue: Clue, variables: Iterable[int], fault: str) -> BrokenRule:
        cells, text = cells_of(self.model, variables), capitalised(f"{clue.name} {fault}.")
        return BrokenRule(clue.label, clue.declaration or clue.label, clue.name, cells, text)
