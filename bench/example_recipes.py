"""What the example puzzle of each kind is made of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from stepsolver.puzzle import Cell, Condition, Declaration, parse_cell
from tests.samplers import KING, Draw, names, samplers

_SELDOM_USED = ("channel", "strict", "orientation", "partial", "loop")


@dataclass
class TidyDraw(Draw):
    """Draws as a setter would: mostly straight on, and never across or over another clue."""

    taken: set[Cell] = field(default_factory=set)
    corners: set[tuple[int, int]] = field(default_factory=set)
    """The grid corners that a diagonal step passes through."""
    least: int = 1

    def path(self, shortest=2, longest=5, diagonal=True):
        length = self.rng.randint(min(max(shortest, self.least), longest), longest)
        while True:
            cells = [self.cell()]
            while len(cells) < length and (onward := self._onward(cells, diagonal)):
                cells.append(self.rng.choice(onward))
            if len(cells) == length:
                return tuple(cells)

    def _onward(self, cells, diagonal):
        last, slanting = cells[-1], diagonal and self.rng.random() < 0.25
        used = self.corners | corners(cells)
        return [
            near
            for near in self.board.neighbours(last, *[KING] * slanting)
            if near not in cells and not corners((last, near)) & used
        ]


def corners(cells):
    return {
        (a.row + b.row, a.col + b.col)
        for a, b in pairwise(cells)
        if abs(a.row - b.row) == abs(a.col - b.col) == 1
    }


@dataclass(frozen=True)
class Recipe:
    size: int = 6
    clues: int = 5
    least: int = 3
    """The shortest path to draw, where the sampler allows a choice."""
    fixed: tuple[dict, ...] = ()
    """Parameters of declarations that the grid is then found for."""
    sample: Callable | None = None
    """In place of the kind's own sampler."""
    force: dict = field(default_factory=dict)
    """Parameters to overwrite; None takes one out."""
    keep: Callable[[dict], bool] = lambda params: True
    overlap: bool = False
    """The clues' cells may be shared, as those of clues outside the grid are."""
    lines_first: bool = False
    """The clues take no numbers from the grid, so they are drawn first, which lets them be long."""
    scaffold: tuple[Declaration, ...] = ()
    """Stands in for `fixed` while the grid is found, where that search would be slow."""
    company: Callable | None = None
    """Draws the declarations through which a hidden rule shows."""

    def draw(self, kind, draw):
        params = (self.sample or samplers()[kind])(draw) | self.force
        plain = {
            name: value
            for name, value in params.items()
            if value is not None and name not in _SELDOM_USED
        }
        return {n: int(v) if isinstance(v, float) and v % 1 == 0 else v for n, v in plain.items()}


def _lane(draw):
    cell = draw.cell()
    lane = draw.rng.choice([draw.board.row(cell.row), draw.board.column(cell.col)])
    return lane[:: draw.rng.choice([1, -1])]


def _is_lane(params, key="cells"):
    cells = [parse_cell(name) for name in params[key]]
    return len(cells) == 6 and 1 in (len({c.row for c in cells}), len({c.col for c in cells}))


def _little_killer(draw):
    offset, size = draw.rng.randint(1, 4), draw.board.rows
    cells = [Cell(n, n + offset) for n in range(1, size - offset + 1)]
    for _ in range(draw.rng.randrange(4)):
        cells = [Cell(cell.col, size + 1 - cell.row) for cell in cells]
    return {"cells": names(cells), "sum": sum(draw.grid.digits(tuple(cells)))}


def _outside(draw):
    cells = _lane(draw)[:3]
    return {"cells": names(cells), "digits": sorted(draw.rng.sample(draw.grid.digits(cells), 2))}


def _sum_pair(draw):
    cells = draw.path(2, 2, diagonal=False)
    return {"cells": names(cells), "relation": {"op": "sum", "value": draw.rng.choice([5, 10])}}


def _parity_cells(draw):
    parity = draw.rng.randrange(2)
    fitting = [cell for cell in draw.board.cells if draw.grid.digit[cell] % 2 == parity]
    return {"cells": names(sorted(draw.rng.sample(fitting, 6))), "parity": ("even", "odd")[parity]}


def _extremum(draw):
    return {
        "cells": names([draw.cell()]),
        "type": draw.rng.choice(["min", "max"]),
        "exhaustive": False,
    }


