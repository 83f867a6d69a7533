"""Pointers to a copy, and cells that are not extreme."""

from stepsolver.constraints.bits import highest, lowest
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import sentence
from stepsolver.explain.words import listing
from stepsolver.techniques.families.lines.marks import NoCopyThere, NotExtreme


@sentence(NoCopyThere)
def _no_copy_there(reason: NoCopyThere, scene: Scene) -> str:
    aims = reason.aims(scene.step)
    source = next(iter(aims.values()))[1]
    seeing = {d: v for d, (v, _) in aims.items() if scene.model.peers[v] >> source & 1}
    lacking = {d: v for d, (v, _) in aims.items() if d not in seeing}
    faults = [
        f"{listing(cells, 'or')} would point at {scene.names(cells.values(), 'or')}, {why}"
        for cells, why in (
            (seeing, f"in sight of {scene.name(source)}"),
            (lacking, f"but {scene.premises()}"),
        )
        if cells
    ]
    pointer = scene.name(reason.cases.variables[0])
    return (
        f"On {scene.clue(reason.cases)}, {pointer} counts the way to a copy of "
        f"{scene.name(source)}. There, {'; '.join(faults)}."
    )


@sentence(NotExtreme)
def _not_extreme(reason: NotExtreme, scene: Scene) -> str:
    cell, gone = scene.step.removed[0]
    kind, size, side = ("min", "smaller", "below") if reason.lowest else ("max", "greater", "above")
    limit = highest(gone) if reason.lowest else lowest(gone)
    none = "none of its neighbours can be" if scene.evidence.absent else "no digit is"
    return (
        f"{scene.name(cell)} is not marked as a {kind}imum, so it has a {size} neighbour, but "
        f"{none} {side} {limit}."
    )
