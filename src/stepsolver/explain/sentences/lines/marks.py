"""Pointers to a copy, and cells that are not extreme."""

from stepsolver.constraints.bits import bits, highest, lowest, mask_of
from stepsolver.explain.english.words import listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import named
from stepsolver.explain.telling import Told, conclusion, sentence, so
from stepsolver.rules.classes import slashed
from stepsolver.techniques.families.lines.brembans import NoGap
from stepsolver.techniques.families.lines.marks import CopySomewhere, NoCopyThere, NotExtreme
from stepsolver.techniques.families.lines.mates import MatesAgree
from stepsolver.techniques.families.lines.patterns import AllClasses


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


@sentence(CopySomewhere)
def _copy_somewhere(reason: CopySomewhere, scene: Scene) -> str:
    return f"{scene.rule(reason.cases)}, and {scene.premises()}."


@sentence(AllClasses)
def _all_classes(reason: AllClasses, scene: Scene) -> Told:
    pattern, changed = reason.pattern, mask_of(scene.step.changed)
    groups = listing(map(slashed, pattern.classes))
    argument = f"Along {scene.clue(pattern.relations[0])}, {groups} take turns. {scene.premises()}."
    if scene.step.placed:
        return Told(argument, so(conclusion(scene)))
    claims = (
        f"{named(scene, team & changed)} {'is' if len(bits(team & changed)) == 1 else 'are'} "
        f"{slashed(allowed)}"
        for team, allowed in zip(pattern.teams, reason.allowed, strict=True)
        if team & changed
    )
    return Told(argument, so("; ".join(claims)))


@sentence(NoGap)
def _no_gap(reason: NoGap, scene: Scene) -> str:
    sides = ((reason.below, "below"), (reason.above, "above"))
    cells = listing(
        f"{scene.name(v)} is {side} {reason.digit}" for v, side in sides if v is not None
    )
    lacking = "" if scene.step.facts else f", and none of its cells can be {reason.digit}"
    return f"{scene.clue(reason.cases)} has no gap; {cells}{lacking}."


@sentence(MatesAgree)
def _mates_agree(reason: MatesAgree, scene: Scene) -> str:
    known = [scene.known(v) for v in range(scene.model.cell_count)]
    ways = (
        f"{scene.name(v)} with {mate} in {scene.name(near)}"
        for (v, _), (near, mate) in reason.ways(known)
    )
    return (
        f"The {reason.digit} of {scene.clue(reason.house)} needs a mate, and the candidates leave "
        f"only {listing(ways, 'or')}."
    )
