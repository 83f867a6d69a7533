"""Letters as clauses: "call the digit in r2c3 A", "row 3's A is in r3c6"."""

from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.equations import equation
from stepsolver.explain.english.voice import Voice
from stepsolver.statements.letters import (
    Equal,
    InLetters,
    Lettered,
    LetterPlaces,
    SeesCopies,
    Unlike,
)


@clause.register
def _equal(claim: Equal, voice: Voice) -> str:
    return " = ".join(map(voice.name, claim.variables))


@clause.register
def _lettered(claim: Lettered, voice: Voice) -> str:
    return f"call the digit in {voice.places(claim.variables)} {claim.letter}"


@clause.register
def _letter_places(claim: LetterPlaces, voice: Voice) -> str:
    words, copies = _places(claim, voice), "copies" if claim.also[1:] else "copy"
    if not claim.also:
        return words
    link = "and in" if claim.cell in voice.letters else "like"
    return f"{words}, {link} its {copies} {voice.places(claim.also)}"


def _places(claim: LetterPlaces, voice: Voice) -> str:
    home, cell, places = claim.home, voice.places([claim.cell]), claim.variables
    letter, other = voice.letters.get(claim.cell), voice.letters.get(places[0])
    if letter is None and other and not places[1:]:
        only = f"{cell} can match only {voice.places(places)}"
        return f"in {voice.clue(home.clue)}, {only}, so it is {other}"
    owner, where = voice.clue(home.clue), voice.places(places, "or")
    voice.current = places if places[1:] else ()
    if letter is None:
        return f"in {owner}, {cell} can match only {where}"
    is_numbered = home.clue.naming and not home.clue.naming.preposition
    words = f"{owner}'s {letter} is in" if is_numbered else f"{owner} has its {letter} in"
    if other and not places[1:]:
        kept, dropped = sorted((letter, other), key=lambda name: (len(name), name))
        return f"{words} {where}, so every {dropped} is {kept}"
    return f"{words} {where}"


@clause.register
def _unlike(claim: Unlike, voice: Voice) -> str:
    subject, letter = voice.subject(claim.variables), voice.letters.get(claim.cell)
    return (
        f"{subject} is not {letter}"
        if letter
        else f"{subject} differs from {voice.name(claim.cell)}"
    )


@clause.register
def _sees_copies(claim: SeesCopies, voice: Voice) -> str:
    copies = "the copy" if len(claim.others) == 1 else "copies"
    links = (link for route in claim.links for link in route)
    tags = voice.tags(links, claim.others + claim.seen)
    seen, others = voice.places(dict.fromkeys(claim.seen)), voice.places(claim.others)
    return f"{voice.name(claim.variables[0])} sees {seen}, {copies} of {others} ({tags})"


@clause.register
def _in_letters(claim: InLetters, voice: Voice) -> str:
    source = voice.clues([claim.home]) if claim.home else "that"
    return f"by {source}, {equation(claim.as_sum, voice)}"
