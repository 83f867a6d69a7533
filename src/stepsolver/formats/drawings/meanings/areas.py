"""Rules on a set of cells, whether shading, a cage or a line marks it out."""

from collections.abc import Iterator, Sequence

from stepsolver.formats.drawings.meanings import cages
from stepsolver.formats.drawings.paths import networks
from stepsolver.formats.drawings.scene import Clue, Scene
from stepsolver.formats.drawings.shapes import Shape, cells_of
from stepsolver.formats.prose.phrases import Statement
from stepsolver.puzzle import Cell


def _by_colour(shapes: Sequence[Shape]) -> list[list[Shape]]:
    groups: dict[object, list[Shape]] = {}
    for shape in shapes:
        groups.setdefault(shape.colour, []).append(shape)
    return list(groups.values())


def _parts(scene: Scene, shapes: Sequence[Shape]) -> list[list[Shape]]:
    """Those that hang together by their edges. A cage is a part by itself."""
    parts = [[shape] for shape in shapes if shape.form == "cage"]
    left = {shape.cells[0]: shape for shape in shapes if shape.form != "cage"}
    for first in sorted(left):
        part = [left.pop(first)] if first in left else []
        for shape in part:
            part += [left.pop(c) for c in scene.board.neighbours(shape.cells[0]) if c in left]
        parts += [part] if part else []
    return parts


def _areas(scene: Scene, said: Statement) -> list[list[Shape]]:
    """The cells of one colour are one area, unless they are too many."""
    shapes = scene.named(said.subject)
    if said.subject.form in ("line", "thermo"):
        return networks(shapes or scene.of("line"))
    size = 0 if said.subject.form == "cage" else len(scene.board.symbols)
    split = ([each] if len(each) <= size else _parts(scene, each) for each in _by_colour(shapes))
    return [area for areas in split for area in areas]


def distinct(scene: Scene, said: Statement) -> Iterator[Clue]:
    if said.subject.form == "cage":
        yield from cages.distinct(scene, said)
        return
    done = scene.shapes_with("renban", "nabner", "thermo", "unique")
    for area in _areas(scene, said):
        if len(cells := cells_of(area)) <= len(scene.board.symbols):
            options = [[] if done.issuperset(area) else scene.rule("unique", cells)]
            if area[0].form != "line" and len(parts := _parts(scene, area)) > 1:
                options.append([r for part in parts for r in scene.rule("unique", cells_of(part))])
            yield Clue(tuple(area), options)


def renbans(scene: Scene, said: Statement) -> Iterator[Clue]:
    for area in _areas(scene, said):
        explained = tuple(shape for shape in area if not shape.text)
        yield Clue(explained, [scene.rule("renban", cells_of(area))])


def clones(scene: Scene, said: Statement) -> Iterator[Clue]:
    for coloured in _by_colour(scene.named(said.subject)):
        alike: dict[tuple[Cell, ...], list[list[Shape]]] = {}
        for part in _parts(scene, coloured):
            first, *others = sorted(cells_of(part))
            outline = tuple(cell.moved(-first.row, -first.col) for cell in others)
            alike.setdefault(outline, []).append(part)
        for copies in (copies for copies in alike.values() if len(copies) > 1):
            matching = zip(*(sorted(cells_of(part)) for part in copies), strict=True)
            rules = [rule for cells in matching for rule in scene.rule("clone", cells)]
            yield Clue(tuple(shape for part in copies for shape in part), [rules])


def decorations(scene: Scene, said: Statement) -> Iterator[Clue]:
    if shapes := [shape for shape in scene.named(said.subject) if shape not in scene.taken]:
        yield Clue(tuple(shapes), [[]])
