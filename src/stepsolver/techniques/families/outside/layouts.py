"""A clue that covers an unknown stretch of a line: where it can lie, and how it can be filled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import permutations, product
from operator import and_
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Cases, Clue, Constraint, Model, Sum
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.rules.classes import residue_masks
from stepsolver.rules.families.hidden_modular import HiddenModular
from stepsolver.rules.families.outside_sums import DollSum, XSum
from stepsolver.rules.families.sandwich import Sandwich
from stepsolver.rules.sightlines import spans
from stepsolver.techniques.families.sums.matching import digit_sets, fits
from stepsolver.techniques.sizes import MOST_CASES

KINDS = ("sandwich", "x-sum", "doll-sum", "hidden-modular")


class Way(NamedTuple):
    """One digit combination, or one pattern of remainders, in any order that it allows."""

    masks: tuple[int, ...]
    """What each cell of the line may then hold."""
    frame: int = 0
    filling: int = 0
    remainders: tuple[int, ...] = ()


class Layout(NamedTuple):
    """The clue runs from position `first` to `last` when `variable` takes `code`."""

    variable: int
    code: int
    first: int
    last: int
    ways: tuple[Way, ...]
    listed: bool = True
    """False if the combinations are too many to list: then one way stands for them all."""


@dataclass(eq=False, slots=True)
class Stretch:
    clue: Clue
    cells: tuple[int, ...]
    group: AllDifferent
    """Why the cells all differ."""
    constraints: tuple[Constraint, ...]
    layouts: tuple[Layout, ...]
    symbols: int
    total: int = 0
    parts: "tuple[Stretch, ...]" = ()
    """A sum and a hidden modular line on the same cells, if the ways are those that meet both."""

    def live(self, masks: Sequence[int]) -> list[Layout]:
        return [each for each in self.layouts if masks[each.variable] >> each.code & 1]

    def held(self, way: Way, masks: Sequence[int]) -> tuple[int, ...] | None:
        """What each cell holds in some order of the way that suits the candidates."""
        return share_out(
            tuple([masks[v] & mask for v, mask in zip(self.cells, way.masks, strict=True)]),
            self.symbols,
        )

    def variables(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*(each.variable for each in self.layouts), *self.cells)))


def share_out(options: tuple[int, ...], symbols: int) -> tuple[int, ...] | None:
    """What each cell holds in some way to give them all different digits."""
    if 0 in options:
        return None
    spare = symbols.bit_count() - len(options)
    found = fits((*options, *[symbols] * spare))
    return found and found[: len(options)]


def stretches(model: Model) -> dict[Clue, list[Stretch]]:
    found: dict[Clue, list[Stretch]] = {}
    for clue in model.clues:
        if clue.rule is not None and clue.kind in KINDS:
            cells = tuple(model.index[cell] for cell in clue.cells)
            group = model.group_around(mask_of(cells))
            if group is not None and len(set(cells)) == len(cells):
                blank = Stretch(clue, cells, group, tuple(clue.constraints), (), model.symbols)
                found[clue] = list(_laid_out(model, blank))
    return found


def _laid_out(model: Model, line: Stretch) -> Iterator[Stretch]:
    rule, cases = line.clue.rule, [c for c in line.constraints if isinstance(c, Cases)]
    if not cases or getattr(rule, "sum", 0) % 1:
        return
    if isinstance(rule, DollSum):
        yield from (_doll(line, each) for each in cases if _is_whole(each))
        return
    span = cases[-1].variables[0]
    if span >= model.cell_count:
        line.cells = tuple(model.index[cell] for cell in model.variables[span].cells)
        line.constraints = (span_definition(model, span), cases[-1])
    if isinstance(rule, Sandwich):
        line.total = int(rule.sum)
        line.layouts = tuple(_sandwich(line, span, mask_of(rule.crust_digits(model.board))))
    elif isinstance(rule, XSum):
        line.total = int(rule.sum)
        line.layouts = tuple(_x_sum(line))
    elif isinstance(rule, HiddenModular):
        line.layouts = tuple(_modular(model, line, rule, span))
    yield line


def span_definition(model: Model, span: int) -> Cases:
    """The constraint that ties a span to its two digits: the first that chooses by it."""
    return next(c for c in model.constraints if isinstance(c, Cases) and c.variables[0] == span)


def _way(line: Stretch, ends: Sequence[int], frame: int, inside: range, filling: int) -> Way:
    rest = line.symbols & ~frame & ~filling
    masks = (
        frame if at in ends else filling if at in inside else rest for at in range(len(line.cells))
    )
    return Way(tuple(masks), frame, filling)


def _loose(line: Stretch, ends: Sequence[int], frame: int) -> tuple[Way, ...]:
    masks = (frame if at in ends else line.symbols for at in range(len(line.cells)))
    return (Way(tuple(masks), frame),)


def _framed(
    line: Stretch, ends: Sequence[int], frames: Sequence[int], inside: range, total: int
) -> tuple[tuple[Way, ...], bool]:
    """The ways to make a total inside a frame, and whether they are few enough to list."""
    sets = [
        (frame, filling)
        for frame in frames
        for filling in digit_sets(line.symbols & ~frame, len(inside), total)
    ]
    if len(sets) > MOST_CASES or len(frames) > MOST_CASES:
        return _loose(line, ends, frames[0] if len(frames) == 1 else line.symbols), False
    return tuple(_way(line, ends, frame, inside, filling) for frame, filling in sets), True


def _sandwich(line: Stretch, span: int, crust: int) -> Iterator[Layout]:
    for code, (i, j) in enumerate(spans(len(line.cells))):
        yield Layout(span, code, i, j, *_framed(line, (i, j), [crust], range(i + 1, j), line.total))


def _x_sum(line: Stretch) -> Iterator[Layout]:
    for x in bits(line.symbols):
        if 1 <= x <= len(line.cells):
            ways = _framed(line, (0,), [1 << x], range(1, x), line.total - x)
            yield Layout(line.cells[0], x, 0, x - 1, *ways)


def _is_whole(doll: Cases) -> bool:
    return all(isinstance(branch[0], Sum) for branch in doll.branches.values())


def _doll(line: Stretch, cases: Cases) -> Stretch:
    doll = Stretch(line.clue, line.cells, line.group, (cases,), (), line.symbols)
    layouts = []
    for code, (shell, *_) in cases.branches.items():
        assert isinstance(shell, Sum)
        doll.total = shell.low or 0
        i, j = map(line.cells.index, shell.variables)
        frames = digit_sets(line.symbols, 2, doll.total)
        ways = _framed(line, (i, j), frames, range(i + 1, j), doll.total)
        layouts.append(Layout(cases.variables[0], code, i, j, *ways))
    doll.layouts = tuple(layouts)
    return doll


def _modular(model: Model, line: Stretch, rule: HiddenModular, span: int) -> Iterator[Layout]:
    first, last = model.board.symbols[0], model.board.symbols[-1]
    classes, size = residue_masks(model.board, 3), len(line.cells)
    if rule.extent == "first-x":
        for x in (x for x in bits(line.symbols) if 1 <= x <= size):
            yield Layout(line.cells[0], x, 0, x - 1, _patterns(classes, size, 0, x - 1, ((0, x),)))
    elif rule.extent == "to-max":
        for j, v in enumerate(line.cells):
            yield Layout(v, last, 0, j, _patterns(classes, size, 0, j, ((j, last),)))
    else:
        for code, (i, j) in enumerate(spans(size)):
            pins = ((i, first), (j, last)), ((i, last), (j, first))
            ways = (way for each in pins for way in _patterns(classes, size, i, j, each))
            yield Layout(span, code, i, j, tuple(ways))


@lru_cache(maxsize=1 << 10)
def _patterns(
    classes: tuple[int, ...], size: int, first: int, last: int, pins: tuple[tuple[int, int], ...]
) -> tuple[Way, ...]:
    """The cycles of remainders from `first` to `last` that suit the (position, digit) pins."""
    symbols, length = sum(classes), last - first + 1
    cycles = [(order * length)[:length] for order in permutations(range(3))] if length > 2 else [()]
    ways = []
    for cycle in cycles:
        masks = [symbols] * size
        masks[first : first + len(cycle)] = (classes[remainder] for remainder in cycle)
        for at, digit in pins:
            masks[at] &= 1 << digit
        if all(masks):
            ways.append(Way(tuple(masks), remainders=cycle))
    return tuple(ways)


def joint_stretches(model: Model) -> dict[Clue, list[Stretch]]:
    """By sum clue, its stretch taken with a hidden modular line that covers the same cells."""
    every = [stretch for found in model.derived(stretches).values() for stretch in found]
    joint: dict[Clue, list[Stretch]] = {}
    for total, modular in product(every, every):
        places = [[layout[:4] for layout in each.layouts] for each in (total, modular)]
        kinds = total.clue.kind != "hidden-modular" == modular.clue.kind
        if kinds and total.cells == modular.cells and places[0] == places[1]:
            layouts = tuple(map(partial(_joint, total), total.layouts, modular.layouts))
            constraints = tuple(dict.fromkeys((*total.constraints, *modular.constraints)))
            both = replace(total, constraints=constraints, layouts=layouts, parts=(total, modular))
            joint.setdefault(total.clue, []).append(both)
    return joint


def _joint(line: Stretch, total: Layout, modular: Layout) -> Layout:
    if not total.listed:
        return total
    ways = (
        Way(tuple(map(and_, way.masks, cycle.masks)), way.frame, way.filling, cycle.remainders)
        for way, cycle in product(total.ways, modular.ways)
    )
    return total._replace(ways=tuple(way for way in ways if share_out(way.masks, line.symbols)))
