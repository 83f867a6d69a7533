"""Steps that deduce nothing: they write in what is given or supposed."""

from collections.abc import Mapping

from stepsolver.constraints import Model
from stepsolver.engine.step import Level, Reason, Step, TechniqueInfo
from stepsolver.statements import Evidence

GIVENS = TechniqueInfo(
    "givens", "Givens", Level.BASIC, 0, "A digit cannot go in any cell that sees a copy of it."
)
REVEAL = TechniqueInfo(
    "reveal", "The fog lifts", Level.BASIC, 0, "A right digit clears fog, and so shows more clues."
)
PEEK = TechniqueInfo(
    "peek", "A peek", Level.BASIC, 0, "When nothing in sight leads on, look under the fog."
)
SUPPOSITION = TechniqueInfo("supposition", "Supposition", Level.BASIC, 0, "Suppose one case.")


class Granted(Reason):
    """Taken as true, on no evidence."""

    __slots__ = ()

    def evidence(self, step: Step, model: Model) -> Evidence:
        return Evidence()


def opening(model: Model, digits: Mapping[int, int], marks: Mapping[int, int]) -> Step:
    """Writes in the givens and entries, and keeps marked cells to their marks (masks)."""
    unmarked = ((v, model.domains[v] & ~mask) for v, mask in marks.items() if v not in digits)
    removed = tuple((v, gone) for v, gone in unmarked if gone)
    return Step(Granted(), removed, tuple(sorted(digits.items())), technique=GIVENS)


def supposition(model: Model, variable: int, mask: int) -> Step:
    """Keeps a variable within a mask. One digit for a cell is written in."""
    if variable < model.cell_count and not mask & (mask - 1):
        return Step(Granted(), (), ((variable, mask.bit_length() - 1),), technique=SUPPOSITION)
    return Step(Granted(), ((variable, model.domains[variable] & ~mask),), technique=SUPPOSITION)
