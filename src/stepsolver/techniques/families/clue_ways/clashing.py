"""The argument from two clues: some ways of one would leave the other with none."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import NamedTuple

from stepsolver.constraints import Constraint, Relation
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Step
from stepsolver.statements import Among, Argument, Form
from stepsolver.techniques.families.clue_ways.narrowing import Listing, Narrowed, contrary, opposite
from stepsolver.techniques.fillings import CluePart, Fillings, Knowledge
from stepsolver.techniques.fillings.knowledge import say_part
from stepsolver.techniques.sizes import MOST_CASES

_FEW_PAIRS = 3


class Clash(NamedTuple):
    """Any of these fillings takes candidates from the rival, by position, that leave it none."""

    fillings: int
    taken: list[int]
    ordered: bool = False
    """It is one ordering of a combination, not the whole of it."""


@dataclass(slots=True)
class Clashing(Narrowed):
    """The rival's combinations are listed, and so is each case that would kill them all."""

    def listing(self, step: Step, known: Knowledge) -> Listing | None:
        fillings, other = known.fillings(self.part), self.rival and known.fillings(self.rival)
        if not fillings or not other or not other.options:
            return None
        against, is_whole = contrary(step, fillings, known)
        found = is_whole and clashes(fillings, against, other, MOST_CASES - len(other.options))
        return Listing(len(other.options) + len(found), True, against) if found else None

    def argue(self, step: Step, say: Argument) -> None:
        known = Knowledge.of(say.evidence, say.model)
        fillings, other = known.shown(self.part), known.shown(self.rival or self.part)
        against, _ = contrary(step, fillings, known)
        alike: dict[tuple[tuple[int, ...], bool], int] = {}
        for case, taken, ordered in clashes(fillings, against, other, MOST_CASES) or ():
            key = _least_taken(fillings, other, taken), ordered
            alike[key] = alike.get(key, 0) | case
        in_order = {ordered for _, ordered in alike}
        theirs, by = say_options(say, other), say_part(say, fillings)
        supposed = opposite(say, step, fillings, against)
        ways = fillings.listed(against, all(in_order))
        with nullcontext() if supposed == ways and len(alike) > 1 else say.suppose(supposed):
            if supposed != ways:
                say.so(ways, *by)
            for (least, ordered), case in alike.items():
                with (
                    say.suppose(fillings.listed(case, ordered)) if len(alike) > 1 else nullcontext()
                ):
                    _say_taken(say, step, fillings.part, other.part, least, ordered, by)
                    say.impossible(*theirs)
        # Where some combinations are taken ordering by ordering, the rules say that those are all.
        say.conclude(*(say.evidence.constraints if len(in_order) > 1 or step.facts else ()))


def say_options(say: Argument, fillings: Fillings) -> list[Constraint]:
    """A clue's ways, unless it is two cells whose rule is plainer. Returns the drawn clues."""
    first, *rest = fillings.part.constraints
    by = say_part(say, fillings)
    if rest or not isinstance(first, Relation) or len(fillings.options or ()) <= _FEW_PAIRS:
        say.so(fillings.listed(fillings.alive), *by)
    return by


def _say_taken(
    say: Argument,
    step: Step,
    part: CluePart,
    rival: CluePart,
    taken: Sequence[int],
    ordered: bool,
    by: list[Constraint],
) -> None:
    """What a case does to the rival's cells, unless the case itself shows it."""
    lost = {v: gone for v, gone in zip(rival.variables, taken, strict=True) if gone}
    outside = mask_of(lost) & ~part.scope
    apart = [
        c
        for c in say.evidence.constraints
        if c in say.model.swept and mask_of(c.variables) & outside
        if mask_of(c.variables) & part.cells
    ]
    for v, gone in lost.items():
        is_supposed = step.changed == (v,) and not step.removed[0][1] & gone
        if outside >> v & 1:
            say.so(Among((v,), ~gone, Form.EXCLUDED), *by, *apart)
        elif not (ordered or part.slots == tuple(zip(part.variables)) or is_supposed):
            say.so(Among((v,), say.known(v) & ~gone), *by, *apart)


def _least_taken(fillings: Fillings, other: Fillings, taken: list[int]) -> tuple[int, ...]:
    """Only as much as it takes to leave the other clue nothing."""

    def kills(lost: list[int]) -> bool:
        left = other.alive
        for at, gone in enumerate(lost):
            left &= other.table.within(at, ~gone)
        return not left

    outside = [not fillings.part.scope >> v & 1 for v in other.part.variables]
    for digit in range(max(taken).bit_length()):
        fewer = [lost & ~(is_out << digit) for lost, is_out in zip(taken, outside, strict=True)]
        taken = fewer if kills(fewer) else taken
    for at in range(len(taken)):
        fewer = [*taken[:at], 0, *taken[at + 1 :]]
        taken = fewer if kills(fewer) else taken
    return tuple(taken)


def clashes(fillings: Fillings, doomed: int, other: Fillings, most: int) -> list[Clash] | None:
    """The fillings in at most `most` cases, by combination or else singly, that each clash."""
    found: list[Clash] = []
    for way in fillings.ways(doomed, most) or ():
        if clash := _clash(fillings, way.fillings, other):
            found.append(clash)
            continue
        if len(found) + way.fillings.bit_count() > most:
            return None
        for at in bits(way.fillings):
            if not (clash := _clash(fillings, 1 << at, other)):
                return None
            found.append(clash._replace(ordered=True))
    return found if len(found) <= most else None


def _clash(fillings: Fillings, case: int, other: Fillings) -> Clash | None:
    taken, left = [], other.alive
    for at, (v, mask) in enumerate(zip(other.part.variables, other.masks, strict=True)):
        fitting, lost = _fitting(fillings, v, other), 0
        if fitting is not None:
            lost = mask_of([code for code in bits(mask) if not fitting[code] & case])
            left &= other.table.within(at, mask & ~lost)
        taken.append(lost)
    return None if left else Clash(case, taken)


def _fitting(fillings: Fillings, v: int, other: Fillings) -> list[int] | None:
    """By code, the fillings that let a variable of another part take it. None: all do."""
    part = fillings.part
    if part.scope >> v & 1:
        return fillings.table.holding[part.variables.index(v)]
    if not part.reach >> v & 1:
        return None
    return [~seen for seen in fillings.having(part.peers[v])]


def compatible(fillings: Fillings, other: Fillings) -> int:
    """The fillings of one part that go with some filling of another."""
    layers = [
        [(fitting[code], column[code]) for code in bits(mask)]
        for v, mask, column in zip(
            other.part.variables, other.support, other.table.holding, strict=True
        )
        if (fitting := _fitting(fillings, v, other)) is not None
    ]
    unmatched, stack = fillings.alive, [(0, fillings.alive, other.alive)]
    while stack and unmatched:
        depth, mine, theirs = stack.pop()
        if depth == len(layers):
            unmatched &= ~mine
        elif mine := mine & unmatched:
            stack.extend(
                (depth + 1, mine & fit, theirs & column)
                for fit, column in layers[depth]
                if mine & fit and theirs & column
            )
    return fillings.alive & ~unmatched
