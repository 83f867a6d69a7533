"""Nabners, lines of few digits, and pressure gauges."""

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.explain.english.words import capitalised, counted, listing, number_word, numbers
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import by_rule, named
from stepsolver.explain.telling import Told, sentence
from stepsolver.techniques.families.lines.ends import EndsApart
from stepsolver.techniques.families.lines.gauges import ShortOfDigits, Supply
from stepsolver.techniques.families.lines.palettes import (
    FullPalette,
    PaletteKnown,
    PaletteTwin,
    SpreadOut,
)
from stepsolver.techniques.families.lines.spreads import AllSupplied
from stepsolver.techniques.families.lines.vaults import VaultTakesAll


@sentence(SpreadOut)
def _spread_out(reason: SpreadOut, scene: Scene) -> Told:
    cells = mask_of(reason.fact.variables)
    argument = (
        f"{named(scene, cells)} are on {reason.clue.name} and see each other"
        f"{by_rule(scene, cells, cells)}."
    )
    spread = f"{counted(cells.bit_count(), 'different digit')}, no two of them consecutive"
    return Told(argument, f"So they hold {spread}.")


@sentence(FullPalette)
def _full_palette(reason: FullPalette, scene: Scene) -> str:
    first, *others = reason.groups
    rule = (
        f"{reason.clue.name} has at most {counted(first.bit_count(), 'different digit')}. "
        f"{named(scene, first)} see each other, so they hold them all"
    )
    if others:
        return f"{rule}, and so do {named(scene, others[0])}."
    if reason.source is not None:
        return f"{rule}, and {scene.premises()}."
    (cell,) = scene.step.changed
    unseen = first & ~scene.model.peers[cell]
    if not unseen:
        return f"{rule}. {scene.name(cell)} sees them all."
    copied = f"{scene.name(cell)} must repeat {named(scene, unseen, 'or')}"
    if unseen != first:
        copied += ", as it sees the rest"
    return f"{rule}. {copied}, and {scene.premises()}."


@sentence(PaletteKnown)
def _palette_known(reason: PaletteKnown, scene: Scene) -> str:
    most = counted(len(reason.cells), "different digit")
    return f"{reason.clue.name} has at most {most}, and already {scene.premises()}."


def _supply(supply: Supply, scene: Scene) -> str:
    if supply.house is None or supply.cells.bit_count() == 1:
        return f"one from {named(scene, supply.cells)}"
    few = supply.digits.bit_count() == supply.most
    which = f" ({numbers(bits(supply.digits), 'and')})" if few else ""
    return f"{number_word(supply.most)} in {scene.clue(supply.house)}{which}"


@sentence(ShortOfDigits)
def _short_of_digits(reason: ShortOfDigits, scene: Scene) -> str:
    known = [scene.known(v) for v in range(scene.model.cell_count)]
    supplies = [_supply(supply, scene) for supply in reason.supplies(known) if supply.most]
    digits, premises = bits(reason.digits), scene.premises()
    if digits and reason.reading in digits:
        side = f"at {'least' if digits[-1] > reason.reading else 'most'} {reason.reading}"
    else:
        side = f"{'above' if digits and digits[0] > reason.reading else 'below'} {reason.reading}"
    return (
        f"To read {reason.reading}, {scene.clue(reason.cases)} needs "
        f"{counted(reason.need, 'neighbour')} {side}. But "
        f"{f'{premises}, so ' if premises else ''}it can have "
        f"{f'only {listing(supplies)}' if supplies else 'none'}."
    )


@sentence(PaletteTwin)
def _palette_twin(reason: PaletteTwin, scene: Scene) -> str:
    cell, others = reason.cell, reason.group & ~(1 << reason.twin)
    seen = others & scene.model.peers[cell]
    whys = [f"it sees {named(scene, seen)}"] if seen else []
    whys += (
        f"{scene.name(v)} is {'smaller' if reason.top else 'different'} "
        f"by {scene.clue(reason.sums[v])}"
        for v in bits(others & ~seen)
        if v in reason.sums
    )
    repeats = "repeats one"
    if reason.top:
        rest = reason.top & ~(1 << cell)
        sums = scene.clues(reason.sums[v] for v in bits(rest))
        repeats = f"is the greatest of them, above {named(scene, rest)} by {sums}"
    whys += [scene.premises()] if scene.evidence.absent else []
    return (
        f"{named(scene, reason.group)} see each other, so they hold all the digits of "
        f"{reason.clue.name}. {scene.name(cell)} {repeats}"
        f"{f', but {listing(whys)}' if whys else ''}."
    )


@sentence(EndsApart)
def _ends_apart(reason: EndsApart, scene: Scene) -> str:
    digits = counted(reason.cells.bit_count(), "different digit")
    return f"{named(scene, reason.cells)} put {digits} on {reason.line.clue.name}."


@sentence(AllSupplied)
def _all_supplied(reason: AllSupplied, scene: Scene) -> str:
    known = [scene.known(v) for v in range(scene.model.cell_count)]
    supplies = [_supply(supply, scene) for supply in reason.supplies(known) if supply.most]
    given = f"As {scene.premises()}, it" if scene.evidence.absent else "It"
    return (
        f"{scene.clue(reason.count)} needs {counted(reason.need, 'cell')} that are "
        f"{numbers(bits(reason.digits))}. {given} can have "
        f"{f'only {listing(supplies)}' if supplies else 'none'}"
        f"{'' if scene.step.broken else ', so it takes them all'}."
    )


@sentence(VaultTakesAll)
def _vault_takes_all(reason: VaultTakesAll, scene: Scene) -> Told:
    cells = counted((reason.inside | reason.rim).bit_count(), "cell")
    digits = numbers(bits(reason.digits), "and")
    argument = (
        f"{named(scene, reason.inside)} in {reason.clue.name} and {named(scene, reason.rim)} on "
        f"its rim see each other{by_rule(scene, reason.inside, reason.inside)}"
        f"{by_rule(scene, reason.rim, reason.rim)}. "
        f"{capitalised(cells)} have just {digits} between them."
    )
    return Told(argument, "" if scene.step.broken else "So each of those digits is among them.")
