"""XY-, XYZ- and W-wings."""

from stepsolver.constraints.bits import bits
from stepsolver.explain.english.words import a_digit, numbers
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import all_of, by_rule, named, sees
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.wings import Wing, WWing
from stepsolver.techniques.geometry import cells_of


@sentence(Wing)
def _wing(reason: Wing, scene: Scene) -> str:
    pivot, holders = reason.pivot, reason.holders
    first, second = (
        f"{scene.name(v)} ({scene.codes(v, scene.known(v))}{by_rule(scene, 1 << pivot, 1 << v)})"
        for v in reason.pincers
    )
    return (
        f"{scene.name(pivot)} is {scene.codes(pivot, scene.known(pivot))}, and sees {first} and "
        f"{second}. Whichever it is, {named(scene, holders, 'or')} is {reason.digit}, and "
        f"{sees(scene, cells_of(scene.step.removed), all_of(holders), holders)}."
    )


@sentence(WWing)
def _w_wing(reason: WWing, scene: Scene) -> str:
    both = 1 << reason.cells[0] | 1 << reason.cells[1]
    first, second = (
        f"{named(scene, spots, 'or')}, seen by {scene.name(v)}{by_rule(scene, 1 << v, spots)}"
        for v, spots in zip(reason.cells, reason.spots, strict=True)
    )
    return (
        f"{named(scene, both)} are each {numbers(bits(1 << reason.digit | 1 << reason.link))}. "
        f"They are not both {reason.link}, since {scene.clue(reason.house)} needs "
        f"{a_digit(reason.link)} in {first}, or in {second}. One of them is {reason.digit}, and "
        f"{sees(scene, cells_of(scene.step.removed), 'both', both)}."
    )
