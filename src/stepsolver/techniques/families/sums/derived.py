"""A total that follows from others, and whether it is worth a step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import gcd

from stepsolver.constraints import Clue, Constraint, Model, Sum
from stepsolver.constraints.bits import bits, is_single, lowest, union
from stepsolver.engine import Reason, State, Step
from stepsolver.statements import Argument, Total
from stepsolver.statements.sums import Cancelled
from stepsolver.techniques import facts
from stepsolver.techniques.families.sums import bounds, combinations, few, parity
from stepsolver.techniques.families.sums.cancelling import Mix, Recipe, outcome, tidied
from stepsolver.techniques.families.sums.equations import (
    Equation,
    all_equations,
    house_equations,
    state_total,
)
from stepsolver.techniques.families.sums.terms import Term, all_see, terms_of, unsettled
from stepsolver.techniques.geometry import remembered

MOST_EQUATIONS = 24
"""With more, the arithmetic is too long to check by eye."""
_MOST_NAKED_SETS = 2


@dataclass(slots=True)
class Derivation(Reason):
    """The equations of `recipe` add up to `result`."""

    recipe: Recipe
    result: Sum
    effort: int

    def argue(self, step: Step, say: Argument) -> None:
        result, (added, taken) = self.result, self._named(say.model)
        by, amounts = added + taken, tuple(n * each.value for each, n in self._in_order)
        working, totalled = amounts, tuple[Constraint, ...]()
        if not by:
            totalled = self._totalled(say.model)
            working = self._state_totals(say, totalled)
        terms, left = unsettled(result, step.before)
        if len(terms) < 2 and not (by and step.placed):
            if by:
                self._state_totals(say)
            if totalled or (result.variables and result.coefficients not in ((1,), (-1,))):
                whole = Cancelled.of(terms_of(result), result.low, result.high, working)
                say.so(replace(whole, added=totalled), *totalled)
            few.conclude_last_term(result, step, say)
            return
        if step.placed:
            # A hint stops short of the digit, and needs the totals by themselves.
            with say.silently():
                self._state_totals(say)
        for v, k in terms_of(result):
            if (v, k) not in terms:
                say.given([v], step.before[v])
                working = working and (*working, -k * lowest(step.before[v]))
        left_over = Cancelled.of(terms, left, left, working)
        say.so(replace(left_over, added=added or totalled, taken=taken), *by, *totalled)
        say.conclude(silent=gcd(left, *(k for _, k in terms)) == 1)

    @property
    def _in_order(self) -> list[tuple[Equation, int]]:
        return sorted(self.recipe, key=lambda use: (use[1] < 0, min(use[0].terms)))

    @property
    def _is_plain(self) -> bool:
        return all(k == 1 for equation, _ in self.recipe for _, k in equation.terms)

    def _named(self, model: Model) -> tuple[tuple[Constraint, ...], tuple[Constraint, ...]]:
        """What is added and what is taken away, if each is counted once and its name says all."""
        if not all(abs(n) == 1 and _is_whole_clue(each, model) for each, n in self.recipe):
            return (), ()
        added = tuple(each.source for each, n in self._in_order if n > 0)
        return added, tuple(each.source for each, n in self._in_order if n < 0 and added)

    def _totalled(self, model: Model) -> tuple[Constraint, ...]:
        """Beside equations that have cells on both sides, the totals that need only be named."""
        whole = [(each.source, n) for each, n in self._in_order if _is_whole_clue(each, model)]
        is_once = all(abs(n) == 1 for _, n in whole) and bool(self.result.variables)
        return tuple(source for source, _ in whole) if is_once and not self._is_plain else ()

    def _state_totals(
        self, say: Argument, named_later: Sequence[Constraint] = ()
    ) -> tuple[int, ...]:
        """Returns the amounts as they were said, with their signs, if all simply add cells up."""
        named: dict[tuple[int, bool], dict[Constraint, int]] = {}
        others: dict[Clue | Constraint, list[Equation]] = {}
        for equation, n in sorted(self.recipe, key=lambda use: min(use[0].terms)):
            source, clue = equation.source, equation.source.clue
            if source in named_later and not equation.digits:
                continue
            if _is_whole_clue(equation, say.model):
                named.setdefault((n, equation.is_house), {})[source] = equation.value
            else:
                is_stated = isinstance(source, Sum) and not clue.is_finding
                others.setdefault(clue if is_stated else source, []).append(equation)
        amounts = []
        for n, is_house in sorted(named, key=lambda key: (key[0] < 0, not key[1])):
            state_total(say, named[n, is_house], abs(n))
            amounts.append(n * sum(named[n, is_house].values()))
        for equations in others.values():
            amounts += [dict(self.recipe)[equation] * equation.value for equation in equations]
            if isinstance(equations[0].source, Sum) or equations[0].source.clue.is_finding:
                say.rule(*(equation.source for equation in equations))
                continue
            for each in equations:
                say.given(bits(each.scope) if each.digits else (), each.digits)
                total = Total.of(each.terms, each.value, each.value, bits(each.digits))
                say.note(total, each.source)
        return tuple(amounts) if self._is_plain else ()


def _is_whole_clue(equation: Equation, model: Model) -> bool:
    """Its clue's name alone tells the reader which cells are added."""
    cells = {(model.index.get(cell), 1) for cell in equation.source.clue.cells}
    return not equation.digits and cells == set(equation.terms)


