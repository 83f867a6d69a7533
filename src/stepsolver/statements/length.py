"""How long statements are to read, without putting them into words.

A word is what has a letter in it, such as a cell's name. The estimate is usually a tenth too high,
and seldom a twentieth too low.
"""

from collections.abc import Iterable

from stepsolver.constraints import Clue, Model
from stepsolver.statements.areas import Amount, Colour, Laid, Lead, Margin, Reach
from stepsolver.statements.claims import (
    Absurd,
    Among,
    Blocked,
    Claim,
    Holds,
    Inferred,
    Sees,
    Somewhere,
    Total,
)
from stepsolver.statements.statement import Role, Statement, cited_by, every_statement
from stepsolver.statements.sums import Spare
from stepsolver.statements.ways import Ways

_WORDS = {Inferred: 0, Among: 2, Total: 5, Absurd: 2, Blocked: 4, Sees: 4, Somewhere: 5, Ways: 5}
"""By claim, besides its names and sources."""
_ANY_CLAIM, _A_CASE, _A_HOUSE, _AN_ORIGIN, _A_LIST_OF_OLD = 6, 4, 4, 4, 8
_NAMELESS = 4
"""A claim that names no cell: "with 2 to spare", "row 1 needs a 9"."""
_MOST_LISTED = 4
"""A family's claim with more names than this speaks of them by their clue."""
_MOST_DEMANDS = 3


def reading_length(told: Iterable[Statement], model: Model) -> int:
    """Of statements as their reader gets them."""
    spoken = [each for each in every_statement(told) if not each.silent]
    mentioned = {v for each in spoken for v in each.claim.variables}
    words = sum(
        _names([v], model, True) + 3 for v in mentioned if model.variables[v].role == "total"
    )
    named, last = set[Clue](), None
    for each in spoken:
        claim = each.claim
        if isinstance(claim, Laid | Lead | Reach | Margin):
            words += _of_area(claim, model)
            continue
        if isinstance(claim, Inferred):
            named = set()
        alike = (each.role, claim.mask, each.by) if isinstance(claim, Among) else None
        words += _claim(claim, model) + _sources(each, named)
        words += _A_CASE * any(inner.role is Role.INFERRED for inner in each.body)
        if alike and alike == last and not each.origin:
            words -= _WORDS[Among]
        last = alike
    return words


def _names(variables: Iterable[int], model: Model, in_full: bool = False) -> int:
    """A total is named in full once, and then goes by a letter."""
    each = (model.variables[v] for v in variables)
    return sum(1 + one.name.count(" ") * (in_full or one.role != "total") for one in each)


def _sources(statement: Statement, named: set[Clue]) -> int:
    """Adds to the clues that have been `named`, which need no naming again but in a chain."""
    claim, origin = statement.claim, statement.origin
    clues = {c.clue for c in cited_by(statement)}
    fresh = clues if statement.link or isinstance(claim, Holds) else clues - named
    named |= clues
    houses = sum(clue.is_house for clue in clues)
    others = (clue for clue in fresh if not clue.is_house)
    words = sum(_A_HOUSE if statement.link else len(clue.name.split()) + 1 for clue in others)
    words += 2 * bool(statement.link)
    if houses and not isinstance(claim, Sees | Blocked):
        words += houses + (1 if claim.named() else _A_HOUSE)
    return words + (_AN_ORIGIN + _A_LIST_OF_OLD * bool(origin.had) if origin else 0)


def _claim(claim: Claim, model: Model) -> int:
    if isinstance(claim, Holds):
        if claim.record and claim.record.says:
            return len(claim.record.says.split()) + 1
        demands = [c for c in claim.constraints if not c.clue.is_house][:_MOST_DEMANDS]
        rest = (len([w for w in c.says.split() if "{" not in w]) for c in demands)
        return 2 + sum(rest) + sum(_names(c.variables, model) + 1 for c in demands)
    words = _WORDS.get(type(claim), _ANY_CLAIM + 2 * isinstance(claim, Total))
    if isinstance(claim, Spare) or (isinstance(claim, Somewhere) and claim.is_anywhere):
        return _NAMELESS
    if isinstance(claim, Ways):
        words += len(claim.ways) * (len(claim.slots) > 1)
    names = _names(claim.variables, model)
    if type(claim) not in _WORDS and not isinstance(claim, Total) and names > _MOST_LISTED:
        return words
    seen = claim.witnesses if isinstance(claim, Blocked) else getattr(claim, "others", ())
    return words + names + len(seen)


def _of_area(claim: Laid | Lead | Reach | Margin, model: Model) -> int:
    if isinstance(claim, Lead):
        return 15
    if isinstance(claim, Margin):
        return 6 + 4 * bool(claim.variables) + len(claim.variables)
    if isinstance(claim, Reach):
        shown = (each for each in claim.amounts if each.bound)
        alike = {each if each.terms[1:] else (each.bound, each.times): each for each in shown}
        pieces = (2 + bool(claim.digits) + 2 * (each.times > 1) for each in alike.values())
        return 9 + _names(claim.variables, model, True) + sum(pieces)
    opening = 4 * claim.opens + (10 if claim.colour is Colour.BOTH else 2)
    alike_words = dict(_laid(each, claim, model) for each in claim.amounts)
    cells = (each for each in claim.amounts if not each.is_named(model))
    named = sum(each.is_named(model) and not each.by[0].clue.is_house for each in claim.amounts)
    spelt = sum(_names((v for v, _ in each.terms), model, True) + 1 for each in cells)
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
