"""Sets of candidates as the bits of one int: a board-wide mask for each code, end to end."""

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import State

_MOST_CODES = 64
"""A variable with a wider range than this takes no part in chains."""


class Layout:
    """Get it with `model.derived(Layout)`."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.width = len(model.variables)
        self.variables = mask_of(v for v, d in enumerate(model.domains) if not d >> _MOST_CODES)
        self._spread: dict[int, int] = {}

    def index(self, v: int, code: int) -> int:
        return code * self.width + v

    def of_variable(self, v: int, codes: int) -> int:
        if codes not in self._spread:
            self._spread[codes] = mask_of(code * self.width for code in bits(codes))
        return self._spread[codes] << v

    def of_digit(self, digit: int, cells: int) -> int:
        return cells << digit * self.width

    def pairs(self, candidates: int) -> list[tuple[int, int]]:
        """As (variable, code)."""
        return [(index % self.width, index // self.width) for index in bits(candidates)]

    def masks(self, candidates: int) -> dict[int, int]:
        """By variable, its codes."""
        found: dict[int, int] = {}
        for v, code in sorted(self.pairs(candidates)):
            found[v] = found.get(v, 0) | 1 << code
        return found

    def undecided(self, state: State) -> list[int]:
        """The variables that a chain may pass through."""
        masks = state.masks
        return [v for v in bits(self.variables) if masks[v] & (masks[v] - 1)]
