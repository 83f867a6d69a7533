"""Clues that hold one of a few sets of digits."""

from stepsolver.constraints import FACT, Combinations
from stepsolver.constraints.bits import bits, highest, lowest, span
from stepsolver.explain.english.words import a_digit, listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.runs import OnePlaceInClue, SetsLeft, possible_sets


def _set(scene: Scene, clue: Combinations, digits: int) -> str:
    label = scene.model.variables[clue.variables[0]].label
    if digits.bit_count() > 4 and digits == span(lowest(digits), highest(digits)):
        return f"{label(lowest(digits))} to {label(highest(digits))}"
    return "-".join(map(label, bits(digits)))


def _sets_left(scene: Scene, clue: Combinations) -> tuple[str, int]:
    """The sentence that lists the sets, and how many there are."""
    sets = possible_sets(clue, {v: scene.known(v) for v in clue.variables})
    cells = scene.names(clue.variables)
    subject = cells if clue.clue.kind == FACT else clue.clue.name
    premises = scene.premises(clue.variables)
    if sets:
        outcome = f"can only hold {listing((_set(scene, clue, s) for s in sets), 'or')}"
    elif 0 < len(clue.sets) <= 12:
        outcome = f"cannot hold {listing((_set(scene, clue, s) for s in clue.sets), 'or')}"
        outcome += ", as it must" if clue.clue.kind != FACT else ", as they must"
    else:
        outcome = f"cannot meet the demand that {scene.demand(clue)}"
    opening = f"as {premises}, " if premises else ""
    return f"{opening}{subject} {outcome}.", len(sets)


@sentence(SetsLeft)
def _sets(reason: SetsLeft, scene: Scene) -> str:
    return _sets_left(scene, reason.clue)[0]


@sentence(OnePlaceInClue)
def _one_place(reason: OnePlaceInClue, scene: Scene) -> str:
    listed, count = _sets_left(scene, reason.clue)
    needs = "Each has" if count > 1 else "That includes"
    return f"{listed} {needs} {a_digit(reason.digit)}, and only one of the cells can take it."
