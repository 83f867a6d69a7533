"""A line on which any N cells in a row take one digit from each of N groups."""

from itertools import combinations

from stepsolver.errors import UnsupportedError
from stepsolver.formats.links.draft import Cells, Draft


def add_group_line(draft: Draft, line: Cells, groups: list[list[int]]) -> None:
    digits = sorted(digit for group in groups for digit in group)
    if len(set(digits)) < len(digits):
        raise UnsupportedError("lines whose groups of digits overlap are not supported")
    if len(digits) < len(draft.board.symbols):
        draft.add("allowed-digits", line, digits=digits)
    size = len(groups)
    for group in groups:
        for start in range(len(line) - size + 1):
            draft.deny("absent-digits", line[start : start + size], digits=group)
        # A line too short to hold every group still repeats none.
        for pair in combinations(line, 2) if len(line) < size else ():
            draft.deny("allowed-digits", pair, digits=group)
