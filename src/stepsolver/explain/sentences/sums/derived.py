"""Totals that follow from others: the 45 rule and its relatives."""

from collections.abc import Sequence
from math import gcd

from stepsolver.constraints import FACT
from stepsolver.constraints.bits import bits, is_single
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.phrases import clue_names, prose, spelled, values, worked
from stepsolver.explain.telling import Told, conclusion, sentence
from stepsolver.explain.words import listing, number_word
from stepsolver.techniques.families.sums.derived import Derivation
from stepsolver.techniques.families.sums.equations import Equation
from stepsolver.techniques.families.sums.terms import Term, terms_of

Use = tuple[Equation, int]


def _is_plain(equation: Equation) -> bool:
    return all(k == 1 for _, k in equation.terms)


def _cells(scene: Scene, terms: Sequence[Term]) -> str:
    return " + ".join(f"{abs(k)}×" * (abs(k) > 1) + scene.name(v) for v, k in terms)


def _is_named(scene: Scene, equation: Equation) -> bool:
    """Its clue's name alone tells the reader which cells are meant."""
    clue = equation.source.clue
    cells = {scene.model.index.get(cell) for cell in clue.cells}
    return not equation.digits and cells == {v for v, _ in equation.terms}


def _name(scene: Scene, equation: Equation) -> str:
    cells, clue = _cells(scene, equation.terms), equation.source.clue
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
    names, amounts = _totals(scene, uses)
    if all(equation.is_house for equation, _ in uses):
        return f"{names} {'adds' if len(amounts) == 1 else 'add'} up to {sum(amounts)}"
    return f"{names} {'makes' if len(amounts) == 1 else 'make'} {worked(amounts)}"


def _source(scene: Scene, equation: Equation) -> str:
    clue = equation.source.clue
    return "as we know" if clue.kind == FACT else f"by {clue.name}"


def _swap(scene: Scene, use: Use) -> str:
    """An equation with two sides, as one side replaced by the other."""
    swapped, n = use
    old = [(v, k * n) for v, k in swapped.terms if k * n < 0]
    new = [(v, k * n) for v, k in swapped.terms if k * n > 0]
    if not old or not new or swapped.value:
        both = spelled(scene, [(v, k * abs(n)) for v, k in swapped.terms], swapped.value * abs(n))
        return f"{both} ({_source(scene, swapped)})"
    return f"{_cells(scene, old)} = {_cells(scene, new)} ({_source(scene, swapped)})"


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


@sentence(Derivation)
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
    if swaps:
        clauses.append(f"{'also, ' * bool(plain)}{'; '.join(_swap(scene, use) for use in swaps)}")
    if not terms:
        return Told(prose(*clauses, f"the cells all cancel, yet {abs(value)} is left over"), "")
    if len(terms) == 1 and abs(terms[0][1]) == 1 and scene.step.placed:
        cell = scene.name(terms[0][0])
        clauses.append("" if overlap else f"every cell cancels but {cell}")
        return Told(prose(*clauses), f"That leaves {abs(value)} for {cell}.")
    settled = [v for v, _ in terms if is_single(scene.known(v))]
    concluded = f"So {conclusion(scene)}."
    if not settled and scene.step.facts and gcd(*(k for _, k in terms)) == 1:
        return Told(
            prose(*clauses, "" if overlap else "the cells that these share cancel"), concluded
        )
    leaves = "that leaves" if overlap else "cancelling the cells that these share leaves"
    where = f", where {values(scene, settled)}" if settled else ""
    clauses.append(f"{leaves} {spelled(scene, terms, value)}{where}")
    if scene.step.broken:
        return Told(prose(*clauses, "that is not possible"), "")
    return Told(prose(*clauses), concluded)
