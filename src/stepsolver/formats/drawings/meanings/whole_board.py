"""Rules that need no shape, though some have one to remind the player."""

from collections.abc import Iterator

from stepsolver.formats.drawings.scene import Clue, Scene
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.prose.phrases import Statement
from stepsolver.puzzle import Cell


def switch(scene: Scene, said: Statement) -> Iterator[Clue]:
    yield Clue((), [scene.rule(said.meaning)])
    if "king" in said.values:
        yield Clue((), [scene.rule("anti-king")])


def disjoint(scene: Scene, said: Statement) -> Iterator[Clue]:
    if len(set(map(len, scene.board.regions))) == 1:
        yield Clue((), [scene.option(Draft.add_disjoint_groups)])


def window_entropy(scene: Scene, said: Statement) -> Iterator[Clue]:
    yield Clue((), [scene.rule("window-classes", classes="entropy")])


def diagonals(scene: Scene, said: Statement) -> Iterator[Clue]:
    size = scene.board.rows
    drawn = scene.meant(said.subject, "diagonal") or scene.of("diagonal")
    ways = {
        "main": {Cell(at, at) for at in range(1, size + 1)},
        "anti": {Cell(at, size + 1 - at) for at in range(1, size + 1)},
    }
    named = [way for way, word in (("main", "falling"), ("anti", "rising")) if word in said.values]
    is_declared = any(each.kind == "diagonal" for each in scene.draft.declarations)
    for way, cells in ways.items():
        shapes = [shape for shape in drawn or scene.of("line") if set(shape.cells) == cells]
        is_implied = not drawn and not is_declared and ("both" in said.values or said.only_named)
        if way in named or (not named and (shapes or is_implied)):
            yield Clue(tuple(shapes), [scene.rule("diagonal", direction=way)])


def indexes(axis: str, scene: Scene, said: Statement) -> Iterator[Clue]:
    board = scene.board
    for place in (word for word in said.values.get("places", "1 5 9").split() if word.isdecimal()):
        if cells := (board.column if axis == "column" else board.row)(int(place)):
            shading = [shape for shape in scene.of("shading") if shape.cells[0] in cells]
            yield Clue(tuple(shading), [scene.rule("index", cells, axis=axis)])
