"""One line of an argument: a claim, and on what footing it is made."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from stepsolver.constraints import Constraint
from stepsolver.statements.claims import Claim, Holds


class Role(Enum):
    RULE = "rule"
    """A clue's demand, or what an earlier step found."""
    GIVEN = "given"
    """Candidates on the board."""
    NOTED = "noted"
    """It follows from `by`, the rules and the givens, and from no other inference."""
    DERIVED = "derived"
    """It follows from `by` and the statements before it. After a case, the rules are not among
    those: what is drawn from cases must be drawn from them."""
    CONCLUDED = "concluded"
    """As derived, and it is what the step is for."""
    SUPPOSED = "supposed"
    """A case. Its `body` holds if the claim does."""
    INFERRED = "inferred"
    """A whole step inside a case, with its statements as the `body`."""


_INFERENCES = Role.NOTED, Role.DERIVED, Role.CONCLUDED


class Link(Enum):
    """In a chain, a statement follows from the one before it and from no earlier inference."""

    STRONG = "strong"
    """Something is false, so this is true."""
    WEAK = "weak"
    MIRRORED = "mirrored"
    """On a case: it is the one before it with every link reversed, and is told as just that."""


class Origin(NamedTuple):
    """Where a given comes from, if the board does not show it and a case of a split does."""

    supposed: bool = False
    had: int = 0
    """The candidates before the case, if it is what they come down to and no line has said so."""


class Statement(NamedTuple):
    role: Role
    claim: Claim
    by: tuple[Constraint, ...] = ()
    body: tuple["Statement", ...] = ()
    silent: bool = False
    """It is left out of the words, as the board or the statement beside it shows it at a glance."""
    link: Link | None = None
    origin: Origin | None = None

    @property
    def is_inference(self) -> bool:
        return self.role in _INFERENCES

    @property
    def is_absurd(self) -> bool:
        """It ends its case, or its step, in a contradiction."""
        if self.role is Role.INFERRED:
            return any(each.is_absurd for each in self.body)
        return self.is_inference and self.claim.is_absurd


def every_statement(statements: Iterable[Statement]) -> Iterator[Statement]:
    """With those inside cases, in reading order."""
    for statement in statements:
        yield statement
        if statement.body:
            yield from every_statement(statement.body)


def cited_by(statement: Statement) -> tuple[Constraint, ...]:
    """The rules and findings that it leans on."""
    if statement.role is Role.RULE and isinstance(statement.claim, Holds):
        return statement.claim.constraints
    return statement.by


def cases_of_split(statements: Iterable[Statement]) -> list[Statement]:
    """The cases, if whole steps are taken in any of them. Shorter ones are told in passing."""
    cases = [each for each in statements if each.role is Role.SUPPOSED]
    return cases if any(each.role is Role.INFERRED for c in cases for each in c.body) else []
