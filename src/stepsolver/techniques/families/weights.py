"""Totals whose terms are not plain digits: values with a sign, or a product's prime factors."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from stepsolver.constraints import FINDING, Model, WeightedSum
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.statements import Argument
from stepsolver.statements.sums import Contribute
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique


def _terms(total: WeightedSum, masks: Sequence[int], skip: int | None = None) -> list[set[int]]:
    """The weights that each variable may add."""
    pairs = zip(total.variables, total.weights, strict=True)
    return [{weights[code] for code in bits(masks[v])} for v, weights in pairs if v != skip]


def _totals_without(total: WeightedSum, skip: int, masks: Sequence[int]) -> Sequence[int]:
    """What the other terms can make, rising; or all from the least to the most, if several vary."""
    terms = _terms(total, masks, skip)
    if sum(len(term) > 1 for term in terms) > 1:
        return range(sum(map(min, terms)), sum(map(max, terms)) + 1)
    return sorted(map(sum, product(*terms)))


def _meets(total: WeightedSum, others: Sequence[int], weight: int) -> bool:
    low, high = total.low, total.high
    if low is not None and low == high:
        return low - weight in others
    return (low is None or others[-1] + weight >= low) and (
        high is None or others[0] + weight <= high
    )


def _allowed(total: WeightedSum, v: int, masks: Sequence[int]) -> int:
    others, weights = _totals_without(total, v, masks), total.weights[total.variables.index(v)]
    return mask_of(code for code, weight in enumerate(weights) if _meets(total, others, weight))


@dataclass(slots=True)
class OthersMake(Reason):
    """What the other terms can make leaves only so much for `variable`."""

    total: WeightedSum
    variable: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        total, v = self.total, self.variable
        gone = concluded(step, model)[v]
        others = (other for other in total.variables if other != v)
        return fewest_premises(
            step, model, others, lambda masks: not _allowed(total, v, masks) & gone
        ).cite(total)

    def argue(self, step: Step, say: Argument) -> None:
        total, v = self.total, self.variable
        rest = dict(zip(total.variables, total.weights, strict=True))
        weights, made = rest.pop(v), _totals_without(total, v, say.masks)
        own = [weights[code] for code in bits(say.model.domains[v])]
        say.rule(total)
        say.premises()
        too_much = total.high is not None and made[0] + max(own) > total.high
        too_little = total.low is not None and made[-1] + min(own) < total.low
        for binds, ends in ((too_much, (made[0], None)), (too_little, (None, made[-1]))):
            if binds and len(rest) > 1:
                terms = tuple(rest), tuple(rest.values())
                share = WeightedSum(FINDING, *terms, ends[0], ends[1], total.scale)
                say.so(Contribute(share.variables, share))
        say.conclude(allowed={v: _allowed(total, v, say.masks)})


@technique(
    "weighted-total",
    "What the others leave",
    Level.BASIC,
    15,
    "In a total of values, or of a product's factors, each cell makes up what the others do not.",
    on=WeightedSum,
)
def weighted_total(state: State, total: WeightedSum) -> Step | None:
    masks = state.masks
    terms = _terms(total, masks)
    spreads = [max(term) - min(term) for term in terms]
    least = sum(map(min, terms))
    room = [] if total.high is None else [total.high - least]
    room += [] if total.low is None else [least + sum(spreads) - total.low]
    nearly_filled = sum(map(bool, spreads)) <= 2
    for spread, v in sorted(zip(spreads, total.variables, strict=True), reverse=True):
        if not nearly_filled and spread <= min(room, default=spread):
            break
        state.budget.spent += 2
        if masks[v] & ~(allowed := _allowed(total, v, masks)):
            return state.narrowing(OthersMake(total, v), [(v, allowed)])
    return None
