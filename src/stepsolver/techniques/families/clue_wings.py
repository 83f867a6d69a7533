"""The shapes of the classic wings, where a clue does the work of two cells seeing each other.

A turbot fish has two either-ors. An XY-wing or W-wing has a pivot with two options, and each forces
one digit in one move. Anything longer or looser is a chain.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from stepsolver.constraints.bits import bits, is_single
from stepsolver.engine import Level, State, Step
from stepsolver.techniques.families.chains.graph import Strong
from stepsolver.techniques.families.chains.links import Choice, Weak, choices, decisive
from stepsolver.techniques.families.chains.reasons import Chain
from stepsolver.techniques.fillings import has_parts
from stepsolver.techniques.registry import technique

_MOST_OPTIONS = 4
"""The candidates of an either-or that has a group on one side."""
_MOST_COMPARED = 8

Wing = tuple[Strong, ...]


def _halves(choice: Choice) -> Iterator[Strong]:
    """Each way to read a choice as an either-or."""
    off = whole = choice.candidates
    while off := (off - 1) & whole:
        yield Strong(off, whole ^ off, choice)


def _one_link(state: State, weak: Weak, offered: list[Choice]) -> Iterator[Wing]:
    """Every place that is left for a digit rules the same thing out."""
    for choice in offered:
        if choice.candidates.bit_count() <= _MOST_OPTIONS and weak[choice.candidates]:
            yield from ((link,) for link in islice(_halves(choice), 1))


def _two_links(state: State, weak: Weak, offered: list[Choice]) -> Iterator[Wing]:
    links = [
        link
        for choice in offered
        if choice.candidates.bit_count() <= _MOST_OPTIONS
        for link in _halves(choice)
        if weak[link.off] & ~choice.candidates and weak[link.on] & ~choice.candidates
    ]
    state.budget.spent += len(offered) + 2 * len(links)
    entering: dict[int, list[Strong]] = {}
    for link in links:
        entering.setdefault(link.off.bit_length() - 1, []).append(link)
    starts = sum(1 << index for index in entering)
    for first in links:
        barred = weak[first.on] & ~(first.off | first.on)
        for index in bits(barred & starts):
            for last in entering[index]:
                if not last.off & ~barred and weak[first.off] & weak[last.on]:
                    yield first, last


def _three_links(state: State, weak: Weak, offered: list[Choice]) -> Iterator[Wing]:
    """A pivot with two options, each of which forces one digit into one cell."""
    pivots = [choice for choice in offered if choice.candidates.bit_count() == 2]
    holding: dict[int, list[Choice]] = {}
    for choice in offered:
        for index in bits(choice.candidates):
            holding.setdefault(index, []).append(choice)

    @cache
    def forced(option: int) -> list[Strong]:
        barred = weak[option]
        cut = dict.fromkeys(choice for index in bits(barred) for choice in holding.get(index, ()))
        state.budget.spent += 1 + len(cut) // 8
        return [
            Strong(choice.candidates & barred, left, choice)
            for choice in cut
            if (left := choice.candidates & ~barred) != option and is_single(left)
        ]

    for pivot in pivots:
        middle = next(_halves(pivot))
        for first, last in product(forced(middle.off), forced(middle.on)):
            if weak[first.on] & weak[last.on]:
                yield Strong(first.on, first.off, first.source), middle, last


@technique(
    "clue-wing",
    "Wing through a clue",
    Level.HARD,
    78,
    "A clue can join two or three either-ors as seeing does in a wing: one of the ends is true.",
    when=has_parts,
)
def clue_wing(state: State, changed: int) -> Step | None:
    weak = Weak(state)
    offered = choices(state, weak)
    sharp = decisive(offered)

    def effort(wing: Wing) -> tuple[bool, int]:
        barred = weak[wing[0].off | wing[-1].on]
        size = sum((link.off | link.on).bit_count() for link in wing)
        return not barred & sharp, size - barred.bit_count()

    for search in (_one_link, _two_links, _three_links):
        for wing in sorted(search(state, weak, offered), key=effort)[:_MOST_COMPARED]:
            chain = Chain.of(weak, wing)
            if chain.needs_a_clue(step := chain.step()):
                return step
    return None
