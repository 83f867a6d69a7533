"""Cages whose outlines are hidden: the digits that they can hold and the shapes they can take."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from stepsolver.constraints import FINDING, Combinations, Model
from stepsolver.constraints.bits import bits, is_single, mask_of, union
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.hidden_areas import CageRoom
from stepsolver.statements import Argument
from stepsolver.statements.hidden import Includes, MarkedDigits
from stepsolver.techniques.facts import required, total
from stepsolver.techniques.families.hidden.joining import around
from stepsolver.techniques.families.lines.ties import fresh
from stepsolver.techniques.families.sums.matching import digit_sets, fits
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

_MOST_TO_ADD = 4
"""Shapes are listed only for a cage that lacks no more cells than this."""


class HiddenCage:
    """Cells are positions in the cage's room."""

    def __init__(self, record: CageRoom, symbols: int) -> None:
        self.record, self.symbols, self.digits = record, symbols, record.digits
        self.size, self.total = record.size, record.total
        self.owners, self.code = record.group.variables, record.group.mask
        self.neighbours = [mask_of(near) for near in record.group.adjacent]

    def members(self, masks: Sequence[int]) -> int:
        return mask_of(at for at, v in enumerate(self.owners) if masks[v] == self.code)

    def room(self, masks: Sequence[int]) -> int:
        return mask_of(at for at, v in enumerate(self.owners) if masks[v] & self.code)

    def reach(self, masks: Sequence[int]) -> int:
        """The cells that can be joined to it without making it too large."""
        reached, room = self.members(masks), self.room(masks)
        for _ in range(self.size - reached.bit_count() if reached else 0):
            reached |= around(self.neighbours, reached) & room
        return reached or room

    def sets(self, masks: Sequence[int]) -> list[int] | None:
        """The digits that it can hold, given its members. None if they are too many to list."""
        own = [masks[self.digits[at]] for at in bits(self.members(masks))]
        filled = union(filter(is_single, own))
        left = self.total - sum(bits(filled))
        rests = digit_sets(self.symbols & ~filled, max(self.size - filled.bit_count(), 0), left)
        sets = [filled | rest for rest in rests]
        return None if len(sets) > MOST_CASES else [s for s in sets if all(s & m for m in own)]

    def usable(self, at: int, masks: Sequence[int]) -> int:
        """The digits that a cell can hold as a member."""
        sets, others = self.sets(masks), self.members(masks) & ~(1 << at)
        taken = union(filter(is_single, (masks[self.digits[other]] for other in bits(others))))
        return (self.symbols if sets is None else union(sets)) & ~taken

    def shapes(self, masks: Sequence[int]) -> list[int] | None:
        """None if there are too many to list."""
        members, room = self.members(masks), self.room(masks)

        def grown(shape: int, edge: int, met: int) -> Iterator[int]:
            # A cell of the edge that is passed over stays met, so no shape is reached twice.
            if (shape | members).bit_count() > self.size:
                return
            if shape.bit_count() == self.size:
                yield shape
                return
            for at in bits(edge):
                edge ^= 1 << at
                fresh = self.neighbours[at] & room & ~met
                yield from grown(shape | 1 << at, edge | fresh, met | fresh)
                if members >> at & 1:
                    break

        if not members or self.size - members.bit_count() > _MOST_TO_ADD:
            return None
        found = list(islice(grown(0, members & -members, members & -members), MOST_CASES + 1))
        return found if len(found) <= MOST_CASES else None

    def held(self, shape: int, masks: Sequence[int]) -> list[tuple[int, ...]]:
        """For each set of digits that fits a shape, what each of its cells can then hold."""
        own = [masks[self.digits[at]] for at in bits(shape)]
        if (sets := self.sets(masks)) is None:
            return [tuple(own)]
        return [held for s in sets if (held := fits(tuple([mask & s for mask in own])))]

    def allowed(self, shapes: list[int], masks: Sequence[int]) -> dict[int, int]:
        """By variable, what these shapes and their digits leave it."""
        allowed = dict.fromkeys((*self.owners, *self.digits), 0)
        for shape in shapes:
            for held in self.held(shape, masks):
                inside = dict(zip(bits(shape), held, strict=True))
                for at, (owner, digit) in enumerate(zip(self.owners, self.digits, strict=True)):
                    allowed[owner] |= self.code if at in inside else ~self.code
                    allowed[digit] |= inside.get(at, -1)
        return allowed


