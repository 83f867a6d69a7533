"""Least and greatest totals."""

from stepsolver.constraints.bits import highest, is_single, lowest
from stepsolver.explain.english.words import number_word, prose, summation
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.letters import sum_sentence
from stepsolver.explain.sentences.sums.phrases import recalled, stated, summed, worked
from stepsolver.explain.telling import Told, leaving, so
from stepsolver.techniques.families.sums.bounds import Bounds, GroupBounds, exceeding, least_share
from stepsolver.techniques.families.sums.grouping import Part
from stepsolver.techniques.families.sums.matching import extreme
from stepsolver.techniques.families.sums.terms import Term, terms_of, why_differ


def _way(k: int) -> str:
    return "at least" if k > 0 else "at most"


def _ends(scene: Scene, terms: list[Term]) -> list[int]:
    return [abs(k) * (lowest if k > 0 else highest)(scene.known(v)) for v, k in terms]


def _side(scene: Scene, terms: list[Term]) -> str:
    """ "r1c1+r1c2 is at least 1+3 = 4", for terms of one sign."""
    verb = "is" if all(is_single(scene.known(v)) for v, _ in terms) else f"is {_way(terms[0][1])}"
    return f"{summed(scene, terms)} {verb} {worked(_ends(scene, terms))}"


def _sides(scene: Scene, terms: list[Term]) -> str:
    sides = ([(v, k) for v, k in terms if (k > 0) == least] for least in (True, False))
    return ", and ".join(_side(scene, side) for side in sides if side)


def _least(scene: Scene, terms: list[Term]) -> int:
    ends = zip(terms, _ends(scene, terms), strict=True)
    return sum(end if k > 0 else -end for (_, k), end in ends)


@sum_sentence(Bounds)
def _bounds(reason: Bounds, scene: Scene) -> str | Told:
    step, total = scene.step, reason.total
    terms = [(v, k * reason.sign) for v, k in terms_of(total)]
    spare = reason.limit - _least(scene, terms)
    if step.broken:
        misses = f"but {_sides(scene, terms)}, which misses by {-spare}"
        return prose(stated(scene, total), misses)
    if len(step.removed) == 1:
        shown = _sides(scene, [term for term in terms if term[0] != step.removed[0][0]])
    else:
        shown = f"{_sides(scene, terms)}, which leaves {spare or 'nothing'} to spare"
    allowed = {v: ~exceeding(k, _least(scene, [(v, k)]) + spare) for v, k in terms}
    return Told(_argument(recalled(scene, total), "", shown), so(leaving(scene, allowed)))


def _argument(equation: str, premises: str, made: str) -> str:
    """When the bound is on one whole side of the equation, that side is not spelt out twice."""
    lead, _, sides = equation.rpartition(", ")
    left, _, right = sides.partition(" = ")
    condition, found, bound = made.partition(f"{left} is at ")
    alone = not premises and " and " not in made and "which" not in made
    if not (right and found and alone and condition[-2:] in ("", ", ")):
        return prose(equation, premises, made)
    turned = f"{lead}{lead and ', '}{right} = {left}"
    return prose(f"{turned}, which is at {bound} {condition.removesuffix(', ')}".strip())


def _part(reason: GroupBounds, part: Part, scene: Scene) -> str:
    """What some cells that differ make."""
    step, cells = scene.step, part.cells
    apart = reason.kept_apart(step, part)
    houses = why_differ(scene.model, apart, reason.total)
    own = [house.clue for house in houses] == [reason.total.clue]
    where = "" if own else f" in {scene.clues(houses)}"
    differ = f"{scene.names(cells)} {'differ' if len(cells) > 1 else 'differs'}"
    avoids = reason.supposed and apart != cells
    if avoids:
        differ += " from it" if len(cells) == 1 else " from it and each other"
    digits = extreme(reason.options(step, part, {v: scene.known(v) for v in cells}), part.k > 0)
    if digits is None:
        return f"{differ}{where}, but have too few digits between them"
    times = f", counted {number_word(abs(part.k))} times" if abs(part.k) > 1 else ""
    bound = f"{_way(part.k)} {worked(digits)}{times}"
    if scene.terse:
        lead = f"with no repeat{where}, " if where or avoids else ""
        in_order = sorted(cells, key=reason.total.variables.index)
        return f"{lead}{summation(map(scene.name, in_order))} is {bound}"
    return f"{differ}{where}, so {'they make' if len(cells) > 1 else 'it is'} {bound}"


@sum_sentence(GroupBounds)
def _group_bounds(reason: GroupBounds, scene: Scene) -> str | Told:
    step, rest = scene.step, reason.rest(scene.step)
    known = {v: scene.known(v) for v in reason.total.variables}
    parts = [part for part in rest if reason.needs_difference(step, part, known)]
    loose = [(v, part.k) for part in rest if part not in parts for v in part.cells]
    first, twins = step.changed[:1], step.changed[1:]
    opening = [
        recalled(scene, reason.total),
        scene.premises([*(v for part in parts for v in part.cells), *(first if twins else ())]),
    ]
    shares = [*(_part(reason, part, scene) for part in parts), _sides(scene, loose)]
    made = ", and ".join(filter(None, shares))
    if step.broken:
        return prose(*opening, made, "that puts the total out of reach")
    (cell,), likewise = first, f", and likewise {scene.names(twins)}" if twins else ""
    if reason.supposed:
        digit = lowest(step.removed[0][1])
        supposed = f"if {scene.name(cell)} were {digit}, the total would be out of reach: {made}"
        outcome = scene.being(cell, ~(1 << digit))
        return Told(prose(*opening, supposed), so(outcome + likewise))
    room = reason.limit - sum(least_share(p.k, reason.options(step, p, known)) for p in rest)
    allowed = ~exceeding(dict(terms_of(reason.total))[cell] * reason.sign, room)
    if not allowed & scene.model.domains[cell]:
        return _argument(opening[0], opening[1], made)
    return Told(_argument(opening[0], opening[1], made), so(scene.being(cell, allowed) + likewise))
