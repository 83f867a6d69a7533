"""Locked candidates."""

from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import all_of, named, seen_from, sees
from stepsolver.explain.telling import Told, sentence
from stepsolver.explain.words import a_digit
from stepsolver.techniques.families.locked import Locked
from stepsolver.techniques.geometry import cells_of


@sentence(Locked)
def _locked(reason: Locked, scene: Scene) -> str | Told:
    if scene.terse:
        return _tersely(reason, scene)
    needs = f"{scene.clue(reason.house)} needs {a_digit(reason.digit)}"
    if reason.cover:
        cover = scene.clue(reason.cover)
        return f"{needs}, and its only places for one are in {cover}, which can have no other."
    seen = sees(scene, cells_of(scene.step.removed), all_of(reason.spots), reason.spots)
    return f"{needs}, which can only go in {named(scene, reason.spots, 'or')}, and {seen}."


def _tersely(reason: Locked, scene: Scene) -> str | Told:
    house, digit = scene.clue(reason.house), reason.digit
    subject = f"the {digit} of {house}" if house.startswith("the ") else f"{house}'s {digit}"
    if reason.cover:
        return f"{subject} is in {scene.clue(reason.cover)}."
    return Told(
        f"{subject} is in {named(scene, reason.spots, 'or')}.", seen_from(scene, reason.spots)
    )
