"""Unique rectangles and BUG+1."""

from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.explain.english.words import numbers
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import all_of, named, sees
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.uniqueness import ExtraDigits, Grave, LockedCorners, Rectangle
from stepsolver.techniques.geometry import cells_of


def _deadly(reason: Rectangle, scene: Scene, floor: int) -> str:
    return (
        f"If {named(scene, mask_of(reason.corners))} were all {numbers(bits(reason.digits))}, "
        f"swapping those digits would give a second answer. {named(scene, floor)} "
        f"{'has' if is_single(floor) else 'have'} no other candidate"
    )


@sentence(ExtraDigits)
def _extra_digits(reason: ExtraDigits, scene: Scene) -> str:
    roof, targets = reason.roof, cells_of(scene.step.removed)
    deadly = _deadly(reason, scene, mask_of(reason.corners) & ~roof)
    if targets == roof:
        return f"{deadly}."
    told = f"{deadly}, so {named(scene, roof, 'or')} is {numbers(bits(reason.extras))}"
    if not reason.helpers:
        return f"{told}, and {sees(scene, targets, all_of(roof), roof)}."
    return (
        f"{told}. With {named(scene, reason.helpers)}, which can only be among those digits, that "
        f"uses them all up in {scene.clues(scene.evidence.constraints)}."
    )


@sentence(LockedCorners)
def _locked_corners(reason: LockedCorners, scene: Scene) -> str:
    other = lowest(reason.digits ^ 1 << reason.locked)
    verb = "has its" if len(reason.houses) == 1 else "each have their"
    return (
        f"{_deadly(reason, scene, reason.floor)}, and {scene.clues(reason.houses)} {verb} "
        f"{reason.locked} in a corner, so {other} in "
        f"{named(scene, cells_of(scene.step.removed), 'or')} would complete that pattern."
    )


@sentence(Grave)
def _grave(reason: Grave, scene: Scene) -> str:
    name = scene.name(reason.cell)
    pair = numbers(bits(scene.known(reason.cell) ^ 1 << reason.digit))
    return (
        f"Every empty cell but {name} has two candidates, and {name} has three. If it were {pair}, "
        "each candidate would have two places in each of its houses, and swapping every cell "
        "to its other candidate would give a second answer."
    )
