"""How much a step of each level may lean on. The manual's page on levels has the same table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stepsolver.constraints import Constraint, Distance, Model, Table
from stepsolver.engine import Level
from stepsolver.proof.claims import follow
from stepsolver.statements import Among, Role, Sees, Statement, Ways, cited_by, every_statement
from stepsolver.statements.areas import Laid

MOST_WAYS = 12
MOST_LINKS = 16
MOST_INFERENCES = 10
MOST_COUNTED = 16
MOST_TIMES = 3


class Citations(NamedTuple):
    clues: int
    findings: int
    houses: int


ALLOWED = {
    Level.BASIC: Citations(1, 3, 3),
    Level.MEDIUM: Citations(9, 9, 12),
    Level.HARD: Citations(20, 16, 18),
    Level.EXPERT: Citations(24, 24, 24),
}


def cited(statements: Sequence[Statement]) -> set[Constraint]:
    """What a step leans on. Who sees whom is looked up, as is what a gap or a value is.

    A step inside one of its cases answers for its own.
    """
    found: set[Constraint] = set()
    for each in statements:
        if each.role is Role.SUPPOSED:
            found |= cited(each.body)
        elif each.role is not Role.GIVEN and not isinstance(each.claim, Sees):
            leant_on = [c for c in cited_by(each) if not _defines(c)]
            found.update(leant_on[:1] if each.silent and each.role is Role.RULE else leant_on)
    return found


def _defines(c: Constraint) -> bool:
    return isinstance(c, Distance) or (isinstance(c, Table) and c.op == "value")


def citations(constraints: set[Constraint]) -> Citations:
    clues = {c.clue for c in constraints if not c.clue.is_finding}
    houses = sum(clue.is_house for clue in clues)
    return Citations(len(clues) - houses, sum(c.clue.is_finding for c in constraints), houses)


def excesses(statements: Sequence[Statement], level: Level, model: Model) -> Iterator[str]:
    if level not in ALLOWED:
        return
    every, leant_on = list(every_statement(statements)), cited(statements)
    ways = (len(each.claim.ways) for each in every if isinstance(each.claim, Ways))
    links = (sum(each.link is not None for each in case.body) for case in every)
    inferences = sum(each.role is Role.INFERRED for each in every)
    laid = [part for each in every if isinstance(each.claim, Laid) for part in each.claim.amounts]
    sizes = [
        (
            "houses and clues in a count",
            sum(citations({part.by[0] for part in laid})),
            MOST_COUNTED,
        ),
        (
            "copies of one part of a count",
            max((part.times for part in laid), default=0),
            MOST_TIMES,
        ),
        ("ways in one list", max(ways, default=0), MOST_WAYS),
        ("links", max(links, default=0), MOST_LINKS),
        ("inferences in its cases", inferences, MOST_INFERENCES * (level == Level.EXPERT)),
    ]
    counts = list(zip(Citations._fields, citations(leant_on), ALLOWED[level], strict=True))
    if any(n > most for _, n, most in counts) and not _is_clue_by_clue(every, leant_on, model):
        sizes += counts
    for what, count, most in sizes:
        if count > most:
            yield f"it uses {count} {what}, and a step of level {level} may use {most}"


def _is_clue_by_clue(every: list[Statement], leant_on: set[Constraint], model: Model) -> bool:
    """It makes one remark on many like clues, such as that no black dot has a 7."""

    def follows_from_one(v: int, mask: int) -> bool:
        claim = Among((v,), mask).meaning(model)
        own = (s.claim for s in every if s.role is Role.GIVEN and s.claim.variables == (v,))
        marks = [c for given in own for c in given.meaning(model)]
        for one in (c for c in leant_on if v in c.variables and not c.clue.is_house):
            around = (c for c in leant_on if set(one.variables) <= set(c.variables))
            if follow(claim, [one, *marks, *(c for c in around if c.clue.is_house)], model):
                return True
        return False

    concluded = [each.claim for each in every if each.role is Role.CONCLUDED]
    return bool(concluded) and all(
        isinstance(claim, Among) and all(follows_from_one(v, claim.mask) for v in claim.variables)
        for claim in concluded
    )
