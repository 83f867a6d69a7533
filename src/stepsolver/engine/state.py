"""The candidates that are left, and the facts found so far."""

from collections.abc import Iterable
from copy import copy
from typing import Any, TypeVar

from stepsolver.constraints import Constraint, Model
from stepsolver.constraints.bits import bits
from stepsolver.engine.step import Reason, Step
from stepsolver.statements import Reader

T = TypeVar("T")

WORK_BUDGET = 4_000_000
EXPERT_SHARE = WORK_BUDGET // 2
EXPERT_WORDS = 250


class Budget:
    """Counts work, so that a solve ends in the same place on every machine."""

    __slots__ = ("expert_left", "limit", "spent")

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.spent = 0
        self.expert_left = EXPERT_SHARE
        """What expert techniques may still use of it, so that some is kept for trials."""

    @property
    def exhausted(self) -> bool:
        return self.spent >= self.limit

    @property
    def fell_short(self) -> bool:
        """With more work, there might have been another step."""
        return self.exhausted or self.expert_left <= 0


class State:
    """Techniques read this and change nothing but their caches and the budget."""

    __slots__ = (
        "broken",
        "budget",
        "caches",
        "facts",
        "masks",
        "memo",
        "model",
        "open",
        "peers",
        "places",
    )

    def __init__(self, model: Model, budget: Budget) -> None:
        self.model = model
        self.peers = model.peers
        self.masks = list(model.domains)
        """By variable, its candidates."""
        self.open = (1 << model.cell_count) - 1
        """The cells with no digit written in yet, as a mask."""
        self.places = [
            self.open if model.symbols >> digit & 1 else 0
            for digit in range(model.symbols.bit_length())
        ]
        """By digit, the mask of the cells that may hold it or do."""
        self.facts: tuple[Constraint, ...] = ()
        self.broken = False
        self.budget = budget
        """A unit is about ten microseconds' work. A technique that searches adds its own."""
        self.caches: dict[type, Any] = {}

    def cache(self, kind: type[T]) -> T:
        """The solve's one instance of a class, for a routine to keep what it has worked out.

        Every copy shares it, so an entry's key must hold all that its value depends on.
        """
        try:
            found: T = self.caches[kind]
        except KeyError:
            found = self.caches[kind] = kind()
        return found

    def copy_caches(self) -> None:
        """From now on, what is remembered here is dropped with this state and its copies."""
        self.caches = {kind: copy(cache) for kind, cache in self.caches.items()}

    def copy(self) -> "State":
        twin = State.__new__(State)
        twin.model, twin.peers, twin.open = self.model, self.peers, self.open
        twin.masks, twin.places = self.masks[:], self.places[:]
        twin.facts, twin.broken = self.facts, self.broken
        twin.budget, twin.caches = self.budget, self.caches
        return twin

    def narrowing(self, reason: Reason, allowed: Iterable[tuple[int, int]]) -> Step | None:
        """The step that keeps each variable within a mask, if that is news.

        A mask is what the reason alone allows. If that is one digit, the step places it.
        """
        masks, open_cells = self.masks, self.open
        removed, placed = [], []
        for v, mask in allowed:
            if gone := masks[v] & ~mask:
                mask &= self.model.domains[v]
                if open_cells >> v & 1 and not mask & (mask - 1) and masks[v] & mask:
                    placed.append((v, mask.bit_length() - 1))
                else:
                    removed.append((v, gone))
        return Step(reason, tuple(removed), tuple(placed)) if removed or placed else None

    def removing(self, reason: Reason, digit: int, cells: int) -> Step | None:
        """The step that takes a digit from a mask of cells, if any of them has it."""
        hit = cells & self.places[digit]
        return Step(reason, tuple((v, 1 << digit) for v in bits(hit))) if hit else None

    def words_for(self, step: Step) -> int:
        """About how long the step is to read, if it is taken here."""
        from stepsolver.statements.length import reading_length

        model, step.before = self.model, step.before or tuple(self.masks)
        reader = Reader(model, self.masks, ~self.open & (1 << model.cell_count) - 1)
        return reading_length(reader.hear(step.statements(model))[0], model)

    def apply(self, step: Step) -> int:
        """Returns the mask of the variables that changed."""
        masks, places = self.masks, self.places
        changed = 0
        for v, gone in step.removed:
            changed |= self._remove(v, gone)
        for v, digit in step.placed:
            bit, cell = 1 << digit, 1 << v
            if masks[v] != bit:
                changed |= self._remove(v, ~bit)
            self.open &= ~cell
            seeing = places[digit] & self.peers[v]
            places[digit] ^= seeing
            changed |= seeing | cell
            while seeing:
                peer = seeing.bit_length() - 1
                seeing ^= 1 << peer
                masks[peer] ^= bit
                if not masks[peer]:
                    self.broken = True
        if step.facts:
            self.facts += step.facts
        if step.broken:
            self.broken = True
        return changed

    def _remove(self, v: int, gone: int) -> int:
        masks = self.masks
        if not (gone := gone & masks[v]):
            return 0
        masks[v] ^= gone
        if not masks[v]:
            self.broken = True
        changed = 1 << v
        if v < self.model.cell_count:
            places = self.places
            for digit in bits(gone):
                places[digit] ^= changed
        return changed
