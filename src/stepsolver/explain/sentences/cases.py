"""Clues that hold in one of several ways."""

from collections.abc import Iterable

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import sentence
from stepsolver.explain.words import listing
from stepsolver.techniques.families.cases import CasesAgree, CaseSettled, CasesFail


def _supposing(scene: Scene, selector: int, code: int) -> str:
    return f"{scene.name(selector)} is {scene.codes(selector, 1 << code)}"


def _demands(scene: Scene, demands: Iterable[Constraint]) -> str:
    return listing(map(scene.demand, demands))


@sentence(CaseSettled)
def _settled(reason: CaseSettled, scene: Scene) -> str:
    selector = reason.cases.variables[0]
    return f"{scene.rule(reason.cases)}, and {_supposing(scene, selector, reason.code)}."


@sentence(CasesFail)
def _fail(reason: CasesFail, scene: Scene) -> str:
    selector, told = reason.cases.variables[0], []
    for code in bits(scene.step.removed[0][1]):
        premises = scene.premises(reason.premises(scene.step, scene.model, code).absent)
        demands = _demands(scene, reason.failing[code])
        fault = f"but {premises}" if premises else "which cannot be"
        told.append(f"If {_supposing(scene, selector, code)}, then {demands}, {fault}.")
    return f"Take {scene.clue(reason.cases)}. {' '.join(told)}"


@sentence(CasesAgree)
def _agree(reason: CasesAgree, scene: Scene) -> str:
    selector = reason.cases.variables[0]
    ways = "; ".join(
        f"if {scene.codes(selector, 1 << code)}, then {_demands(scene, demands)}"
        for code, demands in reason.demands.items()
    )
    known = scene.premises(v for v in scene.evidence.absent if v != selector)
    opening = f"For {scene.clue(reason.cases)}, {scene.being(selector)}: {ways}."
    return f"{opening} Here {known}." if known else opening
