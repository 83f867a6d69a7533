"""Rules on cages."""

from collections.abc import Iterator
from itertools import combinations

from stepsolver.formats.assembly import names
from stepsolver.formats.drawings.scene import Clue, Scene
from stepsolver.formats.drawings.shapes import Shape
from stepsolver.formats.drawings.strokes import as_sign
from stepsolver.formats.prose.phrases import Statement


def _cages(scene: Scene, said: Statement) -> list[Shape]:
    return scene.meant(said.subject, "cage") or scene.of("cage")


def _may_repeat(scene: Scene, usually: bool) -> list[bool]:
    """The likelier first, if the prose is silent."""
    on_cages = [said for said in scene.statements if said.subject.form == "cage"]
    if any(said.meaning == "repeats" for said in on_cages):
        return [True]
    if any(said.meaning == "distinct" or "distinct" in said.values for said in on_cages):
        return [False]
    return [usually, not usually]


def sums(scene: Scene, said: Statement) -> Iterator[Clue]:
    ways = _may_repeat(scene, usually=False)
    is_killer = any("killer" in each.values for each in scene.stating("cage-sum"))
    for cage in _cages(scene, said):
        total = cage.number if cage.text else said.number("total")
        if total is not None or cage.text in ("", "?"):
            params = {} if total is None else {"total": total}
            is_large = len(cage.cells) > len(scene.board.symbols)
            options = [
                scene.rule("cage", cage.cells, **params, **({"repeats": True} if repeats else {}))
                for repeats in (sorted(ways, reverse=True) if is_large else ways)
            ]
            is_open = len(ways) > 1 and not is_killer and _has_room_to_repeat(scene, cage)
            yield Clue((cage,), options, "no repeats in a cage" * (is_open and not is_large))


def _has_room_to_repeat(scene: Scene, cage: Shape) -> bool:
    region_of = scene.board.region_of
    return any(
        a.row != b.row and a.col != b.col and region_of.get(a, -1) != region_of.get(b, -2)
        for a, b in combinations(cage.cells[: len(scene.board.symbols)], 2)
    )


def products(scene: Scene, said: Statement) -> Iterator[Clue]:
    ways = _may_repeat(scene, usually=True)
    for cage in _cages(scene, said):
        if cage.number is not None:
            options = [
                scene.rule("product-cage", cage.cells, product=cage.number, distinct=not repeats)
                for repeats in ways
            ]
            yield Clue((cage,), options)


def distinct(scene: Scene, said: Statement) -> Iterator[Clue]:
    """A cage with a clue that nothing explains is still left over."""
    done = scene.shapes_with("cage", "product-cage", "renban")
    for cage in _cages(scene, said):
        rule = [] if cage in done else scene.rule("cage", cage.cells)
        yield Clue((cage,) if not cage.text or cage in done else (), [rule])


def compared(scene: Scene, said: Statement) -> Iterator[Clue]:
    cage_of = {cell: cage for cage in scene.of("cage") for cell in cage.cells}
    for shape in scene.of("letter", "sign"):
        sign = as_sign(shape)
        pair = dict.fromkeys(map(cage_of.get, (sign or shape).cells[::-1]))
        cages = [names(cage.cells) for cage in pair if cage]
        if len(cages) == 2 and shape.text == "=":
            yield Clue((shape,), [scene.rule("equal-sums", groups=cages)])
        elif len(cages) == 2 and sign:
            yield Clue((shape,), [scene.rule("cage-pair", cages=cages, relation={"op": "less"})])
