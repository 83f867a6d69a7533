"""Rules on cages, coloured cells, and circles and squares in cells."""

import re
from collections.abc import Iterable, Iterator, Sequence

from stepsolver.formats.assembly import names
from stepsolver.formats.drawings.paths import networks
from stepsolver.formats.drawings.scene import Clue, Scene
from stepsolver.formats.drawings.shapes import Form, Shape
from stepsolver.formats.drawings.strokes import sign
from stepsolver.formats.prose.phrases import Statement, Subject
from stepsolver.puzzle import Board, Cell

_FORMS: dict[str, tuple[Form, ...]] = {
    "area": ("shading", "square"),
    "square": ("square", "shading"),
    "circle": ("circle",),
    "cage": ("cage",),
    "line": ("line",),
    "thermo": ("line",),
    "dot": ("dot",),
    "arrow": ("arrow",),
}
_SET_KINDS = ("renban", "nabner", "cage", "product-cage", "thermo", "unique")


def _shapes(scene: Scene, said: Statement) -> list[Shape]:
    """A "square" may be a shaded cell, and a "grey cell" may have a square in it."""
    found = (scene.meant(said.subject, form) for form in _FORMS.get(said.subject.form, ()))
    return next(filter(None, found), [])


def _cells(shapes: Iterable[Shape]) -> list[Cell]:
    return list(dict.fromkeys(cell for shape in shapes for cell in shape.cells))


def number_in(shape: Shape) -> int | None:
    return int(shape.text) if re.fullmatch("[0-9]{1,9}", shape.text) else None


def _cages(scene: Scene, said: Statement) -> list[Shape]:
    return scene.meant(said.subject, "cage") or scene.of("cage")


def _may_repeat(scene: Scene, said: Statement, cage: Shape) -> list[bool]:
    """If the prose is silent, the file's own flag or else the custom comes first."""
    if any(each.subject.form == "cage" for each in scene.stating("repeats")):
        return [True]
    is_stated = any(each.subject.form == "cage" for each in scene.stating("distinct"))
    if is_stated or any("distinct" in each.values for each in scene.stating(said.meaning)):
        return [False]
    if len(cage.cells) > len(scene.board.symbols):
        return [True]
    return [False, True]


def cages(scene: Scene, said: Statement) -> Iterator[Clue]:
    for cage in _cages(scene, said):
        total = number_in(cage) if cage.text else said.number("total")
        if total is not None or cage.text in ("", "?"):
            params = {} if total is None else {"total": total}
            options = [
                scene.rule("cage", cage.cells, **params, **({"repeats": True} if repeats else {}))
                for repeats in _may_repeat(scene, said, cage)
            ]
            yield Clue((cage,), options)


def products(scene: Scene, said: Statement) -> Iterator[Clue]:
    for cage in _cages(scene, said):
        if (product := number_in(cage)) is not None:
            options = [
                scene.rule("product-cage", cage.cells, product=product, distinct=not repeats)
                for repeats in sorted(_may_repeat(scene, said, cage), reverse=True)
            ]
            yield Clue((cage,), options)


def distinct(scene: Scene, said: Statement) -> Iterator[Clue]:
    form, size = said.subject.form, len(scene.board.symbols)
    already = {
        s
        for clue in scene.clues
        for s in clue.shapes
        if any(r.kind in _SET_KINDS for r in clue.options[0])
    }
    if form == "cage":
        for cage in _cages(scene, said):
            rule = [] if cage in already else scene.rule("cage", cage.cells)
            yield Clue((cage,) if not cage.text or cage in already else (), [rule])
        return
    shapes = _shapes(scene, said)
    if form in ("line", "thermo", "arrow"):
        groups = networks(shapes or scene.of(*_FORMS[form]))
    else:
        groups = _areas(scene, shapes)
    for group in groups:
        if len(cells := _cells(group)) <= size and form != "arrow":
            options = [[] if already.issuperset(group) else scene.rule("unique", cells)]
            if form in ("area", "square") and len(parts := _parts(group, scene.board)) > 1:
                options.append([r for part in parts for r in scene.rule("unique", _cells(part))])
            yield Clue(tuple(group), options)


def _areas(scene: Scene, shapes: Sequence[Shape]) -> list[list[Shape]]:
    """The cells of one colour are one area, unless they are too many."""
    size, board = len(scene.board.symbols), scene.board
    coloured = _by_colour(shapes)
    return [
        part for each in coloured for part in ([each] if len(each) <= size else _parts(each, board))
    ]


def renbans(scene: Scene, said: Statement) -> Iterator[Clue]:
    shapes = _shapes(scene, said)
    for group in (
        [[each] for each in shapes] if said.subject.form == "cage" else _areas(scene, shapes)
    ):
        yield Clue(
            tuple(each for each in group if not each.text), [scene.rule("renban", _cells(group))]
        )


