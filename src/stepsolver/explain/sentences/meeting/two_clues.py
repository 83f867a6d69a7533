"""Two clues that share cells or see each other."""

from stepsolver.constraints.bits import bits
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.meeting.narrowing import supposed
from stepsolver.explain.sentences.meeting.ways import (
    grounds,
    ordered_text,
    paragraph,
    piece_name,
    since,
    ways_text,
)
from stepsolver.explain.telling import sentence
from stepsolver.explain.words import listing, numbers
from stepsolver.techniques.families.meeting.narrowing import contrary
from stepsolver.techniques.families.meeting.two_clues import Clash, Clashing, clashes
from stepsolver.techniques.fillings import MOST_CASES, Sight, View


@sentence(Clashing)
def _clashing(reason: Clashing, scene: Scene) -> str:
    sight = Sight.of(scene.evidence, scene.model)
    view, other = map(sight.shown, reason.pieces)
    doomed = clashes(view, contrary(scene.step, view, sight), other, MOST_CASES) or []
    theirs = grounds(scene, other)
    mine = grounds(scene, view, other.piece.scope)
    options = ways_text(other.piece, other.options or ())
    alike: dict[str, list[str]] = {}
    for clash in doomed:
        alike.setdefault(_effect(scene, view, other, clash), []).append(_case(scene, view, clash))
    cases = "; or ".join(f"{listing(ways, 'or')}, which {does}" for does, ways in alike.items())
    return paragraph(
        f"{since(theirs)}{piece_name(scene, other.piece)} is {options}",
        f"{since(mine)}{supposed(scene)} would make {piece_name(scene, view.piece)} {cases}",
        "that leaves the first clue no way",
    )


def _case(scene: Scene, view: View, clash: Clash) -> str:
    if clash.ordered:
        return ordered_text(scene, view, clash.fillings)
    return ways_text(view.piece, view.ways(clash.fillings) or ())


def _effect(scene: Scene, view: View, other: View, clash: Clash) -> str:
    """What the case does to the other clue's cells, cut to what matters."""
    taken = _least_taken(view, other, clash.taken)
    parts = []
    alike: dict[int, list[int]] = {}
    for v, mask, lost in zip(other.piece.variables, other.masks, taken, strict=True):
        if lost and view.piece.scope >> v & 1:
            parts.append(f"makes {scene.name(v)} {scene.codes(v, mask & ~lost)}")
        elif lost:
            alike.setdefault(lost, []).append(v)
    parts.extend(
        f"takes {numbers(bits(lost), 'and')} from {scene.names(cells)}"
        for lost, cells in alike.items()
    )
    return listing(parts) if parts else "does not help"


def _least_taken(view: View, other: View, taken: list[int]) -> list[int]:
    def kills(lost: list[int]) -> bool:
        left = other.alive
        for at, gone in enumerate(lost):
            left &= other.table.within(at, ~gone)
        return not left

    shared = [bool(view.piece.scope >> v & 1) for v in other.piece.variables]
    for digit in range(max(taken).bit_length()):
        fewer = [
            lost if own else lost & ~(1 << digit) for lost, own in zip(taken, shared, strict=True)
        ]
        taken = fewer if kills(fewer) else taken
    for at in range(len(taken)):
        fewer = [*taken[:at], 0, *taken[at + 1 :]]
        taken = fewer if kills(fewer) else taken
    return taken
