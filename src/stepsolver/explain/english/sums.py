"""Totals as clauses: "the cages at r1c1 and r2c1 make 12+14 = 26"."""

from fractions import Fraction

from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import listing, number_word, summation
from stepsolver.statements import Total
from stepsolver.statements.sums import (
    AddsUp,
    AllButOne,
    Cancelled,
    Contribute,
    OddOrEven,
    Spare,
    ThatSum,
)


def _worked(numbers: tuple[int, ...]) -> str:
    return f"{summation(numbers)} = " * (len(numbers) > 1) + str(sum(numbers))


def _times(count: int) -> str:
    often = "twice" if count == 2 else f"{number_word(count)} times"
    return f", counted {often}," if count > 1 else ""


@clause.register
def _adds_up(claim: AddsUp, voice: Voice) -> str:
    subject, s = voice.clues(claim.homes) + _times(claim.times), "s" * (len(claim.homes) == 1)
    if claim.homes[0].clue.is_house:
        return f"{subject} add{s} up to {claim.low}"
    return f"{subject} make{s} {_worked(claim.working)}"


@clause.register
def _cancelled(claim: Cancelled, voice: Voice) -> str:
    added, taken = (summation(abs(n) for n in claim.working if n * sign > 0) for sign in (1, -1))
    how = f"taking {taken} from {added}" if added and taken else "cancelling shared cells"
    return f"{how} leaves {voice.equation(claim.as_sum)}"


def _bound(claim: Total) -> str:
    way = "" if claim.low == claim.high else "at most " if claim.low is None else "at least "
    return way + _worked(claim.working)


@clause.register
def _that_sum(claim: ThatSum, voice: Voice) -> str:
    return f"that sum {'would have to be' if voice.doubtful else 'is'} {_bound(claim)}"


@clause.register
def _all_but_one(claim: AllButOne, voice: Voice) -> str:
    always = [voice.name(v) for v in claim.variables if v not in claim.optional]
    some = f"any {number_word(len(claim.optional) - 1)} of {voice.names(claim.optional)}"
    subject = listing([*always, some]) + _times(claim.bound.coefficients[0])
    return f"{subject} make {_bound(claim.bound)}"


@clause.register
def _spare(claim: Spare, voice: Voice) -> str:
    return f"there is {claim.room or 'nothing'} to spare"


@clause.register
def _odd_or_even(claim: OddOrEven, voice: Voice) -> str:
    totals = listing(summation(map(voice.name, group)) for group in claim.groups)
    verb = "are each" if len(claim.groups) > 1 else "is"
    return f"{totals} {verb} {'odd' if claim.odd else 'even'}"


@clause.register
def _contribute(claim: Contribute, voice: Voice) -> str:
    share, s = claim.share, "s" * (len(claim.variables) == 1)
    way, units = ("most", share.high) if share.low is None else ("least", share.low)
    amount = str(Fraction(units or 0, share.scale)).replace("-", "−")
    return f"{voice.subject(claim.variables)} contribute{s} at {way} {amount}"
