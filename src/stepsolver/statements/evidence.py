"""What a step rests on, and what it does."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from stepsolver.constraints import Constraint, Model


@dataclass(slots=True)
class Evidence:
    """All that a step rests on. These alone must force its conclusion."""

    constraints: list[Constraint] = field(default_factory=list)
    """Clues' constraints, and facts that earlier steps concluded."""
    absent: dict[int, int] = field(default_factory=dict)
    """By variable, the candidates that the argument needs to be gone already."""

    def cite(self, *constraints: Constraint) -> "Evidence":
        cited = self.constraints
        for constraint in constraints:
            if constraint not in cited:
                cited.append(constraint)
        return self

    def lacks(self, variable: int, mask: int) -> "Evidence":
        """The variable is known not to be any of `mask`. Bits outside its domain are ignored."""
        if mask:
            self.absent[variable] = self.absent.get(variable, 0) | mask
        return self

    def within(self, variable: int, mask: int) -> "Evidence":
        """The variable is known to be one of `mask`."""
        return self.lacks(variable, ~mask)

    def candidates_of(self, variables: Iterable[int], masks: Sequence[int]) -> "Evidence":
        """The variables are known to have just the candidates in `masks`."""
        for variable in variables:
            self.lacks(variable, ~masks[variable])
        return self

    def covers(self, other: "Evidence") -> bool:
        """The other evidence needs nothing that this does not."""
        return all(c in self.constraints for c in other.constraints) and not any(
            absent & ~self.absent.get(v, 0) for v, absent in other.absent.items()
        )

    def known(self, model: Model, variable: int) -> int:
        """The candidates that the argument allows for."""
        return model.domains[variable] & ~self.absent.get(variable, 0)


class Effect(NamedTuple):
    """The fields of `Step` that change the board."""

    removed: tuple[tuple[int, int], ...] = ()
    placed: tuple[tuple[int, int], ...] = ()
    facts: tuple[Constraint, ...] = ()
    broken: bool = False
