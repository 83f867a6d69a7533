"""How much a step of each level may lean on. The manual's page on levels has the same table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stepsolver.constraints import Constraint
from stepsolver.engine import Level
from stepsolver.statements import Role, Statement, Ways, cited_by, every_statement

MOST_WAYS = 12
MOST_LINKS = 16
MOST_INFERENCES = 10


class Allowance(NamedTuple):
    clues: int
    """Clues other than houses, and findings."""
    houses: int


ALLOWED = {
    Level.BASIC: Allowance(99, 99),
    Level.MEDIUM: Allowance(99, 99),
    Level.HARD: Allowance(99, 99),
    Level.EXPERT: Allowance(99, 99),
}


def citations(statements: Sequence[Statement]) -> Allowance:
    """What a step itself cites. A step inside one of its cases answers for its own."""
    cited: set[Constraint] = set()
    pending = list(statements)
    while pending:
        statement = pending.pop()
        if statement.role is Role.SUPPOSED:
            pending += statement.body
        elif statement.role is not Role.GIVEN:
            cited.update(cited_by(statement))
    clues = {c if c.clue.is_finding else c.clue for c in cited if not c.clue.is_house}
    return Allowance(len(clues), len({c.clue for c in cited if c.clue.is_house}))


def excesses(statements: Sequence[Statement], level: Level) -> Iterator[str]:
    if level not in ALLOWED:
        return
    every = list(every_statement(statements))
    inferences = sum(each.role is Role.INFERRED for each in every)
    ways = (len(each.claim.ways) for each in every if isinstance(each.claim, Ways))
    cited, allowed = citations(statements), ALLOWED[level]
    for what, count, most in (
        ("clues", cited.clues, allowed.clues),
        ("houses", cited.houses, allowed.houses),
        ("ways in one list", max(ways, default=0), MOST_WAYS),
        ("links", max(map(_links, every), default=0), MOST_LINKS),
        ("inferences in its cases", inferences, MOST_INFERENCES * (level == Level.EXPERT)),
    ):
        if count > most:
            yield f"it uses {count} {what}, and a step of level {level} may use {most}"


def _links(case: Statement) -> int:
    return sum(each.link is not None for each in case.body)
