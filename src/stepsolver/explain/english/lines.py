"""Order, classes and partners along a line, as clauses."""

from stepsolver.constraints import Clue
from stepsolver.constraints.bits import bits, highest, is_single, lowest
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import clauses, listing, numbers, plural
from stepsolver.rules.classes import slashed
from stepsolver.rules.relations import phrase
from stepsolver.statements.lines import (
    Classed,
    EachWouldLeave,
    InClasses,
    Ordered,
    Repeats,
    Staircase,
    Straddle,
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
    cells, spare = claim.variables, claim.high - claim.low
    first, second, last = (
        numbers(range(low, low + spare + 1)) if spare < 2 else f"{low} to {low + spare}"
        for low in (claim.low, claim.low + 1, claim.low + len(cells) - 1)
    )
    start, end = voice.name(cells[0]), voice.name(cells[-1])
    return f"{start} is {first}, the next {second}, and so on to {last} in {end}"


@clause.register
def _would_leave(claim: WouldLeave, voice: Voice) -> str:
    cell, *rest = claim.variables
    are_equal = len(rest) == 2 and all(is_single(left) for _, left in claim.options)
    verb, lead = ("make", "both") if are_equal else ("leave", "only")
    (digits, left), *more = (
        (numbers(bits(digits)), f"{lead} {numbers(bits(left), 'and')}" if left else "nothing")
        for digits, left in claim.options
    )
    who = "them" if set(rest) == set(voice.previous) and len(rest) > 1 else voice.names(rest)
    voice.current = tuple(rest)
    side = f"as the {'low' if claim.order[0] == cell else 'high'} end, " if claim.order else ""
    first = f"{side}{digits} in {voice.name(cell)} would {verb} {who} {left}"
    return ", and ".join([first, *(f"{digits} {left}" for digits, left in more)])


@clause.register
def _each_would_leave(claim: EachWouldLeave, voice: Voice) -> str:
    (digits, left), *more = ((numbers(bits(d)), lowest(m)) for d, m in claim.cases[0].options)
    where = voice.names(claim.variables, "or", as_place=True)
    voice.current = claim.variables
    first = f"{digits} in {where} would make two of its neighbours both {left}"
    return ", and ".join([first, *(f"{digits} both {left}" for digits, left in more)])


@clause.register
def _straddle(claim: Straddle, voice: Voice) -> str:
    return f"the lower end is at most {claim.low} and the higher at least {claim.high}"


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
        faults.append(f"{numbers(bits(twins))} could only pair with itself")
    words = f"{listing(faults)} on {where}"
    if first.value is not None and not voice.terse:
        words = f"neighbours on {where} {phrase(first.op, first.value)}, but {listing(faults)}"
    return words + f", so no cell there is {numbers(bits(claim.digits))}" * claim.is_general


@clause.register
def _classed(claim: Classed, voice: Voice) -> str:
    teams, names = claim.teams, class_names(claim.classes)
    if claim.take_turns(voice.model):
        words = f"{listing(names)} {'take turns' if len(names) > 2 else 'digits alternate'}"
        if claim.colours:
            voice.named.add(claim.clue)
            return f"{words}, so colour {_from_its_start(claim.clue)} {listing(claim.colours)}"
        return words + ("" if claim.clue is voice.heading else f" along {voice.clue(claim.clue)}")
    if claim.colours:
        alike = listing((f"all {name}" for name in names), "or")
        return f"colour {voice.names(teams[0])} {claim.colours[0]}: they are {alike}"
    if len(teams) == 1:
        return f"{voice.names(teams[0])} are {listing((f'all {name}' for name in names), 'or')}"
    members = listing("/".join(map(voice.name, team)) for team in teams)
    return f"{members} each take a different one of {listing(names)}"


@clause.register
def _in_classes(claim: InClasses, voice: Voice) -> str:
    """That one colour has a class says that the others have not."""
    named, parts = dict(zip(claim.classes, class_names(claim.classes), strict=True)), []
    masks, coloured = claim.leaves(), {v: name for name, team in claim.colours for v in team}
    taken = sum({mask for v, mask in masks.items() if v in coloured and mask in named})
    for mask in sorted(dict.fromkeys(claim.masks), key=int.bit_count):
        cells = [v for v in masks if masks[v] == mask]
        bare = [v for v in cells if v not in coloured]
        colours = list(dict.fromkeys(coloured[v] for v in cells if v in coloured))
        held = [name for each, name in named.items() if each & mask]
        lacked = [name for name in named.values() if name not in held]
        if bare or len(held) == 1 or mask | taken != sum(named):
            subject = listing([*colours, voice.names(bare)] if bare else colours)
            what = f"not {lacked[0]}" if len(lacked) == 1 < len(held) else listing(held, "or")
            parts.append(f"{subject} {'is' if len(colours) + len(bare) == 1 else 'are'} {what}")
    return clauses(parts)


def _from_its_start(line: Clue) -> str:
    start = f"from {line.cells[0]}"
    return line.name if start in line.name else f"{line.name}, {start},"


def class_names(classes: tuple[int, ...]) -> list[str]:
    if sorted(sorted({digit % 2 for digit in bits(each)}) for each in classes) == [[0], [1]]:
        return ["odd" if lowest(each) % 2 else "even" for each in classes]
    if len(classes) == 2 and highest(classes[0]) < lowest(classes[1]):
        if classes[0].bit_count() == classes[1].bit_count():
            return ["low", "high"]
        return [f"at most {highest(classes[0])}", f"at least {lowest(classes[1])}"]
    if len(classes) == 2 and classes[1].bit_count() > classes[0].bit_count() + 1:
        return [slashed(classes[0]), f"not {slashed(classes[0])}"]
    return list(map(slashed, classes))


@clause.register
def _repeats(claim: Repeats, voice: Voice) -> str:
    verb = "repeats" if len(claim.variables) == 1 else "each repeat"
    if len(claim.others) > 1 and set(claim.others) == set(voice.previous):
        return f"{voice.names(claim.variables)} {verb} one of them"
    return f"{voice.subject(claim.variables)} {verb} {voice.names(claim.others, 'or')}"
