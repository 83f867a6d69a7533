"""Signs between cells: dots, X and V, inequalities and quadruples."""

from collections.abc import Callable, Sequence

from stepsolver.explain.pictures.clues.drawing import draw, run_together
from stepsolver.explain.pictures.geometry import centre, is_window, middle
from stepsolver.explain.pictures.sheet import SWATCH, Sheet, badge
from stepsolver.explain.pictures.svg import (
    INK,
    PAPER,
    arrowhead,
    circle,
    path,
    text,
    text_width,
    through,
    unit,
)
from stepsolver.puzzle import Cell
from stepsolver.rules.families.cell_clues import AbsentDigits
from stepsolver.rules.families.dots import Kropki, Pair, Quadruple
from stepsolver.rules.relations import PairRelation

Sign = Callable[[complex, complex], str]
"""Markup, from where it stands and the direction from the first cell to the second."""


def relation_sign(relation: PairRelation) -> tuple[str, str]:
    """A few characters, and what they mean."""
    x = relation.value
    return {
        "difference": (f"±{x}", f"differ by {x}"),
        "at-least": (f"≥{x}", f"differ by at least {x}"),
        "ratio": (f"1:{x}", f"in the ratio 1:{x}"),
        "sum": (f"+{x}", f"add up to {x}"),
        "less": ("<", "the sign points at the smaller"),
        "multiple": ("×n", "one is a multiple of the other"),
        "shift": ("S", "shift: same parity or same side of 5, not both"),
    }[relation.op]


@draw.register
def _kropki(rule: Kropki, sheet: Sheet) -> None:
    black = rule.colour == "black"
    meaning = "in the ratio 1:2" if black else "differ by 1"
    _between(sheet, rule.cells, meaning, lambda at, _: _dot(at, black))


@draw.register
def _pair(rule: Pair, sheet: Sheet) -> None:
    op, value = rule.relation.op, rule.relation.value
    words, meaning = relation_sign(rule.relation)

    def sign(at: complex, heading: complex) -> str:
        if op == "less":
            point = arrowhead(at - 8 * heading, -heading, 20)
            return path(point, PAPER, 11) + path(point, INK, 4.5)
        if op == "sum" and value in (5, 10):
            letter = text(at, "V" if value == 5 else "X", 31, font_weight="bold", fill=INK)
            return circle(at, 14, fill=PAPER) + letter
        if op in ("difference", "ratio") and len(str(value)) == 1:
            usual = value == (2 if op == "ratio" else 1)
            return _dot(at, op == "ratio", "" if usual else str(value))
        return badge(at, words)

    _between(sheet, rule.cells, meaning, sign)


@draw.register
def _quadruple(rule: Quadruple, sheet: Sheet) -> None:
    listed(sheet, rule.cells, rule.digits, absent=False)


@draw.register
def _absent(rule: AbsentDigits, sheet: Sheet) -> None:
    listed(sheet, rule.cells, rule.digits, absent=True)


def _dot(at: complex, black: bool, number: str = "") -> str:
    dot = circle(
        at, 14 if number else 11, fill=INK if black else PAPER, stroke=INK, stroke_width=2.5
    )
    return dot + (text(at, number, 20, fill=PAPER if black else INK) if number else "")


def _between(sheet: Sheet, cells: Sequence[Cell], meaning: str, sign: Sign) -> None:
    """On the shared edge. Cells that have none are joined by a fine line."""
    first, second = centre(cells[0]), centre(cells[1])
    heading, half = unit(second - first), (first + second) / 2
    if abs(second - first) > 100:
        reach = 26 if cells[0].touches(cells[1]) else 18
        tie = through((first + reach * heading, second - reach * heading))
        sheet.add("shapes", path(tie, INK, 2, stroke_dasharray="1 6"))
    at = sheet.claim([half + 1j * heading * aside for aside in (0, 28, -28)], 26 + 26j)
    sheet.add("signs", sign(at, heading))
    sheet.anchors += [at + 1j * heading * aside for aside in (-32, 32)]
    sheet.explain(meaning, sign(SWATCH, 1))


def listed(sheet: Sheet, cells: Sequence[Cell], digits: Sequence[int], absent: bool) -> None:
    """In a ring on the corner that four cells share, or else on an outline."""
    digits, meaning = sorted(digits), f"these digits are {'not ' * absent}in the cells"
    if not is_window(cells) or not sheet.is_free(middle(cells), 4 + 4j):
        word = "no" if absent else "has"
        sheet.fence(cells, f"{word} {run_together(digits)}", meaning, word, dash="")
        return
    at = sheet.claim([middle(cells)], 50 + 50j)
    sheet.add("signs", _ring(at, digits, absent))
    sheet.anchors += [at + 38j, at - 38j]
    sheet.explain(f"{meaning} around it", _ring(SWATCH, digits, absent))


def _ring(at: complex, digits: Sequence[int], absent: bool) -> str:
    colour = "#c0261c" if absent else INK
    half = (len(digits) + 1) // 2
    rows = [digits] if len(digits) < 3 or absent else [digits[:half], digits[half:]]
    lines = ["no"] * absent + [" ".join(map(str, row)) for row in rows]
    size = min(20, *(20 * 38 / text_width(line, 20) for line in lines))
    return circle(at, 26, fill=PAPER, stroke=colour, stroke_width=2) + "".join(
        text(at + 19j * (n - (len(lines) - 1) / 2), line, size, fill=colour, font_weight="bold")
        for n, line in enumerate(lines)
    )
