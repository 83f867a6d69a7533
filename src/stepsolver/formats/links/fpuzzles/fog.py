"""Fog in f-puzzles JSON, under the keys that SudokuPad reads."""

from collections.abc import Iterable

from stepsolver.formats.drawings.marks import around
from stepsolver.formats.links.fpuzzles.clues import FOG_CAGES
from stepsolver.formats.links.fpuzzles.drawn import cells_named
from stepsolver.formats.links.sudokupad.layers import Frame, triggers_of
from stepsolver.formats.links.values import Object, listed, objects, words
from stepsolver.puzzle import Board, Cell, Fog, FogTrigger

FOG_KEYS = ("fogofwar", "foglight", "triggereffect")


def fog_of(data: Object, metadata: Object, board: Board) -> Fog | None:
    lamps = [
        (name, cells_named(cage.get("cells")))
        for key in ("killercage", "cage")
        for cage in objects(data.get(key), key)
        if (name := words(cage.get("value")).upper()) in FOG_CAGES
    ]
    is_named = "foglight" in metadata or "foglight" in listed(data.get("negative"), "negative")
    if not (lamps or is_named or any(data.get(key) for key in FOG_KEYS)):
        return None
    lit = {*cells_named(data.get("foglight")), *around(cells_named(data.get("fogofwar")))}
    lit |= Frame().named(metadata.get("foglight"), board)
    for name, cells in lamps:
        lit.update(around(cells) if name == "FOW" else cells)
    triggers = tuple(triggers_of(data, Frame(), board))
    return Fog(lit=frozenset(filter(board.has, lit)), triggers=triggers or None)


def fog_keys(fog: Fog, board: Board) -> Object:
    """An empty list switches nothing on. So fog with no light is named in a cage with no cells,
    and fog that nothing clears has a trigger that lights nothing."""

    def names(cells: Iterable[Cell]) -> list[str]:
        return [str(cell) for cell in sorted(cells) if board.has(cell)]

    lit = [name.upper() for name in names(fog.lit)]
    keys: Object = {"foglight": lit} if lit else {"cage": [{"value": "foglight: none"}]}
    if fog.triggers is not None:
        live = [each for each in fog.triggers if each.cells and all(map(board.has, each.cells))]
        keys["triggereffect"] = [
            {
                "trigger": {"type": "cellvalue", "cell": "".join(names(each.cells))},
                "effect": {"type": "foglight", "cells": "".join(names(each.lights))},
            }
            for each in live or [FogTrigger(cells=frozenset(board.cells[:1]), lights=frozenset())]
        ]
    return keys
