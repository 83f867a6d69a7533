"""Rules about groups of digits that the setter chooses. The usual groups have their own kinds."""

from stepsolver.formats.links.draft import Draft
from stepsolver.formats.links.grouplines import add_group_line
from stepsolver.formats.links.sudokumaker import ids
from stepsolver.formats.links.values import Object
from stepsolver.puzzle import Board

_LINE_KINDS = {"parity": "parity", "mod3": "modular", "entropy": "entropic"}


def _usual_classes(board: Board, groups: list[list[int]]) -> str | None:
    symbols, third = board.symbols, len(board.symbols) // 3
    usual = {
        "parity": [[d for d in symbols if d % 2 == rest] for rest in range(2)],
        "mod3": [[d for d in symbols if d % 3 == rest] for rest in range(3)],
    }
    if len(symbols) % 3 == 0:
        usual["entropy"] = [list(symbols[at * third : (at + 1) * third]) for at in range(3)]
    return next((name for name, each in usual.items() if sorted(each) == sorted(groups)), None)


def windows(draft: Draft, constraint: Object) -> None:
    """Every 2x2 block has a digit of each group."""
    board = draft.board
    groups = ids.digit_sets(board, constraint.get("groups"))
    if classes := _usual_classes(board, groups):
        draft.add("window-classes", classes=classes)
        return
    for cell in board.cells:
        if board.has(cell.moved(1, 1)):
            block = [cell, cell.moved(0, 1), cell.moved(1, 0), cell.moved(1, 1)]
            for group in groups:
                draft.deny("absent-digits", block, digits=group)


def group_lines(draft: Draft, constraint: Object) -> None:
    """With N groups, any N cells in a row take one digit of each."""
    groups = ids.digit_sets(draft.board, constraint.get("groups"))
    classes = _usual_classes(draft.board, groups)
    for line in ids.paths(draft.board, constraint.get("lines")):
        if classes:
            draft.add_line(_LINE_KINDS[classes], line)
        else:
            add_group_line(draft, line, groups)
