"""The hidden structure that a solve has found: shading, doublers, regions, letters."""

from dataclasses import dataclass

from stepsolver.constraints.bits import is_single, lowest
from stepsolver.engine import Trace
from stepsolver.explain.words import capitalised


@dataclass(frozen=True)
class Structure:
    """One hidden variable. `value` is None if the steps leave it open."""

    role: str
    subject: str
    cells: list[str]
    value: str | None


def structures(trace: Trace) -> list[Structure]:
    return [
        Structure(
            variable.role,
            variable.name,
            list(map(str, variable.cells)),
            variable.label(lowest(mask)) if is_single(mask) else None,
        )
        for variable, mask in zip(trace.model.variables, trace.state.masks, strict=True)
        if variable.structure
    ]


def structure_lines(trace: Trace) -> list[str]:
    """A line for each thing that cells turn out to be, with those cells."""
    groups: dict[str, list[str]] = {}
    others = []
    for found in structures(trace):
        if len(found.cells) == 1:
            groups.setdefault(found.value or f"{found.role} left open", []).extend(found.cells)
        elif found.value is not None:
            others.append(capitalised(f"{found.subject} is {found.value}."))
    return [f"{capitalised(what)}: {' '.join(cells)}." for what, cells in groups.items()] + others
