"""Thermos, arrows, and lines in the colours that setters give them."""

from stepsolver.explain.pictures.clues.drawing import draw, outlined, plain_name, run_together
from stepsolver.explain.pictures.clues.edges import listed
from stepsolver.explain.pictures.geometry import centre, is_window
from stepsolver.explain.pictures.sheet import Sheet
from stepsolver.explain.pictures.strokes import RADIUS, End, Pen
from stepsolver.explain.pictures.svg import PAPER, path, through
from stepsolver.rules import Rule
from stepsolver.rules.families.class_lines import Modular, SameClass
from stepsolver.rules.families.copies import GreekCarpet
from stepsolver.rules.families.line_choice import LineChoice
from stepsolver.rules.families.pieced_lines import SplitPea, TenLine
from stepsolver.rules.families.pointers import CoordinateArrows, IndexLine
from stepsolver.rules.families.set_lines import AllowedDigits, LimitedDigits
from stepsolver.rules.families.step_lines import CloseWhispers, Whispers
from stepsolver.rules.families.sum_lines import Arrow, DoubleArrow, MeanLines
from stepsolver.rules.families.thermos import Between, Lockout, PointingThermo, SlowThermo, Thermo
from stepsolver.rules.paths import Line

GREY, DARK_GREY = "#cdd0d5", "#8b9099"
_USUAL = {
    "bremban": ("#d9b38c", "B"),
    "entropic": ("#ffcfae", "E"),
    "nabner": ("#f1dc6e", "N"),
    "palindrome": ("#c3c7ce", "Pal"),
    "parity": ("#ff9e9e", "Par"),
    "primality": ("#c5dd7a", "Pr"),
    "region-sum": ("#8fd0fa", "RS"),
    "renban": ("#eeaaee", "R"),
    "same-difference": ("#9fe0dc", "SD"),
    "shifter-line": ("#a9bfd6", "Sh"),
    "summit": ("#b9cfa6", "Su"),
    "zipper": ("#c6b8f7", "Z"),
}


def _plain(rule: Rule, sheet: Sheet, colour: str, code: str, name: str = "") -> None:
    pen = Pen(name or plain_name(rule, sheet), colour, code)
    sheet.line(rule.drawn_cells(), pen, getattr(rule, "loop", False))


@draw.register
def _line(rule: Line, sheet: Sheet) -> None:
    _plain(rule, sheet, *_USUAL.get(rule.kind, (GREY, rule.kind[:3].title())))


@draw.register
def _whispers(rule: Whispers, sheet: Sheet) -> None:
    name = plain_name(rule, sheet)
    colour = {"German": "#8fe08f", "Dutch": "#ffbd6b"}.get(name.split()[0])
    meaning = f"{name} (gap {rule.gap})" if str(rule.gap) not in name else name
    _plain(rule, sheet, colour or "#a4e6c4", name[0] if colour else f"W{rule.gap}", meaning)


@draw.register
def _close_whispers(rule: CloseWhispers, sheet: Sheet) -> None:
    _plain(rule, sheet, "#f5b8cb", f"≤{rule.gap}", f"close whisper (gap at most {rule.gap})")


@draw.register
def _modular(rule: Modular, sheet: Sheet) -> None:
    code = "M" if rule.modulus == 3 else f"M{rule.modulus}"
    _plain(rule, sheet, "#7fd6cf", code, f"modular line (mod {rule.modulus})")


@draw.register
def _allowed(rule: AllowedDigits, sheet: Sheet) -> None:
    absent = [digit for digit in sheet.board.symbols if digit not in rule.digits]
    if is_window(rule.cells) and 0 < len(absent) <= 4:
        listed(sheet, rule.cells, absent, absent=True)
    else:
        _plain(rule, sheet, "#f0cf8e", run_together(sorted(rule.digits)))


@draw.register
def _limited(rule: LimitedDigits, sheet: Sheet) -> None:
    _plain(rule, sheet, "#a8dbe6", f"#{rule.max}")


@draw.register
def _same_class(rule: SameClass, sheet: Sheet) -> None:
    _plain(rule, sheet, "#e6c3a5", f"={rule.classes[0].upper()}")


