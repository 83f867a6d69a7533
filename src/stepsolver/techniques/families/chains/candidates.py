"""Sets of candidates as the bits of one int: a board-wide mask for each code, end to end."""

from collections.abc import Iterator
from functools import lru_cache

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import State
from stepsolver.techniques.geometry import Geometry
from stepsolver.techniques.pencilling import pencilled

_MOST_CODES = 64
"""A variable with a wider range than this takes no part in chains."""
_MOST_REMEMBERED = 1 << 15


class Layout:
    """Get it with `model.derived(Layout)`."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.width = len(model.variables)
        self.variables = mask_of(
            v for v in model.derived(pencilled) if not model.domains[v] >> _MOST_CODES
        )
        self._spread: dict[int, int] = {}
        self._halves = lru_cache(_MOST_REMEMBERED)(lambda places: list(self._parted(places)))

    def index(self, v: int, code: int) -> int:
        return code * self.width + v

    def of_variable(self, v: int, codes: int) -> int:
        if codes not in self._spread:
            self._spread[codes] = mask_of(code * self.width for code in bits(codes))
        return self._spread[codes] << v

    def of_digit(self, digit: int, cells: int) -> int:
        return cells << digit * self.width

    def halves(self, candidates: int, live: int) -> list[tuple[int, int]]:
        """Partings of two candidates, or of a digit's places where each part sees a `live` copy."""
        first = candidates & -candidates
        if candidates.bit_count() == 2:
            return [(first, candidates ^ first)]
        shift = (first.bit_length() - 1) // self.width * self.width
        places = candidates >> shift
        live >>= shift
        return [
            (part << shift, (places ^ part) << shift)
            for part, watchers, other_watchers in self._halves(places)
            if watchers & live and other_watchers & live
        ]

    def _parted(self, places: int) -> Iterator[tuple[int, int, int]]:
        """(a part, the other cells that see all of it, those that see all of the rest)."""
        seeing = self.model.derived(Geometry).seeing
        part = rest = places & (places - 1)
        while part:
            if (one := seeing[part] & ~places) and (other := seeing[places ^ part] & ~places):
                yield part, one, other
            part = (part - 1) & rest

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
