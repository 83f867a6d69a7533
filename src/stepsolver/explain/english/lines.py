"""Order, classes and partners along a line, as clauses."""

from stepsolver.constraints.bits import bits, highest, is_single, lowest
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import listing, numbers, plural
from stepsolver.rules.classes import slashed
from stepsolver.rules.relations import phrase
from stepsolver.statements.lines import (
    Classed,
    Ordered,
    Repeats,
    Staircase,
    Unpartnered,
    WouldLeave,
)


@clause.register
def _ordered(claim: Ordered, voice: Voice) -> str:
    if len(claim.tiers) == len(claim.variables):
        return " < ".join(map(voice.name, claim.variables))
    lower, higher = claim.tiers
    if len(lower) == 1:
        return f"{voice.names(lower)} is less than {voice.subject(higher)}"
    return f"{voice.names(higher)} is greater than {voice.subject(lower)}"


@clause.register
def _staircase(claim: Staircase, voice: Voice) -> str:
    cells = claim.variables
    first, second, last = (
        numbers(bits(claim.leaves()[v])) if claim.high - claim.low < 2 else _range(claim, v)
        for v in (*cells[:2], cells[-1])
    )
    start, end = voice.name(cells[0]), voice.name(cells[-1])
    return f"{start} is {first}, the next {second}, and so on to {last} in {end}"


def _range(claim: Staircase, v: int) -> str:
    return f"{lowest(claim.leaves()[v])} to {highest(claim.leaves()[v])}"


@clause.register
def _would_leave(claim: WouldLeave, voice: Voice) -> str:
    cell, *rest = claim.variables
    (digits, left), *more = (
        (numbers(bits(digits)), f"only {numbers(bits(left), 'and')}" if left else "nothing")
        for digits, left in claim.options
    )
    who = "them" if set(rest) == set(voice.previous) and len(rest) > 1 else voice.names(rest)
    first = f"in {voice.name(cell)}, {digits} would leave {who} {left}"
    return "; ".join([first, *(f"{digits} {left}" for digits, left in more)])


@clause.register
def _unpartnered(claim: Unpartnered, voice: Voice) -> str:
    first, clues = claim.relations[0], {relation.clue for relation in claim.relations}
    sort = first.clue.naming.sort if first.clue.naming and len(clues) > 1 else ""
    where = plural(sort) if sort and claim.is_general else voice.clues(claim.relations, bool(sort))
    voice.named |= clues
    faults = []
    if alone := claim.digits & ~claim.twins:
        verb = "has" if is_single(alone) else "have"
        faults.append(f"{numbers(bits(alone), 'and')} {verb} no partner")
    if twins := claim.digits & claim.twins:
        faults.append(f"{numbers(bits(twins))} has no partner but itself")
    words = listing(faults)
    if not voice.terse:
        words = f"neighbours on {where} {phrase(first.op, first.value)}, but {words}"
    elif first.clue is not voice.heading:
        words += f" on {where}"
    return words + f", so no cell there is {numbers(bits(claim.digits))}" * claim.is_general


@clause.register
def _classed(claim: Classed, voice: Voice) -> str:
    teams, classes = claim.teams, list(map(slashed, claim.classes))
    if len(teams) == len(classes) and set(claim.variables) == set(claim.clue.variables):
        along = "" if claim.clue is voice.heading else f" along {voice.clue(claim.clue)}"
        if len(classes) > 2:
            return f"{listing(classes)} take turns{along}"
        return f"{_two_classes(*claim.classes)} alternate{along}"
    if len(teams) == 1:
        return f"{voice.names(teams[0])} are all in one of {listing(classes)}"
    members = listing("/".join(map(voice.name, team)) for team in teams)
    return f"{members} each take a different one of {listing(classes)}"


def _two_classes(first: int, second: int) -> str:
    if highest(first) < lowest(second):
        return "low and high digits"
    if all(len({digit % 2 for digit in bits(each)}) == 1 for each in (first, second)):
        return "odd and even digits"
    return f"{slashed(first)} and {slashed(second)}"


@clause.register
def _repeats(claim: Repeats, voice: Voice) -> str:
    verb = "repeats" if len(claim.variables) == 1 else "each repeat"
    if len(claim.others) > 1 and set(claim.others) == set(voice.previous):
        return f"{voice.names(claim.variables)} {verb} one of them"
    return f"{voice.subject(claim.variables)} {verb} {voice.names(claim.others, 'or')}"
