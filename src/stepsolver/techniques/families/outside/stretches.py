"""How long a sandwich, an X-sum, a doll or a hidden line can be, and what can fill it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from operator import or_

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, State, Step
from stepsolver.rules.families.hidden_modular import ModularStretch
from stepsolver.rules.families.outside_sums import Doll, XSumStretch
from stepsolver.rules.families.sandwich import SandwichStretch
from stepsolver.statements.outside import Stretch
from stepsolver.techniques.families.outside.layouts import Layouts, joint_layouts, layouts_of
from stepsolver.techniques.families.outside.stretch_reasons import (
    LayoutsAgree,
    NoFillingFits,
    WrongLength,
)
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

_SORTS = SandwichStretch, XSumStretch, Doll, ModularStretch

Search = Callable[[State, Layouts], Iterator[Step]]


def _wrong_lengths(state: State, layouts: Layouts) -> Iterator[Step]:
    if empty := [x.extent for x in layouts.live(state.masks) if x.listed and not x.ways]:
        v = empty[0].variable
        yield Step(WrongLength(layouts), ((v, mask_of(e.code for e in empty if e.variable == v)),))


def _misfits(state: State, layouts: Layouts) -> Iterator[Step]:
    for layout in layouts.live(state.masks):
        state.budget.spent += 1
        listed = layout.listed and len(layout.ways) <= MOST_CASES
        if listed and not any(layouts.held(way, state.masks) for way in layout.ways.values()):
            gone = (layout.extent.variable, 1 << layout.extent.code)
            yield Step(NoFillingFits(layouts, layout), (gone,))


def _agreements(state: State, layouts: Layouts, crowding: bool = False) -> Iterator[Step]:
    masks, live = state.masks, layouts.live(state.masks)
    if not 0 < len(live) <= MOST_CASES or not all(layout.listed for layout in live):
        return
    allowed = [0] * len(layouts.stretch.line)
    for layout in live:
        state.budget.spent += len(layout.ways)
        fitting = [(held, w) for w in layout.ways.values() if (held := layouts.held(w, masks))]
        if not fitting:
            return  # That is a step of its own.
        for held, way in fitting:
            allowed = list(map(or_, allowed, held if crowding else way))
    for at, v in enumerate(layouts.stretch.line):
        reason, gone = LayoutsAgree(layouts, at, crowding), 0
        for digit in bits(masks[v] & ~allowed[at]):
            # Crowding is argued for one digit at a time.
            if not (crowding and gone) and reason.whys(gone | 1 << digit, masks):
                gone |= 1 << digit
        if gone:
            yield Step(reason, ((v, gone),))


_crowdings = partial(_agreements, crowding=True)


def _register(search: Search, level: Level, cost: int, idea: str, names: list[str]) -> None:
    """One search, under the name that it has for each sort of stretch."""

    def find(state: State, stretch: Stretch) -> Step | None:
        layouts = state.model.derived(layouts_of).get(stretch)
        return next(search(state, layouts), None) if layouts else None

    for sort, name in zip(_SORTS, names, strict=True):
        technique(name.lower().replace(" ", "-"), name, level, cost, idea, on=sort)(find)


_register(
    _wrong_lengths,
    Level.BASIC,
    20,
    "A clue of unknown length can only be as long as its digits allow.",
    ["Sandwich length", "X-sum length", "Doll length", "Modular length"],
)
_register(
    _misfits,
    Level.MEDIUM,
    24,
    "A clue cannot lie along a stretch whose cells take none of its fillings.",
    ["Sandwich filling", "X-sum filling", "Doll filling", "Modular fit"],
)
_register(
    _agreements,
    Level.MEDIUM,
    25,
    "However a clue lies along its line, a cell is kept from the same digit.",
    ["Sandwich digits", "X-sum digits", "Doll digits", "Modular digits"],
)
_register(
    _crowdings,
    Level.HARD,
    30,
    "A digit cannot go in a cell if it would leave the line's other cells short, however the "
    "outside clue lies.",
    ["Crowded line"] * len(_SORTS),
)


@technique(
    "modular-filling",
    "A sum on a modular line",
    Level.HARD,
    13,
    "When a sum and a hidden modular line cover the same cells, a filling must suit them both.",
    on=_SORTS,
    when=lambda model: bool(model.derived(joint_layouts)),
)
def modular_filling(state: State, stretch: Stretch) -> Step | None:
    joint = state.model.derived(joint_layouts).get(stretch, [])
    searches: list[Search] = [_misfits, _agreements, _crowdings]
    return next(chain(*(search(state, each) for search in searches for each in joint)), None)
