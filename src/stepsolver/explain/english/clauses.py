"""Each claim as a clause."""

from collections.abc import Callable, Sequence
from functools import cache, singledispatch
from importlib import import_module
from itertools import combinations
from typing import TypeVar

from stepsolver.constraints import AllDifferent, Constraint, Pointer, Relation, Sum
from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.explain.english.equations import equation
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import (
    a_digit,
    all_of,
    amount,
    clauses,
    listing,
    numbers,
)
from stepsolver.statements import (
    Absurd,
    Among,
    Blocked,
    Claim,
    Counted,
    Either,
    Form,
    Holds,
    Sees,
    Somewhere,
    Total,
    Unique,
)

_MOST_DEMANDS = 3
_SETS = {2: "pair", 3: "triple", 4: "quad"}
C = TypeVar("C", bound=Claim)


@singledispatch
def _clause(claim: Claim, voice: Voice) -> str:
    raise TypeError(f"{type(claim).__name__} has no words")


class _Clauses:
    """The words for the claims of another module of `statements` are in its namesake here."""

    def register(self, words: Callable[[C, Voice], str]) -> Callable[[C, Voice], str]:
        return _clause.register(words)

    def __call__(self, claim: Claim, voice: Voice) -> str:
        kind: type = type(claim)
        return _words_for(kind)(claim, voice)


@cache
def _words_for(kind: type) -> Callable[[Claim, Voice], str]:
    if (family := kind.__module__.rpartition(".")[2]) != "claims":
        import_module(f"{__package__}.{family}")
    return _clause.dispatch(kind)


clause = _Clauses()


@clause.register
def _among(claim: Among, voice: Voice) -> str:
    return amongs([claim], voice)


def amongs(claims: Sequence[Among], voice: Voice) -> str:
    """Variables of which the same is said share a clause."""
    alike: dict[tuple[str, Form | None, bool], dict[int, None]] = {}
    for claim in claims:
        for v in claim.variables:
            is_word = voice.model.variables[v].labels is not None
            alike.setdefault((voice.among(v, claim.mask, claim.form), claim.form, is_word), {})[
                v
            ] = None
    parts = []
    for (what, form, is_word), members in alike.items():
        group = list(members)
        subject = voice.subject(group)
        voice.previous = ()
        if form is Form.SHARED:
            verb = "can only be"
        elif len(group) == 1:
            verb = "is"
        elif is_word and what.startswith(("a ", "an ")):
            verb = "are each"
        else:
            verb = "are each" if form in (None, Form.LISTED, Form.LEFT) and not is_word else "are"
        is_digit = len(group) == 1 and group[0] < voice.model.cell_count and what.isdigit()
        if voice.terse and (size := _set_of(group, claims, voice)):
            parts.append(f"{subject} are {size}")
        elif voice.terse and is_digit and form is not Form.SHARED:
            parts.append(voice.placement(group[0], what))
        else:
            parts.append(f"{subject} {verb} {what}")
    if len(parts) > 1:
        voice.current = ()
    return clauses(parts)


def _set_of(cells: list[int], claims: Sequence[Among], voice: Voice) -> str:
    """ "a 3-6 pair", for cells that all differ and have as many digits between them."""
    claim = next(each for each in claims if cells[0] in each.variables)
    digits, model = bits(claim.mask & voice.model.symbols), voice.model
    if len(cells) != len(digits) or len(cells) not in _SETS or max(cells) >= model.cell_count:
        return ""
    if claim.form not in (Form.SHARED, Form.LISTED) or any(
        not model.peers[v] >> w & 1 for v, w in combinations(cells, 2)
    ):
        return ""
    return f"{'-'.join([a_digit(digits[0]), *map(str, digits[1:])])} {_SETS[len(cells)]}"


@clause.register
def _blocked(claim: Blocked, voice: Voice) -> str:
    cells, witnesses, digits = claim.variables, claim.witnesses, bits(claim.digits)
    verb = "sees" if len(cells) == 1 else "see"
    if len(digits) > 1:
        return f"{voice.subject(cells)} {verb} {numbers(digits, 'and')}"
    which = f"{digits[0]}{'s' * (len(witnesses) > 1)}"
    return f"{voice.subject(cells)} {verb} the {which} in {voice.names(witnesses)}"


@clause.register
def _holds(claim: Holds, voice: Voice) -> str:
    """A line makes the same demand all along, so the first few speak for the rest."""
    demands, cells = claim.constraints, claim.variables
    are_apart = all(isinstance(c, Relation) and c.op == "other-class" for c in demands)
    pair, says = "{0} and {1}", demands[0].says
    if are_apart and 2 * len(demands) == len(cells) * (len(cells) - 1) and says.startswith(pair):
        return voice.subject(cells) + says.removeprefix(pair)
    if len(demands) > _MOST_DEMANDS:
        sorts = {c.forward if isinstance(c, Relation) else c: c for c in reversed(demands)}
        if len(sorts) < len(demands):
            first = [voice.demand(c) for c in demands if c in sorts.values()]
            return f"{clauses(first)}, and so on for its other cells"
    return clauses(list(dict.fromkeys(map(voice.demand, demands))))


