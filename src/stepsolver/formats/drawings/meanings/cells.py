"""Rules on marks in single cells, and on corners."""

import re
from collections.abc import Iterator

from stepsolver.formats.drawings.scene import Clue, Scene
from stepsolver.formats.drawings.shapes import cells_of
from stepsolver.formats.prose.phrases import Statement, Subject


def parities(scene: Scene, said: Statement) -> Iterator[Clue]:
    """A bulb counts only if there is no other circle for the sentence to be about."""
    shapes, parity = scene.named(said.subject), said.values["parity"]
    free = [shape for shape in shapes if shape not in scene.taken]
    for shape in [each for each in free if not each.is_hollow] or free or shapes:
        yield Clue((shape,), [scene.rule("parity-cells", shape.cells, parity=parity)])


def odd_circles_even_squares(scene: Scene, said: Statement) -> Iterator[Clue]:
    for form, parity in (("circle", "odd"), ("square", "even")):
        subject = Subject(form, said.subject.colours, frozenset({"fill"}))
        yield from parities(scene, Statement("odd-even", subject, {"parity": parity}))


def counting_circles(scene: Scene, said: Statement) -> Iterator[Clue]:
    circles = scene.named(said.subject) if said.subject.colours else scene.of("circle")
    if circles:
        yield Clue(tuple(circles), [scene.rule("counting-circles", cells_of(circles))])


def quadruples(scene: Scene, said: Statement) -> Iterator[Clue]:
    spelt = "[0-9]" if scene.board.symbols[-1] < 10 else "[0-9]+"
    for circle in scene.of("corner circle"):
        if re.fullmatch(r"[0-9?, ]{1,12}", circle.text):
            digits = list(map(int, re.findall(spelt, circle.text)))
            rule = scene.rule("quadruple", circle.cells, digits=digits) if digits else []
            yield Clue((circle,), [rule])


def extremes(end: str, scene: Scene, said: Statement) -> Iterator[Clue]:
    """Such a cell is shaded, or has chevrons, or both."""
    chevrons = scene.of("outward chevrons" if end == "max" else "inward chevrons")
    named = scene.named(said.subject) if said.subject.colours or not chevrons else []
    if cells := cells_of(named or chevrons):
        marked = set(cells)
        others = (each for each in (*chevrons, *scene.of("shading")) if each.cells[0] in marked)
        shapes = tuple(dict.fromkeys((*named, *others)))
        yield Clue(shapes, [scene.rule("extremum", cells, type=end, exhaustive=False)])


def indexers(scene: Scene, said: Statement) -> Iterator[Clue]:
    column = said.number("digit")
    if shapes := [s for s in scene.named(said.subject) if column in (None, s.cells[0].col)]:
        yield Clue(tuple(shapes), [scene.rule("index", cells_of(shapes), axis="column")])
