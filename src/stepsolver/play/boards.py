"""A puzzle as the page needs it: what a player sees, and never an answer."""

from hashlib import sha256
from typing import Any

from stepsolver.api.results import FORMAT_VERSION
from stepsolver.constraints import HOUSE_KINDS, Model
from stepsolver.constraints.bits import bits
from stepsolver.explain.fog.words import rule_of_light
from stepsolver.explain.pictures.clues.together import DISJOINT, disjoint_groups
from stepsolver.fog.sight import seen
from stepsolver.formats.partial import without_spoilers
from stepsolver.play.drawings import board_drawing
from stepsolver.puzzle import Position, Puzzle
from stepsolver.rules import compile_puzzle, rule_of, statements


def outline(puzzle: Puzzle) -> dict[str, Any]:
    """Enough to draw and play a plain chart."""
    board = puzzle.board
    return {
        "title": puzzle.title,
        "rows": board.rows,
        "cols": board.cols,
        "symbols": list(board.symbols),
        "cells": list(map(str, board.cells)),
        "givens": {str(cell): digit for cell, digit in sorted(puzzle.givens.items())},
    }


def described(puzzle: Puzzle) -> dict[str, Any]:
    """In fog, as it is before the first digit."""
    model, puzzle = compile_puzzle(puzzle), without_spoilers(puzzle)
    description = {
        "version": FORMAT_VERSION,
        "warnings": list(puzzle.warnings),
        **outline(puzzle),
        "setter": puzzle.setter,
        "identity": _identity(puzzle, model),
        "rules": _rules(puzzle, model),
        "prose": puzzle.prose,
        "margin": list(puzzle.margin),
        "position": puzzle.position and _layers(puzzle.position),
    }
    if puzzle.fog:
        return description | sight(seen(puzzle, puzzle.fog.lit), puzzle)
    if is_plain_chart(puzzle):
        return description
    return description | board_drawing(puzzle) | _cell_facts(model)


def sight(visible: Puzzle, whole: Puzzle) -> dict[str, Any]:
    """All of a fog puzzle's description that changes with the light."""
    model = compile_puzzle(visible)
    return {
        "givens": outline(visible)["givens"],
        "fogged": list(map(str, sorted(visible.fogged))),
        "rules": [*_rules(visible, model), rule_of_light(whole)],
        **board_drawing(visible),
        **_cell_facts(model),
    }


def _layers(position: Position) -> dict[str, Any]:
    return {
        "entries": {str(cell): digit for cell, digit in position.entries.items()},
        "marks": {str(cell): sorted(digits) for cell, digits in position.marks.items()},
        "corners": {str(cell): sorted(digits) for cell, digits in position.corner.items()},
    }


def is_plain_chart(puzzle: Puzzle) -> bool:
    """Its one rule is the equation, which the page checks by itself."""
    if len(puzzle.declarations) != 1 or puzzle.board.houses:
        return False
    rule = puzzle.declarations[0]
    return puzzle.is_bosanowa and not rule.negated and rule.condition is None


def _rules(puzzle: Puzzle, model: Model) -> list[str]:
    """Disjoint groups are one rule to a player, though each is declared by itself."""
    houses = [clue for clue in model.clues if clue.kind in HOUSE_KINDS]
    groups = disjoint_groups(puzzle.board, (house.cells for house in houses))
    labels = {house.declaration for house in houses if frozenset(house.cells) in groups}
    others = tuple(each for each in puzzle.declarations if each.label not in labels)
    said = statements(puzzle.model_copy(update={"declarations": others}))
    return [*said, f"{DISJOINT.capitalize()}."] if groups else said


def _identity(puzzle: Puzzle, model: Model) -> str:
    """The same for one puzzle in any format, whatever its labels and the order of its rules."""
    board, parts = puzzle.board, set()
    for declaration in puzzle.declarations:
        standing = (declaration.negated, declaration.condition)
        if declaration.kind not in ("sudoku", "unique") or any(standing):
            parts.add(repr((rule_of(declaration, board), standing)))
    parts |= {repr(sorted(clue.cells)) for clue in model.clues if clue.kind in HOUSE_KINDS}
    # Two puzzles may differ only in what was not read.
    is_bare = not puzzle.givens and all(c.kind in HOUSE_KINDS or not c.cells for c in model.clues)
    in_doubt = puzzle.may_lack_rules and (is_bare or puzzle.warnings)
    unread = (puzzle.title, puzzle.prose, puzzle.warnings) if in_doubt else ()
    whole = (board.cells, board.symbols, sorted(puzzle.givens.items()), sorted(parts), unread)
    return sha256(repr(whole).encode()).hexdigest()[:12]


def _cell_facts(model: Model) -> dict[str, Any]:
    """The clues that have a place, the cells that each cell sees, and the words for shading."""
    cells = model.board.cells
    shades = [v.labels for v in model.variables if v.role in ("shade", "modifier", "electron")]
    return {
        "clues": [
            {"name": clue.name, "cells": list(map(str, clue.cells))}
            for clue in model.clues
            if clue.cells and clue.kind not in ("row", "column")
        ],
        "peers": {
            str(cell): [str(cells[peer]) for peer in bits(model.peers[v]) if peer < len(cells)]
            for v, cell in enumerate(cells)
        },
        "shades": shades[0] if shades else [],
    }
