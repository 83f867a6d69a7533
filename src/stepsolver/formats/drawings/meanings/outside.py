"""Clues around the grid."""

import re
from collections.abc import Iterator

from stepsolver.formats.assembly import names
from stepsolver.formats.drawings.marks import cell_at
from stepsolver.formats.drawings.scene import Clue, Scene
from stepsolver.formats.drawings.shapes import Shape
from stepsolver.formats.prose.phrases import Statement
from stepsolver.puzzle import Cell

_STRAIGHT = ("sandwich", "x-sum", "skyscraper", "numbered-room", "japanese-sums")


def little_killers(scene: Scene, said: Statement) -> Iterator[Clue]:
    for clue in scene.of("diagonal clue"):
        if (total := clue.number) is not None:
            yield Clue((clue,), [scene.rule("little-killer", clue.cells, sum=total)])


def straight(kind: str, parameter: str, scene: Scene, said: Statement) -> Iterator[Clue]:
    """They all look alike, so they are read only if the prose has one kind of them."""
    if len({each.meaning for each in scene.stating(*_STRAIGHT)}) > 1:
        return
    symbols, crusts = scene.board.symbols, [said.number("low"), said.number("high")]
    params = {} if crusts in ([None, None], [symbols[0], symbols[-1]]) else {"crusts": crusts}
    for clue in scene.of("outside clue"):
        if (number := clue.number) is not None:
            yield Clue((clue,), [scene.rule(kind, clue.cells, **{parameter: number}, **params)])


def japanese_sums(scene: Scene, said: Statement) -> Iterator[Clue]:
    """Runs of several colours are another rule. Any sign of those leaves the clues unread."""
    board, lanes = scene.board, dict[tuple[Cell, ...], list[Shape]]()
    margin = [s for s in scene.shapes if not s.cells or s.form == "outside clue"]
    is_plain = all(
        s.form != "mark" and re.fullmatch(r"(?:(?:[0-9]{1,2}|\?)(?:[\s,]+|$))+", s.text)
        for s in margin
    )
    is_plain &= "colour" not in scene.unread.split()
    if not is_plain or len({each.meaning for each in scene.stating(*_STRAIGHT)}) > 1:
        return
    for shape in sorted(margin, key=lambda shape: shape.points):
        lane = tuple(sorted(shape.cells))
        if not lane and shape.points:
            place = cell_at(shape.points[0])
            lane = board.row(place.row) or board.column(place.col)
        lanes.setdefault(lane, []).append(shape)
    clues = [
        {"cells": names(lane), "sums": [int(word) if word != "?" else None for word in words]}
        for lane, shapes in lanes.items()
        if (words := re.findall(r"[0-9]+|\?", " ".join(shape.text for shape in shapes)))
    ]
    if clues and () not in lanes:
        is_shaded = any(
            each.values.keys() & {"shaded", "dark"} for each in scene.stating("japanese-sums")
        )
        params = {"shaded": True} if is_shaded else {}
        yield Clue(tuple(margin), [scene.rule("japanese-sums", None, clues=clues, **params)])
