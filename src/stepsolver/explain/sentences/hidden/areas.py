"""Hidden cages, and regions to be drawn."""

from stepsolver.constraints import FACT
from stepsolver.constraints.bits import bits, lowest
from stepsolver.explain.english.words import counted, listing, numbers
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import named
from stepsolver.explain.telling import Told, sentence
from stepsolver.rules.families.hidden_areas import BORDER
from stepsolver.techniques.families.hidden.cages import (
    CageComplete,
    CageDigits,
    CageNeeds,
    CageOutlines,
    HiddenCage,
    TooFar,
)
from stepsolver.techniques.families.hidden.found_groups import TakenInGroup
from stepsolver.techniques.families.hidden.regions import Drawn, NoRoom, Why


def _known(scene: Scene) -> list[int]:
    return [scene.known(v) for v in range(len(scene.model.variables))]


def _cells(scene: Scene, cage: HiddenCage, positions: int, joiner: str = "and") -> str:
    return scene.names((cage.digits[at] for at in bits(positions)), joiner)


def _so_far(scene: Scene, cage: HiddenCage) -> str:
    """The cage's size, and what the argument knows of its cells."""
    known = _known(scene)
    text = f"{cage.clue.name} has {counted(cage.size, 'cell')}"
    if members := cage.members(known):
        text += f", including {_cells(scene, cage, members)}"
    if barred := (1 << len(cage.owners)) - 1 & ~cage.room(known):
        text += f"{',' if members else ''} but not {_cells(scene, cage, barred, 'or')}"
    digits = scene.premises(cage.digits)
    return f"{text}; {digits}." if digits else f"{text}."


def _sets(scene: Scene, cage: HiddenCage) -> str:
    sets = cage.sets(_known(scene))
    if sets is None:
        return "Its digits all differ."
    sums = ["+".join(map(str, bits(digits))) for digits in sets]
    return f"It can only be {listing(sums, 'or')}." if sums else "No digits make its total."


def _outcome(scene: Scene, cage: HiddenCage) -> str:
    lost = dict(scene.step.removed)
    inside = [v for v in cage.owners if lost.get(v, 0) & ~cage.code]
    outside = [v for v in cage.owners if lost.get(v, 0) & cage.code]
    parts = [f"it includes {scene.names(inside)}"] if inside else []
    parts += [f"it cannot include {scene.names(outside, 'or')}"] if outside else []
    parts += [
        f"{scene.name(v)} cannot be {scene.codes(v, lost[v])}" for v in cage.digits if v in lost
    ]
    return f"So {'; '.join(parts)}." if parts else ""


@sentence(TooFar)
def _too_far(reason: TooFar, scene: Scene) -> Told:
    far = scene.names(scene.step.changed, "or")
    return Told(_so_far(scene, reason.cage), f"So it has too few cells left to reach {far}.")


@sentence(CageDigits)
def _cage_digits(reason: CageDigits, scene: Scene) -> Told:
    cage = reason.cage
    return Told(f"{_so_far(scene, cage)} {_sets(scene, cage)}", _outcome(scene, cage))


@sentence(CageOutlines)
def _outlines(reason: CageOutlines, scene: Scene) -> Told:
    cage, known = reason.cage, _known(scene)
    members, shapes = cage.members(known), cage.shapes(known) or []

    def added(chosen: list[int]) -> str:
        rests = (bits(shape & ~members) for shape in chosen)
        return listing(("+".join(scene.name(cage.digits[at]) for at in r) for r in rests), "or")

    parts = [_so_far(scene, cage)]
    if shapes != [members]:
        parts.append(f"It must add {added(shapes)}." if shapes else "No shape is left for it.")
    unfit = [shape for shape in shapes if not cage.held(shape, known)]
    if unfit or any(v in cage.digits for v in scene.step.changed):
        parts.append(_sets(scene, cage))
    if unfit:
        parts.append("That does not fit" + ("." if unfit == shapes else f" with {added(unfit)}."))
    return Told(" ".join(parts), _outcome(scene, cage))


