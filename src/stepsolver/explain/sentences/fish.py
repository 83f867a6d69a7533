"""Fish, two linked houses, and colouring."""

from itertools import pairwise

from stepsolver.explain.english.words import a_digit, capitalised, listing, number_word
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import all_of, named, sees
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.fish.colouring import Colouring
from stepsolver.techniques.families.fish.nets import Fish
from stepsolver.techniques.families.fish.two_links import TwoLinks
from stepsolver.techniques.geometry import cells_of


@sentence(Fish)
def _fish(reason: Fish, scene: Scene) -> str:
    digit, covers = reason.digit, listing(map(scene.clue, reason.covers), "or")
    count = number_word(len(reason.bases))
    needs = f"{scene.clues(reason.bases)} each need {a_digit(digit)}, which can only be in {covers}"
    if not reason.fins:
        return f"{needs}. Those {count} {digit}s leave no room for another in any of these."
    fins, several = reason.fins, reason.fins.bit_count() > 1
    seen = sees(scene, cells_of(scene.step.removed), "the fins" if several else "the fin", fins)
    return (
        f"{needs}, or in the fin{'s' * several} {named(scene, fins)}. Either a fin is {digit}, or "
        f"those {count} {digit}s leave no room for another in the houses they lie in; and {seen}."
    )


@sentence(TwoLinks)
def _two_links(reason: TwoLinks, scene: Scene) -> str:
    first, second = reason.arms
    tips = first.tip | second.tip
    return (
        f"{scene.clue(first.house)} has its {reason.digit} in "
        f"{named(scene, first.root | first.tip, 'or')}, and {scene.clue(second.house)} in "
        f"{named(scene, second.root | second.tip, 'or')}. "
        f"At most one of {named(scene, first.root | second.root)} is {reason.digit}, as they are "
        f"in {scene.clue(reason.bridge)}. That puts {a_digit(reason.digit)} in "
        f"{named(scene, tips, 'or')}, and "
        f"{sees(scene, cells_of(scene.step.removed), all_of(tips), tips)}."
    )


@sentence(Colouring)
def _colouring(reason: Colouring, scene: Scene) -> str:
    path = reason.path
    pairs = listing(
        f"{scene.names(pair, 'or')} in {scene.clue(house)}"
        for house, pair in zip(reason.houses, pairwise(path), strict=True)
    )
    ends = 1 << path[0] | 1 << path[-1]
    seen = sees(scene, cells_of(scene.step.removed), named(scene, ends), ends)
    return (
        f"The {reason.digit} is in {pairs}. Coloured alternately, either {scene.names(path[::2])} "
        f"{'is' if len(path) < 3 else 'are all'} {reason.digit}, or {scene.names(path[1::2])} "
        f"{'is' if len(path) < 4 else 'are'}. {capitalised(seen)}, "
        "one of each colour."
    )
