"""The board at each point of a trace, as the differences that the page's script replays."""

from stepsolver.constraints.bits import bits
from stepsolver.engine import Trace
from stepsolver.explain.pictures import Picture
from stepsolver.explain.pictures.findings import findings

Content = int | list[int] | str
"""A cell's digit, its candidates, or markup for the candidates of a wide range."""


def changes(picture: Picture, trace: Trace) -> dict[str, list[dict[str, Content]]]:
    """For each step, the `cells` that change, by name, and the new `findings`, by variable."""
    model, givens = trace.model, picture.puzzle.givens
    state = trace.replayed(()).state
    cells: list[dict[str, Content]] = []
    found: list[dict[str, Content]] = []
    known: dict[int, str] = {}
    for step in trace.steps:
        changed: dict[str, Content] = {}
        for v in bits(state.apply(step) & ((1 << model.cell_count) - 1)):
            cell, left = model.board.cells[v], list(bits(state.masks[v]))
            if state.open >> v & 1:
                changed[str(cell)] = left if picture.spots else picture.pencilled(cell, left)
        for v, digit in step.placed:
            if (cell := model.board.cells[v]) not in givens:
                changed[str(cell)] = digit
        cells.append(changed)
        now = findings(model, state.masks)
        found.append({str(v): markup for v, markup in now.items() if v not in known})
        known = now
    return {"cells": cells, "findings": found}
