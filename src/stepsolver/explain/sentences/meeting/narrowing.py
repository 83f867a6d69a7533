"""One clue, pressed by what is around it."""

from stepsolver.constraints import AllDifferent
from stepsolver.constraints.bits import bits, lowest, mask_of
from stepsolver.engine import Step
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.meeting.ways import (
    grounds,
    ordered_text,
    paragraph,
    piece_name,
    since,
    ways_text,
)
from stepsolver.explain.telling import sentence
from stepsolver.explain.words import a_digit, listing, numbers
from stepsolver.techniques.families.meeting.narrowing import Narrowed, Pressure, contrary
from stepsolver.techniques.families.meeting.one_clue import Listed
from stepsolver.techniques.families.meeting.pressures import Confined, Onlooker
from stepsolver.techniques.fillings import MOST_CASES, Sight, View, Way


@sentence(Listed)
def _listed(reason: Listed, scene: Scene) -> str:
    count, digit = reason.count, lowest(reason.count.masks[0])
    places = [v for v in dict.fromkeys(count.variables) if scene.known(v) >> digit & 1]
    lacking = [v for v in dict.fromkeys(count.variables) if v not in places]
    losers = scene.step.changed
    return paragraph(
        scene.rule(count),
        f"{scene.names(lacking)} cannot be {digit}" if lacking else "",
        f"{scene.names(losers)} {'see' if len(losers) > 1 else 'sees'} {scene.names(places)}",
    )


@sentence(Narrowed)
def _narrowed(reason: Narrowed, scene: Scene) -> str:
    sight, step = Sight.of(scene.evidence, scene.model), scene.step
    view = sight.shown(reason.piece)
    kept, against = reason.kept(view, sight), contrary(step, view, sight)
    demands = pressures_text(scene, sight, view, reason.pressures)
    opening, name = since(grounds(scene, view)), piece_name(scene, view.piece)
    ways, tellings = view.ways(kept), []
    if ways:
        lead = opening + (f"that leaves {name} only" if demands else f"{name} is")
        listed = f"{lead} {ways_text(view.piece, ways)}"
        by_set = paragraph(*demands, listed, _seen_text(scene, view, kept, len(ways)))
        if not _hangs_on_order(step, view, ways):
            tellings.append(by_set)
        elif kept.bit_count() <= MOST_CASES:
            tellings.append(paragraph(*demands, f"{lead} {ordered_text(scene, view, kept)}"))
    if reason.pressures and (doomed := view.ways(against)):
        made = f"{opening}{supposed(scene)} would make {name} {ways_text(view.piece, doomed)}"
        tellings.append(paragraph(*demands, f"{made}, {_breach(scene, reason.pressures)}"))
    return min(tellings, key=len) if tellings else by_set


def pressures_text(
    scene: Scene, sight: Sight, view: View, pressures: tuple[Pressure, ...]
) -> list[str]:
    told, cells = [], view.piece.cells
    alike: dict[tuple[object, int], list[Confined]] = {}
    for pressure in pressures:
        if isinstance(pressure, Confined):
            alike.setdefault((pressure.source, pressure.places(sight)), []).append(pressure)
        elif isinstance(pressure, Onlooker):
            watched, left = bits(sight.peers[pressure.cell] & cells), sight.masks[pressure.cell]
            told.append(
                f"{scene.name(pressure.cell)} is {numbers(bits(left))} and sees "
                f"{scene.names(watched)}, so they cannot hold "
                f"{'both' if left.bit_count() == 2 else 'all of those'}"
            )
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
            text += f", so the {digits} cannot be kept out of there by {scene.names(bits(seen))}"
        told.append(text)
    return told


def _hangs_on_order(step: Step, view: View, ways: list[Way]) -> bool:
    """A cell of the piece loses a digit that a listed combination has."""
    gone = dict(step.removed)
    return any(
        gone.get(view.piece.variables[at], 0) & mask_of(codes)
        for way in ways
        for role, codes in zip(view.piece.roles, way.codes, strict=True)
        for at in role
    )


def _seen_text(scene: Scene, view: View, kept: int, count: int) -> str:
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
    alike: dict[str, list[int]] = {}
    for v, gone in scene.step.removed:
        alike.setdefault(scene.codes(v, gone), []).append(v)
    parts = [f"{codes} in {scene.names(cells, 'or')}" for codes, cells in alike.items()]
    if not parts:
        return "any other choice"
    text = parts[0] if len(parts) == 1 else f"{', or '.join(parts)},"
    return a_digit(int(text[0])).split()[0] + " " + text if text[0].isdigit() else text


def _breach(scene: Scene, pressures: tuple[Pressure, ...]) -> str:
    if len(pressures) > 1:
        return "which goes against that"
    (pressure,) = pressures
    if isinstance(pressure, Onlooker):
        return f"which leaves {scene.name(pressure.cell)} nothing"
    assert isinstance(pressure, Confined)
    return f"which leaves that {pressure.digit} no place"