def _carpet(draw):
    start = draw.rng.randint(0, 3)
    return {"cells": names(draw.path(3, 3, False)), "unrolled": names(_lane(draw)[start:][:3])}


def _mean_lines(draw):
    return {"lines": [names(draw.path(size, size)) for size in (1, 2, 3, 4)]}


def _apart(draw, count, shortest, longest):
    """Up to `count` cages that share no cell and repeat no digit."""
    cages, taken = [], set()
    for _ in range(200):
        cells = draw.path(shortest, longest, diagonal=False)
        if taken.isdisjoint(cells) and len(set(draw.grid.digits(cells))) == len(cells):
            taken.update(cells)
            cages.append(cells)
    return cages[:count]


def _total(draw, cells):
    return sum(draw.grid.digits(cells))


def _hidden_cages(draw):
    cages = _apart(draw, 6, 3, 3)
    hidden = [{"clue": str(min(cells)), "sum": _total(draw, cells), "known": []} for cells in cages]
    return {"size": 3, "hidden": hidden, "free": []}


def _expressions(draw):
    """Two cages are A and B, and the others are A + B, 2 × A and the like, where they fit."""
    first, second, *others = _apart(draw, 14, 2, 3)
    a, b = ({"op": "letter", "name": name} for name in "AB")
    x, y, two = _total(draw, first), _total(draw, second), {"op": "number", "value": 2}
    formulas = {
        2 * x: {"op": "multiply", "left": two, "right": a},
        2 * y: {"op": "multiply", "left": two, "right": b},
        x - y: {"op": "subtract", "left": a, "right": b},
        y - x: {"op": "subtract", "left": b, "right": a},
        x + y: {"op": "add", "left": a, "right": b},
        y: b,
        x: a,
    }
    cages = [
        {"cells": names(cells), "expression": formulas[total]}
        for cells in (first, second, *others)
        if (total := _total(draw, cells)) in formulas
    ]
    return {"cages": cages, "distinct": True}


def _atoms(draw):
    total, atoms = 6, []
    for cells in _apart(draw, 12, 3, 4):
        digits = draw.grid.digits(cells)
        rest = total - sum(digit for digit in digits if digit <= 3)
        if rest == 0 or rest in [digit for digit in digits if digit > 3]:
            atoms.append(names(cells))
    return {"atoms": atoms, "sum": total, "electronMax": 3}


def _allowed_digits(draw):
    cells = draw.path(4, 5)
    return {"cells": names(cells), "digits": sorted(set(draw.grid.digits(cells)))}


def _limited_digits(draw):
    return {"cells": names(draw.path(5, 5)), "max": 3}


def _sum_free(draw):
    return {"cells": names(draw.path(3, 4, diagonal=False)), "modulus": 10}


def _jigsaw():
    """All but two borders of six regions, which leaves the solver to close them."""
    rows = "AAABBB", "AACCBB", "ACCCCB", "DEEEEF", "DDEEFF", "DDDFFF"
    region = {Cell(r, c): at for r, row in enumerate(rows, 1) for c, at in enumerate(row, 1)}
    edges = [(a, b) for a in region for b in (a.moved(0, 1), a.moved(1, 0)) if b in region]
    borders = [names((a, b)) for a, b in edges if region[a] != region[b]]
    borders = [pair for pair in borders if pair not in (["r3c2", "r4c2"], ["r3c4", "r4c4"])]
    groups = (names(cell for cell in region if region[cell] == at) for at in "ABCDEF")
    return Recipe(
        fixed=({"size": 6, "borders": borders, "joins": []},),
        scaffold=tuple(Declaration(label=g[0], kind="unique", params={"cells": g}) for g in groups),
    )


def _cages(draw):
    """Cages whose totals count the modified values."""
    for cells in _apart(draw, 8, 2, 3):
        total = int(sum(draw.grid.values(cells)))
        yield Declaration(label="", kind="cage", params={"cells": names(cells), "total": total})


def _shaded_dots(draw):
    """White dots that are true exactly where their two cells have one colour."""
    taken = set()
    for _ in range(200):
        cells = draw.path(2, 2, diagonal=False)
        first, second = draw.grid.digits(cells)
        alike = (cells[0] in draw.grid.shaded) == (cells[1] in draw.grid.shaded)
        if frozenset(cells) not in taken and alike == (abs(first - second) == 1):
            taken.add(frozenset(cells))
            for true in (True, False):
                yield Declaration(
                    label="",
                    kind="kropki",
                    params={"cells": names(sorted(cells)), "colour": "white"},
                    negated=not true,
                    condition=Condition(test="uniform", expected=true),
                )


