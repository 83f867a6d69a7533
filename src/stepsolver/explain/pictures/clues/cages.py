"""Dashed outlines, with what they ask in the corner."""

from stepsolver.explain.pictures.clues.cells import pointer
from stepsolver.explain.pictures.clues.drawing import draw, run_together
from stepsolver.explain.pictures.clues.edges import relation_sign
from stepsolver.explain.pictures.sheet import SWATCH, Sheet
from stepsolver.explain.pictures.svg import text
from stepsolver.rules.expressions import written
from stepsolver.rules.families.cage_arithmetic import (
    CagePair,
    EqualSums,
    NMate,
    ProductCage,
    RemainderCage,
)
from stepsolver.rules.families.cage_digits import (
    EqualityCage,
    LayeredCage,
    LookAndSay,
    SumFreeCage,
    Vault,
)
from stepsolver.rules.families.cages import Cage
from stepsolver.rules.families.hidden_areas import CageShapes
from stepsolver.rules.families.letters import CageExpressions
from stepsolver.rules.families.modifiers import Molecules
from stepsolver.rules.families.neighbourhoods import MagicSquare

DOTTED = "1 6"


@draw.register
def _cage(rule: Cage, sheet: Sheet) -> None:
    total = "" if rule.total is None else str(rule.total)
    if rule.repeats:
        sheet.fence(rule.cells, total, "cage that may repeat digits", dash=DOTTED)
    else:
        sheet.fence(rule.cells, total, "cage")


@draw.register
def _product(rule: ProductCage, sheet: Sheet) -> None:
    sheet.fence(rule.cells, f"×{rule.product}", "product cage", "×")


@draw.register
def _remainder(rule: RemainderCage, sheet: Sheet) -> None:
    sheet.fence(rule.cells, f"{rule.remainder} mod {rule.modulus}", "remainder cage", "mod")


@draw.register
def _equality(rule: EqualityCage, sheet: Sheet) -> None:
    sheet.fence(rule.cells, "=", "equality cage", "=")


@draw.register
def _layered(rule: LayeredCage, sheet: Sheet) -> None:
    label = f"↑{run_together(sorted(rule.upper))}"
    sheet.fence(rule.cells, label, "layered cage, with its upper digits", "↑")


@draw.register
def _sum_free(rule: SumFreeCage, sheet: Sheet) -> None:
    sheet.fence(rule.cells, f"SF{rule.modulus}", "sum-free cage, with its modulus", "SF")


@draw.register
def _look_and_say(rule: LookAndSay, sheet: Sheet) -> None:
    label = " ".join(run_together((tally.count, tally.digit)) for tally in rule.counts)
    sheet.fence(rule.cells, f"“{label}”", "look-and-say cage: a count, then its digit", "“ ”")


@draw.register
def _vault(rule: Vault, sheet: Sheet) -> None:
    sheet.fence(rule.cells, "" if rule.sum is None else str(rule.sum), "vault", dash="")


@draw.register
def _mate(rule: NMate, sheet: Sheet) -> None:
    letter = sheet.letter()
    pointer(sheet, rule.cell, rule.ray, "mate arrow")
    sheet.tag(letter)
    sheet.fence(rule.cage, letter, "cage of the mate arrow with its letter", "a")


@draw.register
def _equal_sums(rule: EqualSums, sheet: Sheet) -> None:
    letter = sheet.letter()
    for cells in rule.groups:
        sheet.fence(cells, f"Σ{letter}", "cages with one letter have one total", "Σ", DOTTED)


@draw.register
def _cage_pair(rule: CagePair, sheet: Sheet) -> None:
    letter, (sign, meaning) = sheet.letter(), relation_sign(rule.relation)
    for cells, order in zip(rule.cages, "<>", strict=False):
        label = f"{letter} {order if rule.relation.op == 'less' else sign}"
        sheet.fence(cells, label, f"totals of the cages with one letter: {meaning}", sign, DOTTED)


@draw.register
def _expressions(rule: CageExpressions, sheet: Sheet) -> None:
    for cage in rule.cages:
        label = written(cage.expression).replace(" ", "")
        sheet.fence(cage.cells, label, "cage with its total in letters", "A", DOTTED)


@draw.register
def _hidden_cages(rule: CageShapes, sheet: Sheet) -> None:
    for cage in rule.hidden:
        sheet.label(cage.clue, str(cage.sum))
        for cell in sorted(set(cage.known) - {cage.clue}):
            sheet.label(cell, f"in {cage.sum}")
        sheet.explain(f"first cell of a hidden cage of {rule.size}", text(SWATCH, cage.sum, 28))
    for cell in rule.free:
        sheet.label(cell, "×")
        sheet.explain("in no hidden cage", text(SWATCH, "×", 28))


@draw.register
def _molecules(rule: Molecules, sheet: Sheet) -> None:
    for atom in rule.atoms:
        sheet.fence(atom, "", f"atom, whose electrons add up to {rule.sum}", dash="")


@draw.register
def _magic_square(rule: MagicSquare, sheet: Sheet) -> None:
    label, meaning = ("magic", "") if len(rule.places) == 1 else ("magic?", "possible ")
    for place in rule.places:
        sheet.fence(place, label, f"{meaning}magic square", label, dash="")
