"""Naked and hidden subsets."""

from stepsolver.constraints.bits import bits
from stepsolver.explain.english.words import number_word, numbers
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import all_of, by_rule, named, seen_from, sees
from stepsolver.explain.telling import Told, sentence
from stepsolver.techniques.families.subsets import HiddenSubset, NakedSubset
from stepsolver.techniques.geometry import cells_of


@sentence(NakedSubset)
def _naked(reason: NakedSubset, scene: Scene) -> str | Told:
    cells, targets = reason.cells, cells_of(scene.step.removed)
    only = f"can only be {numbers(bits(reason.digits))}"
    if group := scene.model.group_around(cells | targets):
        where = f"in {scene.clue(group)}, {named(scene, cells)}"
        if scene.terse:
            return f"{where} {only}."
        return f"{where} {only}, so they use up {all_of(cells)} digits there."
    if scene.terse:
        apart = by_rule(scene, cells, cells)
        return Told(
            f"{named(scene, cells)} see each other{apart} and {only}.", seen_from(scene, cells)
        )
    return (
        f"{named(scene, cells)} see each other{by_rule(scene, cells, cells)} and {only}, so they "
        f"use up those digits, and {sees(scene, targets, f'{all_of(cells)} cells', cells)}."
    )


@sentence(HiddenSubset)
def _hidden(reason: HiddenSubset, scene: Scene) -> str | Told:
    if scene.terse:
        digits, cells = numbers(bits(reason.digits), "and"), named(scene, reason.cells)
        where = f"in {scene.clue(reason.house)}, {digits} can only go in {cells}."
        return Told(where, "So they hold nothing else.")
    return (
        f"{scene.clue(reason.house)} needs {numbers(bits(reason.digits), 'and')}, which can only "
        f"go in {named(scene, reason.cells)}, so they fill those "
        f"{number_word(reason.cells.bit_count())} cells."
    )
