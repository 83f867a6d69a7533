"""A sum written again with letters for the cells that have copies."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import gcd

from stepsolver.constraints import Sum
from stepsolver.constraints.bits import lowest, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument
from stepsolver.statements.letters import InLetters
from stepsolver.techniques import facts
from stepsolver.techniques.families.sums.derived import fruitful_total
from stepsolver.techniques.families.sums.terms import exact, sums_of, terms_of, unsettled
from stepsolver.techniques.families.twins.bonds import is_variant
from stepsolver.techniques.families.twins.copies import Copies, copies_of
from stepsolver.techniques.geometry import Geometry
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class Rewritten(Reason):
    """The sum with other cells in place of some that hold the same digit."""

    copies: Copies
    total: Sum
    trades: dict[int, int]

    @property
    def result(self) -> Sum:
        terms: dict[int, int] = {}
        for v, k in terms_of(self.total):
            copy = self.trades.get(v, v)
            terms[copy] = terms.get(copy, 0) + k
        return facts.total({v: k for v, k in sorted(terms.items()) if k}, self.total.low or 0)

    def argue(self, step: Step, say: Argument) -> None:
        (terms, left), traded = unsettled(self.result, step.before), self.trades.values()
        for copy in dict.fromkeys(traded):
            replaced = [v for v, to in self.trades.items() if to == copy]
            say.rule(*self.copies.joining(copy, replaced), silent=True)
        for v in self.result.variables:
            if v not in dict(terms):
                say.given([v], step.before[v])
        cells, coefficients = zip(*terms, strict=True)
        named = tuple(sorted(set(traded)))
        say.note(InLetters(cells, coefficients, left, left, (), self.total, named), self.total)
        say.conclude(silent=gcd(left, *coefficients) == 1)


def _rewritings(
    state: State, copies: Copies, total: Sum
) -> Iterator[tuple[tuple[int, int], Rewritten]]:
    """With each digit once, and with as many as can be in one house, where they must differ."""
    cells = [v for v in total.variables if state.open >> v & 1]
    firsts = {copies.of(v): v for v in reversed(cells)}
    merged = {v: firsts[copies.of(v)] for v in cells}
    for members, _ in ((0, None), *state.model.derived(Geometry).houses):
        there = {v: lowest(own) for v in cells if (own := copies.of(v) & members)}
        trades = {v: copy for v, copy in (merged | there).items() if v != copy}
        gathered = len(set(there.values()))
        if trades and (gathered > 1 or not members):
            lettered = (members & copies.cells).bit_count()
            yield (-gathered, -lettered), Rewritten(copies, total, trades)


@technique(
    "sum-in-letters",
    "A sum in letters",
    Level.HARD,
    8,
    "Written in letters, a sum may have a digit twice, or digits that are known to differ.",
    when=is_variant,
)
def sum_in_letters(state: State, changed: int) -> Step | None:
    copies, found = copies_of(state), list[tuple[tuple[int, int], Rewritten]]()
    for total in sums_of(state) if copies.cells & state.open else ():
        if exact(total) and (mask_of(total.variables) & copies.cells & state.open).bit_count() > 1:
            state.budget.spent += 10
            found += _rewritings(state, copies, total)
    for _, reason in sorted(found, key=lambda entry: entry[0]):
        terms, left = unsettled(reason.result, state.masks)
        if len(terms) > 1 and (finding := fruitful_total(state, terms, left)):
            return Step(reason, facts=(finding,))
    return None