def _cages(model: Model) -> dict[CageRoom, HiddenCage]:
    return {record: HiddenCage(record, model.symbols) for record in model.records(CageRoom)}


@dataclass(slots=True)
class _OfCage(Reason):
    cage: HiddenCage

    def follows(self, step: Step, model: Model, masks: Sequence[int]) -> bool:
        raise NotImplementedError

    def evidence(self, step: Step, model: Model) -> Evidence:
        cage = self.cage
        variables = (*cage.digits[::-1], *cage.owners[::-1])
        evidence = fewest_premises(step, model, variables, lambda m: self.follows(step, model, m))
        return evidence.cite(*cage.record.clue.constraints)

    def argue(self, step: Step, say: Argument) -> None:
        record = self.cage.record
        say.rule(*record.clue.constraints, record=record)
        say.premises(self.cage.owners)
        self.say_rest(step, say)
        say.conclude()

    def say_rest(self, step: Step, say: Argument) -> None:
        """What follows once it is known which cells are in the cage and which are out."""
        if isinstance(self, CageDigits | CageNeeds):
            self.say_sets(say)

    def say_sets(self, say: Argument) -> bool:
        """With what is known of digits. False if that leaves it no set."""
        cage, masks = self.cage, say.masks
        say.premises(cage.digits[at] for at in bits(cage.members(masks)))
        if (sets := cage.sets(masks)) is not None:
            cells = zip(cage.digits, cage.owners, strict=True)
            say.so(MarkedDigits.of(cells, cage.code, sets))
        if sets != []:
            say.premises()
        return sets != []


class TooFar(_OfCage):
    def follows(self, step: Step, model: Model, masks: Sequence[int]) -> bool:
        return not any(self.cage.owners[at] in step.changed for at in bits(self.cage.reach(masks)))


class CageDigits(_OfCage):
    """Members lose digits that the cage cannot use, and cells with no others are no members."""

    def follows(self, step: Step, model: Model, masks: Sequence[int]) -> bool:
        cage = self.cage
        for v, gone in step.removed:
            if v in cage.digits:
                at = cage.digits.index(v)
                if masks[cage.owners[at]] != cage.code or gone & cage.usable(at, masks):
                    return False
            elif masks[cage.digits[at := cage.owners.index(v)]] & cage.usable(at, masks):
                return False
        return True


class CageOutlines(_OfCage):
    """All the shapes that are left, and that their cells' digits can fill, agree."""

    def follows(self, step: Step, model: Model, masks: Sequence[int]) -> bool:
        shapes = self.cage.shapes(masks)
        if shapes is None or len(shapes) > max(len(self.cage.shapes(step.before) or ()), 3):
            return False
        if step.broken:
            return not any(self.cage.held(shape, masks) for shape in shapes)
        allowed = self.cage.allowed(shapes, masks)
        return not any(allowed[v] & gone for v, gone in concluded(step, model).items())

    def say_rest(self, step: Step, say: Argument) -> None:
        cage, masks = self.cage, say.masks
        members, shapes = cage.members(masks), cage.shapes(masks) or []

        def adding(some: list[int]) -> Includes:
            options = tuple(tuple(cage.owners[at] for at in bits(s & ~members)) for s in some)
            return Includes(tuple({v: 0 for each in options for v in each}), cage.code, options)

        if shapes != [members]:
            say.so(adding(shapes))
        fitting = [shape for shape in shapes if cage.held(shape, masks)]
        on_digits = fitting != shapes or any(v in cage.digits for v in step.changed)
        if on_digits and self.say_sets(say) and [] != fitting != shapes:
            say.so(adding(fitting))


