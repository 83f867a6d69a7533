"""Tampers with what the fog covers, using nothing of `stepsolver.fog`."""

from random import Random

import stepsolver
from stepsolver.explain.pictures import Picture, hint_overlay
from stepsolver.puzzle import Cell, Declaration, parse_cell
from stepsolver.rules import rule_of

LINES = ("whispers", "renban", "thermo", "parity", "entropic", "palindrome", "arrow")
ON_THE_GRID = (*LINES, "cage", "equality-cage", "kropki", "pair", "quadruple", "region-sum")


def around(cell):
    return {cell.moved(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)}


def light(puzzle, entries):
    """As Open Rules has it."""
    fog = puzzle.fog
    if fog.triggers is None:
        reach = ({cell} if cell in puzzle.givens else around(cell) for cell in entries)
    else:
        reach = (each.lights for each in fog.triggers if each.cells and each.cells <= set(entries))
    return frozenset(filter(puzzle.board.has, fog.lit.union(*reach)))


def begun_at(puzzle, entries):
    """The position as a puzzle of its own, so that no answer is needed to light it."""
    lit = light(puzzle, entries) | set(entries)
    fog = puzzle.fog.model_copy(update={"lit": lit})
    update = {"givens": puzzle.givens | entries, "fog": fog, "stored_solution": None}
    return puzzle.model_copy(update=update)


def emptied(puzzle):
    """Without the givens and the clues that have no lit cell."""
    lit = puzzle.fog.lit
    kept = [d for d in puzzle.declarations if d.kind not in ON_THE_GRID or _cells(d, puzzle) & lit]
    givens = {cell: digit for cell, digit in puzzle.givens.items() if cell in lit}
    return puzzle.model_copy(update={"declarations": tuple(kept), "givens": givens})


def changed(puzzle, seed=0):
    """With other covered givens and clues, other covered ends and totals, and in another order."""
    rng, board, lit = Random(seed), puzzle.board, puzzle.fog.lit
    bare, dark = emptied(puzzle), [cell for cell in board.cells if cell not in lit]
    everywhere = [each for each in bare.declarations if each.kind not in ON_THE_GRID]
    clues = [_altered(each, puzzle, rng) for each in bare.declarations if each not in everywhere]
    for number, cell in enumerate(rng.sample(dark, min(len(dark), 3))):
        if (other := cell.moved(0, 1)) in dark:
            params = {"cells": [str(cell), str(other)], "colour": "black"}
            clues.append(Declaration(label=f"new-{number}", kind="kropki", params=params))
    rng.shuffle(clues)
    givens = bare.givens | {cell: rng.choice(board.symbols) for cell in dark[::7]}
    return puzzle.model_copy(update={"declarations": (*clues, *everywhere), "givens": givens})


def _cells(declaration, puzzle):
    return set(rule_of(declaration, puzzle.board).drawn_cells())


def _altered(declaration, puzzle, rng):
    lit, params, own = puzzle.fog.lit, dict(declaration.params), _cells(declaration, puzzle)
    cells = [parse_cell(name) for name in params["cells"]]
    free = [cell for cell in puzzle.board.cells if cell not in lit | own]
    if declaration.kind in LINES and cells[-1] not in lit and not params.get("loop"):
        onward = [cell for cell in free if cell in around(cells[-1])]
        if len(cells) > 2 and cells[-2] not in lit:
            cells.pop()
        elif onward:
            cells.append(rng.choice(onward))
    elif declaration.kind == "cage":
        if min(cells) not in lit:
            params["total"] = rng.randint(10, 30)
        taken = set().union(*(_cells(d, puzzle) for d in puzzle.declarations if d.kind == "cage"))
        unseen = (c for c in free if c not in taken and c > min(own) and not around(c) & own & lit)
        cells += [c for c in unseen if own.intersection(puzzle.board.neighbours(c))][:1]
    return declaration.model_copy(update={"params": params | {"cells": list(map(str, cells))}})


def all_that_is_shown(puzzle):
    """The first hint with its picture, or None if it is not one from what is visible."""
    hint = stepsolver.hint(puzzle, max_level="hard")
    if hint.peeks or hint.status != "hint":
        return None
    picture = Picture(hint._sight)
    overlay = hint_overlay(picture, trace=hint._trace, answer=True)
    return hint.to_json() | {"warnings": None}, picture.svg(overlay=overlay, legend=True)


def positions(walkthrough):
    """The entries at each point at which the fog lifts."""
    entries: dict[Cell, int] = {}
    yield {}
    for step in walkthrough.steps:
        if step.revealed:
            yield dict(entries)
        entries |= {parse_cell(each.cell): each.digit for each in step.placed}
