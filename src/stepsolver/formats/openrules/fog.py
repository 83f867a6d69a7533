"""The `fog` key of the front matter."""

from collections.abc import Iterator
from typing import Any

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.assembly import check_cell, names
from stepsolver.formats.openrules.front import FrontMatter
from stepsolver.formats.text import integer, quoted
from stepsolver.puzzle import Board, Cell, Fog, FogTrigger, parse_cell
from stepsolver.rules.registry import did_you_mean


def read_fog(front: FrontMatter, board: Board) -> Fog | None:
    if "fog" not in front.values:
        return None
    with front.at("fog"):
        fog = _mapping(front.values["fog"] or {}, "fog", ["initiallyLit", "links"])
        lit = _cells(fog.get("initiallyLit", []), board, "initiallyLit")
        if "links" not in fog:
            return Fog(lit=_on(board, lit))
        links = _list(fog["links"], "links")
        limits.check_limit(len(links), limits.DECLARATIONS, "the number of the fog's links")
        return Fog(lit=_on(board, lit), triggers=tuple(_link(each, board) for each in links))


def fog_lines(fog: Fog, board: Board) -> Iterator[str]:
    def listed(cells: frozenset[Cell]) -> str:
        return f"[{', '.join(names(sorted(cells)))}]"

    yield "fog:"
    yield f"  initiallyLit: {listed(frozenset(filter(board.has, fog.lit)))}"
    if fog.triggers is not None:
        links = [each for each in fog.triggers if each.cells]
        yield "  links:" if links else "  links: []"
        for each in links:
            lights = frozenset(filter(board.has, each.lights))
            yield f"    - {{trigger: {listed(each.cells)}, lights: {listed(lights)}}}"


def _link(value: object, board: Board) -> FogTrigger:
    """A trigger may be off the board, and then it never fires."""
    link = _mapping(value, "a link of the fog", ["trigger", "lights"])
    if not (cells := _cells(link.get("trigger", []), board, "trigger")):
        raise InvalidInputError("a link of the fog needs a cell in its 'trigger'")
    lights = _cells(link.get("lights", []), board, "lights")
    return FogTrigger(cells=frozenset(cells), lights=_on(board, lights))


def _mapping(value: object, what: str, keys: list[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InvalidInputError(f"{what} must be a mapping, with {keys[0]!r} and {keys[1]!r}")
    for key in (key for key in value if key not in keys):
        raise InvalidInputError(f"{what} has no key {quoted(key)}{did_you_mean(key[:60], keys)}")
    return value


def _list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise InvalidInputError(f"the fog's {what!r} must be a list")
    return value


def _cells(value: object, board: Board, what: str) -> list[Cell]:
    """Each is a name, or a number that counts along the rows from 0."""
    cells = []
    for each in _list(value, what):
        if not isinstance(each, str):
            raise InvalidInputError(f"a cell of the fog's {what!r} is written like r2c7, or 15")
        if each.isdecimal():
            row, col = divmod(integer(each, "a cell"), board.cols)
            cells.append(Cell(row + 1, col + 1))
        else:
            cells.append(parse_cell(each[:40]))
    return cells


def _on(board: Board, cells: list[Cell]) -> frozenset[Cell]:
    """Light may fall on a hole."""
    return frozenset(check_cell(cell, board) for cell in cells if cell not in board.holes)