def derivations(mixes: Iterable[Mix]) -> list[Derivation]:
    """The simplest recipe for each sum, simplest first. Houses alone are left to the leftovers."""
    best: dict[int, tuple[int, Recipe]] = {}
    for size, vector, recipe in mixes:
        recipe = tidied(recipe)
        houses = sum(abs(n) for equation, n in recipe if equation.is_house)
        naked = sum(abs(n) for equation, n in recipe if equation.digits)
        if 1 < len(recipe) <= MOST_EQUATIONS and naked <= _MOST_NAKED_SETS:
            if all(equation.is_house or equation.digits for equation, _ in recipe) and houses < 2:
                continue
            effort = 3 * size + 3 * houses + len(recipe)
            if abs(vector) not in best or effort < best[abs(vector)][0]:
                best[abs(vector)] = effort, recipe
    ordered = sorted(best.values(), key=lambda entry: entry[0])
    return [Derivation(recipe, outcome(recipe), effort) for effort, recipe in ordered]


_SHORT_TESTS = (few.pairing, combinations.unused_digits, combinations.misfit, few.completion)
_TESTS = (parity.sum_parity, bounds.sum_bounds, bounds.distinct_bounds)
_LONGEST_LISTED = 5


def _finding(terms: Sequence[Term], value: int) -> Sum:
    """Divided through, and turned so that the longer side is positive."""
    factor = gcd(value, *(k for _, k in terms))
    if (sum(1 if k > 0 else -1 for _, k in terms), value, terms[0][1]) < (0, 0, 0):
        factor = -factor
    return facts.total({v: k // factor for v, k in terms}, value // factor)


def fruitful(state: State, derivation: Derivation) -> Step | None:
    """The step, if it settles a term or finds a total that will remove a candidate."""
    terms, left = unsettled(derivation.result, state.masks)
    if len(terms) < 2:
        last = few.last_term(state, derivation.result)
        return last and Step(derivation, last.removed, last.placed, broken=last.broken)
    finding = fruitful_total(state, terms, left)
    return Step(derivation, facts=(finding,)) if finding else None


def fruitful_total(state: State, terms: tuple[Term, ...], left: int) -> Sum | None:
    """The finding that some open terms make so much, if it will remove a candidate."""
    barren = remembered(state, fruitful_total)
    key = terms, left, tuple([state.masks[v] for v, _ in terms])
    state.budget.spent += 1
    if key in barren:
        return None
    state.budget.spent += 2 * len(terms)
    finding = _finding(terms, left)
    tests = _TESTS + _SHORT_TESTS if len(terms) <= _LONGEST_LISTED else _TESTS
    if any(test(state, finding) for test in tests):
        return finding
    barren.add(key)
    return None


def first_fruitful(state: State, ranked: Iterable[Derivation]) -> Step | None:
    return next(filter(None, (fruitful(state, derivation) for derivation in ranked)), None)


def handy(state: State, ranked: Iterable[Derivation], longest: int) -> Step | None:
    """A new total that removes nothing yet, but is short enough for other techniques to use:
    two cells, or a few that work as a cage with a digit that it needs."""
    known = None
    for derivation in ranked:
        terms, left = unsettled(derivation.result, state.masks)
        if not 2 <= len(terms) <= longest:
            continue
        finding = _finding(terms, left)
        if len(terms) > 2 and not _is_telling_cage(state, finding):
            continue
        known = known or _known(state)
        if _outline(terms) not in known:
            return Step(derivation, facts=(finding,))
    return None


def _is_telling_cage(state: State, finding: Sum) -> bool:
    if set(finding.coefficients) != {1} or not all_see(finding.variables, state.peers):
        return False
    return union(state.masks[v] for v in finding.variables).bit_count() > len(finding.variables)


def _outline(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    return tuple(terms_of(_finding(sorted(terms), 0)))


def _known(state: State) -> set[tuple[Term, ...]]:
    masks, equations = state.masks, (*state.model.derived(house_equations), *all_equations(state))
    parts = (tuple([t for t in each.terms if not is_single(masks[t[0]])]) for each in equations)
    return {_outline(part) for part in parts if part}
