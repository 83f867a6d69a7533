"""Matching digits and classes as clauses: "r1c1 and r1c3 have one parity, and r1c2 the other"."""

from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.lines import class_names
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import counted
from stepsolver.statements.sameness import (
    ClassCount,
    Coloured,
    OnlyThese,
    OtherClasses,
    SameClass,
    SameDigits,
)


@clause.register
def _same_digits(claim: SameDigits, voice: Voice) -> str:
    cells, others = claim.variables, claim.others
    added, taken = voice.clues(claim.homes[: claim.added]), voice.clues(claim.homes[claim.added :])
    sets = f"{counted(abs(claim.surplus), 'full set')} of digits"
    if not cells or not others:
        whole, part = (added, taken) if cells else (taken, added)
        return f"take {part} away from {whole}, and {voice.names(cells or others)} hold {sets}"
    match = "holds the same digit" if len(cells) == 1 else "hold the same digits"
    rest = f", {'plus' if claim.surplus > 0 else 'less'} {sets}" if claim.surplus else ""
    return (
        f"lay {added} over {taken}, and drop the cells that they share: "
        f"{voice.names(cells)} {match} as {voice.names(others)}{rest}"
    )


@clause.register
def _only_these(claim: OnlyThese, voice: Voice) -> str:
    which = f"only {voice.names(claim.variables)}" if claim.variables else "no cell"
    where = f"in {voice.clue(claim.home.clue)}" if claim.home else "of the latter,"
    return f"{where} {which} can be {voice.codes(claim.among[0], claim.digits)}"


@clause.register
def _coloured(claim: Coloured, voice: Voice) -> str:
    (cells, *opposite), names = claim.teams, class_names(claim.classes)
    if claim.colours:
        teams = zip(claim.teams, claim.colours, strict=True)
        painted = ", and ".join(f"{voice.names(team)} {colour}" for team, colour in teams)
        if opposite:
            return f"colour {painted}: one colour is {names[0]}, and the other {names[1]}"
        return f"colour {painted}: all are {names[0]}, or none is"
    subject, is_one = voice.names(cells), len(cells) == 1
    if set(names) == {"odd", "even"}:
        if not opposite:
            return f"{subject} have the same parity"
        verb = "has" if is_one else "have"
        return f"{subject} {verb} one parity, and {voice.names(opposite[0])} the other"
    if not opposite:
        return f"{subject} are each {names[0]}, or none of them is"
    unlike = f"{voice.names(opposite[0])} {'is' if len(opposite[0]) == 1 else 'are'} not"
    verb = "is" if is_one else "are each"
    return f"{subject} {verb} {names[0]} and {unlike}, or the other way round"


def _noun(classes: tuple[int, ...]) -> str:
    if len(classes) == 2:
        return "parity"
    return "entropic group" if classes[0] & classes[0] << 1 else "modular group"


@clause.register
def _same_class(claim: SameClass, voice: Voice) -> str:
    return f"{voice.names(claim.variables)} share their {_noun(claim.classes)}"


@clause.register
def _other_classes(claim: OtherClasses, voice: Voice) -> str:
    return f"{voice.names(claim.variables)} differ in {_noun(claim.classes)}"


@clause.register
def _class_count(claim: ClassCount, voice: Voice) -> str:
    name = class_names(claim.classes)[claim.classes.index(claim.digits)]
    what = counted(len(claim.parts), f"{name} cell")
    lone = [part[0] for part in claim.parts if not part[1:]]
    groups = (f"one of {voice.names(part)}" for part in claim.parts if part[1:])
    which = "; ".join([voice.names(lone), *groups] if lone else groups)
    bound = "at least " if claim.is_least else "at most " * bool(claim.parts)
    return f"{voice.clue(claim.home.clue)} has {bound}{what}" + (f" ({which})" if which else "")
