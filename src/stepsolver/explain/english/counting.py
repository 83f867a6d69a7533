"""Supplies of digits, and the digits of counting circles, as clauses."""

from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import a_digit, counted, listing, number_word, numbers
from stepsolver.rules.classes import slashed
from stepsolver.statements.counting import DigitsInUse, Listed, Needs, PointInto, Supplied, Varied


@clause.register
def _needs(claim: Needs, voice: Voice) -> str:
    digits = bits(claim.mask)
    what = f"cells that are {numbers(digits)}" if digits else "cells that no digit suits"
    what = f"{digits[0]}s" if len(digits) == 1 else what
    return f"{voice.clues(claim.homes)} needs {number_word(claim.low)} {what}"


@clause.register
def _listed(claim: Listed, voice: Voice) -> str:
    first = claim.counts[0]
    digits = sorted(lowest(count.masks[0]) for count in claim.counts for _ in range(count.low))
    is_narrowed = claim.variables != first.variables
    where = f", which can only be in {voice.names(claim.variables)}"
    return f"{voice.clue(first.clue)} needs {listing(digits)}{where * is_narrowed}"


@clause.register
def _supplied(claim: Supplied, voice: Voice) -> str:
    if not claim.supplies:
        return "it has no place for one"
    places = [voice.clue(s.house.clue) if s.house else voice.names(s.cells) for s in claim.supplies]
    if is_single(claim.digits):
        return f"it can have only one{' each' * (len(places) > 1)} in {listing(places)}"
    parts = []
    for where, (_, _, usable, most) in zip(places, claim.supplies, strict=True):
        which = f" ({numbers(bits(usable), 'and')})" if usable.bit_count() == most else ""
        parts.append(f"{number_word(most)} in {where}{which}")
    return f"it can have only {listing(parts)}"


@clause.register
def _varied(claim: Varied, voice: Voice) -> str:
    times = number_word(len(claim.homes))
    most = "no two are alike" if len(claim.homes) == 1 else f"no digit is in more than {times}"
    return f"of the {counted(len(claim.variables), 'circle')} in {voice.clues(claim.homes)}, {most}"


@clause.register
def _digits_in_use(claim: DigitsInUse, voice: Voice) -> str:
    sums = ["+".join(map(str, bits(used))) for used in claim.sets]
    return f"the circles' digits are {listing(sums, 'or')}" if sums else "no digits will do"


@clause.register
def _point_into(claim: PointInto, voice: Voice) -> str:
    voice.named |= {pointer.clue for pointer in claim.pointers}
    voice.named |= {home.clue for home in claim.homes}
    voice.current = claim.variables
    if voice.terse and PointInto in voice.taught:
        return f"{voice.names(claim.variables)} send their {claim.digit}s to different boxes"
    voice.taught.add(PointInto)
    tell = f"{voice.names(claim.variables)} each tell where {a_digit(claim.digit)} goes"
    boxes = listing(voice.clue(home.clue) for home in claim.homes)
    return f"{tell}, and {listing(map(slashed, claim.groups))} put it in {boxes}"
