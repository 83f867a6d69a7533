"""ISS text to a puzzle."""

import re
from collections.abc import Iterator
from urllib.parse import unquote_plus

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.iss import killers
from stepsolver.formats.iss.choices import read_item
from stepsolver.formats.iss.extras import Extras
from stepsolver.formats.iss.grid import SETTINGS, Sheet, is_on_labels
from stepsolver.formats.iss.items import GIVEN, Item, name_of, parse
from stepsolver.formats.iss.telling import form_of, sections
from stepsolver.formats.jigsaw import read_grids
from stepsolver.formats.text import one_line, tidy
from stepsolver.puzzle import Puzzle, parse_cell, standard_board

_MOST_NAMED = 6


def read_iss_link(link: str) -> Puzzle:
    query = re.search(r"[?&]q=([^&#]*+)", link)
    if not query or not query[1]:
        raise InvalidInputError(
            "this link to the Interactive Sudoku Solver has no puzzle after ?q="
        )
    return read_iss(tidy(unquote_plus(query[1])))


def read_iss(text: str) -> Puzzle:
    """Its sections all apply. A line of words before them is the title."""
    parts = sections(text)
    has_title = len(parts) > 1 and re.fullmatch(r"\s*+[^\W\d_]{2}[^\n~]{0,78}\s*+", parts[0])
    title = one_line(parts.pop(0)) if has_title and not form_of(parts[0]) else ""
    sheet = Sheet([item for part in _joined(parts) for item in _items(part)])
    _read_items(sheet)
    return sheet.draft.finish(title, "", "")


def _joined(parts: list[str]) -> Iterator[str]:
    """Blank lines may stand inside a block or a grid, so like parts are read together."""
    yield from (part for part in parts if "killer" in form_of(part))
    others = [part for part in parts if "killer" not in form_of(part)]
    for is_items in (True, False):
        if like := [
            part
            for part in others
            if bool(form_of(part) or "~" in part or ".End" in part) == is_items
        ]:
            yield "\n".join(like)


def _items(section: str) -> list[Item]:
    form, text = form_of(section), "".join(section.split())
    if form == "short killer":
        return killers.short_killer(text)
    if form == "long killer":
        return killers.long_killer(text)
    if form or "~" in text:
        return parse(text)
    return _grid_items(read_grids(section.strip().removeprefix("=")))


def _grid_items(puzzle: Puzzle) -> list[Item]:
    board = puzzle.board
    allowed = {cell: [digit] for cell, digit in puzzle.givens.items()}
    for each in puzzle.declarations[1:]:
        allowed[parse_cell(each.params["cells"][0])] = each.params["digits"]
    if board.rows > 16:
        raise InvalidInputError("a grid beside an ISS string has at most 16 rows")
    givens = ("_".join([name_of(cell), *map(str, digits)]) for cell, digits in allowed.items())
    shape = (f"{board.rows}x{board.cols}", f"{board.symbols[0]}-{board.symbols[-1]}")
    items = [Item("Shape", shape), Item(GIVEN, tuple(givens))]
    if board.regions != standard_board(board.rows).regions:
        layout = "".join(f"{board.region_of[cell]:x}" for cell in board.cells)
        items += [Item("NoBoxes"), Item("Jigsaw", (layout,))]
    return items


def _read_items(sheet: Sheet) -> None:
    """Goes on past a type that has no kind here, so that the refusal can name them all."""
    unsupported: dict[str, None] = {}
    builds_regions = bool(sheet.of_type("ChaosConstruction"))
    extras = Extras(sheet)
    for item in sheet.items:
        if item.type not in SETTINGS and not (builds_regions and is_on_labels(item)):
            try:
                for part in extras.take(item):
                    read_item(sheet, part)
            except UnsupportedError as error:
                unsupported[error.cause] = None
    extras.finish()
    if unsupported:
        named = ", ".join(list(unsupported)[:_MOST_NAMED])
        more = f" and {len(unsupported) - _MOST_NAMED} more" * (len(unsupported) > _MOST_NAMED)
        is_one = len(unsupported) == 1
        subject = f"the ISS rule {named} is" if is_one else f"the ISS rules {named}{more} are"
        raise UnsupportedError(f"{subject} not supported")
