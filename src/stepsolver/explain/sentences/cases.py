"""Clues that hold in one of several ways."""

from collections.abc import Iterable, Sequence

from stepsolver.constraints import FACT, Cases, Constraint
from stepsolver.constraints.bits import bits
from stepsolver.explain.english.words import listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import Told, sentence
from stepsolver.techniques.families.cases import CasesAgree, CaseSettled, CasesFail

_MOST_DEMANDS = 3


def _case(scene: Scene, selector: int, code: int) -> str:
    return f"{scene.name(selector)} is {scene.codes(selector, 1 << code)}"


def _names_its_clue(scene: Scene, cases: Cases) -> bool:
    name = cases.clue.name
    return cases.clue.kind == FACT or name.replace("the false", "the") in scene.name(
        cases.variables[0]
    )


def supposing(scene: Scene, cases: Cases, code: int) -> str:
    """The start of a sentence: "For the X-sum, if r1c1 is 3"."""
    case = _case(scene, cases.variables[0], code)
    return f"If {case}" if _names_its_clue(scene, cases) else f"For {cases.clue.name}, if {case}"


def _demands(scene: Scene, demands: Iterable[Constraint]) -> str:
    return listing(dict.fromkeys(map(scene.demand, demands)))


def in_short(scene: Scene, demands: Sequence[Constraint]) -> str:
    """A line makes the same demand all along, so the first few speak for the rest."""
    if len(demands) <= _MOST_DEMANDS:
        return "; ".join(dict.fromkeys(map(scene.demand, demands)))
    sorts = {getattr(demand, "forward", demand): demand for demand in reversed(demands)}
    told = "; ".join(scene.demand(demand) for demand in demands if demand in sorts.values())
    return told if len(sorts) == len(demands) else f"{told}; and so on for its other cells"


@sentence(CaseSettled)
def _settled(reason: CaseSettled, scene: Scene) -> Told:
    cases = reason.cases
    argument = _case(scene, cases.variables[0], reason.code)
    if not cases.private and not _names_its_clue(scene, cases):
        argument = f"{scene.rule(cases)}, and {argument}"
    return Told(f"{argument}.", f"So {in_short(scene, scene.step.facts)}.")


@sentence(CasesFail)
def _fail(reason: CasesFail, scene: Scene) -> str:
    selector, told = reason.cases.variables[0], list[str]()
    for code in bits(scene.step.removed[0][1]):
        premises = scene.premises(reason.premises(scene.step, scene.model, code).absent)
        demands = _demands(scene, reason.failing[code])
        fault = f"but {premises}" if premises else "which cannot be"
        opening = (
            f"If {_case(scene, selector, code)}" if told else supposing(scene, reason.cases, code)
        )
        told.append(f"{opening}, then {demands}, {fault}.")
    return " ".join(told)


@sentence(CasesAgree)
def _agree(reason: CasesAgree, scene: Scene) -> str:
    selector = reason.cases.variables[0]
    ways = "; ".join(
        f"if {scene.codes(selector, 1 << code)}, then {_demands(scene, demands)}"
        for code, demands in reason.demands.items()
    )
    known = scene.premises(v for v in scene.evidence.absent if v != selector)
    opening = f"{scene.name(selector)} is {scene.codes(selector, scene.known(selector))}: {ways}."
    if not _names_its_clue(scene, reason.cases):
        opening = f"For {scene.clue(reason.cases)}, {opening}"
    houses = [c for c in scene.evidence.constraints if c is not reason.cases]
    here = [known] * bool(known) + [
        f"no digit repeats in {scene.clues(houses)}" for _ in houses[:1]
    ]
    return f"{opening} Here {', and '.join(here)}." if here else opening
