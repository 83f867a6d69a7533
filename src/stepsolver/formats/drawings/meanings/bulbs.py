"""Lines that start or end in a circle: thermometers, arrows, and lines between two ends."""

from collections.abc import Iterator
from math import dist

from stepsolver.formats.drawings.marks import centre_of
from stepsolver.formats.drawings.paths import Path, cut_at, end_to_end, grown, networks
from stepsolver.formats.drawings.scene import Clue, Scene
from stepsolver.formats.drawings.shapes import Form, Shape
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.prose.phrases import Statement
from stepsolver.puzzle import Cell


def _lines(scene: Scene, said: Statement) -> list[Shape]:
    if said.subject.colours:
        return scene.meant(said.subject, "line")
    return [line for line in scene.of("line") if line not in scene.taken]


def _tips(paths: list[Path]) -> list[Path]:
    """Without those that only lead up to another."""
    stems = {path.shapes[:-1]: path.cells for path in paths}
    return [p for p in paths if stems.get(p.shapes, ())[: len(p.cells)] != p.cells]


def thermos(kind: str, scene: Scene, said: Statement) -> Iterator[Clue]:
    lines, roots, branches = _lines(scene, said), [], []
    bulbs = {line: _bulbs(scene, line, any_colour=False) for line in lines}
    if not any(bulbs.values()) and scene.stating(kind) and not scene.has(kind):
        bulbs = {line: _bulbs(scene, line, any_colour=True) for line in lines}
    for line, found in bulbs.items():
        at_ends = [each for each in found if each[0] in (0, len(line.cells) - 1)]
        if not found:
            branches.append(line)
            continue
        at, bulb = (at_ends or found)[0]
        for cells in (line.cells[at:], line.cells[at::-1]):
            if len(cells) > 1:
                roots.append(Path(cells, (bulb, line)))
    for colour in dict.fromkeys(root.shapes[1].colour for root in roots):
        own = [root for root in roots if root.shapes[1].colour == colour]
        for path in _tips(grown(own, [line for line in branches if line.colour == colour])):
            options = [scene.rule(kind, path.cells)]
            if len(bulbs[path.shapes[-1]]) > 1:
                options.append(scene.rule(kind, path.cells[::-1]))
            yield Clue(path.shapes, options)


def _bulbs(scene: Scene, line: Shape, any_colour: bool) -> list[tuple[int, Shape]]:
    """The circles along a line that could be its bulb, with their places on it."""

    def fits(circle: Shape) -> bool:
        is_like = circle.colour and line.colour and circle.colour.is_like(line.colour)
        is_free = not circle.is_hollow or (circle not in scene.taken and scene.stating("thermo"))
        return bool((is_like or any_colour) and is_free and circle.size > max(line.size, 0.42))

    along = ((at, filter(fits, scene.at(cell, "circle"))) for at, cell in enumerate(line.cells))
    return [(at, bulb) for at, circles in along if (bulb := next(circles, None))]


def arrows(scene: Scene, said: Statement) -> Iterator[Clue]:
    heads = scene.meant(said.subject, "arrow")
    styles = {(arrow.colour, arrow.size) for arrow in heads}
    stems = [line for line in scene.of("line") if (line.colour, line.size) in styles]
    roots, branches = [], []
    for stroke in (*heads, *stems):
        if bulb := _arrow_bulb(scene, stroke):
            shaft = stroke.cells
            while shaft and shaft[0] in bulb.cells:
                shaft = shaft[1:]
            roots.append(Path(shaft, (bulb, stroke)))
        else:
            branches.append(stroke)
    for cells, shapes in grown(roots, branches):
        if cells and shapes[-1].form == "arrow":
            bulb_cells = shapes[0].cells
            orders = dict.fromkeys((bulb_cells, bulb_cells[::-1]))
            options = [scene.rule("arrow", cells, bulb=list(map(str, each))) for each in orders]
            yield Clue(shapes, options)


def _arrow_bulb(scene: Scene, stroke: Shape) -> Shape | None:
    """An arrow starts on the rim of its bulb, which may be just over the border."""
    first, start = stroke.cells[0], stroke.points[0]
    around = (first.moved(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1))
    near = [cell for cell in around if cell == first or dist(centre_of(cell), start) < 0.6]
    bulbs = [bulb for cell in near for bulb in scene.at(cell, "pill", "circle") if bulb.size > 0.5]
    return max(bulbs, key=lambda b: (first in b.cells, len(b.cells), b.is_hollow), default=None)


def with_ends(kind: str, scene: Scene, said: Statement) -> Iterator[Clue]:
    forms: tuple[Form, ...] = ("diamond", "square") if kind == "lockout" else ("circle",)
    forms = forms if scene.of(*forms) else ("circle", "diamond", "square")
    params = {"gap": gap} if kind == "lockout" and (gap := said.number("gap")) else {}

    def ends(cell: Cell) -> list[Shape]:
        return [end for end in scene.at(cell, *forms) if end.size > 0.45]

    lines = _lines(scene, said)
    whole = [line for line in lines if ends(line.cells[0]) and ends(line.cells[-1])]
    pieces = networks(
        [line for line in lines if not (ends(line.cells[0]) and ends(line.cells[-1]))]
    )
    paths = [Path(line.cells, (line,)) for line in whole]
    for cells, shapes in (*paths, *(path for each in pieces for path in end_to_end(each))):
        if ends(cells[0]) and ends(cells[-1]):
            cut = list(cut_at(cells, lambda cell: bool(ends(cell))))
            options = [
                [r for part in parts for r in scene.option(Draft.add_line, kind, part, **params)]
                for parts in (cut, [cells])
            ]
            yield Clue((*shapes, *(end for cell in cells for end in ends(cell))), options)
