"""A wing through a clue, told from its pivot."""

from stepsolver.constraints import FACT, AllDifferent, Constraint
from stepsolver.constraints.bits import lowest
from stepsolver.explain.english.words import a_digit, listing, prose
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import Told, sentence
from stepsolver.techniques.families.chains.graph import Strong
from stepsolver.techniques.families.chains.links import Choice
from stepsolver.techniques.families.clue_wings import ClueWing


@sentence(ClueWing)
def _clue_wing(wing: ClueWing, scene: Scene) -> Told:
    *before, pivot, last = wing.strong
    arms = [_arm(wing, scene, pivot.off, link.on, link) for link in before]
    arms.append(_arm(wing, scene, pivot.on, last.off, last))
    ((proved, barred),) = wing.verdicts(scene.step)
    ruling = _said(wing, scene, barred, "cannot be", "and") + _why(wing, scene, proved, barred)
    argument = prose(_within(wing, scene, pivot, pivot.off | pivot.on), *arms)
    return Told(argument, f"Either way, {ruling}.")


def _arm(wing: ClueWing, scene: Scene, option: int, barred: int, link: Strong) -> str:
    left = (link.off | link.on) & ~barred
    denied = _said(wing, scene, barred, "cannot be", "and") + _why(wing, scene, option, barred)
    return f"if {_said(wing, scene, option)}, then {denied}, so {_within(wing, scene, link, left)}"


def _said(
    wing: ClueWing, scene: Scene, candidates: int, verb: str = "is", joiner: str = "or"
) -> str:
    alike: dict[str, list[int]] = {}
    for v, mask in wing.layout.masks(candidates).items():
        alike.setdefault(scene.codes(v, mask), []).append(v)
    return listing(f"{scene.names(cells, joiner)} {verb} {what}" for what, cells in alike.items())


def _within(wing: ClueWing, scene: Scene, link: Strong, candidates: int) -> str:
    """An either-or is down to these candidates."""
    assert isinstance(link.source, Choice)
    source, masks = link.source.source, wing.layout.masks(candidates)
    if source is None:
        return _said(wing, scene, candidates)
    digit, places = lowest(next(iter(masks.values()))), scene.names(masks, "or")
    if isinstance(source, AllDifferent):
        return f"{scene.clue(source)} has its {digit} in {places}"
    if len(masks) == len(source.variables):
        return scene.rule(source)
    if source.clue.kind == FACT:
        return f"{places} is {digit} ({scene.source(source) or f'as {scene.demand(source)}'})"
    return f"{scene.clue(source)} needs {a_digit(digit)} in {places}"


def _name(scene: Scene, constraint: Constraint) -> str:
    return constraint.clue.name or scene.source(constraint) or scene.clue(constraint)


def _why(wing: ClueWing, scene: Scene, true: int, false: int) -> str:
    sight, clues = wing.causes(true, false)
    parts = []
    for clue in clues:
        known = scene.states(wing.backing(clue, (true, false), scene.step))
        name = scene.sort_of(clue) if len(clue.variables) == 2 and clue.clue.name else ""
        parts.append((name or _name(scene, clue)) + (f", as {listing(known)}" if known else ""))
    parts += [scene.clues(sight)] if sight else []
    return f" ({'; '.join(dict.fromkeys(parts))})" if parts else ""
