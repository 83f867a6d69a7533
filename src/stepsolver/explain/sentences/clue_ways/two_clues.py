"""Two clues that share cells or see each other."""

from stepsolver.constraints import Relation
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.explain.english.words import listing, numbers, prose
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.clue_ways.narrowing import supposed
from stepsolver.explain.sentences.clue_ways.ways import (
    grounds,
    housed,
    in_order,
    listed,
    orderings,
    piece_name,
    reads_in_order,
    since,
    way_text,
)
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.clue_ways.narrowing import contrary
from stepsolver.techniques.families.clue_ways.tied_cell import Strained
from stepsolver.techniques.families.clue_ways.two_clues import Clash, Clashing, clashes
from stepsolver.techniques.fillings import Fillings, Knowledge
from stepsolver.techniques.sizes import MOST_CASES

_FEW_PAIRS = 3


@sentence(Clashing)
def _clashing(reason: Clashing, scene: Scene) -> str:
    sight = Knowledge.of(scene.evidence, scene.model)
    view, other = map(sight.shown, reason.pieces)
    doomed = clashes(view, contrary(scene.step, view, sight), other, MOST_CASES) or []
    in_turn = reads_in_order(view.piece) or all(clash.ordered for clash in doomed)
    alike: dict[str, list[str]] = {}
    for clash in doomed:
        cases = _cases(scene, view, clash, in_turn)
        alike.setdefault(_effect(scene, view, other, clash, in_turn), []).extend(cases)
    told = "; or ".join(listing(ways, "or") + does for does, ways in alike.items())
    piece = view.piece
    name = in_order(scene, piece) if in_turn else housed(scene, piece, piece_name(scene, piece))
    mine = grounds(scene, view, other.piece.scope)
    return prose(
        _rival(scene, other),
        f"{since(mine)}{supposed(scene)} would make {name} {told}",
        "that breaks the first clue",
    )


def _is_ruled(view: Fillings) -> bool:
    """It is two cells with so many pairs that their rule is plainer than the list."""
    first, *rest = view.piece.constraints
    return isinstance(first, Relation) and not rest and len(view.options or ()) > _FEW_PAIRS


def _rival(scene: Scene, view: Fillings) -> str:
    known = grounds(scene, view)
    if _is_ruled(view):
        return ", and ".join([scene.rule(view.piece.constraints[0]), *known])
    name, options = listed(scene, view, view.alive, view.options)
    return f"{since(known)}{name} is {options}"


def _cases(scene: Scene, view: Fillings, clash: Clash, in_turn: bool) -> list[str]:
    if in_turn:
        return orderings(scene, view, clash.fillings)
    return [way_text(view.piece, way) for way in view.ways(clash.fillings) or ()]


def _effect(scene: Scene, view: Fillings, other: Fillings, clash: Clash, in_turn: bool) -> str:
    """What the case does to the other clue's cells, cut to what matters and is not yet said."""
    taken = _least_taken(view, other, clash.taken)
    supposition = dict(scene.step.removed) if len(scene.step.removed) == 1 else {}
    shared, alike = dict[int, int](), dict[int, list[int]]()
    for v, mask, lost in zip(other.piece.variables, other.masks, taken, strict=True):
        if lost and not view.piece.scope >> v & 1:
            alike.setdefault(lost, []).append(v)
        elif lost and view.piece.cells >> v & 1 and supposition.get(v) != mask & ~lost:
            shared[v] = mask & ~lost
    parts = [f"so that {listing(scene.states(shared))}"] if shared and not in_turn else []
    losses = [f"{numbers(bits(lost), 'and')} from {scene.names(vs)}" for lost, vs in alike.items()]
    if losses:
        parts.append(f"taking {' and '.join(losses)}")
    return "".join(f", {part}" for part in parts)


def _least_taken(view: Fillings, other: Fillings, taken: list[int]) -> list[int]:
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


@sentence(Strained)
def _strained(reason: Strained, scene: Scene) -> str:
    sight, cell = Knowledge.of(scene.evidence, scene.model), reason.cell
    view, digits = sight.shown(reason.piece), bits(scene.step.removed[0][1])
    ties = [tie for tie in reason.ties if sight.allows(tie.relation)]
    seen = sight.peers[cell] & view.piece.cells & ~mask_of(tie.other for tie in ties)
    alike: dict[str, list[int]] = {}
    for digit in digits:
        left = dict(zip(view.piece.variables, reason.narrowed(digit, view, sight), strict=True))
        made = scene.states({tie.other: left[tie.other] for tie in ties if left[tie.other]})
        made += [f"{scene.name(tie.other)} has nothing" for tie in ties if not left[tie.other]]
        alike.setdefault(listing(made) if made else "", []).append(digit)
    effects = [f"with {numbers(ds)} in {scene.name(cell)}, {made}" for made, ds in alike.items()]
    return prose(
        _rival(scene, view),
        f"{'; '.join(effects)} ({scene.clues(tie.relation for tie in ties)})" if ties else "",
        f"{scene.name(cell)} sees {scene.names(bits(seen))}" if seen else "",
        "none of its combinations allows that"
        if ties
        else f"no combination allows {supposed(scene)}",
    )
