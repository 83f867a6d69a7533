"""A list of ways as a clause: "the 9 cage at r1c1 is 1+8 or 2+7"."""

from itertools import pairwise

from stepsolver.constraints import Automaton, Constraint, Relation, Sum, Table
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.equations import added
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import listing
from stepsolver.statements import Way, Ways
from stepsolver.statements.ways import has_own_name, is_pairing

_MOST_SPELT = 4


@clause.register
def _ways(claim: Ways, voice: Voice) -> str:
    if claim.ways and is_pairing(claim):
        return _pairing(claim, voice)
    if claim.variables != voice.last_listed:
        voice.last_listed = ()
    subject, verb = _subject(claim, voice)
    if not claim.ways:
        return f"{subject} cannot be filled"
    if voice.doubtful:
        verb = f"would have to {verb if verb in ('hold', 'read') else 'be'}"
    *rest, last = (way_words(claim, way, voice) for way in claim.ways)
    if rest and " " in last:
        return f"{subject} {verb} {'; '.join(rest)}; or {last}"
    return f"{subject} {verb} {listing([*rest, last], 'or')}" + " in some order" * ("hold" in verb)


def _pairing(claim: Ways, voice: Voice) -> str:
    pairs = [(first, second) for (first,), (second,) in claim.ways]
    if len(pairs) == 1:
        digits = zip(map(voice.name, claim.variables), pairs[0], strict=True)
        return f"the candidates allow only {listing(f'{name}={d}' for name, d in digits)}"
    if all(pair[::-1] in pairs for pair in pairs):
        either = (f"{first}+{second}" for first, second in pairs if first <= second)
        subject = "they" if voice.shown == set(claim.variables) else voice.names(claim.variables)
        return f"{subject} can only be {listing(either, 'or')}"
    ordered = (f"{first}+{second}" for first, second in pairs)
    subject = "that" if voice.shown == set(claim.variables) else added(claim.variables, voice)
    return f"{subject} can only be {listing(ordered, 'or')}, in that order"


def _subject(claim: Ways, voice: Voice) -> tuple[str, str]:
    """With its verb. A clue is named if that leaves no doubt which code goes where."""
    clue = claim.demands[0].clue if len(claim.clues) == 1 else None
    is_whole = (
        clue and has_own_name(clue, voice.model) and set(clue.variables) == set(claim.variables)
    )
    is_one_set = len(claim.slots) == 1 and not any(map(_reads_in_order, claim.demands))
    is_equation = _are_equal(claim)
    if clue and is_whole and (is_one_set or is_equation or not claim.ways):
        return voice.it_or(clue), "is"
    if len(claim.slots) == 1 or not claim.ways:
        is_set = not any(isinstance(demand, Sum) for demand in claim.demands)
        if claim.ways and not is_set:
            return added(claim.variables, voice), "is"
        return voice.subject(claim.variables), "hold" if claim.variables[1:] else "is"
    *sides, shortest = sorted(claim.slots, key=len, reverse=True)
    if voice.terse and is_equation and len(shortest) == 1:
        if len(sides) == 1 and len(sides[0]) > 1:
            return added(sides[0], voice), "is"
        if voice.model.variables[shortest[0]].role == "total":
            return listing(added(side, voice) for side in sides), "are"
    if claim.variables == voice.last_listed and len(claim.slots) == len(claim.variables):
        return "that", "is"
    voice.last_listed = claim.variables
    if not is_equation and _is_straight(claim, voice):
        return f"{voice.name(claim.slots[0][0])} to {voice.name(claim.slots[-1][0])}", "read"
    parts = _parts(claim, [list(map(voice.name, slot)) for slot in claim.slots], voice)
    return listing(parts), "are" if parts[1:] else "is"


def _is_straight(claim: Ways, voice: Voice) -> bool:
    """Four or more cells, each with its own digit, follow one another along a row or column."""
    model = voice.model
    if len(claim.slots) < _MOST_SPELT or any(
        s[1:] or s[0] >= model.cell_count for s in claim.slots
    ):
        return False
    cells = [model.board.cells[v] for (v,) in claim.slots]
    moves = {(b.row - a.row, b.col - a.col) for a, b in pairwise(cells)}
    return len(moves) == 1 and sum(map(abs, *moves)) == 1


def _reads_in_order(demand: Constraint) -> bool:
    """Then "the line is 1-2-3" would be taken for the order of its digits."""
    is_own = isinstance(demand, Relation) and demand.op == "partners"
    return is_own or isinstance(demand, Table | Automaton)


def way_words(claim: Ways, way: Way, voice: Voice) -> str:
    """ "1+5+9", "1+2=3", "2-4", or "4+8 and 1"."""
    labels = (voice.model.variables[slot[0]].label for slot in claim.slots)
    words = [list(map(label, codes)) for label, codes in zip(labels, way, strict=True)]
    return listing(_parts(claim, words, voice))


def _parts(claim: Ways, words: list[list[str]], voice: Voice) -> list[str]:
    """The names or the codes of the slots. Single cells run together, in their order."""
    if _are_equal(claim):
        return ["=".join("+".join(slot) for slot in sorted(words, key=lambda slot: -len(slot)))]
    summed = {v for demand in claim.demands if isinstance(demand, Sum) for v in demand.variables}
    singles, others = list[str](), list[str]()
    for slot, each in zip(claim.slots, words, strict=True):
        if len(slot) == 1 and slot[0] < voice.model.cell_count:
            singles += each
        else:
            others.append(
                _slot(each, "+" if summed.issuperset(slot) else "/" if words[1:] else "-")
            )
    return ["-".join(singles), *others] if singles else others


def _slot(words: list[str], joiner: str) -> str:
    """A long run of digits goes by its ends."""
    is_long = joiner == "-" and len(words) > _MOST_SPELT and words[0].isdigit()
    is_run = is_long and words == [str(int(words[0]) + n) for n in range(len(words))]
    return f"{words[0]}–{words[-1]}" if is_run else joiner.join(words)


def _are_equal(claim: Ways) -> bool:
    """The demands give all the slots one total, as an arrow does its shaft and its bulb."""
    slots, joined = [set(slot) for slot in claim.slots], set[frozenset[int]]()
    for demand in claim.demands:
        if isinstance(demand, Sum) and demand.low == demand.high == 0:
            terms = list(zip(demand.variables, demand.coefficients, strict=True))
            sides = [{v for v, k in terms if k == sign} for sign in (1, -1)]
            if sum(map(len, sides)) == len(terms) and all(side in slots for side in sides):
                joined.add(frozenset(map(slots.index, sides)))
    return len(slots) > 1 and len(joined) == len(slots) - 1 == len(frozenset().union(*joined)) - 1
