"""Locked candidates."""

from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import all_of, named, sees
from stepsolver.explain.telling import sentence
from stepsolver.explain.words import a_digit
from stepsolver.techniques.families.locked import Locked
from stepsolver.techniques.geometry import cells_of


@sentence(Locked)
def _locked(reason: Locked, scene: Scene) -> str:
    needs = f"{scene.clue(reason.house)} needs {a_digit(reason.digit)}"
    if reason.cover:
        cover = scene.clue(reason.cover)
        return f"{needs}, and all its places for one are in {cover}, which cannot have another."
    seen = sees(scene, cells_of(scene.step.removed), all_of(reason.spots), reason.spots)
    return f"{needs}, which can only go in {named(scene, reason.spots, 'or')}, and {seen}."
