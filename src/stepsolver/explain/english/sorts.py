"""What a clue is called without its place, and when that is enough to find it."""

from stepsolver.constraints import Clue, Model

_FAMILIES = ("dot", "whisper")
"""Nouns that will do without their adjective, if the puzzle has one sort."""
_PLAINER = {
    "x-sum": "X-sum",
    "index": "indexing",
    "negative": "no mark",
    "parity-cells": "odd or even",
}


def sort_of(clue: Clue) -> str:
    """ "black dot", "23 cage"."""
    if clue.naming:
        return clue.naming.sort
    return _PLAINER.get(clue.kind) or clue.kind.replace("-", " ")


def tag_of(clue: Clue, model: Model) -> str:
    """As `sort_of`, but just "dot" where there is no other sort of dot."""
    return model.derived(_shorter).get(sort_of(clue)) or sort_of(clue)


def _shorter(model: Model) -> dict[str, str]:
    sorts = {sort_of(clue) for clue in model.clues}
    families = [[sort for sort in sorts if sort.endswith(f" {noun}")] for noun in _FAMILIES]
    long = {sort_of(c) for c in model.clues if c.cells[2:] and not c.is_house and c.kind != "cage"}
    families += [list(long)] * all(sort.endswith(" line") for sort in long)
    return {each[0]: each[0].rpartition(" ")[2] for each in families if len(each) == 1}


def is_told_by(variables: set[int], clue: Clue, model: Model) -> bool:
    """Some variables that are named beside it tell it from the others of its sort."""
    shared = variables.intersection(clue.variables)
    if clue.kind == "index" and len(clue.cells) == 1:
        return model.index[clue.cells[0]] in variables
    if len(clue.cells) in (1, 2):
        return len(clue.cells) == 2 or bool(shared and clue.naming)
    if not shared or not clue.cells:
        return False
    rivals = (c for c in model.clues if c.kind == clue.kind and sort_of(c) == sort_of(clue))
    return all(c is clue or not shared.issubset(c.variables) for c in rivals)
