"""What an argument may look at: the whole position, or only what a step cites."""

from collections.abc import Callable, Iterable, Sequence

from stepsolver.constraints import AllDifferent, Constraint, Model, Relation
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Step
from stepsolver.statements import Argument
from stepsolver.techniques.fillings.agreement import say_rules, say_sees
from stepsolver.techniques.fillings.remaining import CluePart, Fillings
from stepsolver.techniques.premises import fewest_premises

_FEW_CODES = 5


class Knowledge:
    """One argument serves to find a step, to cut its evidence down, and to tell it.

    With `cited`, cells see each other, and facts hold, only where those constraints say so.
    """

    __slots__ = ("_parts", "cited", "masks", "model", "peers")

    def __init__(
        self, model: Model, masks: list[int], cited: Sequence[Constraint] | None = None
    ) -> None:
        self.model, self.masks, self.cited = model, masks, cited
        self.peers = model.peers if cited is None else _peers(model, cited)
        self._parts: dict[CluePart, CluePart] = {}

    @classmethod
    def of(cls, evidence: Evidence, model: Model) -> "Knowledge":
        masks = [evidence.known(model, v) for v in range(len(model.variables))]
        return cls(model, masks, evidence.constraints)

    def fillings(self, part: CluePart) -> Fillings | None:
        if self.cited is None:
            return part.fillings(self.masks)
        if part not in self._parts:
            facts = tuple(fact for fact in part.facts if fact in self.cited)
            self._parts[part] = CluePart(
                self.model, part.constraints, facts, self.peers, part.linked
            )
        return self._parts[part].fillings(self.masks)

    def shown(self, part: CluePart) -> Fillings:
        """The fillings of a part that the argument is known to hold for."""
        fillings = self.fillings(part)
        assert fillings is not None
        return fillings

    def allows(self, constraint: Constraint) -> bool:
        return self.cited is None or constraint in self.cited


def least_evidence(
    step: Step,
    model: Model,
    needed: Iterable[Constraint],
    optional: Iterable[Constraint],
    variables: Iterable[int],
    follows: Callable[[Knowledge], bool],
) -> Evidence:
    """Drops optional constraints, first ones first, and then premises, while the step `follows`."""
    kept, before = list(dict.fromkeys(needed)), list(step.before)
    cited = kept + [c for c in dict.fromkeys(optional) if c not in kept]
    for constraint in cited[len(kept) :]:
        fewer = [c for c in cited if c is not constraint]
        if follows(Knowledge(model, before, fewer)):
            cited = fewer
    known = Knowledge(model, before, cited)

    def still(masks: list[int]) -> bool:
        known.masks = masks
        return follows(known)

    evidence = fewest_premises(step, model, variables, still)
    # "The total is 10 or 11" reads far better than the ragged list of what it must not be.
    for v in [v for v in evidence.absent if v >= model.cell_count]:
        if before[v].bit_count() <= _FEW_CODES:
            masks = [evidence.known(model, w) for w in range(len(before))]
            masks[v] = before[v]
            if still(masks):
                evidence.within(v, before[v])
    return evidence.cite(*cited)


def say_part(say: Argument, fillings: Fillings) -> list[Constraint]:
    """All that a part's fillings follow from. Returns the drawn clues, for its list to name."""
    part, model = fillings.part, say.model
    unseen = CluePart(model, part.constraints, part.facts, [0] * len(model.variables))
    freer, apart = unseen.fillings(say.masks), []
    if freer is None or freer.alive.bit_count() > fillings.alive.bit_count():
        cited = (c for c in say.evidence.constraints if c in model.swept)
        apart = [c for c in cited if (mask_of(c.variables) & part.cells).bit_count() > 1]
    by = say_rules(say, [*part.constraints, *part.facts, *apart])
    say.premises(part.variables)
    return by


def say_sight(say: Argument, cells: Iterable[int], part: CluePart) -> None:
    """Which of a part's cells these cells outside it see."""
    alike: dict[int, list[int]] = {}
    for v in cells:
        if seen := part.peers[v] & part.cells:
            alike.setdefault(seen, []).append(v)
    for seen, onlookers in alike.items():
        say_sees(say, onlookers, bits(seen))


def separators(model: Model, cells: int, others: int) -> list[Constraint]:
    """Why these cells see each other and those others, the least useful first."""
    both = cells | others
    found = (model.why_sees(v, w) for v in bits(cells) for w in bits(model.peers[v] & both))
    return sorted(dict.fromkeys(found), key=lambda c: (mask_of(c.variables) & both).bit_count())


def _peers(model: Model, cited: Sequence[Constraint]) -> tuple[int, ...]:
    peers = [0] * len(model.variables)
    for constraint in cited:
        if isinstance(constraint, AllDifferent | Relation) and constraint in model.swept:
            members = mask_of(constraint.variables)
            for v in constraint.variables:
                peers[v] |= members & ~(1 << v)
    return tuple(peers)
