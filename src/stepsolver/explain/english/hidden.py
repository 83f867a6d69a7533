"""Colours, outlines and marked cells."""

from stepsolver.constraints.bits import bits
from stepsolver.explain.english import ways  # noqa: F401  It has the words for `CaseWays`.
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import a_digit, listing, summation
from stepsolver.statements.hidden import (
    ColourChanges,
    Enclosed,
    Includes,
    Joined,
    MarkedDigits,
    MarkedOnlyIn,
    OneColour,
)

_MOST_NAMED = 5


@clause.register
def _marked_digits(claim: MarkedDigits, voice: Voice) -> str:
    sums = [summation(bits(digits)) or "nothing" for digits in claim.sets]
    return f"its digits are {listing(sums, 'or')}" if sums else "no digits make its total"


@clause.register
def _marked_only_in(claim: MarkedOnlyIn, voice: Voice) -> str:
    return f"every place for {a_digit(claim.digit)} but {voice.names(claim.variables)} is plain"


@clause.register
def _includes(claim: Includes, voice: Voice) -> str:
    options = ("+".join(map(voice.name, cells)) for cells in claim.options)
    return f"the cage adds {listing(options, 'or')}" if claim.options else "the cage has no room"


@clause.register
def _enclosed(claim: Enclosed, voice: Voice) -> str:
    inside, wall = claim.cells, claim.variables
    subject = f"{voice.names(inside)} {'are' if inside[1:] else 'is'}"
    if len(inside) > _MOST_NAMED:
        subject = f"the {len(inside)} cells around {voice.name(inside[0])} are"
    by = ""
    if wall and voice.model.variables[wall[0]].role == "edge":
        by = " by borders"
    elif wall:
        is_colour = voice.model.variables[wall[0]].role == "shade"
        what = voice.among(wall[0], claim.mask, None) if is_colour else "outside the cage"
        by = f" by {voice.names(wall)} ({what})"
    gate = f", but for the way through {voice.names(claim.gate)}" if claim.gate else ""
    return f"{subject} shut in{by}{gate}"


@clause.register
def _joined(claim: Joined, voice: Voice) -> str:
    if len(claim.cells) > _MOST_NAMED:
        return f"{voice.name(claim.cells[0])} is one of {len(claim.cells)} cells that are joined"
    return f"{voice.names(claim.cells)} are joined"


def _arc(arc: tuple[int, ...], voice: Voice) -> str:
    to = "to" if len(arc) == 2 else "clockwise to"
    return f"from {voice.name(arc[0])} {to} {voice.name(arc[-1])}"


@clause.register
def _one_colour(claim: OneColour, voice: Voice) -> str:
    alike = [v for v in claim.variables if v not in claim.opposite]
    if claim.on_rim:
        return f"the rim has one colour {_arc(claim.variables, voice)}"
    if claim.opposite and len(claim.variables) == 2:
        return f"{voice.names(claim.variables)} differ in colour"
    other = f", and {voice.names(claim.opposite)} the other" if claim.opposite else ""
    return f"{voice.names(alike)} {'have' if alike[1:] else 'has'} one colour{other}"


@clause.register
def _colour_changes(claim: ColourChanges, voice: Voice) -> str:
    return f"the colour changes {listing((_arc(arc, voice) for arc in claim.arcs), 'or')}"
