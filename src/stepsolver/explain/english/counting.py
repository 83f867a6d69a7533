"""Supplies of digits, and the digits of counting circles, as clauses."""

from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import counted, listing, number_word, numbers
from stepsolver.rules.classes import slashed
from stepsolver.statements.counting import DigitsInUse, Needs, PointInto, Supplied, Varied


@clause.register
def _needs(claim: Needs, voice: Voice) -> str:
    what = (
        f"cells that are {numbers(bits(claim.mask))}" if claim.mask else "cells that no digit suits"
    )
    what = f"{lowest(claim.mask)}s" if claim.mask and is_single(claim.mask) else what
    return f"{voice.clues(claim.homes)} needs {number_word(claim.low)} {what}"


@clause.register
def _supplied(claim: Supplied, voice: Voice) -> str:
    if not claim.supplies:
        return "it has no place for one"
    if is_single(claim.digits):
        places = [voice.clues(claim.homes)] if claim.homes else []
        places += [voice.names(each.cells) for each in claim.supplies if not each.house]
        return f"it can have only one{' each' * (len(claim.supplies) > 1)} in {listing(places)}"
    parts = []
    for cells, house, usable, most in claim.supplies:
        which = f" ({numbers(bits(usable), 'and')})" if usable.bit_count() == most else ""
        where = voice.clue(house.clue) if house else voice.names(cells)
        parts.append(f"{number_word(most)} in {where}{which}")
    return f"it can have only {listing(parts)}"


@clause.register
def _varied(claim: Varied, voice: Voice) -> str:
    times = number_word(len(claim.homes))
    most = "no two are alike" if len(claim.homes) == 1 else f"no digit is in more than {times}"
    return f"of the {counted(len(claim.variables), 'circle')} in {voice.clues(claim.homes)}, {most}"


@clause.register
def _digits_in_use(claim: DigitsInUse, voice: Voice) -> str:
    if not claim.sets:
        return "no digits will do"
    sums = ("+".join(map(str, bits(used))) for used in claim.sets)
    return f"the circles' digits are {listing(sums, 'or')}"


@clause.register
def _point_into(claim: PointInto, voice: Voice) -> str:
    groups = listing(map(slashed, claim.groups), "or")
    boxes = listing((voice.clue(home.clue) for home in claim.homes), "or")
    return f"{groups} in {voice.names(claim.variables, 'or')} puts that {claim.digit} in {boxes}"
