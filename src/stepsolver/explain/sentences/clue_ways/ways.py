"""Names for pieces of clues, and lists of their combinations."""

from collections.abc import Iterable

from stepsolver.constraints import FACT, AllDifferent, Constraint, Sum
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.explain.english.words import listing
from stepsolver.explain.scene import Scene
from stepsolver.techniques.fillings import CluePart, Fillings, Way


def piece_name(scene: Scene, piece: CluePart) -> str:
    """ "the 12 cage at r1c1", "r1c1-r1c2 on the German whisper", "the sum r1c1+r1c2 = 9"."""
    by_clue: dict[object, list[Constraint]] = {}
    for c in piece.constraints:
        by_clue.setdefault(c if c.clue.kind == FACT else c.clue, []).append(c)
    return listing(_part_name(scene, part) for part in by_clue.values())


def _part_name(scene: Scene, part: list[Constraint]) -> str:
    clue, model = part[0].clue, scene.model
    cells = list(dict.fromkeys(v for c in part for v in c.variables if v < model.cell_count))
    if clue.kind == FACT:
        if isinstance(part[0], Sum):
            return f"the sum {scene.equation(part[0])}"
        return f"the group {'-'.join(map(scene.name, cells))} ({scene.demand(part[0])})"
    if len(cells) == sum(v < model.cell_count for v in clue.variables):
        if len(cells) == 2 and not any(map(str.isdigit, clue.name)):
            return f"{'-'.join(map(scene.name, cells))} ({clue.name})"
        return clue.name
    if not clue.cells:
        return f"the pair {'-'.join(map(scene.name, cells))} ({scene.demand(part[0])})"
    return f"{'-'.join(map(scene.name, cells))} on {scene.sort_of(part[0])}"


def way_text(piece: CluePart, way: Way) -> str:
    """ "1+5+9", "1+2=3" or "2-4"."""
    variables = piece.model.variables
    sums = [c for c in piece.constraints if isinstance(c, Sum)]
    parts = []
    for role, codes in zip(piece.roles, way.codes, strict=True):
        v = piece.variables[role[0]]
        signs = [c.coefficients[c.variables.index(v)] for c in sums if v in c.variables]
        parts.append((signs, ("+" if signs else "-").join(map(variables[v].label, codes))))
    if len(sums) == 1 and sorted(signs for signs, _ in parts) == [[-1], [1]]:
        sides = sorted(parts, key=lambda part: (-part[1].count("+"), -part[0][0]))
        return ("=" if sums[0].low == sums[0].high == 0 else " against ").join(t for _, t in sides)
    if len(sums) > 1 and all(c.low == c.high == 0 for c in sums) and _are_equal(piece, sums):
        return "=".join(text for _, text in sorted(parts, key=lambda part: "+" not in part[1]))
    return " with ".join(text for _, text in parts)


def _are_equal(piece: CluePart, sums: list[Sum]) -> bool:
    """Each sum says that the digits of one role add up to those of another."""
    roles = [{piece.variables[at] for at in role} for role in piece.roles]
    for total in sums:
        terms = list(zip(total.variables, total.coefficients, strict=True))
        sides = [{v for v, k in terms if k == sign} for sign in (1, -1)]
        if sum(map(len, sides)) < len(terms) or any(side not in roles for side in sides):
            return False
    return len(roles) == len(sums) + 1


def ways_text(piece: CluePart, ways: Iterable[Way], joiner: str = "or") -> str:
    return listing((way_text(piece, way) for way in ways), joiner)


def listed(scene: Scene, view: Fillings, fillings: int, ways: list[Way] | None) -> tuple[str, str]:
    """A subject and its cases: combinations, or without `ways` each filling, cell by cell."""
    piece = view.piece
    if ways is not None and not reads_in_order(piece):
        return housed(scene, piece, piece_name(scene, piece)), ways_text(piece, ways)
    return in_order(scene, piece), listing(orderings(scene, view, fillings), "or")


def reads_in_order(piece: CluePart) -> bool:
    """Every cell of these linked clues has a part of its own, so a combination is a filling."""
    return piece.linked and len(piece.roles) == len(piece.variables) > 2


def in_order(scene: Scene, piece: CluePart) -> str:
    """ "r1c1-r1c2-r1c3 (the white dots)"."""
    name = piece_name(scene, piece)
    cells = "-".join(scene.name(v) for v in piece.variables if piece.cells >> v & 1)
    others = [scene.name(v) for v in piece.variables if not piece.cells >> v & 1]
    if not name.startswith(cells):
        clues = {c.clue: c for c in piece.constraints}
        if piece.linked and all(clue.cells and clue.kind != FACT for clue in clues):
            sorts = [scene.sort_of(c) for c in clues.values()]
            name = listing(dict.fromkeys(sort + "s" * (sorts.count(sort) > 1) for sort in sorts))
        name = f"{cells} ({name})"
    return housed(scene, piece, name) + (f" with {listing(others)}" if others else "")


def orderings(scene: Scene, view: Fillings, fillings: int) -> list[str]:
    """Each filling in the order of `in_order`: "1-6-2"."""
    piece, texts = view.piece, []
    for row in sorted(map(view.table.row, view.each(fillings))):
        codes = list(zip(piece.variables, row, strict=True))
        digits = "-".join(str(code) for v, code in codes if piece.cells >> v & 1)
        others = [scene.codes(v, 1 << code) for v, code in codes if not piece.cells >> v & 1]
        texts.append(f"{digits} with {listing(others)}" if others else digits)
    return texts


def grounds(scene: Scene, view: Fillings, told: int = 0) -> list[str]:
    """As clauses, what the evidence knows of a piece's own cells, but for those `told`."""
    piece = view.piece
    premises = scene.premises(v for v in piece.variables if not told >> v & 1)
    return [clause for clause in (premises, *map(scene.demand, piece.facts)) if clause]


def housed(scene: Scene, piece: CluePart, name: str) -> str:
    """A piece's name, with the houses that keep its cells apart if its own rule does not."""
    plain = CluePart(piece.model, piece.constraints, (), [0] * len(piece.model.variables))
    if plain.shape.apart == piece.shape.apart or len(piece.variables) <= 2:
        return name
    shared = {
        mask_of(house.variables) & piece.cells: house.clue.name
        for house in scene.evidence.constraints
        if isinstance(house, AllDifferent) and house not in piece.constraints
    }
    asides = "; ".join(
        f"in {house}" if inside == piece.cells else f"{scene.names(bits(inside))} in {house}"
        for inside, house in shared.items()
        if inside.bit_count() > 1 and not any(inside | wider == wider != inside for wider in shared)
    )
    if not asides:
        return name
    return f"{name[:-1]}; {asides})" if name.endswith(")") else f"{name} ({asides})"


def since(clauses: list[str]) -> str:
    """ "as a, and b, " to open a sentence; nothing if there are no clauses."""
    return f"as {', and '.join(clauses)}, " if clauses else ""
