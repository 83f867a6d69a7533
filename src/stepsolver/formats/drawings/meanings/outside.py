"""Clues around the grid."""

from collections.abc import Iterator

from stepsolver.formats.drawings.scene import Clue, Scene
from stepsolver.formats.prose.phrases import Statement

_STRAIGHT = ("sandwich", "x-sum", "skyscraper", "numbered-room")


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