def _block(rows, cols):
    return names(Cell(row, col) for row in rows for col in cols)


def _doublers():
    lanes, halves = range(1, 5), ((1, 2), (3, 4))
    houses = [_block([n], lanes) for n in lanes] + [_block(lanes, [n]) for n in lanes]
    houses += [_block(rows, cols) for rows in halves for cols in halves]
    sums = {"name": "doubler", "factor": 2, "offset": 0}
    return sums | {"exactly": houses, "count": 1, "atMostOne": [], "distinct": True}


_OUTSIDE = Recipe(clues=7, keep=_is_lane, overlap=True)
_NON_CONSECUTIVE = {"relations": [{"op": "difference", "value": 1}], "except": []}


def _lines(size=6, clues=5, least=4, **more):
    return Recipe(size, clues, least, lines_first=True, **more)


def _own(sample=None, **force):
    return Recipe(lines_first=True, sample=sample or _path, force=force)


def _path(draw):
    return {"cells": names(draw.path(4, 5))}


def _up_or_down(draw):
    cells = names(draw.path(3, 3))
    options = [[{"kind": "thermo", "cells": cells}], [{"kind": "cage", "cells": cells, "total": 7}]]
    return {"options": options, "name": "rise or seven"}


def _two_groups(draw):
    return {"groups": [names(draw.path(3, 3, diagonal=False)) for _ in range(2)]}


def _share_no_cell(params):
    return set(params["groups"][0]).isdisjoint(params["groups"][1])


def _variety(draw):
    cells = draw.path(4, 5, diagonal=False)
    return {"cells": names(cells), "count": len(set(draw.grid.digits(cells)))}


def _one_total(draw):
    pairs = [pair for pair in _apart(draw, 18, 2, 2) if _total(draw, pair) == 6]
    arrows = [{"kind": "arrow", "cells": names(pair), "bulb": ["r8c1"]} for pair in pairs]
    return {"extra": ["r8c1"], "rules": arrows}


def _japanese_sums(draw):
    board = draw.board
    unshaded = {cell for cell in board.cells if draw.rng.random() < 0.65}

    def clue(lane):
        runs = (tuple(run) for counts, run in groupby(lane, unshaded.__contains__) if counts)
        return {"cells": names(lane), "sums": [_total(draw, run) for run in runs]}

    return {"clues": [clue(lane(n)) for lane in (board.row, board.column) for n in range(1, 7)]}


