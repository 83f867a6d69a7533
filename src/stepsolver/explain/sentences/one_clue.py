"""One demand of one clue."""

from stepsolver.constraints import Allowed, Count, Impossible, Pointer
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.explain.english.words import listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import Told, conclusion, sentence, so
from stepsolver.techniques.families.one_clue import Demand, Partner, PointsAt, PointsNowhere, Unmet


@sentence(Demand)
def _demand(reason: Demand, scene: Scene) -> str | Told:
    constraint = reason.constraint
    if isinstance(constraint, Impossible):
        return f"{scene.clue(constraint)} can never be met: {scene.demand(constraint)}."
    rule, premises = scene.rule(constraint), scene.premises()
    if scene.step.broken:
        return f"{rule}, but {premises}." if premises else f"{rule}, which cannot be."
    if isinstance(constraint, Allowed) and not premises:
        return f"{rule}."
    if isinstance(constraint, Count) and scene.step.placed and premises:
        return f"{rule}, but {premises}."
    return f"{rule}, and {premises}." if premises else f"{rule}."


@sentence(Unmet)
def _unmet(reason: Unmet, scene: Scene) -> str | Told:
    if len(reason.constraints) == 1:
        return _demand(Demand(reason.constraints[0]), scene)
    return (
        f"Every digit is now forced, and that grid does not meet {scene.clues(reason.constraints)}."
    )


@sentence(Partner)
def _partner(reason: Partner, scene: Scene) -> str | Told:
    relation, apart = reason.relation, scene.evidence.constraints[1:]
    # Only a named relation is sure to be all that the stated rule says of the two cells.
    if scene.terse and scene.evidence.absent and relation.op and scene.is_stated(relation):
        repeat = "".join(f" (no repeat in {scene.clue(c)})" for c in apart)
        outcome = f"So {_outcome(reason, scene)}{repeat}."
        return Told(f"{scene.premises()}.", outcome, scene.sort_of(relation).removeprefix("the "))
    rule = scene.rule(relation)
    if apart:
        rule += f", and they cannot be equal in {scene.clues(apart)}"
    if premise := scene.premises():
        argument = f"{rule}; {premise}." if apart else f"{rule}, and {premise}."
        return Told(argument, f"So {_outcome(reason, scene)}.")
    if scene.step.placed:
        return f"{rule}."
    ((v, gone),) = scene.step.removed
    return f"{rule}, which leaves {scene.codes(v, gone, 'and')} without a partner."


def _outcome(reason: Partner, scene: Scene) -> str:
    """What is left, if that is no longer to say than what goes."""
    (v,) = scene.step.changed
    other, table = reason.partners(v)
    apart = len(scene.evidence.constraints) > 1
    allowed = mask_of(
        code
        for code in bits(scene.model.domains[v])
        if table[code] & scene.known(other) & ~(1 << code if apart else 0)
    )
    plain = conclusion(scene)
    if allowed.bit_count() > 1 and len(left := scene.being(v, allowed)) <= len(plain) + 3:
        return left
    return plain


@sentence(PointsAt)
def _points_at(reason: PointsAt, scene: Scene) -> str | Told:
    index, (target, _) = reason.pointer.variables[0], reason.pointer.targets[reason.code]
    if _is_terse_index(reason.pointer, scene):
        return Told(f"{scene.being(index)}.", so(conclusion(scene)), "Indexing")
    pointing = f"{scene.being(index)}, which points at {scene.name(target)}"
    return f"{scene.rule(reason.pointer)}, and {pointing}."


@sentence(PointsNowhere)
def _points_nowhere(reason: PointsNowhere, scene: Scene) -> str | Told:
    pointer, index = reason.pointer, reason.pointer.variables[0]
    outside, lacking, faults = 0, dict[int, list[tuple[int, int]]](), []
    for code in bits(scene.step.removed[0][1]):
        target, needs = pointer.targets.get(code, (None, 0))
        said = scene.codes(index, 1 << code)
        if target is None or not needs:
            outside |= 1 << code
        elif target == index:
            faults.append(
                f"{said} would point at itself, and it is not {scene.codes(index, needs)}"
            )
        elif scene.known(target) & needs:
            faults.append(
                f"{said} would put another {said} in {scene.name(target)}, which it sees"
                + (f" ({scene.being(target)})" if target in scene.evidence.absent else "")
            )
        else:
            lacking.setdefault(needs, []).append((code, target))
    if not faults and not outside and scene.evidence.absent and _is_terse_index(pointer, scene):
        return Told(f"{scene.premises()}.", so(conclusion(scene)), "Indexing")
    for needs, pairs in lacking.items():
        codes, targets = mask_of(code for code, _ in pairs), [target for _, target in pairs]
        faults.append(
            f"{scene.codes(index, codes)} would point at {scene.names(targets, 'or')}, "
            f"which cannot be {scene.codes(targets[0], needs)}"
        )
    if outside:
        faults.append(f"{scene.codes(index, outside)} would point at no cell that fits")
    return f"{scene.rule(pointer)}. In {scene.name(index)}, {listing(faults, 'and')}."


def _is_terse_index(pointer: Pointer, scene: Scene) -> bool:
    return scene.terse and pointer.clue.kind == "index" and scene.is_stated(pointer)