def compared_cages(scene: Scene, said: Statement) -> Iterator[Clue]:
    cage_of = {cell: cage for cage in scene.of("cage") for cell in cage.cells}
    for shape in scene.of("letter", "sign"):
        pointed = (
            sign(shape.cells, (1, 0)) if shape.text == "v" and shape.form == "letter" else shape
        )
        pair = [cage_of.get(cell) for cell in pointed.cells[::-1]] if pointed else []
        cages = [names(cage.cells) for cage in dict.fromkeys(pair) if cage]
        if len(cages) == 2 and shape.text == "=":
            yield Clue((shape,), [scene.rule("equal-sums", groups=cages)])
        elif len(cages) == 2 and pointed and pointed.form == "sign":
            yield Clue((shape,), [scene.rule("cage-pair", cages=cages, relation={"op": "less"})])


def _by_colour(shapes: Sequence[Shape]) -> list[list[Shape]]:
    groups: dict[object, list[Shape]] = {}
    for shape in shapes:
        groups.setdefault(shape.colour, []).append(shape)
    return list(groups.values())


def _parts(shapes: Sequence[Shape], board: Board) -> list[list[Shape]]:
    """Those that hang together by their edges."""
    left, parts = {shape.cells[0]: shape for shape in shapes}, []
    while left:
        part = [left.pop(min(left))]
        for shape in part:
            part += [left.pop(near) for near in board.neighbours(shape.cells[0]) if near in left]
        parts.append(part)
    return parts


def clones(scene: Scene, said: Statement) -> Iterator[Clue]:
    shapes = _shapes(scene, said)
    for coloured in _by_colour(shapes):
        parts = (
            [[each] for each in coloured]
            if said.subject.form == "cage"
            else _parts(coloured, scene.board)
        )
        alike: dict[tuple[Cell, ...], list[list[Shape]]] = {}
        for part in parts:
            first, *others = sorted(_cells(part))
            alike.setdefault(tuple(c.moved(-first.row, -first.col) for c in others), []).append(
                part
            )
        for copies in alike.values():
            if len(copies) > 1:
                matching = zip(*(sorted(_cells(part)) for part in copies), strict=True)
                rules = [rule for cells in matching for rule in scene.rule("clone", cells)]
                yield Clue(tuple(shape for part in copies for shape in part), [rules])


def parities(scene: Scene, said: Statement) -> Iterator[Clue]:
    shapes = _shapes(scene, said)
    free = [shape for shape in shapes if shape not in scene.taken]
    for shape in [each for each in free if not each.is_hollow] or free or shapes:
        yield Clue(
            (shape,), [scene.rule("parity-cells", shape.cells, parity=said.values["parity"])]
        )


def odd_circles_even_squares(scene: Scene, said: Statement) -> Iterator[Clue]:
    for form, parity in (("circle", "odd"), ("square", "even")):
        subject = Subject(form, said.subject.colours, frozenset({"fill"}))
        yield from parities(scene, Statement("odd-even", subject, {"parity": parity}))


def counting_circles(scene: Scene, said: Statement) -> Iterator[Clue]:
    if (
        circles := scene.meant(said.subject, "circle")
        if said.subject.colours
        else scene.of("circle")
    ):
        yield Clue(tuple(circles), [scene.rule("counting-circles", _cells(circles))])


def quadruples(scene: Scene, said: Statement) -> Iterator[Clue]:
    for circle in scene.of("corner circle"):
        if re.fullmatch(r"[0-9?, ]{1,12}", circle.text):
            spelt = "[0-9]" if scene.board.symbols[-1] < 10 else "[0-9]+"
            digits = list(map(int, re.findall(spelt, circle.text)))
            rule = scene.rule("quadruple", circle.cells, digits=digits) if digits else []
            yield Clue((circle,), [rule])


def extremes(end: str, scene: Scene, said: Statement) -> Iterator[Clue]:
    chevrons = scene.of("outward chevrons" if end == "max" else "inward chevrons")
    if chevrons and said.subject.colours and (coloured := _shapes(scene, said)):
        shapes = [*coloured, *(each for each in chevrons if each.cells[0] in _cells(coloured))]
    elif chevrons:
        cells = _cells(chevrons)
        shapes = [*chevrons, *(each for each in scene.of("shading") if each.cells[0] in cells)]
    else:
        shapes = _shapes(scene, said) if said.subject.form != "arrow" else []
    if shapes:
        rule = scene.rule("extremum", _cells(shapes), type=end, exhaustive=False)
        yield Clue(tuple(shapes), [rule])


def indexers(scene: Scene, said: Statement) -> Iterator[Clue]:
    shapes = [s for s in _shapes(scene, said) if said.number("digit") in (None, s.cells[0].col)]
    if shapes:
        yield Clue(tuple(shapes), [scene.rule("index", _cells(shapes), axis="column")])


def decorations(scene: Scene, said: Statement) -> Iterator[Clue]:
    if shapes := [shape for shape in _shapes(scene, said) if shape not in scene.taken]:
        yield Clue(tuple(shapes), [[]])
