"""Totals as clauses: "the cages at r1c1 and r2c1 make 12+14 = 26"."""

from collections.abc import Sequence
from fractions import Fraction

from stepsolver.constraints import Constraint
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.equations import equation
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import listing, number_word, summation
from stepsolver.statements.sums import (
    AddsUp,
    Cancelled,
    Contribute,
    OddOrEven,
    Spare,
)

_MOST_PLACED = 2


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
    if claim.added and not claim.working:
        return f"totalling {voice.clues(claim.added)} gives {equation(claim.as_sum, voice)}"
    if claim.added:
        return _difference(claim, voice)
    added, taken = (summation(abs(n) for n in claim.working if n * sign > 0) for sign in (1, -1))
    how = f"taking {taken} from {added}" if added and taken else "cancelling shared cells"
    return f"{how} leaves {equation(claim.as_sum, voice)}"


def _difference(claim: Cancelled, voice: Voice) -> str:
    """ "box 4 (45) less the cages at r5c1 and r6c1 (15+15) and the 3 placed gives…"."""
    first, second = len(claim.added), len(claim.added + claim.taken)
    amounts, digits = (claim.working[:first], claim.working[first:second]), claim.working[second:]
    aside = ", with the digits placed," * (len(digits) > _MOST_PLACED)
    digits = () if aside else digits
    sides = [
        _amounts(homes, totals, [abs(digit) for digit in digits if digit * sign > 0], voice)
        for homes, totals, sign in zip((claim.added, claim.taken), amounts, (1, -1), strict=True)
    ]
    whole, part = sides[::-1] if max(claim.coefficients) < 0 else sides
    sum_left = equation(claim.as_sum, voice)
    if not part or not whole:
        return f"by {whole or part}{aside or ','} {sum_left}"
    return f"{whole} less {part}{aside} gives {sum_left}"


def _amounts(
    homes: Sequence[Constraint], totals: Sequence[int], written: list[int], voice: Voice
) -> str:
    parts = [voice.clues(homes)] if homes else []
    # Clues of one sort are named together, without their totals.
    details = {c.clue.naming.noun: c.clue.naming.detail for c in homes if c.clue.naming}
    if list(details.values()) != [str(abs(total)) for total in totals]:
        parts[0] += f" ({summation(map(abs, totals))})"
    if written:
        parts.append(f"the {summation(written)} placed")
    return " and ".join(parts)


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
