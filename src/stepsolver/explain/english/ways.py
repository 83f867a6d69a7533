"""A list of ways as a clause: "the 9 cage at r1c1 is 1+8 or 2+7"."""

from stepsolver.constraints import Sum
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import listing
from stepsolver.statements import Way, Ways


@clause.register
def _ways(claim: Ways, voice: Voice) -> str:
    subject, verb = _subject(claim, voice)
    if not claim.ways:
        return f"{subject} cannot be filled"
    verb = "would have to be" if voice.doubtful else verb
    return f"{subject} {verb} {listing((way_words(claim, way, voice) for way in claim.ways), 'or')}"


def _subject(claim: Ways, voice: Voice) -> tuple[str, str]:
    """With its verb. A clue is named if that leaves no doubt which code goes where."""
    clue = claim.demands[0].clue if len(claim.clues) == 1 else None
    is_whole = clue is not None and set(clue.variables) == set(claim.variables)
    if clue and is_whole and (len(claim.slots) == 1 or _are_equal(claim) or not claim.ways):
        return "it" if clue is voice.heading else voice.clue(clue), "is"
    if len(claim.slots) == 1 or not claim.ways:
        return voice.subject(claim.variables), "are" if claim.variables[1:] else "is"
    return _joined(claim, [list(map(voice.name, slot)) for slot in claim.slots], voice), "is"


def way_words(claim: Ways, way: Way, voice: Voice) -> str:
    """ "1+5+9", "1+2=3", "2-4", or "(4+8)-1" where only the first two cells may swap."""
    labels = (voice.model.variables[slot[0]].label for slot in claim.slots)
    words = [list(map(label, codes)) for label, codes in zip(labels, way, strict=True)]
    return _joined(claim, words, voice)


def _joined(claim: Ways, words: list[list[str]], voice: Voice) -> str:
    """The names or the codes of the slots. What is not a cell follows in brackets."""
    if _are_equal(claim):
        return "=".join("+".join(slot) for slot in sorted(words, key=lambda slot: -len(slot)))
    added = {v for demand in claim.demands if isinstance(demand, Sum) for v in demand.variables}
    if len(words) == 1:
        return ("+" if added.issuperset(claim.variables) else "-").join(words[0])
    cells, others = list[str](), list[str]()
    for slot, each in zip(claim.slots, words, strict=True):
        text = ("+" if slot[0] in added else ", ").join(each)
        (cells if slot[0] < voice.model.cell_count else others).append(
            f"({text})" if slot[1:] else text
        )
    if not cells:
        return f"({', '.join(others)})"
    return "-".join(cells) + (f" ({', '.join(others)})" if others else "")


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
