"""Totals that follow from others: the 45 rule and its relatives."""

from collections.abc import Sequence
from math import gcd

from stepsolver.constraints import FACT, Clue
from stepsolver.constraints.bits import bits, is_single
from stepsolver.explain.english.words import listing, number_word, prose
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.letters import sum_sentence
from stepsolver.explain.sentences.sums.phrases import clue_names, spelled, summed, values, worked
from stepsolver.explain.telling import Told, conclusion, leaving, so
from stepsolver.techniques.families.sums.derived import Derivation
from stepsolver.techniques.families.sums.equations import Equation
from stepsolver.techniques.families.sums.terms import Term, terms_of

Use = tuple[Equation, int]


def _is_plain(equation: Equation) -> bool:
    return all(k == 1 for _, k in equation.terms)


def _is_named(scene: Scene, equation: Equation) -> bool:
    """Its clue's name alone tells the reader which cells are meant."""
    clue = equation.source.clue
    cells = {scene.model.index.get(cell) for cell in clue.cells}
    return not equation.digits and cells == {v for v, _ in equation.terms}


def _name(scene: Scene, equation: Equation) -> str:
    cells, clue = summed(scene, equation.terms), equation.source.clue
    if equation.digits:
        return f"{cells} (which hold {listing(bits(equation.digits))} in {clue.name})"
    return f"the known total {cells}" if clue.kind == FACT else f"{cells} (by {clue.name})"


def _totals(scene: Scene, uses: Sequence[Use]) -> tuple[str, list[int]]:
    """Equations that simply add cells up: their names as one phrase, and their amounts."""
    uses = sorted(
        uses, key=lambda use: (abs(use[1]), not _is_named(scene, use[0]), min(use[0].terms))
    )
    named = [equation for equation, n in uses if abs(n) == 1 and _is_named(scene, equation)]
    names, order = clue_names([equation.source for equation in named])
    amounts = [named[at].value for at in order]
    for equation, n in uses[len(named) :]:
        name = equation.source.clue.name if _is_named(scene, equation) else _name(scene, equation)
        names.append(name if abs(n) == 1 else f"{name} {_times(abs(n))}")
        amounts += [equation.value] * abs(n)
    return listing(names), amounts


def _times(count: int) -> str:
    return "twice" if count == 2 else f"{number_word(count)} times"


def _makes(scene: Scene, uses: Sequence[Use]) -> str:
    clauses, total = [], 0
    for houses in (True, False):
        if some := [use for use in uses if use[0].is_house == houses]:
            names, amounts = _totals(scene, some)
            verb = ("add{} up to" if houses else "make{}").format("s" * (len(amounts) == 1))
            clauses.append(f"{names} {verb} {sum(amounts) if houses else worked(amounts)}")
            total += sum(amounts)
    return ", and ".join(clauses) + (f", which is {total} in all" if len(clauses) > 1 else "")


def _is_head(head: int, equation: Equation) -> bool:
    """The other terms simply add up to this one."""
    own = dict(equation.terms)[head]
    return not equation.value and all(k == -own for v, k in equation.terms if v != head)


def _is_arrow(equation: Equation) -> bool:
    clue = equation.source.clue
    plain = clue.kind == "arrow" and clue.rule is not None
    return plain and any(_is_head(v, equation) for v, _ in equation.terms)


def _swaps(scene: Scene, equations: Sequence[Equation]) -> list[str]:
    """Equations with two sides, a clause for each clue. Arrows speak for themselves."""
    by_clue: dict[Clue, list[Equation]] = {}
    for equation in equations:
        if not _is_arrow(equation):
            by_clue.setdefault(equation.source.clue, []).append(equation)
    clauses = []
    if arrows := [equation.source for equation in equations if _is_arrow(equation)]:
        verb = "adds up to its circle" if len(arrows) == 1 else "add up to their circles"
        clauses.append(f"{listing(clue_names(arrows)[0])} {verb}")
    for clue, own in by_clue.items():
        shared = set.intersection(*({v for v, _ in equation.terms} for equation in own))
        head = next((v for v in shared if all(_is_head(v, equation) for equation in own)), None)
        if len(own) > 1 and head is not None:
            sides = listing(summed(scene, (t for t in e.terms if t[0] != head)) for e in own)
            said = f"{sides} each make {scene.name(head)}"
        else:
            said = listing(spelled(scene, e.terms, e.value) for e in own)
        clauses.append(f"we know that {said}" if clue.kind == FACT else f"by {clue.name}, {said}")
    return clauses


def _overlap(scene: Scene, more: Sequence[Use], terms: Sequence[Term]) -> str:
    """How the clues fit the houses, when that is all there is to it."""
    if any(abs(k) > 1 for _, k in terms) or not all(e.is_house for e, _ in more):
        return ""
    inside, outside = ([v for v, k in terms if k == side] for side in (1, -1))
    if any(not any(e.scope >> v & 1 for e, _ in more) for v in inside) or any(
        e.scope >> v & 1 for e, _ in more for v in outside
    ):
        return ""
    parts = [f"missing only {scene.names(inside)}"] if inside else []
    parts += [f"sticking out at {scene.names(outside)}"] if outside else []
    return f", {' and '.join(parts)}" if parts else ""


def _combined(more: bool, less: bool, swaps: bool) -> str:
    """What to do with the equations."""
    if not swaps:
        return "take the second from the first" if less else "add these up"
    if less:
        return "take the second total from the first and substitute"
    return "substitute in the total" if more else "combine these so that shared cells cancel"


@sum_sentence(Derivation)
def _derivation(reason: Derivation, scene: Scene) -> Told:
    plain = [use for use in reason.recipe if _is_plain(use[0])]
    swaps = [use for use in reason.recipe if not _is_plain(use[0])]
    sign = -1 if plain and all(n < 0 for _, n in plain) else 1
    more, less = ([use for use in plain if use[1] * sign * side > 0] for side in (1, -1))
    terms = [(v, k * sign) for v, k in terms_of(reason.result)]
    value = (reason.result.low or 0) * sign
    clauses = [_makes(scene, side) for side in (more, less) if side]
    overlap = _overlap(scene, more, terms) if less and not swaps else ""
    if overlap:
        clauses[-1] += overlap
    clauses += _swaps(scene, [equation for equation, _ in swaps])
    if not terms:
        return Told(prose(*clauses, f"the cells all cancel, yet {abs(value)} is left over"), "")
    if len(terms) == 1 and abs(terms[0][1]) == 1 and scene.step.placed:
        cell = scene.name(terms[0][0])
        clauses.append("" if overlap else f"every cell cancels but {cell}")
        return Told(prose(*clauses), f"That leaves {abs(value)} for {cell}.")
    combined = _combined(bool(more), bool(less), bool(swaps))
    settled = [v for v, _ in terms if is_single(scene.known(v))]
    concluded = f"So {conclusion(scene)}."
    if (
        len(terms) == 1
        and scene.step.removed
        and not value % terms[0][1]
        and value * terms[0][1] > 0
    ):
        concluded = so(leaving(scene, {terms[0][0]: 1 << value // terms[0][1]}))
    if not settled and scene.step.facts and gcd(*(k for _, k in terms)) == 1:
        return Told(prose(*clauses, "" if overlap else combined), concluded)
    leaves = "that leaves" if overlap else f"{combined}, to get"
    where = f", where {values(scene, settled)}" if settled else ""
    clauses.append(f"{leaves} {spelled(scene, terms, value)}{where}")
    if scene.step.broken:
        return Told(prose(*clauses, "that is not possible"), "")
    return Told(prose(*clauses), concluded)