@draw.register
def _choice(rule: LineChoice, sheet: Sheet) -> None:
    many = rule.min if rule.min == rule.max else f"{rule.min} to {rule.max}"
    name = f"ambiguous line ({many} of {', '.join(rule.kinds)})"
    code = "?" + "".join(kind[0].upper() for kind in rule.kinds)
    _plain(rule, sheet, "#cfc8bd", code, name)


@draw.register
def _index_line(rule: IndexLine, sheet: Sheet) -> None:
    pen = Pen("index line, counted from the diamond", "#b5dcf2", "I", first="start")
    sheet.line(rule.cells, pen)


@draw.register
def _means(rule: MeanLines, sheet: Sheet) -> None:
    pen, letter = Pen("lines with one letter have one mean", "#f2b9a0", "Ø"), sheet.letter()
    for line in rule.lines:
        sheet.line(line, pen, tag=letter)


@draw.register
def _carpet(rule: GreekCarpet, sheet: Sheet) -> None:
    pen = Pen("carpets with one letter match, from the diamonds", "#e8c2c2", "C", first="start")
    letter = sheet.letter()
    for line in (rule.cells, rule.unrolled):
        sheet.line(line, pen, tag=letter)


@draw.register
def _thermo(rule: Thermo, sheet: Sheet) -> None:
    name = "thermo" if rule.strict else "slow thermo"
    if rule.orientation == "either":
        sheet.line(
            rule.cells, Pen(f"{name} with its bulb at either end", GREY, name[0].upper() + "?")
        )
    else:
        bulb: End = "bulb" if rule.strict else "hollow"
        sheet.line(rule.ways()[0], Pen(name, GREY, width=26, first=bulb))


@draw.register
def _slow_thermo(rule: SlowThermo, sheet: Sheet) -> None:
    sheet.line(rule.cells, Pen("slow thermo", GREY, width=26, first="hollow"))


@draw.register
def _pointing_thermo(rule: PointingThermo, sheet: Sheet) -> None:
    sheet.line(rule.cells, Pen("pointing thermo", GREY, width=26, first="bulb", last="point"))


@draw.register
def _arrow(rule: Arrow, sheet: Sheet) -> None:
    if not rule.bulb:
        outlined(rule, sheet)
        return
    name = "partial arrow" if rule.partial else "arrow"
    start = min(rule.bulb, key=lambda cell: abs(centre(cell) - centre(rule.cells[0])))
    pen = Pen(name, DARK_GREY, width=5, first="circle", last="" if rule.partial else "arrow")
    sheet.line((start, *rule.cells), pen)
    if len(rule.bulb) > 1:
        pill = through(map(centre, rule.bulb))
        sheet.add(
            "shapes", path(pill, DARK_GREY, 2 * RADIUS + 5), path(pill, PAPER, 2 * RADIUS - 4)
        )


@draw.register
def _between(rule: Between, sheet: Sheet) -> None:
    pen = Pen("between line", "#a9aeb7", width=8, first="circle", last="circle")
    sheet.line(rule.drawn_cells(), pen)


@draw.register
def _double_arrow(rule: DoubleArrow, sheet: Sheet) -> None:
    pen = Pen("double arrow", "#c29a6b", "Σ", width=6, first="circle", last="circle")
    sheet.line(rule.drawn_cells(), pen)


@draw.register
def _split_pea(rule: SplitPea, sheet: Sheet) -> None:
    pen = Pen("split-pea line", "#6fb86a", "SP", width=8, first="circle", last="circle")
    sheet.line(rule.drawn_cells(), pen)


@draw.register
def _ten_line(rule: TenLine, sheet: Sheet) -> None:
    _plain(rule, sheet, "#c4c9d1", str(rule.total))


@draw.register
def _lockout(rule: Lockout, sheet: Sheet) -> None:
    name = f"lockout line (gap {rule.gap})"
    sheet.line(rule.drawn_cells(), Pen(name, "#86a9ea", width=8, first="diamond", last="diamond"))


@draw.register
def _coordinate_arrows(rule: CoordinateArrows, sheet: Sheet) -> None:
    for arrow in rule.arrows:
        sheet.line(arrow, Pen("coordinate arrow", "#e08a4c", width=6, last="arrow"))
