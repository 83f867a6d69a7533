"""Clues that stand outside the grid and look along a line of cells."""

from collections.abc import Sequence
from typing import NamedTuple

from stepsolver.explain.pictures.clues.drawing import draw, outlined, run_together
from stepsolver.explain.pictures.geometry import CELL, centre
from stepsolver.explain.pictures.sheet import SWATCH, Sheet
from stepsolver.explain.pictures.svg import INK, arrowhead, path, text, text_width, through
from stepsolver.puzzle import Board, Cell
from stepsolver.puzzle.board import ORTHOGONAL
from stepsolver.rules.families.full_rank import FullRank
from stepsolver.rules.families.hidden_modular import HiddenModular
from stepsolver.rules.families.japanese_sums import JapaneseSums
from stepsolver.rules.families.outside_order import NumberedRoom, OrderedBlock, Outside, Skyscraper
from stepsolver.rules.families.outside_sums import DollSum, LittleKiller, RunSum, XSum
from stepsolver.rules.families.sandwich import Sandwich

Straight = (
    Sandwich
    | XSum
    | Skyscraper
    | NumberedRoom
    | RunSum
    | Outside
    | OrderedBlock
    | DollSum
    | HiddenModular
    | FullRank
)
Move = tuple[int, int]

SIZE, CAPTION_SIZE = 38, 16
_DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_SPANS = {"to-max": "M→", "between-ends": "M↔", "first-x": "MX"}


class Reading(NamedTuple):
    words: str
    caption: str
    """A word for its kind."""
    meaning: str


def draw_straight(rule: Straight, sheet: Sheet, captioned: bool) -> None:
    """With `captioned`, for a puzzle with several such kinds, the clue says which it is."""
    move = _way_in(sheet.board, rule.cells, ORTHOGONAL[::-1])
    if move is None:
        outlined(rule, sheet)
        return
    words, caption, meaning = reading(rule)
    size = min(SIZE, SIZE * 92 / text_width(words, SIZE)) if move[0] else SIZE
    width = max(text_width(words, size), captioned * text_width(caption, CAPTION_SIZE))
    extent = complex(width + 8, SIZE + 4 + captioned * CAPTION_SIZE)
    outwards = -complex(move[1], move[0])
    nearest = CELL / 2 + 10 + (extent.imag if move[0] else extent.real) / 2
    places = [centre(rule.cells[0]) + outwards * (nearest + 12 * n) for n in range(60)]
    at = sheet.claim(places, extent)
    sheet.add("signs", text(at - captioned * CAPTION_SIZE * 0.5j, words, size, fill=INK))
    if captioned:
        sheet.add("signs", text(at + SIZE * 0.5j, caption, CAPTION_SIZE, fill="#565d69"))
    sheet.anchors += [at + outwards * (nearest - CELL / 2 + beyond) for beyond in (4, 16, 36)]
    key = caption if captioned else words
    sheet.explain(meaning, text(SWATCH, key, min(32, 32 * 94 / text_width(key, 32))))


@draw.register
def _little_killer(rule: LittleKiller, sheet: Sheet) -> None:
    move = _way_in(sheet.board, rule.cells, _DIAGONAL) or _way_in(
        sheet.board, rule.cells, ORTHOGONAL
    )
    if move is None:
        outlined(rule, sheet)
        return
    inwards, words = complex(move[1], move[0]), str(rule.sum)
    tip = centre(rule.cells[0]) - inwards * (CELL / 2 + 5)
    # The number keeps close to its own corner, since another clue may share the outside cell.
    upright = move[0] and not sheet.board.has(rule.cells[0].moved(-move[0], 0))
    away = -complex(20 * move[1], 40 * move[0]) if upright else -complex(44 * move[1], 22 * move[0])
    places = [tip + away - 8 * n * inwards for n in range(30)]
    at = sheet.claim(places, complex(text_width(words, 32) + 4, 34))
    tail = tip - 20 * inwards + at - places[0]
    sheet.add("signs", _arrow(tail, tip), text(at, words, 32, fill=INK))
    sheet.claim([tip - 9 * inwards], 18 + 18j)
    sheet.anchors += [at - 30j, at + 30j]
    sample = text(SWATCH - 14 - 8j, words, 30) + _arrow(SWATCH + 10 + 4j, SWATCH + 30 + 24j)
    sheet.explain("little killer: the total along the arrow", sample)


@draw.register
def _japanese_sums(rule: JapaneseSums, sheet: Sheet) -> None:
    """A line's totals stand in their order, so the last is the nearest."""
    for clue in rule.clues:
        if (move := _way_in(sheet.board, clue.cells, ORTHOGONAL[::-1])) is None:
            sheet.fence(clue.cells, " ".join(clue.words), "Japanese sums", dash="")
            continue
        outwards = -complex(move[1], move[0])
        places = [centre(clue.cells[0]) + outwards * (CELL * 0.8 + 4 * n) for n in range(300)]
        for words in reversed(clue.words or ["–"]):
            at = sheet.claim(places, complex(text_width(words, SIZE) + 20, SIZE + 8))
            sheet.add("signs", text(at, words, SIZE, fill=INK))
            sheet.anchors.append(at + 30)
    sheet.explain(f"Japanese sums: the totals of the {rule.colour} runs", text(SWATCH, "7 4", 32))


def _arrow(tail: complex, tip: complex) -> str:
    return path(through((tail, tip)) + arrowhead(tip, tip - tail, 12), INK, 3)


def _way_in(board: Board, cells: Sequence[Cell], moves: Sequence[Move]) -> Move | None:
    """The move that enters the board at the first cell and goes on through all the others."""
    first = cells[0]
    for down, right in moves:
        straight = all(cell == first.moved(n * down, n * right) for n, cell in enumerate(cells))
        if straight and not board.has(first.moved(-down, -right)):
            return down, right
    return None


def reading(rule: Straight) -> Reading:
    match rule:
        case Sandwich():
            crusts = f" between {' and '.join(map(str, rule.crusts))}" if rule.crusts else ""
            return Reading(str(rule.sum), "sandwich", f"sandwich{crusts}")
        case XSum(count=None):
            return Reading(str(rule.sum), "X-sum", "X-sum")
        case XSum():
            return Reading(str(rule.sum), f"first {rule.count}", f"total of the first {rule.count}")
        case Skyscraper():
            return Reading(str(rule.visible), "sky", "skyscrapers in view")
        case NumberedRoom():
            return Reading(str(rule.digit), "room", "numbered room")
        case FullRank():
            return Reading(
                f"#{rule.rank}", "rank", "rank among all rows and columns, read as numbers"
            )
        case RunSum():
            return Reading(str(rule.sum), "run", "run sum")
        case Outside():
            near = len(rule.cells)
            return Reading(
                run_together(rule.digits), f"in {near}", f"digits in the nearest {near} cells"
            )
        case OrderedBlock():
            return Reading(
                run_together(rule.digits), "block", "ordered block, read from the outside in"
            )
        case DollSum():
            return Reading(",".join(map(str, rule.sums)), "doll", "doll sums")
        case HiddenModular():
            return Reading(_SPANS[rule.extent], "modular", f"hidden modular line ({rule.extent})")
