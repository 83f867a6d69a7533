"""For each meaning of `prose/phrases.toml`, the clues that it makes of a scene's shapes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from stepsolver.formats.drawings.meanings import (
    areas,
    bulbs,
    cages,
    cells,
    edges,
    lines,
    outside,
    whole_board,
)
from stepsolver.formats.drawings.scene import Clue, Scene
from stepsolver.formats.prose.phrases import Statement


class Meaning(NamedTuple):
    bind: Callable[[Scene, Statement], Iterable[Clue]]
    kinds: str
    """What a file that declares this rule calls it."""
    colours: str = ""
    """By custom, for when the prose has several kinds of line and names no colours."""


# In the order of binding: shapes that tell by their build what they are come first.
MEANINGS = {
    "arrow": Meaning(bulbs.arrows, "arrow"),
    "lockout": Meaning(partial(bulbs.with_ends, "lockout"), "lockout"),
    "between": Meaning(partial(bulbs.with_ends, "between"), "between"),
    "double-arrow": Meaning(partial(bulbs.with_ends, "double-arrow"), "double-arrow"),
    "split-pea": Meaning(partial(bulbs.with_ends, "split-pea"), "split-pea"),
    "slow-thermo": Meaning(partial(bulbs.thermos, "slow-thermo"), "slow-thermo"),
    "thermo": Meaning(partial(bulbs.thermos, "thermo"), "thermo"),
    "diagonal": Meaning(whole_board.diagonals, "diagonal"),
    "whispers": Meaning(lines.whispers, "whispers", "green"),
    "renban": Meaning(partial(lines.sets, "renban"), "renban", "purple pink"),
    "nabner": Meaning(partial(lines.sets, "nabner"), "nabner", "gold"),
    "region-sum": Meaning(lines.region_sums, "region-sum", "blue"),
    "palindrome": Meaning(partial(lines.ordered, "palindrome"), "palindrome", "grey"),
    "zipper": Meaning(partial(lines.ordered, "zipper"), "zipper", "lavender"),
    "entropic": Meaning(partial(lines.ordered, "entropic"), "entropic", "peach"),
    "modular": Meaning(partial(lines.ordered, "modular"), "modular", "teal"),
    "parity": Meaning(partial(lines.ordered, "parity"), "parity", "red"),
    "ten-line": Meaning(lines.in_pieces, "ten-line", "grey"),
    "same-difference": Meaning(partial(lines.ordered, "same-difference"), "same-difference"),
    "line-difference": Meaning(partial(lines.steps, "difference"), ""),
    "line-ratio": Meaning(partial(lines.steps, "ratio"), ""),
    "cage-sum": Meaning(cages.sums, "cage"),
    "cage-product": Meaning(cages.products, "product-cage"),
    "cage-signs": Meaning(cages.compared, ""),
    "renban-area": Meaning(areas.renbans, ""),
    "difference": Meaning(partial(edges.dots, "difference"), "kropki pair"),
    "ratio": Meaning(partial(edges.dots, "ratio"), "kropki pair"),
    "kropki": Meaning(edges.kropki, "kropki"),
    "xv": Meaning(edges.letters, "pair"),
    "letter-sum": Meaning(edges.letters, "pair"),
    "inequality": Meaning(edges.signs, "pair"),
    "quadruple": Meaning(cells.quadruples, "quadruple"),
    "odd-even": Meaning(cells.parities, "parity-cells"),
    "odd-and-even": Meaning(cells.odd_circles_even_squares, "parity-cells"),
    "counting-circles": Meaning(cells.counting_circles, "counting-circles"),
    "maximum": Meaning(partial(cells.extremes, "max"), "extremum"),
    "minimum": Meaning(partial(cells.extremes, "min"), "extremum"),
    "clone": Meaning(areas.clones, "clone"),
    "index": Meaning(partial(whole_board.indexes, "column"), "index"),
    "index-rows": Meaning(partial(whole_board.indexes, "row"), "index"),
    "index-cells": Meaning(cells.indexers, "index"),
    "little-killer": Meaning(outside.little_killers, "little-killer"),
    "sandwich": Meaning(partial(outside.straight, "sandwich", "sum"), "sandwich"),
    "x-sum": Meaning(partial(outside.straight, "x-sum", "sum"), "x-sum"),
    "skyscraper": Meaning(partial(outside.straight, "skyscraper", "visible"), "skyscraper"),
    "numbered-room": Meaning(partial(outside.straight, "numbered-room", "digit"), "numbered-room"),
    "japanese-sums": Meaning(outside.japanese_sums, "japanese-sums"),
    "distinct": Meaning(areas.distinct, "cage unique renban nabner"),
    "decoration": Meaning(areas.decorations, ""),
    "anti-knight": Meaning(whole_board.switch, "anti-knight"),
    "anti-king": Meaning(whole_board.switch, "anti-king"),
    "disjoint": Meaning(whole_board.disjoint, "unique"),
    "window-entropy": Meaning(whole_board.window_entropy, "window-classes"),
    "non-consecutive": Meaning(edges.non_consecutive, "negative"),
    "never-sum": Meaning(edges.never_sum, "negative"),
    "all-given": Meaning(edges.all_given, "negative"),
}
