"""Where an outside clue lies, what fills it, and what it sees."""

from collections.abc import Sequence

from stepsolver.constraints.bits import bits
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import clauses, counted, listing, numbers, summation
from stepsolver.rules.families.outside_sums import Doll
from stepsolver.statements import Way
from stepsolver.statements.outside import EndsAt, Filled, Lies, Makes, Seen, Stretch


def _subject(stretch: Stretch, voice: Voice) -> str:
    """By its title once, then "it", or its noun if another clause has come between."""
    is_new = stretch.clue not in voice.named and stretch.clue is not voice.heading
    voice.named.add(stretch.clue)
    voice.current = stretch.line
    return stretch.title if is_new else "it" if voice.previous == stretch.line else stretch.noun


def _its(what: str, stretch: Stretch, voice: Voice) -> str:
    subject = _subject(stretch, voice)
    return f"its {what}" if subject == "it" else f"the {what} of {subject}"


def _counts_its_ends(stretch: Stretch) -> bool:
    return stretch.extents[0].ends[0] in stretch.extents[0].summed


@clause.register
def _lies(claim: Lies, voice: Voice) -> str:
    subject, extents = _subject(claim.stretch, voice), claim.extents
    lengths = sorted({len(each.cells) for each in extents})
    if claim.variables[0] in claim.stretch.line:
        return f"{subject} is {numbers(lengths)} cell{'s' * (lengths != [1])} long"
    if claim.is_by_length and len(extents) > 1:
        inner = [length - 2 for length in lengths]
        return f"{subject} has {numbers(inner)} cell{'s' * (inner != [1])} inside"
    spans = (f"{voice.name(each.cells[0])}–{voice.name(each.cells[-1])}" for each in extents)
    return f"{subject} spans {listing(spans, 'or')}"


@clause.register
def _ends_at(claim: EndsAt, voice: Voice) -> str:
    verb, joiner = ("ends", "and") if claim.does else ("does not end", "or")
    where = "there" if set(claim.cells) == voice.shown else f"at {voice.names(claim.cells, joiner)}"
    return f"{voice.subject(claim.variables)} {verb} {where}"


@clause.register
def _filled(claim: Filled, voice: Voice) -> str:
    stretch, ways, extent = claim.stretch, claim.ways, claim.extents[0]
    if not ways and stretch.total is not None:
        return f"{_subject(stretch, voice)} cannot make {stretch.total} without a repeat"
    if not ways:
        ends = listing(f"{d} (remainder {d % 3})" for d in bits(extent.frames[0]))
        return f"{_its('remainders by 3', stretch, voice)} cannot take turns and end in {ends}"
    if len(ways[0]) == 1 and len(extent.ends) == 2:
        pairs = (listing(way[0]) for way in ways)
        return f"{_its('ends', stretch, voice)} are {', or '.join(pairs)}"
    if len(ways[0]) == 1:
        verb = "starts" if len({each.variable for each in stretch.extents}) == 1 else "ends"
        return f"{_subject(stretch, voice)} {verb} with {listing((w[0][0] for w in ways), 'or')}"
    listed = listing(dict.fromkeys(_way(stretch, way) for way in ways), "or")
    if stretch.total is None:
        return f"{_its('remainders by 3', stretch, voice)} run {listed}"
    if _counts_its_ends(stretch) or isinstance(stretch, Doll):
        return f"{_subject(stretch, voice)} is {listed}"
    return f"{_its('filling', stretch, voice)} is {listed}"


def _way(stretch: Stretch, way: Way) -> str:
    ends, filling, cycle = way[0], way[1], "-".join(str(each[0]) for each in way[2:])
    if stretch.total is None:
        return cycle or "freely"
    words = summation((*ends, *filling) if _counts_its_ends(stretch) else filling) or "empty"
    if isinstance(stretch, Doll):
        words = f"{summation(ends)} around {words}"
    return f"{words} (remainders {cycle})" if cycle else words


@clause.register
def _makes(claim: Makes, voice: Voice) -> str:
    stretch, digits = claim.stretch, claim.digits
    is_whole = _counts_its_ends(stretch)
    subject = _subject(stretch, voice) if is_whole else _its("filling", stretch, voice)
    if not digits:
        return f"{subject} is empty"
    working = f"{summation(digits)} = " * (len(digits) > 1)
    return f"{subject} makes at {'most' if claim.most else 'least'} {working}{sum(digits)}"


def _run(cells: Sequence[int], voice: Voice) -> str:
    if len(cells) <= 2:
        return voice.names(cells)
    return f"{voice.name(cells[0])} to {voice.name(cells[-1])}"


@clause.register
def _seen(claim: Seen, voice: Voice) -> str:
    if claim.parts == ((claim.variables, -1),):
        count = counted(claim.low or claim.high, "building")
        seen = f"at {'least' if claim.low else 'most'} {count}"
        if voice.terse and voice.doubtful:
            voice.has_failed = True
            return f"the clue sees {seen}, too {'many' if claim.low else 'few'}"
        return f"the clue would see {seen}"
    if claim.low:
        runs = [f"{'one of ' * (len(c) > 1)}{_run(c, voice)}" for c, _ in claim.parts]
        return f"the clue sees {', '.join(runs[:-1])}{', and ' * (len(runs) > 1)}{runs[-1]}"
    parts = []
    for cells, heights in claim.parts:
        shown, verb = bits(voice.model.symbols & ~heights), "are" if cells[1:] else "is"
        outcome = f"can show only {numbers(shown, 'and')}" if shown else f"{verb} hidden"
        parts.append(f"{_run(cells, voice)} {outcome}")
    return clauses(parts)
