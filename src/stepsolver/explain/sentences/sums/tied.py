"""A sum whose cells are pushed up or down by another clue."""

from stepsolver.constraints.bits import bits
from stepsolver.explain.english.words import listing, numbers, prose
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.phrases import stated, summed, worked
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.sums.matching import extreme
from stepsolver.techniques.families.sums.terms import why_differ
from stepsolver.techniques.families.sums.tied import Pushed


@sentence(Pushed)
def _pushed(found: Pushed, scene: Scene) -> str:
    reason, digits = found.least(scene.step), scene.step.removed[0][1]
    total, known = reason.total, [scene.known(v) for v in range(len(scene.model.variables))]
    left = reason.narrowed(digits, known)
    supposed = f"if {scene.name(reason.cell)} were {numbers(bits(digits))}"
    if reason.ties:
        effects = listing(scene.states({tie.other: left[tie.other] for tie in reason.ties}))
        supposed += f", then {effects} ({scene.clues(tie.relation for tie in reason.ties)})"
    sides = []
    for least in (True, False):
        parts = [part for part in reason.parts if (part.k * reason.sign > 0) == least]
        terms = [(v, k) for k, cells in parts for v in cells]
        ends = [
            abs(k) * digit
            for k, cells in parts
            for digit in extreme(tuple(left[v] for v in cells), least) or ()
        ]
        if terms:
            sides.append(f"{summed(scene, terms)} at {'least' if least else 'most'} {worked(ends)}")
    houses = [c for part in reason.parts for c in why_differ(scene.model, part.cells, total)]
    distinct = f"with no repeat in {scene.clues(houses)}, " if houses else ""
    return prose(
        stated(scene, total),
        scene.premises(),
        supposed,
        f"{distinct}that makes {' and '.join(sides)}",
    )
