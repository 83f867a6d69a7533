"""One clue, pressed by what is around it."""

from stepsolver.constraints import AllDifferent
from stepsolver.constraints.bits import bits, lowest, mask_of
from stepsolver.explain.english.words import a_digit, listing, numbers, prose
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.clue_ways.ways import grounds, listed, reads_in_order, since
from stepsolver.explain.sight import all_of
from stepsolver.explain.telling import Told, conclusion, leaving, sentence, so
from stepsolver.techniques.families.clue_ways.narrowing import Narrowed, Pressure
from stepsolver.techniques.families.clue_ways.one_clue import Listed
from stepsolver.techniques.families.clue_ways.outline import Outline
from stepsolver.techniques.families.clue_ways.pressures import Confined, Onlooker
from stepsolver.techniques.fillings import Fillings, Knowledge


@sentence(Listed)
def _listed(reason: Listed, scene: Scene) -> str | Told:
    count, digit = reason.count, lowest(reason.count.masks[0])
    places = [v for v in dict.fromkeys(count.variables) if scene.known(v) >> digit & 1]
    lacking = [v for v in dict.fromkeys(count.variables) if v not in places]
    losers = scene.step.changed
    seen = scene.names(places) if lacking else all_of(mask_of(places))
    if scene.terse and scene.step.removed:
        rule = scene.rule(count).replace(" says that there is ", " puts ", 1)
        but = f"; {scene.names(lacking)} cannot be {digit}" if lacking else ""
        seeing = "the rest" if lacking else seen
        return Told(f"{rule}{but}.", f"So, seeing {seeing}, {conclusion(scene)}.")
    return prose(
        scene.rule(count),
        f"{scene.names(lacking)} cannot be {digit}" if lacking else "",
        f"{scene.names(losers)} {'see' if len(losers) > 1 else 'sees'} {seen}",
    )


@sentence(Narrowed)
def _narrowed(reason: Narrowed, scene: Scene) -> str | Told:
    sight, step = Knowledge.of(scene.evidence, scene.model), scene.step
    view = sight.shown(reason.piece)
    shown = reason.listing(step, sight)
    assert shown is not None
    spelt_out = not shown.doomed or len(reason.pressures) > 1
    demands = pressures_text(scene, sight, view, reason.pressures, spelt_out)
    opening = since(grounds(scene, view))
    name, cases = listed(scene, view, shown.fillings, shown.ways)
    if shown.doomed and step.facts:
        breach = _breach(scene, reason.pressures)
        return prose(*demands, f"{opening}{name} cannot be {cases}, {breach}")
    if shown.doomed:
        made = f"{opening}{supposed(scene)} would make {name} {cases}"
        return prose(*demands, f"{made}, {_breach(scene, reason.pressures)}")
    lead = opening + (f"that leaves {name} only" if demands else f"{name} is")
    seen = _seen_text(scene, view, shown.fillings, shown.cases)
    argument = prose(*demands, f"{lead} {cases}", seen)
    left = dict(zip(view.piece.variables, view.supported(shown.fillings), strict=True))
    if shown.ways is not None and not reads_in_order(view.piece):
        left = dict.fromkeys(left, 0)
        for way in shown.ways:
            for v, mask in Outline(view, way, view.masks).left.items():
                left[v] |= mask
    if step.removed and all(v in left for v in step.changed):
        return Told(argument, so(leaving(scene, left)))
    return argument


def pressures_text(
    scene: Scene, sight: Knowledge, view: Fillings, pressures: tuple[Pressure, ...], spelt_out: bool
) -> list[str]:
    told, cells = [], view.piece.cells
    alike: dict[tuple[object, int], list[Confined]] = {}
    for pressure in pressures:
        if isinstance(pressure, Confined):
            alike.setdefault((pressure.source, pressure.places(sight)), []).append(pressure)
        elif isinstance(pressure, Onlooker):
            watched, left = bits(sight.peers[pressure.cell] & cells), sight.masks[pressure.cell]
            text = f"{scene.name(pressure.cell)} is {numbers(bits(left))} and sees "
            each = "both" if left.bit_count() == 2 else "all of those"
            told.append(text + scene.names(watched) + f", so they cannot hold {each}" * spelt_out)
    for (_, places), group in alike.items():
        source, digits = group[0].source, listing(each.digit for each in group)
        where = scene.names(bits(places), "and" if len(group) > 1 else "or")
        if isinstance(source, AllDifferent):
            text = f"{source.clue.name} can have its {digits} only in {where}"
        elif places == mask_of(source.variables):
            text = scene.rule(source)
        else:
            text = f"{scene.rule(source)}, and it can only be in {where}"
        if places & ~cells:
            seen = mask_of(w for v in bits(places & ~cells) for w in bits(sight.peers[v] & cells))
            text += f", in sight of {scene.names(bits(seen))}"
        told.append(text)
    return told


def _seen_text(scene: Scene, view: Fillings, kept: int, count: int) -> str:
    """Where the digits are that cells outside lose."""
    piece, lost = view.piece, 0
    for v, gone in scene.step.removed:
        lost |= 0 if piece.scope >> v & 1 else gone
    if not lost:
        return ""
    by_places: dict[int, list[int]] = {}
    for digit in bits(lost):
        seen = piece.cells
        for v, gone in scene.step.removed:
            seen &= piece.peers[v] if gone >> digit & 1 else -1
        if kept & ~view.having(seen)[digit]:
            seen = mask_of(v for v in bits(piece.cells) if kept & view.within(v, 1 << digit))
        by_places.setdefault(seen, []).append(digit)
    parts = [
        listing(map(a_digit, digits))
        + ("" if seen == piece.cells else f" in {scene.names(bits(seen), 'or')}")
        for seen, digits in by_places.items()
    ]
    if count == 1 and list(by_places) == [piece.cells]:
        return ""
    return f"{'each' if count > 1 else 'that'} has {listing(parts)}"


def supposed(scene: Scene) -> str:
    """The opposite of the conclusion, as a noun phrase."""
    alike: dict[int, list[int]] = {}
    parts = []
    for v, gone in scene.step.removed:
        if v < scene.model.cell_count:
            alike.setdefault(gone, []).append(v)
        else:
            parts.append(f"{scene.name(v)} being {scene.codes(v, gone)}")
    for gone, cells in alike.items():
        article = a_digit(lowest(gone)).split()[0]
        parts.append(f"{article} {numbers(bits(gone))} in {scene.names(cells, 'or')}")
    if not parts:
        return "any other choice"
    return parts[0] if len(parts) == 1 else f"{', or '.join(parts)},"


def _breach(scene: Scene, pressures: tuple[Pressure, ...]) -> str:
    if len(pressures) > 1:
        return "which goes against that"
    (pressure,) = pressures
    if isinstance(pressure, Onlooker):
        return f"which leaves {scene.name(pressure.cell)} nothing"
    assert isinstance(pressure, Confined)
    return f"which leaves that {pressure.digit} no place"
