"""A clue that covers an unknown stretch of a line: where it can lie, and how it can be filled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations, product
from operator import and_
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Constraint, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.rules.classes import residue_masks
from stepsolver.statements import Way
from stepsolver.statements.outside import Extent, Stretch
from stepsolver.techniques.families.sums.matching import digit_sets, fits
from stepsolver.techniques.sizes import MOST_CASES

Masks = tuple[int, ...]
"""What each cell of the line may hold."""


class Layout(NamedTuple):
    extent: Extent
    ways: dict[Way, Masks]
    """As `Filled` has them."""
    listed: bool = True
    """False if the ways are too many to list, and are left out."""


@dataclass(eq=False, slots=True)
class Layouts:
    stretch: Stretch
    group: AllDifferent
    """Why the cells of the line all differ."""
    symbols: int
    every: tuple[Layout, ...]
    parts: "tuple[Layouts, ...]" = ()
    """A sum and a hidden modular line on the same cells, if the ways are those that meet both."""

    @property
    def rules(self) -> list[Constraint]:
        stretches = [part.stretch for part in self.parts or (self,)]
        return [*(c for each in stretches for c in (*each.rules, *each.definition)), self.group]

    def live(self, masks: Sequence[int]) -> list[Layout]:
        return [x for x in self.every if masks[x.extent.variable] >> x.extent.code & 1]

    def options(self, way: Masks, masks: Sequence[int]) -> Masks:
        return tuple([masks[v] & mask for v, mask in zip(self.stretch.line, way, strict=True)])

    def held(self, way: Masks, masks: Sequence[int]) -> Masks | None:
        """What each cell holds in some order of the way that suits the candidates."""
        options = self.options(way, masks)
        spare = [self.symbols] * (self.symbols.bit_count() - len(options))
        found = None if 0 in options else fits((*options, *spare))
        return found and found[: len(options)]

    def fitting(self, layout: Layout, masks: Sequence[int]) -> list[Way]:
        return [way for way, own in layout.ways.items() if self.held(own, masks)]


def layouts_of(model: Model) -> dict[Stretch, Layouts]:
    """Of the stretches on lines that repeat no digit. Get it with `model.derived`."""
    found = {}
    for stretch in model.records(Stretch):
        group = model.group_around(mask_of(stretch.line))
        if group and len(set(stretch.line)) == len(stretch.line):
            lay = _modular if stretch.total is None else _summing
            every = tuple(lay(model, stretch, extent) for extent in stretch.extents)
            found[stretch] = Layouts(stretch, group, model.symbols, every)
    return found


def _summing(model: Model, stretch: Stretch, extent: Extent) -> Layout:
    ways, inner = dict[Way, Masks](), extent.inner
    for frame in extent.frames:
        rest = (stretch.total or 0) - sum(bits(frame)) * (extent.ends[0] in extent.summed)
        for filling in digit_sets(model.symbols & ~frame, len(inner), rest):
            outside = model.symbols & ~frame & ~filling
            ways[bits(frame), bits(filling)] = tuple(
                frame if v in extent.ends else filling if v in inner else outside
                for v in stretch.line
            )
    listed = max(len(ways), len(extent.frames)) <= MOST_CASES
    return Layout(extent, ways if listed else {}, listed)


def _modular(model: Model, stretch: Stretch, extent: Extent) -> Layout:
    """The cycles of remainders that suit the digits at the ends."""
    classes, (frame,), length = residue_masks(model.board, 3), extent.frames, len(extent.cells)
    ways: dict[Way, Masks] = {}
    for cycle in [(o * length)[:length] for o in permutations(range(3))] if length > 2 else [()]:
        masks = dict.fromkeys(stretch.line, model.symbols)
        masks.update(zip(extent.cells, (classes[remainder] for remainder in cycle), strict=False))
        ends = tuple(masks[v] & frame for v in extent.ends)
        masks.update(zip(extent.ends, ends, strict=True))
        if all(masks.values()) and fits(ends):
            ways[(bits(frame), (), *zip(cycle))] = tuple(masks.values())
    return Layout(extent, ways)


def joint_layouts(model: Model) -> dict[Stretch, list[Layouts]]:
    """By sum, its layouts taken with each hidden modular line that covers the same cells."""
    joint: dict[Stretch, list[Layouts]] = {}
    for total, modular in product(model.derived(layouts_of).values(), repeat=2):
        if total.stretch.total is None or modular.stretch.total is not None:
            continue
        mine, theirs = ([x.extent[:3] for x in each.every] for each in (total, modular))
        if mine == theirs and total.stretch.line == modular.stretch.line:
            every = tuple(map(partial(_joint, model, total), total.every, modular.every))
            both = replace(total, every=every, parts=(total, modular))
            joint.setdefault(total.stretch, []).append(both)
    return joint


def _joint(model: Model, layouts: Layouts, total: Layout, modular: Layout) -> Layout:
    ways = {
        way + cycle[2:]: tuple(map(and_, total.ways[way], modular.ways[cycle]))
        for way, cycle in product(total.ways, modular.ways)
    }
    fitting = {way: own for way, own in ways.items() if layouts.held(own, model.domains)}
    return total._replace(ways=fitting)
