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
    """With its verb."""
    clue = claim.demands[0].clue if len(claim.clues) == 1 else None
    in_any_order = len(claim.slots) == 1 or _signs(claim) is not None
    if clue and in_any_order and set(clue.variables) == set(claim.variables):
        return "it" if clue is voice.heading else voice.clue(clue), "is"
    if len(claim.slots) == 1:
        return voice.subject(claim.variables), "are"
    return _joined(claim, [list(map(voice.name, slot)) for slot in claim.slots]), "is"


def way_words(claim: Ways, way: Way, voice: Voice) -> str:
    """ "1+5+9", "1+2=3" or "2-4"."""
    labels = (voice.model.variables[slot[0]].label for slot in claim.slots)
    return _joined(claim, [list(map(f, codes)) for f, codes in zip(labels, way, strict=True)])


def _joined(claim: Ways, slots: list[list[str]]) -> str:
    if _signs(claim) is not None:
        return "=".join("+".join(slot) for slot in sorted(slots, key=lambda slot: -len(slot)))
    if all(len(slot) == 1 for slot in slots):
        return "-".join(slot[0] for slot in slots)
    adds = any(isinstance(demand, Sum) for demand in claim.demands)
    return " with ".join(("+" if adds else "-").join(slot) for slot in slots)


def _signs(claim: Ways) -> list[int] | None:
    """If there are two slots whose totals a demand makes equal, the sign of each."""
    for demand in claim.demands if len(claim.slots) == 2 else ():
        if isinstance(demand, Sum) and demand.low == demand.high == 0:
            ks = dict(zip(demand.variables, demand.coefficients, strict=True))
            signs = [{ks.get(v, 0) for v in slot} for slot in claim.slots]
            if len(ks) == len(claim.variables) and signs in ([{1}, {-1}], [{-1}, {1}]):
                return [min(each) for each in signs]
    return None
