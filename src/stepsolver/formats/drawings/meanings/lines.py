"""Rules on plain lines."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from stepsolver.formats.assembly import names
from stepsolver.formats.drawings.paths import Cells, end_to_end, is_centred, networks
from stepsolver.formats.drawings.scene import Clue, Option, Scene
from stepsolver.formats.drawings.shapes import Shape, cells_of
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.prose.phrases import Statement
from stepsolver.puzzle import Cell

Write = Callable[[Cells], Option]


def _lines(scene: Scene, said: Statement) -> list[Shape]:
    return scene.meant(said.subject, "line")


def _with_beads(scene: Scene, lines: Sequence[Shape]) -> tuple[Shape, ...]:
    """A small dot of the line's own colour marks its middle or its cells."""
    beads = (
        bead
        for line in lines
        for cell in line.cells
        for bead in scene.at(cell, "circle")
        if bead.size < 0.56 and bead.colour and line.colour and bead.colour.is_like(line.colour)
    )
    return (*lines, *dict.fromkeys(beads))


def _followed(scene: Scene, said: Statement, write: Write) -> Iterator[Clue]:
    for network in networks(_lines(scene, said)):
        joined = [rule for path in end_to_end(network) for rule in write(path.cells)]
        apart = [rule for line in network for rule in write(line.cells)]
        yield Clue(_with_beads(scene, network), [joined, apart])


def ordered(kind: str, scene: Scene, said: Statement) -> Iterator[Clue]:
    return _followed(scene, said, lambda cells: scene.option(Draft.add_line, kind, cells))


def whispers(scene: Scene, said: Statement) -> Iterator[Clue]:
    usual = (len(scene.board.symbols) + 1) // 2 - ("dutch" in said.values)
    under = said.number("under")
    gap = said.number("gap") or (usual if under is None else under + 1)
    return _followed(
        scene, said, lambda cells: scene.option(Draft.add_line, "whispers", cells, gap=gap)
    )


def in_pieces(scene: Scene, said: Statement) -> Iterator[Clue]:
    total = said.number("total") or 10
    params = {} if total == 10 else {"total": total}
    return _followed(
        scene, said, lambda cells: scene.option(Draft.add_line, "ten-line", cells, **params)
    )


def steps(op: str, scene: Scene, said: Statement) -> Iterator[Clue]:
    value = said.number("value") or (1 if op == "difference" else 2)
    if op == "difference" and value > 3:
        # Whispers, with "at least" forgotten. Taken at its word, it would allow hardly a pair.
        yield from whispers(scene, replace(said, values={"gap": str(value)}))
        return
    for line in _lines(scene, said):
        rules = (scene.option(Draft.add_pair, pair, op, value) for pair in pairwise(line.cells))
        yield Clue((line,), [[rule for each in rules for rule in each]])


def sets(kind: str, scene: Scene, said: Statement) -> Iterator[Clue]:
    repeats = any(
        each.subject.colours == said.subject.colours
        for each in scene.stating("repeats")
        if each.subject.form == "line"
    )
    if kind == "renban" and repeats:
        kind = "bremban"
    params = {"distinct": not repeats} if kind == "nabner" else {}
    go_straight = any("straight" in each.values for each in scene.statements)
    for touching in networks(_lines(scene, said), crossing=True):
        options = []
        ways = [networks(touching), [[line] for line in touching]]
        is_one = not go_straight and all(is_centred(line) for line in touching)
        for groups in [[touching], *ways] if is_one else [*ways, [touching]]:
            cells = [cells_of(each) for each in groups]
            if repeats or max(map(len, cells)) <= len(scene.board.symbols):
                options.append(
                    [rule for each in cells for rule in scene.rule(kind, each, **params)]
                )
        if options:
            is_open = len(networks(touching)) > 1 and len(options[0]) == 1
            yield Clue(_with_beads(scene, touching), options, "lines that cross are one" * is_open)


def region_sums(scene: Scene, said: Statement) -> Iterator[Clue]:
    if not scene.draft.region_of:
        return
    for network in networks(_lines(scene, said)):
        paths = [path.cells for path in end_to_end(network)]
        options = [
            [rule for cells in each for rule in _region_sum(scene, cells, pooled)]
            for pooled in (False, True)
            for each in (paths, [line.cells for line in network])
        ]
        unrolled = paths[0][1:] if paths[0][0] == paths[0][-1] else paths[0]
        if len(paths) > 1 or len(set(unrolled)) < len(unrolled):
            options.insert(0, _branching(scene, paths))
        yield Clue(_with_beads(scene, network), options)


def _region_sum(scene: Scene, cells: Cells, pooled: bool) -> Option:
    return scene.option(Draft.add_region_sum, cells, pooled)


def _branching(scene: Scene, paths: list[Cells]) -> Option:
    """A segment is whatever hangs together within a region."""
    region_of, near = scene.draft.region_of, dict[Cell, list[Cell]]()
    for first, second in (step for path in paths for step in pairwise(path)):
        is_within = region_of.get(first) == region_of.get(second)
        near.setdefault(first, []).extend([second] * is_within)
        near.setdefault(second, []).extend([first] * is_within)
    segments, seen = [], set[Cell]()
    for start in (cell for cell in near if cell not in seen):
        segments.append(segment := [start])
        seen.add(start)
        for cell in segment:
            segment += (new := [each for each in dict.fromkeys(near[cell]) if each not in seen])
            seen.update(new)
    cells = [cell for segment in segments for cell in segment]
    return scene.rule("region-sum", cells, segments=list(map(names, segments)))
