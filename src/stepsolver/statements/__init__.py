"""A step's argument as typed statements: what each means, and how a technique makes them."""

from stepsolver.statements.argument import Argument
from stepsolver.statements.claims import (
    Absurd,
    Among,
    Blocked,
    Claim,
    Counted,
    Either,
    Form,
    Holds,
    Inferred,
    Sees,
    Somewhere,
    Total,
    Unique,
)
from stepsolver.statements.evidence import Effect, Evidence
from stepsolver.statements.reader import Reader
from stepsolver.statements.statement import (
    Link,
    Role,
    Statement,
    cases_of_split,
    cited_by,
    every_statement,
)
from stepsolver.statements.ways import Way, Ways

__all__ = [
    "Absurd",
    "Among",
    "Argument",
    "Blocked",
    "Claim",
    "Counted",
    "Effect",
    "Either",
    "Evidence",
    "Form",
    "Holds",
    "Inferred",
    "Link",
    "Reader",
    "Role",
    "Sees",
    "Somewhere",
    "Statement",
    "Total",
    "Unique",
    "Way",
    "Ways",
    "cases_of_split",
    "cited_by",
    "every_statement",
]
