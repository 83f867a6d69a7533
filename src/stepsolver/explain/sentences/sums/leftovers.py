"""The law of leftovers and set equivalence."""

from stepsolver.constraints.bits import bits, is_single
from stepsolver.explain.english.words import counted, listing, number_word, numbers, prose
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.phrases import clue_names
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.sums.leftovers import Copy, Tally
from stepsolver.techniques.families.sums.regions import Overlay


def _matching(overlay: Overlay, scene: Scene) -> str:
    """Which cells match, and why. It calls the inside the first cells."""
    added, taken = (
        listing(clue_names([house.source for house in side])[0])
        for side in (overlay.added, overlay.taken)
    )
    sets = f"{counted(abs(overlay.surplus), 'full set')} of digits"
    if not overlay.inside or not overlay.outside:
        whole, part = (added, taken) if overlay.inside else (taken, added)
        cells = scene.names(bits(overlay.inside | overlay.outside))
        return prose(f"take {part} away from {whole}, and {cells} are left with {sets}")
    inside, outside = scene.names(bits(overlay.inside)), scene.names(bits(overlay.outside))
    verb = "holds the same digit" if is_single(overlay.inside) else "hold the same digits"
    match = f"{verb} as {outside}"
    if overlay.surplus:
        match += f", {'plus' if overlay.surplus > 0 else 'less'} {sets}"
    return prose(f"lay {added} over {taken}", f"the shared cells cancel, so {inside} {match}")


@sentence(Tally)
def _tally(reason: Tally, scene: Scene) -> str:
    overlay, digits = reason.overlay, numbers(bits(reason.digits))
    clauses = []
    if reason.sure:
        among = "of the first, " if overlay.outside else ""
        clauses.append(f"{among}{scene.names(bits(reason.sure))} must be {digits}")
    if overlay.outside:
        among = "the second" if overlay.inside else "them"
        which = f"only {scene.names(bits(reason.possible))}" if reason.possible else "none"
        clauses.append(f"of {among}, {which} can be {digits}")
    if scene.step.broken:
        clauses.append("those counts cannot be reconciled")
    elif count := reason.sure.bit_count() or reason.possible.bit_count():
        clauses.append(f"that is {number_word(count)}, with none to spare")
    return f"{_matching(overlay, scene)} {prose(*clauses)}"


@sentence(Copy)
def _copy(reason: Copy, scene: Scene) -> str:
    outside, cell = bits(reason.overlay.outside), scene.name(reason.cell)
    lacking = [v for v in outside if v in scene.evidence.absent]
    clauses = []
    if seen := [v for v in outside if v not in lacking and not reason.places >> v & 1]:
        clauses.append(f"{cell} sees {scene.names(seen)}")
    if lacking:
        gone = numbers(bits(scene.step.removed[0][1]))
        clauses.append(f"{scene.names(lacking)} cannot be {gone}")
    return f"{_matching(reason.overlay, scene)} {prose(', and '.join(clauses))}".strip()
