"""How long a sandwich, an X-sum, a doll or a hidden line can be, and what can fill it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from stepsolver.constraints import Clue, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step, TechniqueInfo
from stepsolver.techniques.families.outside.layouts import (
    KINDS,
    Layout,
    Stretch,
    Way,
    joint_stretches,
    stretches,
)
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.registry import technique, variant
from stepsolver.techniques.sizes import MOST_CASES


def _named(level: Level, cost: int, idea: str, **names: str) -> dict[str, TechniqueInfo]:
    """One argument, under the name that it has for each kind."""
    return {
        kind.replace("_", "-"): variant(
            name.lower().replace(" ", "-"), name, level, cost, idea, __name__
        )
        for kind, name in names.items()
    }


_LENGTH = "A clue of unknown length can only be as long as its digits allow."
_MISFIT = "A clue cannot lie along a stretch whose cells take none of its fillings."
_AGREE = "However a clue lies along its line, a cell is kept from the same digit."
_LENGTHS = _named(
    Level.BASIC,
    20,
    _LENGTH,
    x_sum="X-sum length",
    doll_sum="Doll length",
    hidden_modular="Modular length",
)
_MISFITS = _named(
    Level.MEDIUM,
    24,
    _MISFIT,
    x_sum="X-sum filling",
    doll_sum="Doll filling",
    hidden_modular="Modular fit",
)
_AGREEMENTS = _named(
    Level.MEDIUM,
    25,
    _AGREE,
    x_sum="X-sum digits",
    doll_sum="Doll digits",
    hidden_modular="Modular digits",
)


def _citing(stretch: Stretch, evidence: Evidence) -> Evidence:
    return evidence.cite(*stretch.constraints, stretch.group)


def struck(stretch: Stretch, step: Step) -> list[Layout]:
    gone = dict(step.removed)
    return [each for each in stretch.layouts if gone.get(each.variable, 0) >> each.code & 1]


@dataclass(slots=True)
class WrongLength(Reason):
    """No digits at all can fill the stretches that go."""

    stretch: Stretch

    def evidence(self, step: Step, model: Model) -> Evidence:
        return _citing(self.stretch, Evidence())

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.stretch.cells


@dataclass(slots=True)
class NoFillingFits(Reason):
    stretch: Stretch
    layout: Layout

    def evidence(self, step: Step, model: Model) -> Evidence:
        stretch, layout = self.stretch, self.layout

        def follows(masks: list[int]) -> bool:
            return not any(stretch.held(way, masks) for way in layout.ways)

        return _citing(stretch, fewest_premises(step, model, _outside_in(stretch, layout), follows))

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.stretch.cells


def _outside_in(stretch: Stretch, layout: Layout) -> list[int]:
    covered = stretch.cells[layout.first : layout.last + 1]
    return sorted(stretch.cells, key=covered.__contains__)


class Why(Enum):
    """How a layout keeps a digit from a cell."""

    FRAME = auto()
    """The cell is an end, and the digit is none that an end can hold; or the other way round."""
    UNUSED = auto()
    """The cell is inside, and no way that fits has the digit for it."""
    NEEDED = auto()
    """The cell is outside, and every way that fits needs the digit."""
    CROWDED = auto()
    """With the digit there, the other cells cannot share out the rest."""


def fitting(stretch: Stretch, layout: Layout, masks: Sequence[int]) -> list[Way]:
    return [way for way in layout.ways if stretch.held(way, masks)]


def why_not(
    stretch: Stretch, layout: Layout, at: int, digits: int, masks: Sequence[int]
) -> Why | None:
    """None if the layout does allow one of the digits at that position."""
    ways = [way for way in layout.ways if way.masks[at] & digits]
    if not ways and layout.ways and _framing(stretch, layout, at, digits):
        return Why.FRAME
    helds = [held for way in ways if (held := stretch.held(way, masks))]
    if not helds:
        return Why.UNUSED if layout.first <= at <= layout.last else Why.NEEDED
    return None if any(held[at] & digits for held in helds) else Why.CROWDED


def _framing(stretch: Stretch, layout: Layout, at: int, digits: int) -> bool:
    frames = {way.frame for way in layout.ways}
    frame = frames.pop()
    return not frames and bool(frame) and (layout.ways[0].masks[at] == frame or not digits & ~frame)


def cases_listed(whys: dict[Layout, Why], stretch: Stretch, masks: Sequence[int]) -> int:
    """How many combinations the step's text has to give, or layouts if those are more."""
    ways = {
        way[1:]
        for layout, why in whys.items()
        if why is not Why.FRAME
        for way in fitting(stretch, layout, masks)
    }
    return max(len(ways), len(whys))