RECIPES = {
    "relation": _own(
        where="abs(a-b) in (1, 4)",
        name="one-or-four line",
        sentence="Neighbours on a one-or-four line differ by 1 or by 4.",
    ),
    "pattern": _own(
        regex="[135]+[246]+",
        name="odds-first line",
        sentence="An odds-first line has one or more odd digits, and then one or more even ones.",
    ),
    "one-of": Recipe(clues=6, lines_first=True, sample=_up_or_down),
    "equal-sets": Recipe(clues=3, sample=_two_groups, keep=_share_no_cell),
    "distinct-count": Recipe(clues=5, sample=_variety, keep=lambda params: params["count"] < 4),
    "full-rank": Recipe(4, clues=4, overlap=True, force={"ties": None}),
    "extra-cells": Recipe(clues=1, sample=_one_total, keep=lambda p: len(p["rules"]) > 3),
    "ten-line": _lines(least=4, force={"total": None}),
    "same-difference": _lines(least=4),
    "split-pea": _lines(clues=3),
    "japanese-sums": Recipe(clues=1, sample=_japanese_sums),
    "arrow": _lines(least=3, keep=lambda params: len(params["bulb"]) == 1),
    "close-whispers": _lines(force={"gap": 2}),
    "double-arrow": _lines(force={"repeats": None}),
    "index-line": _lines(clues=4, least=3),
    "line-choice": _lines(least=3, force={"kinds": ["renban", "nabner"], "min": 1, "max": 1}),
    "lockout": _lines(force={"gap": 3}),
    "modular": _lines(force={"modulus": None}),
    "nabner": _lines(least=3, force={"distinct": True}),
    "region-sum": _lines(keep=lambda params: len(params["segments"]) > 1),
    "same-class": _lines(least=3, force={"classes": "parity"}),
    "shifter-line": _lines(9, 9),
    "summit": _lines(9, 6),
    "sum-free-cage": Recipe(9, 9, sample=_sum_free),
    "limited-digits": Recipe(clues=4, sample=_limited_digits),
    "whispers": _lines(9, 9, force={"gap": 5}),
    "anti-king": Recipe(fixed=({},)),
    "anti-knight": Recipe(fixed=({},)),
    "cage": Recipe(clues=11, least=2, force={"repeats": None}, keep=lambda p: "total" in p),
    "allowed-digits": Recipe(clues=4, sample=_allowed_digits, keep=lambda p: len(p["digits"]) < 4),
    "cage-expressions": Recipe(
        clues=1, least=2, sample=_expressions, keep=lambda params: len(params["cages"]) > 6
    ),
    "cage-pair": Recipe(clues=4, least=1, force={"relation": {"op": "ratio", "value": 2}}),
    "cage-shapes": Recipe(clues=1, sample=_hidden_cages, overlap=True),
    "constructed-regions": _jigsaw(),
    "coordinate-arrows": Recipe(clues=1, keep=lambda params: len(params["arrows"]) == 2),
    "counting-circles": Recipe(clues=1, keep=lambda params: len(params["cells"]) > 8),
    "diagonal": Recipe(fixed=({"direction": "main"}, {"direction": "anti"})),
    "diagonal-lines": Recipe(fixed=({"classes": "entropy", "minLength": 5},)),
    "equal-sums": Recipe(clues=2, least=2),
    "extremum": Recipe(clues=8, sample=_extremum),
    "flat-mates": Recipe(fixed=({"digit": 3, "above": 1, "below": 6},)),
    "greek-carpet": Recipe(clues=3, sample=_carpet),
    "index": Recipe(fixed=({"cells": _block(range(1, 7), [1]), "axis": "column"},)),
    "kropki": Recipe(clues=12),
    "little-killer": Recipe(clues=7, sample=_little_killer, overlap=True),
    "magic-square": Recipe(9, fixed=({"places": [_block((4, 5, 6), (4, 5, 6))]},)),
    "mean-lines": Recipe(clues=1, sample=_mean_lines),
    "molecules": Recipe(clues=1, sample=_atoms, keep=lambda params: len(params["atoms"]) > 4),
    "hidden-modular": Recipe(clues=7, keep=_is_lane, overlap=True, force={"extent": "first-x"}),
    "n-mate": Recipe(least=1, overlap=True),
    "negative": Recipe(fixed=(_NON_CONSECUTIVE,)),
    "outside": Recipe(clues=7, sample=_outside, overlap=True),
    "pair": Recipe(clues=9, sample=_sum_pair),
    "parity-cells": Recipe(clues=2, sample=_parity_cells),
    "pointing-arrow": Recipe(clues=8, overlap=True, force={"target": "greater", "source": None}),
    "pointing-thermo": Recipe(least=2, overlap=True),
    "pressure-gauge": Recipe(clues=6, overlap=True),
    "rotational-sums": Recipe(fixed=({"sums": [4, 7, 10]},)),
    "sandwich": Recipe(
        clues=7,
        keep=lambda p: _is_lane(p) and "crusts" not in p,
        overlap=True,
        force={"endpointOccurrences": None},
    ),
    "scoped-move": Recipe(fixed=({"move": "king", "relation": "same", "digits": [1, 2, 3]},)),
    "sudoku": Recipe(9, clues=0),
    "tardis": Recipe(clues=6, overlap=True),
    "unique": Recipe(fixed=({"cells": _block((2, 3, 4), (3, 4))},)),
    "value-modifier": Recipe(4, fixed=(_doublers(),), company=_cages),
    "vault": Recipe(least=1, keep=lambda params: "sum" in params),
    "window-classes": Recipe(fixed=({"classes": "entropy"},)),
    "x-sum": Recipe(clues=7, keep=lambda p: _is_lane(p) and "count" not in p, overlap=True),
    "yin-yang": Recipe(4, fixed=({},), company=_shaded_dots),
}
for _kind in (
    "doll-sum",
    "numbered-room",
    "ordered-block",
    "run-sum",
    "skyscraper",
):
    RECIPES[_kind] = _OUTSIDE
for _kind in (
    "between",
    "bremban",
    "entropic",
    "palindrome",
    "parity",
    "primality",
    "renban",
    "slow-thermo",
    "thermo",
    "zipper",
):
    RECIPES[_kind] = _lines()
