"""Least and greatest totals."""

from stepsolver.constraints import Sum
from stepsolver.constraints.bits import highest, lowest
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.phrases import prose, restricted, stated, worked
from stepsolver.explain.telling import sentence
from stepsolver.explain.words import listing, number_word
from stepsolver.techniques.families.sums.bounds import Bounds, GroupBounds
from stepsolver.techniques.families.sums.grouping import Part
from stepsolver.techniques.families.sums.matching import extreme
from stepsolver.techniques.families.sums.terms import terms_of


def _way(least: bool) -> str:
    return "at least" if least else "at most"


def _ends(scene: Scene, terms: list[tuple[int, int]]) -> list[int]:
    return [abs(k) * (lowest if k > 0 else highest)(scene.known(v)) for v, k in terms]


def _side(scene: Scene, terms: list[tuple[int, int]]) -> str:
    """ "r1c1 + r1c2 is at least 1+3 = 4", for terms of one sign."""
    names = " + ".join(f"{abs(k)}×" * (abs(k) > 1) + scene.name(v) for v, k in terms)
    exact = all(scene.known(v).bit_count() == 1 for v, _ in terms)
    return f"{names} is {'' if exact else _way(terms[0][1] > 0) + ' '}{worked(_ends(scene, terms))}"


def _sides(scene: Scene, terms: list[tuple[int, int]]) -> list[str]:
    sides = ([(v, k) for v, k in terms if (k > 0) == least] for least in (True, False))
    return [_side(scene, side) for side in sides if side]


@sentence(Bounds)
def _bounds(reason: Bounds, scene: Scene) -> str:
    step, total = scene.step, reason.total
    terms = [(v, k * reason.sign) for v, k in terms_of(total)]
    if len(step.removed) == 1:
        terms = [term for term in terms if term[0] != step.removed[0][0]]
    if not terms:
        return prose(stated(scene, total))
    sides = ", and ".join(_sides(scene, terms))
    if len(step.removed) == 1:
        return prose(stated(scene, total), sides)
    ends = zip(terms, _ends(scene, terms), strict=True)
    spare = reason.limit - sum(end if k > 0 else -end for (_, k), end in ends)
    if step.broken:
        return prose(stated(scene, total), f"but {sides}, which misses by {-spare}")
    return prose(stated(scene, total), f"{sides}, which leaves {spare or 'nothing'} to spare")


def _group(reason: GroupBounds, part: Part, scene: Scene) -> str:
    """What a part of several cells makes."""
    step, cells = scene.step, part.cells
    known = [scene.known(v) for v in range(max(cells) + 1)]
    digits = extreme(reason.options(step, part, known), part.k > 0)
    if digits is None:
        return f"{scene.names(cells)} have too few digits between them to differ"
    subject = scene.names(cells)
    times = f", counted {number_word(abs(part.k))} times" if abs(part.k) > 1 else ""
    verb = "make" if len(cells) > 1 else "is"
    return f"{subject} {verb} {_way(part.k > 0)} {worked(digits)}{times}"


def _apart(scene: Scene, total: Sum) -> str:
    houses = [c for c in scene.evidence.constraints if c is not total]
    if [c.clue for c in houses] == [total.clue]:
        return "its digits differ"
    return f"digits differ in {scene.clues(houses)}" if houses else ""


@sentence(GroupBounds)
def _group_bounds(reason: GroupBounds, scene: Scene) -> str:
    step = scene.step
    rest = reason.rest(step)
    special = reason.supposed or len(step.changed) > 1
    groups = [p for p in rest if len(p.cells) > 1 or (special and reason.is_home(p))]
    loose = [(p.cells[0], p.k) for p in rest if p not in groups]
    grouped = dict.fromkeys([*(v for p in groups for v in p.cells), *step.changed[:1]])
    makes = listing([*(_group(reason, part, scene) for part in groups), *_sides(scene, loose)])
    if reason.supposed:
        where = scene.name(step.changed[0])
        makes = f"with {lowest(step.removed[0][1])} in {where}, {makes}"
    if apart := _apart(scene, reason.total):
        makes = f"{apart}, so {makes}"
    misses = "the total is out of reach" if step.broken or reason.supposed else ""
    twins = step.changed[1:]
    likewise = ""
    if twins:
        likewise = f"that limits {scene.name(step.changed[0])}, and likewise {scene.names(twins)}"
    return prose(stated(scene, reason.total), restricted(scene, grouped), makes, misses, likewise)
