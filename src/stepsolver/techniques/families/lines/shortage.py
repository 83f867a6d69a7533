"""Cells that see each other need as many digits as they are, so nothing may leave them fewer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stepsolver.constraints import ClueRecord, Constraint
from stepsolver.constraints.bits import bits, lowest, union
from stepsolver.engine import Reason, Step
from stepsolver.statements import Argument
from stepsolver.statements.lines import WouldLeave


@dataclass(slots=True)
class SeeEachOther(Reason):
    """It takes no more than a line's demands, and that these cells of it see each other."""

    line: ClueRecord
    demands: Sequence[Constraint]
    cells: tuple[int, ...]

    def argue(self, step: Step, say: Argument) -> None:
        say.rule(*self.demands, record=self.line)
        say.sees(self.cells, self.cells)
        say.conclude()


class Shortage(NamedTuple):
    """Some `digits` of another cell would keep each of these cells to its room, which holds just
    `left` of their candidates."""

    digits: int
    rooms: Mapping[int, int]
    left: int


def shortage(
    digits: int, cliques: Iterable[int], room: int, masks: Sequence[int]
) -> Shortage | None:
    """Cells of one clique with too few candidates in the room. The poorest are taken first."""
    for clique in cliques:
        left, rooms = 0, {}
        for v in sorted(bits(clique), key=lambda v: (masks[v] & room).bit_count()):
            left |= masks[v] & room
            rooms[v] = room
            if left.bit_count() < len(rooms):
                return Shortage(digits, dict(sorted(rooms.items())), left)
    return None


def would_leave(say: Argument, cell: int, shortages: Sequence[Shortage]) -> WouldLeave:
    """Gives the premises of some shortages, all of the same cells, and returns their claim.

    A digit that the cells could keep and still be short is not said to be gone.
    """
    cells, options = tuple(shortages[0].rooms), dict[int, int]()
    lacking = dict.fromkeys(cells, 0)
    for digits, rooms, left in shortages:
        spare = union(rooms.values()) & ~left
        while spare and left.bit_count() < len(cells) - 1:
            left, spare = left | 1 << lowest(spare), spare & (spare - 1)
        options[left] = options.get(left, 0) | digits
        for v in cells:
            lacking[v] |= rooms[v] & ~left
    for v in cells:
        say.given([v], ~lacking[v], silent=not lacking[v] & ~say.cited.absent.get(v, 0))
    return WouldLeave((cell, *cells), tuple((digits, left) for left, digits in options.items()))
