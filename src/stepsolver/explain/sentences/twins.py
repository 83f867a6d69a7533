"""Equal cells, and cells paired by a rule."""

from collections.abc import Iterable

from stepsolver.constraints import AllDifferent, Relation, Sum
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.explain.english.words import a_digit, listing, numbers, prose
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.phrases import spelled
from stepsolver.explain.sight import all_of, by_rule, named, sees
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.sums.terms import terms_of
from stepsolver.techniques.families.twins.bonds import Bond, Sighting, bonds_in
from stepsolver.techniques.families.twins.copies import FoundCopy, RemoteSubset
from stepsolver.techniques.families.twins.sight import Denied


def _bond(scene: Scene, bond: Bond) -> str:
    source = bond.source
    if isinstance(source, Sum):
        terms, known = dict(terms_of(source)), [v for v, _ in bond.settled]
        left = (source.low or 0) - sum(terms[v] * code for v, code in bond.settled)
        pair = spelled(scene, ((v, terms[v]) for v in bond.cells), left)
        return f"{pair}, as {scene.premises(known)}" if known else pair
    first, second = map(scene.name, bond.cells)
    if isinstance(source, Relation) and source.op == "sum":
        return f"{first}+{second} = {source.value}"
    return f"{first} = {second}" if bond.is_copy else scene.demand(source)


def _found(scene: Scene, bond: Bond) -> str:
    return f"from {scene.demand(bond.source)}" if bond.settled else "found earlier"


def _ties(scene: Scene, sightings: Iterable[Sighting]) -> str:
    """ "r1c1 = r2c5 (the palindrome from r1c1)"."""
    by_clue: dict[str, list[str]] = {}
    for bond in bonds_in(sightings):
        clue = bond.source.clue
        label = clue.name or scene.source(bond.source) or _found(scene, bond)
        by_clue.setdefault(label, []).append(_bond(scene, bond))
    return "; ".join(f"{listing(said)} ({label})" for label, said in by_clue.items())


def _seeing(scene: Scene, sightings: Iterable[Sighting]) -> list[str]:
    seen: dict[int, int] = {}
    for sighting in sightings:
        if sighting.seer != sighting.seen:
            seen[sighting.seer] = seen.get(sighting.seer, 0) | 1 << sighting.seen
    return [
        f"{scene.name(v)} sees {scene.names(bits(cells))}{by_rule(scene, 1 << v, cells)}"
        for v, cells in seen.items()
    ]


def _choice(reason: Denied, scene: Scene) -> str:
    (cell, digit), source = reason.options[0], reason.source
    places = scene.names((v for v, _ in reason.options), "or")
    if source is None:
        return f"{scene.name(cell)} is {numbers(d for _, d in reason.options)}"
    if isinstance(source, AllDifferent):
        return f"{scene.clue(source)} has its {digit} in {places}"
    if len(reason.options) == len(source.variables):
        return scene.rule(source)
    return f"{scene.rule(source)}, and only {places} can be {digit}"


@sentence(Denied)
def _denied(reason: Denied, scene: Scene) -> str:
    targets, digit = scene.step.changed, bits(scene.step.removed[0][1])[0]
    sightings = reason.sightings(scene.step)[: len(reason.options)]
    opening = _choice(reason, scene), _ties(scene, sightings)
    if all(sighting.seer == targets[0] != sighting.seen for sighting in sightings):
        seen = mask_of(sighting.seen for sighting in sightings)
        return prose(
            *opening,
            f"that puts {a_digit(digit)} in {named(scene, seen, 'or')}, and "
            + sees(scene, mask_of(targets), all_of(seen), seen),
        )
    mine = dict(reason.twins.entailed((targets[0], digit)).keys())
    clauses = _seeing(scene, sightings)
    copied = all(bond.is_copy for bond in bonds_in(sightings))
    if copied and reason.source is not None and all(s.seer != s.seen for s in sightings):
        return prose(*opening, "; ".join(clauses))
    for option, sighting in zip(reason.options, sightings, strict=True):
        if sighting.seen != option[0]:
            theirs = dict(reason.twins.entailed(option).keys())[sighting.seen]
            cell, tied = scene.name(option[0]), scene.name(sighting.seen)
            clauses.append(f"{option[1]} in {cell} needs {theirs} in {tied}")
    seers = dict.fromkeys(s.seer for s in sightings if s.seer != targets[0])
    made = f"make {listing(f'{scene.name(v)} {mine[v]}' for v in seers)} and " if seers else ""
    each = "that" if len(sightings) == 1 else all_of((1 << len(sightings)) - 1)
    return prose(
        *opening,
        f"{a_digit(digit)} in {scene.name(targets[0])} would {made}rule out {each}"
        + (f": {'; '.join(clauses)}" if clauses else ""),
    )


@sentence(FoundCopy)
def _found_copy(reason: FoundCopy, scene: Scene) -> str:
    cell, unlike = scene.name(reason.cell), bits(reason.unlike)
    differing = ""
    if unlike and all(is_single(scene.known(v)) for v in unlike):
        held = numbers(bits(mask_of(bits(scene.known(v))[0] for v in unlike)))
        differing = f"{cell} is not the {held} in {scene.names(unlike, 'or')}"
    elif unlike:
        digits = numbers(bits(scene.known(reason.cell)))
        differing = f"{cell} is {digits}, which {scene.names(unlike)} cannot be"
    return prose(
        f"{scene.clue(reason.house)} has {cell}'s digit somewhere",
        _ties(scene, reason.sightings),
        "; ".join(filter(None, [*_seeing(scene, reason.sightings), differing])),
    )


@sentence(RemoteSubset)
def _remote_subset(reason: RemoteSubset, scene: Scene) -> str:
    sightings, cells = reason.sightings(scene.step), scene.names(reason.cells)
    return prose(
        _ties(scene, sightings),
        "; ".join(_seeing(scene, sightings)),
        f"{cells}, each {numbers(bits(reason.digits))}, therefore differ and use those digits up, "
        f"and {scene.names(scene.step.changed)} differs from them too",
    )
