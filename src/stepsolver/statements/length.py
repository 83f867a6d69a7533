"""How long statements are to read, without putting them into words.

It is meant to err on the long side. A word is what has a letter in it, such as a cell's name.
"""

from collections.abc import Iterable

from stepsolver.constraints import Constraint, Model
from stepsolver.statements.areas import Amount, Colour, Laid, Lead, Margin, Reach
from stepsolver.statements.claims import Blocked, Claim, Holds, Inferred, Sees
from stepsolver.statements.statement import Statement, every_statement
from stepsolver.statements.ways import Ways

MOST_WORDS = 250
"""In a step that is no guess."""
_A_CLUE = 5
"""As in "the killer cage at r1c1"."""
_MOST_DEMANDS = 3


def reading_length(statements: Iterable[Statement], model: Model) -> int:
    return sum(_statement(each, model) for each in every_statement(statements) if not each.silent)


def _statement(statement: Statement, model: Model) -> int:
    claim = statement.claim
    if isinstance(claim, Laid | Lead | Reach | Margin):
        return _of_area(claim, model)
    clues = {c.clue for c in statement.by if not (c.clue.is_house and isinstance(claim, Sees))}
    return _claim(claim, model) + sum(3 if clue.is_house else _A_CLUE for clue in clues)


def _names(variables: Iterable[int], model: Model) -> int:
    return sum(model.variables[v].name.count(" ") + 1 for v in variables)


def _claim(claim: Claim, model: Model) -> int:
    names = _names(claim.variables, model)
    match claim:
        case Inferred():
            return 0
        case Holds(_, demands) if demands[0].clue.is_house:
            return 4 + 2 * len(demands)
        case Holds(_, demands):
            return _A_CLUE + sum(_demand(c, model) for c in demands[:_MOST_DEMANDS])
        case Ways(slots=slots, ways=ways):
            return 6 + names + len(ways) * (len(slots) > 1)
        case Sees(others=others):
            return 4 + names + len(others)
        case Blocked():
            return 6 + 2 * names
    return (4 if type(claim).__module__.endswith("claims") else 8) + names


def _demand(demand: Constraint, model: Model) -> int:
    return _names(demand.variables, model) + (len(demand.says.split()) or 4)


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
