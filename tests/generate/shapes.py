"""What a chart's shape is like, worked out apart from the generator."""


def is_connected(board):
    reached, frontier = set(), [board.cells[0]]
    while frontier:
        reached.add(cell := frontier.pop())
        frontier += [near for near in board.neighbours(cell) if near not in reached]
    return len(reached) == len(board.cells)


def blocks(board):
    corners = ((0, 1), (1, 0), (1, 1))
    return sum(len(board.neighbours(cell, corners)) == 3 for cell in board.cells)


def loops(board):
    """The cycles of a connected shape that are not 2×2 blocks."""
    links = sum(len(board.neighbours(cell)) for cell in board.cells) // 2
    return links - len(board.cells) + 1 - blocks(board)