@dataclass(slots=True)
class CageNeeds(_OfCage):
    """Every set of digits has the required one, and the finding has all places for it in reach."""

    digit: int

    def follows(self, step: Step, model: Model, masks: Sequence[int]) -> bool:
        cage, (fact,) = self.cage, step.facts
        digit, sets = 1 << self.digit, cage.sets(masks)
        places = {v for at in bits(cage.reach(masks)) if masks[v := cage.digits[at]] & digit}
        return sets is not None and all(s & digit for s in sets) and places <= set(fact.variables)


class CageComplete(_OfCage):
    def follows(self, step: Step, model: Model, masks: Sequence[int]) -> bool:
        return self.cage.members(masks).bit_count() == self.cage.size


@technique(
    "hidden-cage-digits",
    "What fits a hidden cage",
    Level.BASIC,
    38,
    "A hidden cage's size and total limit how far it reaches and which digits it can take in.",
    on=CageRoom,
)
def hidden_cage_digits(state: State, record: CageRoom) -> Step | None:
    cage, masks = state.model.derived(_cages)[record], state.masks
    state.budget.spent += len(cage.owners)
    members, room = cage.members(masks), cage.room(masks)
    if far := room & ~cage.reach(masks):
        return Step(TooFar(cage), tuple((cage.owners[at], cage.code) for at in bits(far)))
    if members.bit_count() == cage.size and (step := _as_a_cage(state, cage, members)):
        return step
    usable = {at: cage.usable(at, masks) for at in bits(room)}
    lost = ((v := cage.digits[at], masks[v] & ~usable[at]) for at in bits(members))
    misfits = (at for at in bits(room & ~members) if not masks[cage.digits[at]] & usable[at])
    removed = [each for each in lost if each[1]] or [(cage.owners[at], cage.code) for at in misfits]
    return Step(CageDigits(cage), tuple(removed)) if removed else None


def _as_a_cage(state: State, cage: HiddenCage, members: int) -> Step | None:
    """With all its cells known, it is as good as drawn."""
    cells = tuple(cage.digits[at] for at in bits(members))
    if (mask_of(cells) & state.open).bit_count() < 2:
        return None
    sets = digit_sets(cage.symbols, cage.size, cage.total)
    listed = [Combinations(FINDING, cells, sets)] if 0 < len(sets) <= MOST_CASES else []
    made = total(dict.fromkeys(cells, 1), cage.total)
    return fresh(state, CageComplete(cage), (cage, members), made, *listed)


@technique(
    "hidden-cage-shapes",
    "Shapes of a hidden cage",
    Level.MEDIUM,
    46,
    "List the few shapes that a hidden cage can take, and drop those that cannot make its total.",
    on=CageRoom,
)
def hidden_cage_shapes(state: State, record: CageRoom) -> Step | None:
    cage, masks = state.model.derived(_cages)[record], state.masks
    state.budget.spent += 30
    if (shapes := cage.shapes(masks)) is not None:
        if not any(cage.held(shape, masks) for shape in shapes):
            return Step(CageOutlines(cage), broken=True)
        allowed = cage.allowed(shapes, masks)
        for variables in (cage.owners, cage.digits):
            if lost := tuple((v, gone) for v in variables if (gone := masks[v] & ~allowed[v])):
                return Step(CageOutlines(cage), lost)
    sets, reach = cage.sets(masks), [cage.digits[at] for at in bits(cage.reach(masks))]
    for digit in (d for d in bits(cage.symbols) if sets and all(s >> d & 1 for s in sets)):
        places = tuple(v for v in reach if masks[v] >> digit & 1)
        if 0 < len(places) <= _MOST_TO_ADD and not mask_of(places) & ~state.open:
            reason = CageNeeds(cage, digit)
            if step := fresh(state, reason, (places, digit), required(places, digit)):
                return step
    return None