@dataclass(slots=True)
class LayoutsAgree(Reason):
    """Every layout that is left keeps the removed digits from position `at`."""

    stretch: Stretch
    at: int
    crowding: bool

    def whys(self, digits: int, masks: Sequence[int]) -> dict[Layout, Why] | None:
        stretch, found = self.stretch, {}
        for layout in stretch.live(masks):
            why = why_not(stretch, layout, self.at, digits, masks)
            if why is None or (why is Why.CROWDED and not self.crowding):
                return None
            found[layout] = why
        crowded = sum(len(fitting(stretch, x, masks)) for x in found if found[x] is Why.CROWDED)
        return found if max(crowded, cases_listed(found, stretch, masks)) <= MOST_CASES else None

    def evidence(self, step: Step, model: Model) -> Evidence:
        stretch, digits = self.stretch, step.removed[0][1]
        live = stretch.live(step.before)

        def follows(masks: list[int]) -> bool:
            return stretch.live(masks) == live and self.whys(digits, masks) is not None

        return _citing(stretch, fewest_premises(step, model, stretch.variables(), follows))

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.stretch.cells


def _stretches(state: State, clue: Clue) -> list[Stretch]:
    return state.model.derived(stretches).get(clue, [])


@technique("sandwich-length", "Sandwich length", Level.BASIC, 20, _LENGTH, on=KINDS)
def wrong_length(state: State, clue: Clue) -> Step | None:
    for stretch in _stretches(state, clue):
        empty = [each for each in stretch.live(state.masks) if not each.ways]
        if empty:
            v = empty[0].variable
            gone = mask_of(each.code for each in empty if each.variable == v)
            return _titled(Step(WrongLength(stretch), ((v, gone),)), _LENGTHS, clue)
    return None


@technique("sandwich-filling", "Sandwich filling", Level.MEDIUM, 24, _MISFIT, on=KINDS)
def no_filling_fits(state: State, clue: Clue) -> Step | None:
    steps = (_titled(step, _MISFITS, clue) for step in _misfits(state, _stretches(state, clue)))
    return next(steps, None)


def _misfits(state: State, among: list[Stretch]) -> Iterator[Step]:
    for stretch in among:
        for layout in stretch.live(state.masks):
            state.budget.spent += 1
            listed = layout.listed and len(layout.ways) <= MOST_CASES
            if listed and not any(stretch.held(way, state.masks) for way in layout.ways):
                yield Step(NoFillingFits(stretch, layout), ((layout.variable, 1 << layout.code),))


@technique(
    "modular-filling",
    "A sum on a modular line",
    Level.HARD,
    13,
    "When a sum and a hidden modular line cover the same cells, a filling must suit them both.",
    on=KINDS,
    when=lambda model: bool(model.derived(joint_stretches)),
)
def modular_filling(state: State, clue: Clue) -> Step | None:
    among = state.model.derived(joint_stretches).get(clue, [])
    searches = _misfits(state, among), *(_agreements(state, among, c) for c in (False, True))
    return next(chain(*searches), None)


@technique("sandwich-digits", "Sandwich digits", Level.MEDIUM, 25, _AGREE, on=KINDS)
def layouts_agree(state: State, clue: Clue) -> Step | None:
    found = _agreements(state, _stretches(state, clue), False)
    steps = (_titled(step, _AGREEMENTS, clue) for step in found)
    return next(steps, None)


@technique(
    "crowded-line",
    "Crowded line",
    Level.HARD,
    30,
    "A digit cannot go in a cell if it would leave the line's other cells short, however the "
    "outside clue lies.",
    on=KINDS,
)
def crowded_line(state: State, clue: Clue) -> Step | None:
    return next(_agreements(state, _stretches(state, clue), True), None)


def _agreements(state: State, among: list[Stretch], crowding: bool) -> Iterator[Step]:
    masks = state.masks
    for stretch in among:
        live = stretch.live(masks)
        if len(live) > MOST_CASES or not all(each.listed for each in live):
            continue
        allowed = [0] * len(stretch.cells)
        for way in (way for layout in live for way in layout.ways):
            state.budget.spent += 1
            if held := stretch.held(way, masks):
                allowed = [
                    a | b for a, b in zip(allowed, held if crowding else way.masks, strict=True)
                ]
        for at, v in enumerate(stretch.cells):
            reason, lost = LayoutsAgree(stretch, at, crowding), masks[v] & ~allowed[at]
            whys = {digit: reason.whys(1 << digit, masks) for digit in bits(lost)}
            if first := next(filter(None, whys.values()), None):
                yield Step(reason, ((v, mask_of(d for d in whys if whys[d] == first)),))


def _titled(step: Step, names: dict[str, TechniqueInfo], clue: Clue) -> Step:
    if clue.kind in names:
        step.technique = names[clue.kind]
    return step
