"""Groups of cells that hang together by their edges."""

from collections.abc import Callable, Collection, Iterator, Sequence

from stepsolver.constraints import Builder, Connected
from stepsolver.puzzle import Board, Cell


def pieces(board: Board, cells: Collection[Cell]) -> list[set[Cell]]:
    """The orthogonally connected groups that these cells fall into."""
    unreached, found = set(cells), []
    while unreached:
        frontier = [min(unreached)]
        piece = set(frontier)
        while frontier:
            unreached -= piece
            frontier = list(unreached & {n for cell in frontier for n in board.neighbours(cell)})
            piece.update(frontier)
        unreached -= piece
        found.append(piece)
    return found


def shapes(
    board: Board,
    first: Cell,
    room: Collection[Cell],
    size: int,
    may_grow: Callable[[tuple[Cell, ...]], bool],
) -> Iterator[tuple[Cell, ...]]:
    """Each connected set of `size` cells in `room` that has `first` and passes as it grows."""

    def grown(
        shape: tuple[Cell, ...], edge: list[Cell], met: set[Cell]
    ) -> Iterator[tuple[Cell, ...]]:
        # A cell of the edge that is passed over stays met, so no shape is reached twice.
        for at, cell in enumerate(edge):
            if not may_grow(larger := (*shape, cell)):
                continue
            if len(larger) == size:
                yield larger
            else:
                fresh = [n for n in board.neighbours(cell) if n in room and n not in met]
                yield from grown(larger, [*edge[at + 1 :], *fresh], met.union(fresh))

    return grown((), [first] if first in room and size > 0 else [], {first})


def connect(
    build: Builder, cells: Sequence[Cell], variables: Sequence[int], code: int, says: str
) -> None:
    """The cells whose variable takes `code` are one group."""
    position = {cell: at for at, cell in enumerate(cells)}
    adjacent = tuple(
        tuple(position[near] for near in build.board.neighbours(cell) if near in position)
        for cell in cells
    )
    build.add(Connected(build.clue, tuple(variables), 1 << code, adjacent, says=says))
