"""Houses all hold the same digits, so what two sets of houses do not share must match."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, is_single, span, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument
from stepsolver.statements.forms import odd_codes
from stepsolver.statements.sameness import OnlyThese, SameDigits
from stepsolver.techniques import facts
from stepsolver.techniques.families.sums.regions import Overlay, leftover_overlays, rings
from stepsolver.techniques.families.twins.bonds import is_variant
from stepsolver.techniques.fillings.compounds import is_copy
from stepsolver.techniques.geometry import holding
from stepsolver.techniques.registry import technique

_MOST_CLASSES = 24
_MOST_NAMED_AGAIN = 3


def _state_match(say: Argument, overlay: Overlay) -> None:
    houses = tuple(house.source for house in (*overlay.added, *overlay.taken))
    inside, outside = bits(overlay.inside), bits(overlay.outside)
    say.note(SameDigits(inside, outside, houses, len(overlay.added)), *houses)


@dataclass(slots=True)
class MatchedCount(Reason):
    """The inside has as many cells with one of `digits` as the outside can possibly match."""

    overlay: Overlay
    digits: int
    sure: int
    """The inside cells that must hold one."""
    possible: int
    """The outside cells that may."""

    def argue(self, step: Step, say: Argument) -> None:
        outside, digits = self.overlay.outside, self.digits
        _state_match(say, self.overlay)
        lacking = bits(outside & ~self.possible)
        say.given(lacking, ~digits, silent=len(lacking) > _MOST_NAMED_AGAIN)
        if len(lacking) > _MOST_NAMED_AGAIN:
            say.note(OnlyThese(bits(self.possible), bits(outside), digits))
        say.given(bits(self.sure), digits)
        say.conclude(allowed={v: digits if outside >> v & 1 else ~digits for v in step.changed})


@dataclass(slots=True)
class MatchedCell(Reason):
    """An inside cell's digit is also outside, and so in one of `places`: it sees the others."""

    overlay: Overlay
    cell: int
    places: int

    def argue(self, step: Step, say: Argument) -> None:
        outside, gone = bits(self.overlay.outside), step.removed[0][1] if step.removed else -1
        seen = [v for v in outside if not self.places >> v & 1 and step.before[v] & gone]
        _state_match(say, self.overlay)
        if seen:
            say.sees([self.cell], seen)
        if step.removed:
            say.given((v for v in outside if v not in seen), ~gone)
        say.conclude()


def _counted(state: State, overlays: Iterable[Overlay], classes: Iterable[int]) -> Step | None:
    symbols = state.model.symbols
    holders = [(d, holding(state, d), ~holding(state, symbols & ~d)) for d in classes]
    for overlay in overlays if holders else ():
        state.budget.spent += 1 + len(holders) // 20
        inside, outside, surplus = overlay.inside, overlay.outside, overlay.surplus
        for digits, may, must in holders:
            sure, possible = inside & must, outside & may
            room = possible.bit_count() + surplus * digits.bit_count() - sure.bit_count()
            if room < 0:
                return Step(MatchedCount(overlay, digits, sure, possible), broken=True)
            if not room and (inside & may | possible) & ~must:
                allowed = [(v, ~digits) for v in bits(inside & may & ~must)]
                allowed += [(v, digits) for v in bits(possible & ~must)]
                return state.narrowing(MatchedCount(overlay, digits, sure, possible), allowed)
    return None


def _single_digits(model: Model) -> list[int]:
    return [1 << digit for digit in bits(model.symbols)]


def _classes(state: State) -> Iterator[int]:
    """Sets of digits worth counting: odd, low, and those that some cell is down to."""
    symbols = state.model.symbols
    found = [odd_codes(symbols)]
    found += [symbols & span(0, digit) for digit in bits(symbols)[1:-2]]
    found += sorted({mask for mask in state.masks[: state.model.cell_count] if mask != symbols})
    most = (symbols.bit_count() + 1) // 2
    wanted = (mask for mask in found if 1 < mask.bit_count() <= most)
    for digits in list(dict.fromkeys(wanted))[:_MOST_CLASSES]:
        yield from (digits, symbols & ~digits)


def _copied(state: State, overlay: Overlay) -> Step | None:
    for cell in bits(overlay.inside & state.open):
        places = overlay.outside & ~state.peers[cell]
        reason = MatchedCell(overlay, cell, places)
        if gone := state.masks[cell] & ~union([state.masks[v] for v in bits(places)]):
            return Step(reason, ((cell, gone),))
        if is_single(places) and not _known_equal(state, cell, twin := bits(places)[0]):
            return Step(reason, facts=(facts.equal(state.model, cell, twin),))
    return None


def _known_equal(state: State, *cells: int) -> bool:
    every = (*state.facts, *state.model.constraints)
    return any(is_copy(c) and set(c.variables) == set(cells) for c in every)


@technique(
    "law-of-leftovers",
    "Law of leftovers",
    Level.HARD,
    9,
    "Two sets of houses hold the same digits, so the cells that they do not share match.",
    when=lambda model: bool(model.derived(leftover_overlays)),
)
def leftovers(state: State, changed: int) -> Step | None:
    overlays = [
        o for o in state.model.derived(leftover_overlays) if (o.inside | o.outside) & changed
    ]
    if step := _counted(state, overlays, _single_digits(state.model)):
        return step
    for overlay in overlays:
        if not overlay.surplus and (step := _copied(state, overlay)):
            return step
    return _counted(state, overlays, _classes(state))


SET_EQUIVALENCE = (
    "set-equivalence",
    "Set equivalence",
    Level.EXPERT,
    70,
    "Lay some houses over as many others, and the cells left on each side hold the same digits.",
)


def _rings_both_ways(model: Model) -> list[Overlay]:
    return [way for overlay in model.derived(rings) for way in (overlay, overlay.turned())]


@technique(*SET_EQUIVALENCE, when=lambda model: bool(model.houses))
def ring_digits(state: State, changed: int) -> Step | None:
    if step := _counted(state, state.model.derived(_rings_both_ways), _single_digits(state.model)):
        return step
    # Without clues, few cells are confined to a class of digits: counting those does not pay.
    classes = _classes(state) if state.model.derived(is_variant) else ()
    return _counted(state, state.model.derived(rings), classes)
