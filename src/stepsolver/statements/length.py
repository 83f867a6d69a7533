"""How long statements are to read, without putting them into words.

It is meant to err on the long side. A word is what has a letter in it, such as a cell's name.
"""

from collections.abc import Iterable

from stepsolver.constraints import Model
from stepsolver.statements.areas import Amount, Colour, Laid, Lead, Margin, Reach
from stepsolver.statements.claims import Among, Blocked, Claim, Holds, Inferred, Sees
from stepsolver.statements.statement import Statement, every_statement
from stepsolver.statements.ways import Ways

_WORDS = {Inferred: 0, Among: 3, Blocked: 2, Holds: 5, Sees: 3, Ways: 3}
"""By claim, besides its names and sources."""
_ANY_CLAIM, _A_CLUE, _A_HOUSE, _AN_ORIGIN = 7, 6, 3, 12
_MOST_DEMANDS = 3


def reading_length(told: Iterable[Statement], model: Model) -> int:
    """Of statements as their reader gets them."""
    spoken = [each for each in every_statement(told) if not each.silent]
    # The lines of a split are short, and refer to about half of their cells without naming them.
    naming = 0.5 if any(isinstance(each.claim, Inferred) for each in spoken) else 1
    words, last = 0.0, None
    for each in spoken:
        claim = each.claim
        if isinstance(claim, Laid | Lead | Reach | Margin):
            words += _of_area(claim, model)
            continue
        if not isinstance(claim, Holds):
            words += naming * _names(claim.variables, model)
        alike = (each.role, claim.mask, each.by) if isinstance(claim, Among) else None
        if alike is None or alike != last:
            words += _claim(claim, model) + _sources(each)
        last = alike
    return round(words)


def _names(variables: Iterable[int], model: Model) -> int:
    return sum(model.variables[v].name.count(" ") + 1 for v in variables)


def _sources(statement: Statement) -> int:
    clues = {c.clue for c in statement.by}
    houses = sum(clue.is_house for clue in clues)
    shown = 0 if isinstance(statement.claim, Sees | Blocked) else houses
    named = (len(clues) - houses) * (_A_HOUSE if statement.link else _A_CLUE)
    return named + shown * _A_HOUSE + _AN_ORIGIN * bool(statement.origin)


def _claim(claim: Claim, model: Model) -> int:
    words = _WORDS.get(type(claim), _ANY_CLAIM)
    if isinstance(claim, Ways):
        return words + 2 * len(claim.ways) * (len(claim.slots) > 1)
    if isinstance(claim, Holds):
        demands = [c for c in claim.constraints if not c.clue.is_house][:_MOST_DEMANDS]
        each = (_names(c.variables, model) + (len(c.says.split()) or 4) + 2 for c in demands)
        return words + (sum(each) or _A_HOUSE)
    return words


def _of_area(claim: Laid | Lead | Reach | Margin, model: Model) -> int:
    if isinstance(claim, Lead):
        return 15
    if isinstance(claim, Margin):
        return 6 + 4 * bool(claim.variables) + len(claim.variables)
    if isinstance(claim, Reach):
        shown = (each for each in claim.amounts if each.bound)
        alike = {each if each.terms[1:] else (each.bound, each.times): each for each in shown}
        pieces = (2 + bool(claim.digits) + 2 * (each.times > 1) for each in alike.values())
        return 9 + _names(claim.variables, model) + sum(pieces)
    opening = 4 * claim.opens + (10 if claim.colour is Colour.BOTH else 2)
    alike_words = dict(_laid(each, claim, model) for each in claim.amounts)
    cells = (each for each in claim.amounts if not each.is_named(model))
    named = sum(each.is_named(model) and not each.by[0].clue.is_house for each in claim.amounts)
    spelt = sum(_names((v for v, _ in each.terms), model) + 1 for each in cells)
    return opening + sum(alike_words.values()) + 2 * named + spelt


def _laid(amount: Amount, claim: Laid, model: Model) -> tuple[object, int]:
    """The words that it shares with those that are said in one breath with it."""
    clue, inexact = amount.by[0].clue, 2 * (amount.low != amount.high)
    words = 2 * (amount.times > 1) + inexact + bool(claim.digits)
    if amount.is_named(model):
        return (clue.kind, amount.times, inexact, amount.bound * bool(claim.digits)), words + 4
    tag = 2 * len({c if c.clue.is_finding else c.clue for c in amount.by})
    if claim.colour is Colour.BOTH and not inexact and not claim.digits:
        return (clue.is_finding and amount) or (clue.kind, amount.times), words + tag + 1
    return amount, words + tag + (4 if claim.colour is Colour.BOTH else 1) * bool(claim.digits) + 1
