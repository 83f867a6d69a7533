"""The hidden structure that a solve has found: shading, doublers, regions, letters."""

from collections.abc import Collection
from dataclasses import dataclass

from stepsolver.constraints.bits import is_single, lowest
from stepsolver.engine import Trace
from stepsolver.explain.english.words import capitalised

_UNREMARKABLE = ("plain", "neutral", "in no cage")
_HEADINGS = {"an electron": "electrons"}
_OPEN = {"shade": "colour", "modifier": "value", "electron": "charge"}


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
    """A line for each thing that cells turn out to be, with those cells, and for each letter."""
    groups: dict[str, list[str]] = {}
    letters = []
    for found in structures(trace):
        if found.role == "letter":
            letters.append(capitalised(f"{found.subject} is {found.value or 'left open'}."))
        elif len(found.cells) == 1 and found.value not in _UNREMARKABLE:
            heading = found.value or f"{_OPEN.get(found.role, found.role)} left open"
            groups.setdefault(_HEADINGS.get(heading, heading), []).extend(found.cells)
    lines = [f"{capitalised(what)}: {_in_order(trace, cells)}." for what, cells in groups.items()]
    return lines + _region_lines(trace) + letters


def _in_order(trace: Trace, cells: Collection[str]) -> str:
    return " ".join(name for name in map(str, trace.model.board.cells) if name in cells)


def _region_lines(trace: Trace) -> list[str]:
    edges = [found for found in structures(trace) if found.role == "edge"]
    pieces = {cell: frozenset([cell]) for edge in edges for cell in edge.cells}
    for first, second in (edge.cells for edge in edges if edge.value == "joined"):
        both = pieces[first] | pieces[second]
        pieces.update(dict.fromkeys(both, both))
    unsure = {pieces[cell] for edge in edges if edge.value is None for cell in edge.cells}
    return [
        f"{'Part of a region' if piece in unsure else 'Region'}: {_in_order(trace, piece)}."
        for piece in dict.fromkeys(pieces.values())
        if len(piece) > 1 or piece not in unsure
    ]