def rule(claim: Claim, voice: Voice) -> str:
    """A rule or an earlier finding, with where it comes from. Empty if the heading says it."""
    if not isinstance(claim, Holds) or claim.constraints[0].clue.is_finding:
        step = voice.source(claim.constraints[0] if isinstance(claim, Holds) else claim)
        return clause(claim, voice) + (f" ({step})" if step else "")
    first = claim.constraints[0]
    if all(isinstance(c, AllDifferent) and voice.model.on_cells(c) for c in claim.constraints):
        return f"no digit repeats in {voice.clues(claim.constraints, briefly=False)}"
    headed = first.clue is voice.heading
    if claim.record and claim.record.says:
        return "" if headed else claim.record.says.format(clue=voice.clue(first.clue))
    if headed:
        return "" if all(_is_evident(c, voice) for c in claim.constraints) else clause(claim, voice)
    if isinstance(first, Sum) and len(claim.constraints) == 1 and is_whole_sum(first, voice):
        return f"{voice.clue(first.clue)} adds up to {first.low}"
    if voice.terse and isinstance(first, Sum):
        return f"{clause(claim, voice)} ({voice.tags([first], claim.variables)})"
    return (
        f"by {voice.clue(first.clue, briefly=isinstance(first, Relation))}, {clause(claim, voice)}"
    )


def is_whole_sum(total: Sum, voice: Voice) -> bool:
    """The sum is simply that of all the cells of its clue."""
    cells = {voice.model.index.get(cell) for cell in total.clue.cells}
    plain = total.low == total.high and set(total.coefficients) == {1}
    return plain and cells == set(total.variables)


def _is_evident(c: Constraint, voice: Voice) -> bool:
    """Whoever knows the rules and the clue's name knows this."""
    if isinstance(c, Sum):
        return is_whole_sum(c, voice) and bool(c.clue.naming and c.clue.naming.detail)
    return (isinstance(c, Relation) and bool(c.op)) or isinstance(c, Pointer | AllDifferent)


def _places(claim: Somewhere, voice: Voice) -> str:
    are_filled = claim.digits.bit_count() == len(claim.variables) > 1
    return voice.names(claim.variables, "and" if are_filled else "or", True)


def _digits(mask: int) -> str:
    """ "a 2", "a 2 and a 5", "2, 5 and 7"."""
    return numbers(bits(mask), "and") if mask.bit_count() > 2 else listing(map(a_digit, bits(mask)))


def placing(claim: Somewhere, voice: Voice, is_anywhere: bool = False) -> str:
    """ "a 5 in r1c1 or r1c2"."""
    return _digits(claim.digits) + f" in {_places(claim, voice)}" * (not is_anywhere)


@clause.register
def _somewhere(claim: Somewhere, voice: Voice) -> str:
    digits, home = bits(claim.digits), claim.home
    where, needed = _places(claim, voice), _digits(claim.digits)
    if home is None and voice.terse and len(claim.variables) == len(digits) == 1:
        return f"{where}={digits[0]}, its only place"
    if home is None or home.clue.is_finding:
        step, verb = home and voice.source(home), "are" if digits[2:] else "is"
        return f"there {verb} {placing(claim, voice)}" + (f" ({step})" if step else "")
    owner = voice.clue(home.clue)
    if claim.is_anywhere:
        return f"{owner} needs {needed}"
    if isinstance(home, AllDifferent):
        if home.clue.naming and not home.clue.naming.preposition:
            return f"{owner}'s {listing(digits)} {'are' if digits[1:] else 'is'} in {where}"
        return f"{owner} has its {listing(digits)} in {where}"
    return f"{owner} needs {needed}{'' if voice.terse else ', which can only be'} in {where}"


@clause.register
def _either(claim: Either, voice: Voice) -> str:
    alike: dict[str, list[int]] = {}
    for v, mask in claim.options:
        lacks_one = mask.bit_count() > 2 and is_single(voice.model.domains[v] & ~mask)
        what = voice.among(v, mask, Form.EXCLUDED) if lacks_one else voice.sort_of_codes(v, mask)
        alike.setdefault(what, []).append(v)
    parts = [f"{voice.names(cells, 'or')} is {what}" for what, cells in alike.items()]
    is_plain = len(parts) == len(claim.masks) and all(map(is_single, claim.masks))
    return (" or " if is_plain else ", or ").join(parts)


@clause.register
def _counted(claim: Counted, voice: Voice) -> str:
    cells, mask = claim.variables, claim.mask
    if not claim.homes:
        return voice.count(cells, mask, claim.low, claim.high)
    how_many, is_one = amount(claim.low, claim.high, len(cells))
    verb = "has" if len({home.clue for home in claim.homes}) == 1 else "have"
    what = f"{'cell that is' if is_one else 'cells that are'} {voice.sort_of_codes(cells[0], mask)}"
    if is_single(mask) and cells[0] < voice.model.cell_count:
        what = f"{lowest(mask)}{'s' * (not is_one)}"
    return f"{voice.clues(claim.homes)} {verb} {how_many if claim.high else 'no'} {what}"


@clause.register
def _total(claim: Total, voice: Voice) -> str:
    return equation(claim.as_sum, voice, claim.working)


@clause.register
def _sees(claim: Sees, voice: Voice) -> str:
    cells, others = claim.variables, claim.others
    if set(cells) == set(others):
        return f"{voice.subject(cells)} see each other"
    seen = all_of(len(others)) if set(others) == voice.shown else voice.names(others)
    voice.previous = ()
    return f"{voice.subject(cells)} {'sees' if len(cells) == 1 else 'see'} {seen}"


@clause.register
def _unique(claim: Unique, voice: Voice) -> str:
    if len(set(claim.pairs)) > 1:
        return (
            "if every empty cell were down to two candidates, each twice in each of its houses, "
            "swapping them all would give a second answer"
        )
    cells, pair = voice.names(claim.variables), numbers(bits(claim.pairs[0]))
    return f"if {cells} were all {pair}, swapping those digits would give a second answer"


@clause.register
def _absurd(claim: Absurd, voice: Voice) -> str:
    """What follows "which" or "that"."""
    return (
        f"leaves {voice.subject(claim.variables)} nothing" if claim.variables else "is impossible"
    )
