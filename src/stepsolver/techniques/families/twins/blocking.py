"""A candidate that, with the cells tied to it, leaves a digit no place or a cell no digit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits, lowest, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Among, Argument, Either
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.families.twins.bonds import (
    MOST_BONDS,
    Candidate,
    Sighting,
    Twins,
    bonds_in,
    is_variant,
    state_bonds,
    state_seeing,
    twins_of,
)
from stepsolver.techniques.geometry import cells_with_at_most, needs
from stepsolver.techniques.registry import technique

_MOST_PLACES = 6
_MOST_DIGITS = 3


@dataclass(slots=True)
class Denied(Reason):
    """One of `options` is true, and the candidate that goes would rule out each.

    They are a digit's places in `source`, or without one a cell's candidates.
    """

    twins: Twins
    source: Constraint | None
    options: tuple[Candidate, ...]

    def argue(self, step: Step, say: Argument) -> None:
        twins, options, targets = self.twins, self.options, step.changed
        digit = lowest(step.removed[0][1])
        sightings = [clash(twins, (targets[0], digit), option) for option in options]
        if self.source is None:
            say.given([options[0][0]], mask_of(d for _, d in options))
        else:
            say.places(self.source, 1 << options[0][1], (v for v, _ in options))
        state_bonds(say, sightings)
        seen = [
            (each.seen, dict(twins.entailed(option).keys())[each.seen])
            for option, each in zip(options, sightings, strict=True)
        ]
        is_direct = all(each.seer == targets[0] != each.seen for each in sightings)
        by_copies = all(bond.is_copy for bond in bonds_in(sightings))
        if tuple(seen) != options and (is_direct or not by_copies):
            say.so(Either.of((v, 1 << d) for v, d in seen))
        if is_direct:
            say.sees(targets, dict(seen))
        else:
            tied = dict(twins.entailed((targets[0], digit)).keys())
            with say.suppose(Among(targets, 1 << digit)):
                for v in dict.fromkeys(each.seer for each in sightings if each.seer != targets[0]):
                    say.so(Among((v,), 1 << tied[v]))
                state_seeing(say, sightings)
                say.impossible()
        say.conclude()


def clash(twins: Twins, first: Candidate, second: Candidate) -> Sighting:
    """The plainest reason why two candidates cannot both be true."""
    peers = twins.model.peers
    ways = (
        Sighting(v, w, (*mine, *theirs))
        for (v, d), mine in twins.entailed(first).items()
        for (w, e), theirs in twins.entailed(second).items()
        if (peers[v] >> w & 1 if d == e else v == w)
    )
    return min(ways, key=lambda way: len(way.bonds))


class _Bans(dict[Candidate, int]):
    """By candidate, those that it rules out: a board-wide mask for each digit, end to end."""

    def __init__(self, twins: Twins) -> None:
        self.twins, self.width = twins, twins.model.cell_count
        self._column = mask_of(d * self.width for d in bits(twins.model.symbols))
        self._tied = self._column * twins.cells
        self._following = cache(self._followers)

    def plain(self, candidate: Candidate) -> int:
        v, digit = candidate
        others = self._column ^ 1 << digit * self.width
        return self.twins.model.peers[v] << digit * self.width | others << v

    def __missing__(self, candidate: Candidate) -> int:
        banned = union(map(self.plain, self.twins.entailed(candidate)))
        tied = banned & self._tied
        while tied:
            index = tied.bit_length() - 1
            tied ^= 1 << index
            banned |= self._following(index)
        self[candidate] = banned
        return banned

    def _followers(self, index: int) -> int:
        digit, v = divmod(index, self.width)
        # A route is only ever read from the candidate that goes.
        back = (c for c in self.twins.entailed((v, digit)) if (v, digit) in self.twins.entailed(c))
        return mask_of(d * self.width + w for w, d in back)


def _choices(state: State) -> Iterator[tuple[Constraint | None, tuple[Candidate, ...]]]:
    for source, digit, places in needs(state):
        if places.bit_count() <= _MOST_PLACES:
            yield source, tuple([(v, digit) for v in bits(places)])
    for v in bits(cells_with_at_most(state, _MOST_DIGITS)):
        yield None, tuple([(v, digit) for digit in bits(state.masks[v])])


@per_solve
def _bans(state: State, twins: Twins) -> _Bans:
    return _Bans(twins)


@technique(
    "shared-sight",
    "Tied cells share what they see",
    Level.HARD,
    11,
    "Cells that are equal, or paired by a rule, act as one: together they can block a whole house.",
    when=is_variant,
)
def shared_sight(state: State, changed: int) -> Step | None:
    twins = twins_of(state)
    if not twins.bonds:
        return None
    bans = _bans(state, twins)
    live = sum((cells & state.open) << d * bans.width for d, cells in enumerate(state.places))
    known, found = len(bans), list[tuple[int, Step]]()
    for source, options in _choices(state):
        hit = live
        for option in options:
            if not (hit := hit & bans[option]):
                break
        if hit:
            found += _denials(Denied(twins, source, options), bits(hit), bans.width)
    state.budget.spent += 30 + len(bans) - known + 3 * len(found)
    return min(found, key=lambda entry: entry[0])[1] if found else None


def _denials(reason: Denied, indices: tuple[int, ...], width: int) -> Iterator[tuple[int, Step]]:
    """Steps with their effort. Cells that see the very same cells lose the digit together."""
    alike: dict[tuple[tuple[Sighting, ...], int], list[int]] = {}
    for digit, v in (divmod(index, width) for index in indices):
        sightings = [clash(reason.twins, (v, digit), option) for option in reason.options]
        if all(sighting.seer == v != sighting.seen for sighting in sightings):
            sightings = [replace(sighting, seer=-1) for sighting in sightings]
        alike.setdefault((tuple(sightings), digit), []).append(v)
    for (shared, digit), cells in alike.items():
        if 0 < (count := len(bonds_in(shared))) <= MOST_BONDS:
            for group in [cells] if shared[0].seer < 0 else [[v] for v in cells]:
                effort = 2 * count + len(reason.options) - len(group)
                yield effort, Step(reason, tuple((v, 1 << digit) for v in group))