@sentence(CageNeeds)
def _cage_needs(reason: CageNeeds, scene: Scene) -> Told:
    argument = f"{_so_far(scene, reason.cage)} {_sets(scene, reason.cage)}"
    return Told(argument, f"So, within its reach, {scene.demand(scene.step.facts[0])}.")


@sentence(CageComplete)
def _complete(reason: CageComplete, scene: Scene) -> Told:
    cage = reason.cage
    cells = _cells(scene, cage, cage.members(_known(scene)))
    return Told(f"{cage.clue.name} is complete.", f"So {cells} make {cage.total}, with no repeat.")


def _part(scene: Scene, piece: int) -> str:
    first = scene.name(lowest(piece))
    return f"the {piece.bit_count()} cells joined to {first}" if piece & (piece - 1) else first


def _joined(scene: Scene, reason: Drawn) -> str:
    """Which of the cells that matter are known to share a region."""
    regions, cells = reason.regions, reason.key
    for v in scene.step.changed:
        cells |= sum(1 << cell for cell in regions.edges.get(v, (v,)))
    groups = [cells & piece for piece in (reason.piece, reason.other)]
    shared = [f"{named(scene, group)} share a region" for group in groups if group & (group - 1)]
    return "; ".join(shared)


@sentence(Drawn)
def _drawn(reason: Drawn, scene: Scene) -> str | Told:
    size, piece, why = counted(reason.regions.size, "cell"), reason.piece, reason.why
    if why is Why.COMPLETE:
        full = piece.bit_count() == scene.model.symbols.bit_count()
        holds = "holds every digit once" if full else "repeats no digit"
        return Told(
            f"{named(scene, piece)} are all joined.", f"So they are a region, which {holds}."
        )
    if why is Why.TOO_LARGE:
        parts = listing(_part(scene, each) for each in (piece, reason.other) if each)
        return Told(f"A region has {size}, too few for {parts}.", _edges(scene))
    claims = [joined] if (joined := _joined(scene, reason)) else []
    if why is Why.BORDER:
        claims.append(f"a border parts {named(scene, reason.key)}")
    if why is Why.REPEAT:
        claims.append(f"{scene.premises(bits(reason.key))}, and no digit repeats in a region")
    argument = f"{'; '.join(claims)}."
    return (
        Told(argument, _edges(scene)) if scene.step.changed[0] in reason.regions.edges else argument
    )


def _edges(scene: Scene) -> str:
    """What a step concludes about edges, all of which go the same way."""
    if not scene.step.removed:
        return ""
    edges = ["–".join(map(str, scene.model.variables[v].cells)) for v in scene.step.changed]
    joined, several = scene.step.removed[0][1] >> BORDER, len(edges) > 1
    outcome = "joined" if joined else "borders" if several else "a border"
    return f"So {listing(edges)} {'are' if several else 'is'} {outcome}."


@sentence(NoRoom)
def _no_room(reason: NoRoom, scene: Scene) -> Told:
    only = f", but for the way to {named(scene, reason.gate)}" if reason.gate else ""
    size = counted(reason.regions.size, "cell")
    argument = f"Borders shut in {named(scene, reason.room)}{only}, and a region needs {size}."
    whole = not reason.gate and not scene.step.broken
    return Told(argument, "So they are all joined." if whole else _edges(scene))


@sentence(TakenInGroup)
def _taken(reason: TakenInGroup, scene: Scene) -> str:
    group, source, digits = reason.group, reason.source, numbers(bits(reason.digits), "and")
    members = sum(1 << v for v in (*bits(reason.cells), *scene.step.changed))
    differ = f"{named(scene, members)} all differ"
    differ += " (as found earlier)" if group.clue.kind == FACT else f" in {group.clue.name}"
    if source is None:
        return f"{differ}, and {named(scene, reason.cells)} use up {digits}."
    places = named(scene, reason.cells, "or")
    return f"{differ}, and {scene.clue(source)} has its {digits} in {places}."
