"""Least and greatest totals."""

from stepsolver.constraints.bits import highest, is_single, lowest
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.letters import sum_sentence
from stepsolver.explain.sentences.sums.phrases import prose, stated, summed, worked
from stepsolver.explain.words import number_word
from stepsolver.techniques.families.sums.bounds import Bounds, GroupBounds
from stepsolver.techniques.families.sums.grouping import Part
from stepsolver.techniques.families.sums.matching import extreme
from stepsolver.techniques.families.sums.terms import Term, terms_of, why_differ


def _way(k: int) -> str:
    return "at least" if k > 0 else "at most"


def _ends(scene: Scene, terms: list[Term]) -> list[int]:
    return [abs(k) * (lowest if k > 0 else highest)(scene.known(v)) for v, k in terms]


def _side(scene: Scene, terms: list[Term]) -> str:
    """ "r1c1 + r1c2 is at least 1+3 = 4", for terms of one sign."""
    verb = "is" if all(is_single(scene.known(v)) for v, _ in terms) else f"is {_way(terms[0][1])}"
    return f"{summed(scene, terms)} {verb} {worked(_ends(scene, terms))}"


def _sides(scene: Scene, terms: list[Term]) -> str:
    sides = ([(v, k) for v, k in terms if (k > 0) == least] for least in (True, False))
    return ", and ".join(_side(scene, side) for side in sides if side)


@sum_sentence(Bounds)
def _bounds(reason: Bounds, scene: Scene) -> str:
    step, total = scene.step, reason.total
    terms = [(v, k * reason.sign) for v, k in terms_of(total)]
    if len(step.removed) == 1:
        others = [term for term in terms if term[0] != step.removed[0][0]]
        return prose(stated(scene, total), _sides(scene, others))
    sides, ends = _sides(scene, terms), zip(terms, _ends(scene, terms), strict=True)
    spare = reason.limit - sum(end if k > 0 else -end for (_, k), end in ends)
    if step.broken:
        return prose(stated(scene, total), f"but {sides}, which misses by {-spare}")
    return prose(stated(scene, total), f"{sides}, which leaves {spare or 'nothing'} to spare")


def _part(reason: GroupBounds, part: Part, scene: Scene) -> str:
    """What some cells that differ make."""
    step, cells = scene.step, part.cells
    apart = reason.kept_apart(step, part)
    houses = why_differ(scene.model, apart, reason.total)
    own = [house.clue for house in houses] == [reason.total.clue]
    differ = f"{scene.names(cells)} {'differ' if len(cells) > 1 else 'differs'}"
    if reason.supposed and apart != cells:
        differ += " from it" if len(cells) == 1 else " from it and each other"
    differ += "" if own else f" in {scene.clues(houses)}"
    digits = extreme(reason.options(step, part, {v: scene.known(v) for v in cells}), part.k > 0)
    if digits is None:
        return f"{differ}, but have too few digits between them"
    times = f", counted {number_word(abs(part.k))} times" if abs(part.k) > 1 else ""
    verb = "they make" if len(cells) > 1 else "it is"
    return f"{differ}, so {verb} {_way(part.k)} {worked(digits)}{times}"


@sum_sentence(GroupBounds)
def _group_bounds(reason: GroupBounds, scene: Scene) -> str:
    step, rest = scene.step, reason.rest(scene.step)
    known = {v: scene.known(v) for v in reason.total.variables}
    parts = [part for part in rest if reason.needs_difference(step, part, known)]
    loose = [(v, part.k) for part in rest if part not in parts for v in part.cells]
    first, twins = step.changed[:1], step.changed[1:]
    clauses = [
        stated(scene, reason.total),
        scene.premises([*(v for part in parts for v in part.cells), *(first if twins else ())]),
        f"suppose {scene.name(first[0])} is {lowest(step.removed[0][1])}"
        if reason.supposed
        else "",
        *(_part(reason, part, scene) for part in parts),
        _sides(scene, loose),
    ]
    if step.broken or reason.supposed:
        clauses.append("that puts the total out of reach")
    if twins and reason.supposed:
        clauses.append(f"the same goes for {scene.names(twins)}")
    elif twins:
        clauses.append(f"that limits {scene.names(first)}, and likewise {scene.names(twins)}")
    return prose(*clauses)
