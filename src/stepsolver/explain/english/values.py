"""Sums and pairs of values, with the digit behind each that is not plain: "8+(2×9)"."""

from stepsolver.constraints import Number, Table
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import listing
from stepsolver.statements import Way
from stepsolver.statements.values import OnValues, ValueBound, ValueWays


def _signed(number: Number) -> str:
    return str(number).replace("-", "−")


def _value(cell: Table, code: int, voice: Voice) -> Number:
    row = next(row for row in cell.rows if row[:2] == divmod(code, 2))
    return voice.model.variables[cell.variables[2]].number(row[2])


def _term(cell: Table, code: int, voice: Voice) -> str:
    value, mark = _value(cell, code, voice), voice.model.variables[cell.variables[1]]
    digit, is_marked = divmod(code, 2)
    if mark.role != "modifier" or not is_marked:
        return _signed(value)
    if value in (2 * digit, -digit):
        return f"(2×{digit})" if value > 0 else f"(−{digit})"
    return f"{_signed(value)} (a {mark.label(1)} {digit})"


def _sides(claim: OnValues, terms: list[list[str]]) -> list[str]:
    """The terms that add, then any that they must balance. A pair that is no sum has two sides."""
    if not any(claim.factors):
        return [term for slot in terms for term in slot]
    sides: dict[bool, list[str]] = {False: [], True: []}
    for factor, slot in zip(claim.factors, terms, strict=True):
        sides[factor < 0] += slot * abs(factor)
    return ["+".join(side) for side in sides.values() if side] or ["nothing"]


def _way(claim: OnValues, way: Way, voice: Voice) -> list[str]:
    slots = zip(claim.slots, way, strict=True)
    terms = [[_term(slot[0], code, voice) for code in codes] for slot, codes in slots]
    return _sides(claim, [each or ["0"] * (not claim.clue) for each in terms])


def _subject(claim: OnValues, voice: Voice, joiner: str) -> str:
    if claim.clue:
        return voice.it_or(claim.clue)
    names = [[voice.name(cell.variables[0]) for cell in slot] for slot in claim.slots]
    return f"in value, {joiner.join(_sides(claim, names))}"


@clause.register
def _ways(claim: ValueWays, voice: Voice) -> str:
    joiner = "=" if any(claim.factors) else " with "
    ways = sorted({joiner.join(_way(claim, way, voice)) for way in claim.ways})
    outcome = f"is {listing(ways, 'or')}" if ways else "cannot be filled"
    return f"{_subject(claim, voice, joiner)} {outcome}"


@clause.register
def _bound(claim: ValueBound, voice: Voice) -> str:
    subject, sides = _subject(claim, voice, " against "), _way(claim, claim.nearest, voice)
    if len(sides) > 1:
        return f"{subject} comes no closer than {sides[0]} against {sides[1]}"
    slots = zip(claim.factors, claim.slots, claim.nearest, strict=True)
    total = sum(k * _value(slot[0], code, voice) for k, slot, codes in slots for code in codes)
    is_turned = all(k < 0 for k in claim.factors)
    made = " = ".join(dict.fromkeys((sides[0], _signed(-total if is_turned else total))))
    return f"{subject} makes at {'least' if claim.least != is_turned else 'most'} {made}"
