"""The lights and the triggers of SudokuMaker's fog."""

from collections.abc import Callable, Iterator, Mapping

from stepsolver.errors import UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.links.sudokumaker import ids
from stepsolver.formats.links.values import Object, listed, objects, words
from stepsolver.formats.text import integer
from stepsolver.puzzle import Board, Cell, Fog, FogTrigger

LIGHTS, TRIGGERS = 4000, 4001

_PATTERNS: tuple[Callable[[int, int], bool], ...] = (
    lambda down, across: down == across == 0,
    lambda down, across: down + across == 1,
    lambda down, across: down == across == 1,
    lambda down, across: down * across == 2,
    lambda down, across: down == 0,
    lambda down, across: across == 0,
)
"""By its number, whether a pattern lights a cell that is so far from the digit."""


def fog_of(constraints: Mapping[int, list[Object]], board: Board) -> Fog | None:
    if not constraints[LIGHTS] and not constraints[TRIGGERS]:
        return None
    lamps = (each.get("lightCells", each.get("cells")) for each in constraints[LIGHTS])
    lit = frozenset(cell for each in lamps for cell in ids.cells(board, each))
    triggers = [each for custom in constraints[TRIGGERS] for each in _triggers(custom, board)]
    return Fog(lit=lit, triggers=tuple(triggers) if constraints[TRIGGERS] else None)


def _triggers(custom: Object, board: Board) -> Iterator[FogTrigger]:
    """Each cell but the `overrides` lights the patterns. A trigger has its label's effects."""
    numbers = {integer(each, "a pattern") for each in listed(custom.get("patterns"), "patterns")}
    if unknown := numbers.difference(range(len(_PATTERNS))):
        raise UnsupportedError(f"the fog pattern {min(unknown)} is not supported")
    overridden = set(ids.cells(board, custom.get("overrides")))
    for cell in (cell for cell in board.cells if numbers and cell not in overridden):
        lights = frozenset(
            other
            for other in board.cells
            for n in numbers
            if _PATTERNS[n](abs(other.row - cell.row), abs(other.col - cell.col))
        )
        yield FogTrigger(cells=frozenset([cell]), lights=lights)
    effects: dict[str, set[Cell]] = {}
    for effect in objects(custom.get("effects"), "effects"):
        lit = effects.setdefault(words(effect.get("label")), set())
        lit.update(ids.cells(board, effect.get("cells")))
    labelled = objects(custom.get("triggers"), "triggers")
    limits.check_limit(len(labelled), limits.DECLARATIONS, "the number of the fog's triggers")
    for trigger in labelled:
        lights = frozenset(effects.get(words(trigger.get("label")), ()))
        yield FogTrigger(cells=frozenset(ids.cells(board, trigger.get("cells"))), lights=lights)
