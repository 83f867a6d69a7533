"""Shading, and cells that must be joined."""

from stepsolver.constraints import Cases, Table
from stepsolver.constraints.bits import bits, lowest
from stepsolver.explain.english.words import listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import Told, sentence
from stepsolver.techniques.families.hidden.joining import WalledIn
from stepsolver.techniques.families.hidden.shading import (
    AreaColours,
    Change,
    ColourLinks,
    FillsWindow,
    Rim,
)


@sentence(WalledIn)
def _walled_in(reason: WalledIn, scene: Scene) -> str:
    group, step = reason.group, scene.step
    members = [group.variables[at] for at in reason.members]
    what = scene.codes(members[0], group.mask)
    wall = [group.variables[at] for at in bits(reason.wall)]
    opening = f"{scene.names(members)} {'is' if len(members) == 1 else 'are both'} {what}"
    blocked = (
        f", but {scene.premises(wall)}" if any(v in scene.evidence.absent for v in wall) else ""
    )
    if step.broken:
        return f"{opening}, and must be joined{blocked}. That parts them."
    if len(members) == 2:
        gate = scene.names(step.changed)
        return f"{opening}{blocked}. They can be joined only through {gate}."
    beyond = scene.names(step.changed, "or")
    return f"{opening}{blocked}. No path can join {scene.name(members[0])} to {beyond}."


@sentence(FillsWindow)
def _fills_window(reason: FillsWindow, scene: Scene) -> str:
    given = f"{scene.premises()}. " if scene.evidence.absent else ""
    area = scene.name(reason.area.variables[0])
    fault = "a chequerboard" if isinstance(reason.rule, Table) else "all one colour"
    return f"{given}On one colour, {area} would make {reason.rule.clue.name} {fault}."


@sentence(ColourLinks)
def _colour_links(reason: ColourLinks, scene: Scene) -> str:
    matches = listing(
        f"{scene.name(match.first)} {'differs from' if match.differ else 'matches'} "
        f"{scene.name(match.second)}"
        for match in reason.matches
    )
    (rule,) = reason.rules
    return f"In colour, {matches}{'' if isinstance(rule, Cases) else f'; {scene.demand(rule)}'}."


def _change(change: Change, scene: Scene) -> str:
    if change.cells:
        first, second = (
            f"{scene.codes(v, 1 << lowest(scene.known(v)))} {scene.name(v)}" for v in change.cells
        )
        return f"from {first} clockwise to {second}"
    names = (scene.name(area.variables[0]) for area in change.areas)
    return f"in {listing(names, 'or')}"


@sentence(Rim)
def _rim(reason: Rim, scene: Scene) -> Told:
    first, second = (_change(change, scene) for change in reason.changes)
    argument = (
        f"As each colour is joined up, the colour changes just twice round the rim: once {first}, "
        f"and once {second}."
    )
    stretch = f"from {scene.name(reason.stretch[0])} clockwise to {scene.name(reason.stretch[-1])}"
    if reason.anchor is None:
        return Told(argument, f"So the rim has one colour {stretch}.")
    colour = scene.codes(reason.anchor, scene.known(reason.anchor))
    return Told(argument, f"So, like {scene.name(reason.anchor)}, the rim is {colour} {stretch}.")


@sentence(AreaColours)
def _area_colours(reason: AreaColours, scene: Scene) -> str:
    return f"{scene.premises(reason.given)}."
