"""Totals whose terms are not plain digits."""

from fractions import Fraction

from stepsolver.constraints import WeightedSum
from stepsolver.constraints.bits import bits
from stepsolver.explain.english.words import listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.weights import OthersMake, totals_without
from stepsolver.techniques.premises import concluded

_OTHERS = "terms other than {} come to"


def amount(total: WeightedSum, units: int) -> str:
    return str(Fraction(units, total.scale)).replace("-", "−")


@sentence(OthersMake)
def _others_make(reason: OthersMake, scene: Scene) -> str:
    total, v = reason.total, reason.variable
    known = [scene.known(w) for w in range(len(scene.model.variables))]
    others, rule = totals_without(total, v, known), scene.rule(total)
    if len(total.variables) == 1:
        return f"{rule}."
    weights = total.weights[total.variables.index(v)]
    lost = [weights[code] for code in bits(concluded(scene.step, scene.model)[v])]
    if len(others) > 1 and total.high is not None and min(lost) + min(others) > total.high:
        make = f"at least {amount(total, min(others))}"
    elif len(others) > 1 and total.low is not None and max(lost) + max(others) < total.low:
        make = f"at most {amount(total, max(others))}"
    elif len(others) > 2 and len(others) > max(others) - min(others):
        make = f"{amount(total, min(others))} to {amount(total, max(others))}"
    else:
        make = listing((amount(total, each) for each in sorted(others)), "or")
    premises = f"As {scene.premises()}, the" if scene.evidence.absent else "The"
    others_give = "cells other than {} have" if total.clue.kind == "product-cage" else _OTHERS
    return f"{rule}. {premises} {others_give.format(scene.name(v))} {make}."
