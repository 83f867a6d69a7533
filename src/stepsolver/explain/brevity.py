"""Routine steps in a few words, for a reader who has just been told the rules."""

import re
from functools import singledispatch
from typing import NamedTuple

from stepsolver.constraints import FACT, Constraint
from stepsolver.constraints.bits import lowest
from stepsolver.engine import Reason
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.one_clue import partner_outcome
from stepsolver.explain.words import capitalised
from stepsolver.techniques.families.one_clue import Partner
from stepsolver.techniques.families.singles import HiddenSingle, NakedSingle
from stepsolver.techniques.families.sums.few import LastTerm

SINGLES_HEADING = "Singles"
_BETWEEN = re.compile(r" between r\d+c\d+ and r\d+c\d+$")


class Brief(NamedTuple):
    """Neighbouring steps with the same heading share a line."""

    heading: str
    clause: str


def brief(scene: Scene) -> Brief | None:
    return None if scene.step.broken else _brief(scene.step.reason, scene)


@singledispatch
def _brief(reason: Reason, scene: Scene) -> Brief | None:
    return None


@_brief.register
def _naked(reason: NakedSingle, scene: Scene) -> Brief:
    return Brief(SINGLES_HEADING, f"{scene.name(reason.cell)}={reason.digit}")


@_brief.register
def _hidden(reason: HiddenSingle, scene: Scene) -> Brief:
    ((cell, digit),) = scene.step.placed
    return Brief(SINGLES_HEADING, f"{scene.name(cell)}={digit} ({reason.house.clue.name})")


@_brief.register
def _partner(reason: Partner, scene: Scene) -> Brief | None:
    relation, premise = reason.relation, scene.premises()
    # Only a named relation is sure to be all that the stated rule says of the two cells.
    if not premise or not relation.op or not _as_stated(relation):
        return None
    apart = "".join(f" (no repeat in {scene.clue(c)})" for c in scene.evidence.constraints[1:])
    heading = _BETWEEN.sub("", relation.clue.name).removeprefix("the ")
    return Brief(capitalised(heading), f"{premise}, so {partner_outcome(reason, scene)}{apart}")


@_brief.register
def _last_term(reason: LastTerm, scene: Scene) -> Brief | None:
    total = reason.total
    if not scene.step.placed or not _as_stated(total) or total.low != total.high:
        return None
    ((cell, digit),) = scene.step.placed
    terms = dict(zip(total.variables, total.coefficients, strict=True))
    sign = terms.pop(cell)
    if not terms or {abs(k) for k in (sign, *terms.values())} != {1}:
        return None
    parts = [-k * sign * lowest(scene.known(v)) for v, k in terms.items()]
    parts = sorted([(total.low or 0) * sign] * bool(total.low) + parts, key=lambda part: part < 0)
    working = "".join(f"{part:+}" for part in parts).lstrip("+").replace("-", "−")
    if len(total.clue.cells) > len(total.variables):
        working = f"{scene.equation(total)}, so {scene.name(cell)} = {working}"
    else:
        working = f"{scene.name(cell)} = {working}"
    heading = capitalised(total.clue.name.removeprefix("the "))
    return Brief(heading, f"{working} = {digit}" if len(parts) > 1 else working)


def _as_stated(constraint: Constraint) -> bool:
    clue = constraint.clue
    return clue.kind != FACT and clue.rule is not None and constraint in clue.constraints
