"""For a draft with several answers: an area that nothing holds."""

from stepsolver.api.verify.allowance import Allowance
from stepsolver.api.verify.deciding import Decision
from stepsolver.api.verify.redundancy import is_plain_house
from stepsolver.api.verify.result import LooseArea
from stepsolver.constraints import Clue
from stepsolver.explain.english.words import capitalised, listing
from stepsolver.proof import answers
from stepsolver.puzzle import Cell
from stepsolver.rules import rule_of
from stepsolver.solving.policy import Digits

_ALL_BARE = "The grid holds no given or drawn clue."


def loose_area(decision: Decision, target: Digits, allowance: Allowance) -> LooseArea | None:
    """Houses of one kind with no given or clue, if they can vary with the rest as in `target`."""
    model, board, effort = decision.model, decision.model.board, allowance.effort()
    houses = [clue for clue in model.clues if is_plain_house(clue, board)]
    held, bare = _held_cells(decision, houses), dict[str, list[Clue]]()
    for house in sorted(houses, key=lambda house: (house.kind, min(house.cells))):
        if held.isdisjoint(house.cells):
            bare.setdefault(house.kind, []).append(house)
    for alike in sorted(bare.values(), key=len, reverse=True):
        area, masks = {cell for house in alike for cell in house.cells}, decision.masks
        for v, cell in enumerate(board.cells):
            masks[v] &= -1 if cell in area else 1 << target[v]
        if answers(model, masks, 1, effort, other_than=target):
            text = _said(alike) if len(area) < len(board.cells) else _ALL_BARE
            return LooseArea(list(map(str, sorted(area))), text)
    return None


def _said(houses: list[Clue]) -> str:
    names, kind = [house.name for house in houses], houses[0].kind
    numbers = [name.removeprefix(f"{kind} ") for name in names]
    subject, holds, it = listing(names), *(("hold", "they") if names[1:] else ("holds", "it"))
    if names[1:] and all(map(str.isdigit, numbers)):
        subject = f"{'boxes' if kind == 'box' else kind + 's'} {listing(numbers)}"
    return (
        f"{capitalised(subject)} {holds} no given or drawn clue, and {it} can be filled in several "
        "ways even when the rest of the grid is settled."
    )


def _held_cells(decision: Decision, houses: list[Clue]) -> set[Cell]:
    """A rule that reaches every cell, such as anti-knight, holds none in particular."""
    puzzle, model = decision.puzzle, decision.model
    reach: dict[str, set[Cell]] = {}
    for clue in set(model.clues).difference(houses):
        cells = reach.setdefault(clue.declaration or clue.label, set())
        cells.update(cell for v in clue.variables for cell in model.variables[v].cells)
    held = set(puzzle.givens).union(*(c for c in reach.values() if len(c) < model.cell_count))
    clues = (each for each in puzzle.declarations if each.label in reach)
    return held.union(*(rule_of(each, puzzle.board).drawn_cells() for each in clues))
