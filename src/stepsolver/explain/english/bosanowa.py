"""A tile and its gaps in words. What is known of an empty tile stands in brackets after it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from stepsolver.constraints.bits import bits, highest, is_single, lowest, span
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import a_digit, listing, numbers
from stepsolver.statements.bosanowa import (
    AtTile,
    Carries,
    Case,
    EndsALine,
    EvenSum,
    Flanked,
    Halves,
    Leaves,
    Misses,
    OutOfRange,
    Side,
    Spends,
)
from stepsolver.statements.forms import odd_codes


class _Names:
    """For the tiles and gaps of one claim."""

    def __init__(self, claim: AtTile, voice: Voice) -> None:
        voice.named.update(demand.clue for demand in claim.demands)
        self.voice, self.own = voice, voice.name(claim.tile)
        self.is_brief = voice.terse and type(claim) in voice.taught
        """The reader has seen such a claim spelt out."""
        voice.taught.add(type(claim))
        self.goes_on = voice.previous == (claim.tile,)
        """The last clause was about the tile."""
        self.there = "there" if self.goes_on else f"at {self.own}"
        self.masks = {each.variables[0]: each.mask for each in claim.known}
        self.known = {
            v: voice.among(v, each.mask, each.form)
            for each in claim.known
            for v in each.variables
            if is_single(each.mask) or voice.previous != (v,)
        }
        is_evident = self.is_brief and self.is_filled(claim.tile)
        self.subject = "it" if self.goes_on else self.own if is_evident else self.tile(claim.tile)

    def is_filled(self, v: int) -> bool:
        return is_single(self.masks.get(v, 0))

    def tile(self, v: int, gap: int | None = None) -> str:
        """ "the 4 at r2c2", or "r2c2 (4 or 8; gap 1 or 3)"."""
        name, notes = self.voice.name(v), [self.known[v]] if v in self.known else []
        if self.is_filled(v):
            name = f"the {notes.pop()} at {name}"
        if gap is not None and gap in self.known:
            notes.append(f"gap {self.known[gap]}")
        return f"{name} ({'; '.join(notes)})" if notes else name

    def is_plain(self, side: Side) -> bool:
        """The chart shows all that is known of it."""
        return self.is_filled(side.near) and side.gap not in self.known

    def neighbours(self, sides: Sequence[Side]) -> str:
        """Filled ones go by their numbers alone: "the 4s, the 7 and r2c3 (1 or 5)"."""
        filled = Counter(self.known[side.near] for side in sides if self.is_plain(side))
        rest = [self.tile(side.near, side.gap) for side in sides if not self.is_plain(side)]
        values = [f"{n}{'s' * (times > 1)}" for n, times in filled.items()]
        return listing([*(f"the {n}" for n in values), *rest]) if rest else f"the {listing(values)}"

    def gaps_to(self, sides: Sequence[Side]) -> str:
        return f"gap{'s' * (len(sides) > 1)} to {self.neighbours(sides)}"

    def are_evident(self, sides: Sequence[Side], gaps: Sequence[int]) -> bool:
        """A reader who knows the rule needs only the sizes of these gaps."""
        return self.is_brief and all(map(self.is_plain, sides)) and all(map(is_single, gaps))

    def spending(self, sides: Sequence[Side], gaps: Sequence[int]) -> str:
        """ "at least 2 on r2c3 (7 or 9), and 1+3 on the 7 and the 5"."""
        sizes = dict(zip(sides, gaps, strict=True))
        plain = [side for side in sides if self.is_plain(side) and is_single(sizes[side])]
        groups = [*([side] for side in sides if side not in plain), *[plain] * bool(plain)]
        parts: list[str] = []
        for group in groups:
            size = _added(map(sizes.__getitem__, group)) if group[1:] else _amount(sizes[group[0]])
            if not group[1:] and self.masks.get(group[0].gap) == sizes[group[0]]:
                self.known.pop(group[0].gap, None)
            on = self.neighbours(group) if parts or self.is_brief else f"its {self.gaps_to(group)}"
            parts.append(f"{size} on {on}")
        return _series(parts) if len(plain) > 1 else listing(parts)


def _series(parts: Sequence[str]) -> str:
    """A list of items that have an "and" or an "or" of their own."""
    return ", ".join([*parts[:-1], f"and {parts[-1]}"]) if parts[1:] else parts[0]


def _amount(mask: int) -> str:
    if mask < 0:
        return f"at least {lowest(mask)}"
    is_ceiling = mask.bit_count() > 2 and mask == span(0, highest(mask))
    return f"at most {highest(mask)}" if is_ceiling else numbers(bits(mask))


def _added(gaps: Iterable[int]) -> str:
    return "+".join(str(lowest(gap)) for gap in gaps)


def _any_of(mask: int) -> str:
    """ "an 8 or 9"."""
    first, *rest = bits(mask)
    return listing([a_digit(first), *rest], "or")


@clause.register
def _spends(claim: Spends, voice: Voice) -> str:
    names, gaps = _Names(claim, voice), claim.cases[0].gaps
    if not gaps:
        return f"{names.tile(claim.tile)} has no neighbours to spend anything on"
    if names.are_evident(claim.sides, gaps):
        return f"{names.tile(claim.tile)} spends {_added(gaps)}"
    return f"{names.tile(claim.tile)} spends {names.spending(claim.sides, gaps)}"


@clause.register
def _leaves(claim: Leaves, voice: Voice) -> str:
    names, (*spent, last) = _Names(claim, voice), claim.sides
    goal = f"{'' if names.is_brief else 'its gap to '}{names.tile(last.near, last.gap)}"
    workings = [subtraction(case) for case in claim.cases]
    all_differ = len({case.gaps[-1] for case in claim.cases}) == len(claim.cases)
    is_worked = all(workings) and all_differ and names.are_evident(spent, ())
    if len(claim.cases) == 1:
        *gaps, left = claim.cases[0].gaps
        if not spent and last.gap in names.known and not names.masks[last.gap] & ~left:
            gap = _amount(names.masks[last.gap])
            return f"{names.subject} differs from {names.tile(last.near)} by {gap}"
        if not spent:
            return f"{names.subject} has {_amount(left)} for {goal}"
        is_in_mind = last.near not in names.known or voice.shown == {last.near}
        if (
            is_worked
            and is_in_mind
            and voice.upcoming == (last.near,)
            and last.gap not in names.known
        ):
            return f"{names.subject} has {workings[0]} left"
        if is_worked:
            return f"{names.subject} has {workings[0]} for {goal}"
        if _is_by_parity(claim.cases[0], voice):
            sorts = zip(map(_parity, gaps), spent, strict=True)
            each = [f"an {sort} gap to {names.tile(s.near, s.gap)}" for sort, s in sorts]
            return f"{names.subject} has {listing(each)}, leaving an {_parity(left)} one for {goal}"
        spending = names.spending(spent, gaps)
        return f"{names.subject} spends {spending}, leaving {_amount(left)} for {goal}"
    alike: dict[str, int] = {}
    for case, working in zip(claim.cases, workings, strict=True):
        size = working if is_worked and spent else _amount(case.gaps[-1])
        alike[size] = alike.get(size, 0) | case.numbers
    (size, first), *rest = alike.items()
    each = [f"{_any_of(first)} {names.there} leaves {size} for {goal}"]
    each += [f"{_any_of(own)} leaves {size}" for size, own in rest]
    if is_worked or not spent:
        return _series(each)
    if names.is_brief:
        return f"beside {names.neighbours(spent)}, {_series(each)}"
    return f"after its {names.gaps_to(spent)}, {_series(each)}"


def _parity(mask: int) -> str:
    """Empty if it has codes of both."""
    parities = {code % 2 for code in bits(mask)} if mask > 0 else {0, 1}
    return "" if len(parities) != 1 else "odd" if 1 in parities else "even"


def _is_by_parity(case: Case, voice: Voice) -> bool:
    """All that is left for the last gap is to be odd, or even. So the sizes do not matter."""
    widest = highest(voice.model.symbols) - lowest(voice.model.symbols)
    odd = odd_codes(span(0, widest))
    is_whole = case.gaps[-1] in (odd, span(0, widest) ^ odd) and bool(case.gaps[1:])
    return is_whole and all(map(_parity, (case.numbers, *case.gaps)))


def subtraction(case: Case) -> str:
    """ "8−1−3 = 4", or "at most 8−1 = 7". Empty unless it is as plain as that."""
    *gaps, left = case.gaps
    is_plain = is_single(left) or left == span(0, highest(left))
    terms = [lowest(mask) for mask in (case.numbers, *gaps)]
    if not all(map(is_single, (case.numbers, *gaps))) or terms[0] - sum(terms[1:]) != highest(left):
        return ""
    working = f"{'−'.join(map(str, terms))} = {highest(left)}"
    return ("" if is_single(left) else "at most ") + working if is_plain else ""


@clause.register
def _misses(claim: Misses, voice: Voice) -> str:
    names, sides = _Names(claim, voice), claim.sides
    voice.has_failed = True
    faults: dict[str, list[str]] = {}
    wrong: dict[Side, int] = {}
    for case in claim.cases:
        if 0 in case.gaps:
            side = sides[case.gaps.index(0)]
            wrong[side] = wrong.get(side, 0) | case.numbers
        else:
            fault, working = _fault(case)
            worse = [("lower", case.numbers >> 1), ("higher", case.numbers << 1)]
            further = "".join(f" or {way}" for way, step in worse if step & claim.worse)
            faults.setdefault(fault, []).append(f"{_any_of(case.numbers)} ({working}){further}")
    parts = []
    if len(claim.cases) == 1 and faults and not claim.worse:
        parts.append(_one_miss(claim, names, *faults))
    elif faults:
        exact = all(is_single(g) for case in claim.cases if 0 not in case.gaps for g in case.gaps)
        either = ", or ".join if claim.worse else partial(listing, joiner="or")
        verdicts = [f"{fault} for {either(cases)}" for fault, cases in faults.items()]
        subject = "its" if names.goes_on else f"{names.own}'s"
        verb = f"{'are' if sides[1:] else 'is'}{'' if exact else ' at best'}"
        parts.append(f"{subject} {names.gaps_to(sides)} {verb} {', and '.join(verdicts)}")
    for side, own in wrong.items():
        tile = names.tile(claim.tile) if own == names.masks.get(claim.tile) else ""
        gap = f"{names.known.get(side.gap, 'possible')} away from {names.tile(side.near)}"
        parts.append(f"{tile or f'{_any_of(own)} {names.there}'} cannot be {gap}")
    return "; ".join(parts)


def _fault(case: Case) -> tuple[str, str]:
    """How the gaps miss the tile, and the sum that shows it."""
    own, gaps = case
    if sum(map(lowest, gaps)) > highest(own):
        return "too much", _added(gaps)
    if min(gaps) > 0 and sum(map(highest, gaps)) < lowest(own):
        return "too little", _added(1 << highest(gap) for gap in gaps)
    totals = {0}
    for gap in gaps:
        totals = {total + size for total in totals for size in bits(gap)}
    return "wrong", numbers(sorted(totals))


def _one_miss(claim: Misses, names: _Names, fault: str) -> str:
    (own, gaps), sides = claim.cases[0], claim.sides
    is_filled = own == names.masks.get(claim.tile)
    tile = names.subject if is_filled else f"{_any_of(own)} {names.there}"
    spent = _added(gaps) if names.are_evident(sides, gaps) else names.spending(sides, gaps)
    if fault == "too much":
        return f"{tile} cannot afford {spent}"
    spends = "spends" if is_filled else "would spend"
    if fault == "too little":
        return f"{tile} falls short with {spent}"
    return f"{tile} {spends} {spent}, which never makes {numbers(bits(own))}"


@clause.register
def _carries(claim: Carries, voice: Voice) -> str:
    names, (behind, ahead) = _Names(claim, voice), claim.sides
    left, first = claim.cases[0].gaps[-1], names.neighbours([behind])
    leaves = f"leaves {_amount(left)} for {voice.name(ahead.near)}"
    if names.is_brief:
        return f"beside {first}, {names.tile(claim.tile)} always {leaves}"
    return (
        f"{names.tile(claim.tile)} spends all that it has above {first} on that gap, and keeps "
        f"2 less for each 1 below, which {leaves}"
    )


@clause.register
def _ends_a_line(claim: EndsALine, voice: Voice) -> str:
    names = _Names(claim, voice)
    end, near = names.tile(claim.tile), names.tile(claim.sides[0].near)
    if names.is_brief:
        end = names.own if names.is_filled(claim.tile) else end
        return f"the end {end} is half of {names.neighbours(claim.sides)}"
    return f"{end} equals its gap to its only neighbour, {near}, which makes it half of that"


@clause.register
def _halves(claim: Halves, voice: Voice) -> str:
    names, (end, ahead) = _Names(claim, voice), claim.sides
    halves = f"{names.tile(claim.tile)} spends half on the end {voice.name(end.near)}"
    if not names.is_brief:
        halves = f"an end is half of its neighbour, so {halves}"
    return f"{halves} and half on {names.tile(ahead.near, ahead.gap)}"


@clause.register
def _flanked(claim: Flanked, voice: Voice) -> str:
    names = _Names(claim, voice)
    opening = f"beside just {names.neighbours(claim.sides)}, {names.tile(claim.tile)} is"
    if len(claim.outcomes) > 1:
        each = (f"{a} and {b} give {numbers(bits(own))}" for a, b, own in claim.outcomes)
        places = (
            "their sum, their difference or a third of their sum"
            if names.is_brief
            else "their sum if above both, their difference if between, or a third of their sum "
            "if below"
        )
        return f"{opening} {places}: {'; '.join(each)}"
    low, high = sorted(claim.outcomes[0][:2])
    above = "above" if names.is_brief else "above both"
    between = f", {high}−{low} if between," * (low < high)
    return f"{opening} {low}+{high} if {above}{between} or ({low}+{high})/3 if below"


@clause.register
def _even_sum(claim: EvenSum, voice: Voice) -> str:
    names = _Names(claim, voice)
    beyond = {side.gap: voice.name(side.near) for side in claim.sides}

    def term(v: int) -> str:
        if v in beyond:
            return f"its gap to {beyond[v]} ({names.known.get(v, 'known')})"
        return names.known[v] if names.is_filled(v) else names.tile(v)

    terms = map(term, sorted(claim.terms))
    if names.is_brief:
        return f"{names.own} needs {' + '.join(terms)} to be even"
    lemma = "a gap is odd just when the sum of its two tiles is"
    return f"{lemma}, so the equation of {names.own} needs {' + '.join(terms)} to be even"


@clause.register
def _out_of_range(claim: OutOfRange, voice: Voice) -> str:
    (v,) = claim.variables
    limits = f"{lowest(voice.model.domains[v])} to {highest(voice.model.domains[v])}"
    return f"{voice.name(v)} would have to be {numbers(claim.numbers)}, which is outside {limits}"
