"""Statements as the plain records of the JSON."""

from collections.abc import Iterable
from typing import Any

from stepsolver.constraints import Constraint, Model
from stepsolver.constraints.bits import bits
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.statements import (
    Absurd,
    Among,
    Blocked,
    Claim,
    Counted,
    Either,
    Inferred,
    Sees,
    Somewhere,
    Statement,
    Total,
    Ways,
)
from stepsolver.statements.letters import Called, Lettered

Record = dict[str, Any]


def records(statements: Iterable[Statement], model: Model) -> list[Record]:
    found = []
    for statement in statements:
        claim = statement.claim
        record: Record = {
            "role": statement.role.value,
            "type": type(claim).__name__.lower(),
            "subjects": _names(claim.variables, model),
            **_fields(claim, model),
        }
        if statement.by:
            record["by"] = _labels(statement.by)
        if statement.silent:
            record["silent"] = True
        if statement.link:
            record["link"] = statement.link.value
        if statement.body:
            record["statements"] = records(statement.body, model)
        found.append(record)
    return found


def _fields(claim: Claim, model: Model) -> Record:
    def values(v: int, codes: Iterable[int]) -> list[int | str]:
        variable = model.variables[v]
        is_plain = variable.labels is None and variable.numbers is None
        return [*codes] if is_plain else [*map(variable.label, codes)]

    def within(v: int, mask: int) -> list[int | str]:
        return values(v, bits(mask & model.domains[v]))

    match claim:
        case Among((first, *_), mask):
            return {"values": within(first, mask)}
        case Blocked(_, digits, witnesses):
            return {"values": [*bits(digits)], "seen_in": _names(witnesses, model)}
        case Somewhere(_, digits):
            return {"values": [*bits(digits)]}
        case Either():
            return {"options": [within(v, mask) for v, mask in claim.options]}
        case Counted((first, *_), mask, low, high):
            return {"values": within(first, mask), "low": low, "high": high}
        case Total(_, coefficients, low, high):
            return {"coefficients": [*coefficients], "low": low, "high": high}
        case Sees(_, others):
            return {"others": _names(others, model)}
        case Ways(_, slots, ways):
            return {
                "slots": [_names(slot, model) for slot in slots],
                "ways": [
                    [values(s[0], c) for s, c in zip(slots, way, strict=True)] for way in ways
                ],
            }
        case Lettered(_, letter):
            return {"letter": letter}
        case Called(_, letters):
            return {"letters": [*letters]}
        case Inferred(_, technique):
            return {"technique": technique}
        case Absurd():
            return {}
    return {"text": clause(claim, Voice(model))}


def _names(variables: Iterable[int], model: Model) -> list[str]:
    return [model.variables[v].name for v in variables]


def _labels(constraints: Iterable[Constraint]) -> list[str]:
    return list({"finding" if c.clue.is_finding else c.clue.label: None for c in constraints})
