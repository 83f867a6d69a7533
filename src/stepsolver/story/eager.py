"""The digits that a reader writes in as soon as they show, whatever the solve did next."""

from dataclasses import replace
from functools import cache

from stepsolver.constraints import Model, Pointer
from stepsolver.constraints.bits import is_single
from stepsolver.engine import State, Step
from stepsolver.engine.step import Site
from stepsolver.engine.technique import Technique
from stepsolver.techniques import techniques_of

_LAST_CELLS = ("sum-remainder", "partner-digits", "clue-count", "digit-sets", "nearly-filled")


def eager_techniques(model: Model) -> tuple[Technique, ...]:
    """Singles, and the last cell of a clue. A chart's clues are all read by its own techniques."""
    has_clues = model.derived(_has_clues)
    return _with_last_cells() if has_clues and model.houses else _singles()


def _has_clues(model: Model) -> bool:
    return any(not clue.is_house for clue in model.clues)


def _singles() -> tuple[Technique, ...]:
    return techniques_of("singles")


@cache
def _with_last_cells() -> tuple[Technique, ...]:
    every = techniques_of("one_clue", "runs", "sums")
    chosen = (t for t in every if t.info.id in (*_LAST_CELLS, "pointer"))
    return (*_singles(), *map(_for_a_digit, chosen))


def _for_a_digit(technique: Technique) -> Technique:
    """Looks only at a clue with one variable open, or at a pointer that is settled."""

    def find(state: State, site: Site) -> Step | None:
        masks, is_pointer = state.masks, isinstance(site, Pointer)
        unsettled = 0
        for v in site.variables[:1] if is_pointer else site.variables:
            if masks[v] & (masks[v] - 1) and (unsettled := unsettled + 1) > 1:
                return None
        if unsettled == is_pointer:
            return None
        step = technique.find(state, site)
        if step is None or step.placed:
            return step
        left = (masks[v] & ~gone for v, gone in step.removed if state.open >> v & 1)
        return step if not is_pointer and any(map(is_single, left)) else None

    return replace(technique, find=find)
