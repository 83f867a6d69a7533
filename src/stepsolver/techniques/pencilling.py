"""The variables that an argument may suppose or pass through."""

from stepsolver.constraints import Model

_BOOKKEEPING = frozenset({"copy", "slot", "region"})
"""Roles of variables that no person pencils in."""


def pencilled(model: Model) -> tuple[int, ...]:
    return tuple(v for v, each in enumerate(model.variables) if each.role not in _BOOKKEEPING)
