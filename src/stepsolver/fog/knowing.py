"""What a player has found, in a form that lasts from one sight of the puzzle to the next."""

from dataclasses import dataclass, field

from stepsolver.constraints import Variable
from stepsolver.engine import Solver, Trace, opening
from stepsolver.puzzle import Cell, Position, Puzzle
from stepsolver.rules import compile_puzzle
from stepsolver.solving.running import noted
from stepsolver.techniques import all_techniques


@dataclass(frozen=True)
class Progress:
    digits: dict[Cell, int] = field(default_factory=dict)
    """Those that were typed, so not a given that has only come to light."""
    notes: dict[Variable, int] = field(default_factory=dict)
    """The candidates left to digits, values and shading. Those mean the same in every sight."""

    @classmethod
    def of(cls, position: Position, sight: Puzzle) -> "Progress":
        model = compile_puzzle(sight)
        notes = {model.variables[v]: mask for v, mask in noted(position, model).items()}
        return cls(dict(position.entries), notes)

    def solver(self, sight: Puzzle, assume_unique: bool = False) -> Solver:
        """Its opening step has written all of this in, and the givens that are in sight."""
        model = compile_puzzle(sight)
        digits = {model.index[cell]: d for cell, d in (self.digits | sight.givens).items()}
        masks = {v: self.notes[x] for v, x in enumerate(model.variables) if x in self.notes}
        solver = Solver(model, all_techniques(assume_unique and not sight.fogged))
        solver.take(opening(model, digits, masks))
        return solver

    def after(self, trace: Trace) -> "Progress":
        model = trace.model
        placed = {model.board.cells[v]: d for step in trace.steps[1:] for v, d in step.placed}
        notes = {
            variable: mask
            for variable, mask in zip(model.variables, trace.state.masks, strict=True)
            if variable.structure or variable.role in ("digit", "value")
        }
        return Progress(self.digits | placed, self.notes | notes)
