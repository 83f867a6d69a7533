"""Which digits the runs of a run sum can be made of."""

from stepsolver.constraints.bits import bits
from stepsolver.explain.english.words import listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.outside.fillings import known_masks
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.outside.run_sums import RunDigits


@sentence(RunDigits)
def _run_digits(reason: RunDigits, scene: Scene) -> str:
    sums = ["+".join(map(str, bits(s))) or "nothing" for s in reason.left(known_masks(scene))]
    outcome = f"can only be {listing(sums, 'or')}" if sums else "cannot be made"
    argument = f"{reason.clue.name} is made of runs of two or more different digits"
    here = f" Here {scene.premises()}." if scene.evidence.absent else ""
    return f"{argument}.{here} It {outcome}."
