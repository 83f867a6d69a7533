"""A part of a clue, and what it still allows, given its candidates. Sets of fillings are ints."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import starmap
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from stepsolver.constraints import AllDifferent, Combinations, Constraint, Count, Model, Sum
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.constraints.builder import scope_of
from stepsolver.engine import State
from stepsolver.statements import Way, Ways
from stepsolver.techniques.fillings.checks import as_check
from stepsolver.techniques.fillings.table import Shape, Table, shape_of
from stepsolver.techniques.sizes import MOST_CASES

_MOST_IN_ORDER = 6
_MOST_REMEMBERED = 128
_UNSEEN: Any = object()

T = TypeVar("T")


class Combination(NamedTuple):
    """A way, and the fillings that are its orderings."""

    codes: Way
    fillings: int


class CluePart:
    """Some constraints, taken with which of their cells see each other.

    `facts` are findings about its own cells, which strike fillings off.
    """

    def __init__(
        self,
        model: Model,
        constraints: tuple[Constraint, ...],
        facts: tuple[Count | Combinations, ...] = (),
        peers: Sequence[int] | None = None,
        linked: bool = False,
    ) -> None:
        self.linked = linked
        """It joins several clues."""
        self.local = all(c.clue.cells or c.clue.is_finding for c in constraints)
        """It is no part of a rule of the whole board."""
        self.model, self.constraints, self.facts = model, constraints, facts
        self.variables = scope_of(constraints)
        self.scope = mask_of(self.variables)
        self.cells = self.scope & (1 << model.cell_count) - 1
        self.listable = len(self.variables) <= _MOST_IN_ORDER or all(
            isinstance(c, Sum | Combinations | Count | AllDifferent) for c in constraints
        )
        """Its fillings can be followed by eye: it is short, or their order hardly matters."""
        self.peers = model.peers if peers is None else peers
        once = twice = 0
        for v in self.variables:
            twice |= once & self.peers[v]
            once |= self.peers[v]
        self.reach, self.reach_twice = once & ~self.scope, twice & ~self.scope
        """The cells outside that see one of its cells or more, and two or more."""
        self.masks_in = itemgetter(*self.variables)
        self._found: dict[tuple[int, ...], Fillings | None] = {}

    @cached_property
    def shape(self) -> Shape:
        model, variables = self.model, self.variables
        differing = [c for c in self.constraints if isinstance(c, AllDifferent | Combinations)]
        apart = []
        for v in variables:
            mates = mask_of(w for c in differing if v in c.variables for w in c.variables if w != v)
            seen = self.peers[v] | mates
            apart.append(mask_of(at for at, w in enumerate(variables) if seen >> w & 1))
        checked = (c for c in self.constraints if not isinstance(c, AllDifferent))
        checks = (as_check(c, variables, model) for c in checked)
        return shape_of(self.masks_in(model.domains), tuple(apart), tuple(checks))

    @cached_property
    def roles(self) -> tuple[tuple[int, ...], ...]:
        """Positions whose order does not tell one combination from another, as an arrow's shaft."""
        sums = [
            dict(zip(c.variables, c.coefficients, strict=True))
            for c in self.constraints
            if isinstance(c, Sum)
        ]
        alike: dict[object, list[int]] = {}
        for at, v in enumerate(self.variables):
            links = [c for c in self.constraints if self.linked and v in c.variables]
            role = (*(terms.get(v) for terms in sums), *links) if self.cells >> v & 1 else v
            alike.setdefault(role, []).append(at)
        return tuple(map(tuple, alike.values()))

    @cached_property
    def slots(self) -> tuple[tuple[int, ...], ...]:
        """The roles by variable, as a way has them."""
        return tuple(tuple(self.variables[at] for at in role) for role in self.roles)

    def fillings(self, masks: Sequence[int]) -> "Fillings | None":
        """None while it has too many fillings to table."""
        own = self.masks_in(masks)
        found = self._found.get(own, _UNSEEN)
        return self._tabled(own) if found is _UNSEEN else found

    def fillings_at(self, state: State) -> "Fillings | None":
        """As `fillings`, charging the budget for a new one."""
        own = self.masks_in(state.masks)
        if (found := self._found.get(own, _UNSEEN)) is not _UNSEEN:
            return found
        state.budget.spent += 4 if self._found else 40
        return self._tabled(own)

    def _tabled(self, own: tuple[int, ...]) -> "Fillings | None":
        if len(self._found) >= _MOST_REMEMBERED:
            self._found.clear()
        table = self.shape.table(own)
        found = self._found[own] = None if table is None else Fillings(self, table, own)
        return found

    def knowing(self, fact: Count | Combinations, masks: Sequence[int]) -> "CluePart":
        """With the fact, unless that strikes nothing off: then all that is remembered stays."""
        fillings = self.fillings(masks)
        if fillings is not None and not fillings.alive & ~fillings.satisfying(fact):
            return self
        wiser = CluePart(self.model, self.constraints, (*self.facts, fact), linked=self.linked)
        wiser.shape = self.shape
        return wiser


class Fillings:
    def __init__(self, part: CluePart, table: Table, masks: tuple[int, ...]) -> None:
        self.part, self.table, self.masks = part, table, masks
        self._having: dict[int, list[int]] = {}
        self._banned: dict[int, list[tuple[int, int]]] = {}
        self._caches: dict[type, Any] = {}
        alive = table.everything
        for at, mask in enumerate(masks):
            alive &= table.within(at, mask)
        self.plain = alive
        """The fillings that the candidates allow, whatever the part's facts say."""
        for fact in part.facts:
            alive &= self.satisfying(fact)
        self.alive = alive
        self.live = bool(alive) and not all(map(is_single, masks))
        """There is something left to find."""

    def cache(self, kind: type[T]) -> T:
        """As `State.cache`, for what a routine works out from these fillings alone."""
        if kind not in self._caches:
            self._caches[kind] = kind()
        found: T = self._caches[kind]
        return found

    def having(self, cells: int) -> list[int]:
        """By digit, the fillings that have it in one of these cells of the board."""
        part = self.part
        cells &= part.cells
        if (found := self._having.get(cells)) is None:
            found = self._having[cells] = [0] * part.model.symbols.bit_length()
            for v, mask, column in zip(part.variables, self.masks, self.table.holding, strict=True):
                if cells >> v & 1:
                    for digit in bits(mask):
                        found[digit] |= column[digit]
        return found

    def within(self, v: int, mask: int) -> int:
        """The fillings in which one of the part's variables is in a mask."""
        return self.table.within(self.part.variables.index(v), mask)

    def tallies(self, tests: Iterable[tuple[int, int]]) -> list[int]:
        """By number, the fillings that pass at least so many (variable, mask) tests."""
        tallies = [self.table.everything, 0]
        for v, mask in tests:
            passing = self.within(v, mask)
            for count in range(len(tallies) - 1, 0, -1):
                tallies[count] |= tallies[count - 1] & passing
            tallies.append(0)
        return tallies

    def satisfying(self, fact: Count | Combinations) -> int:
        """The fillings that agree with a fact about the part's own variables."""
        if isinstance(fact, Count):
            tallies = self.tallies(zip(fact.variables, fact.masks, strict=True))
            last = len(tallies) - 1
            return tallies[min(max(fact.low, 0), last)] & ~tallies[min(fact.high + 1, last)]
        found = 0
        for digits in fact.sets:
            fitting = -1
            for v in fact.variables:
                fitting &= self.within(v, digits)
            if not self.part.shape.distinct:
                having = self.having(mask_of(fact.variables))
                for digit in bits(digits):
                    fitting &= having[digit]
            found |= fitting
        return found

    def supported(self, fillings: int) -> list[int]:
        """By position, the codes that some of these fillings use."""
        found = []
        for mask, column in zip(self.masks, self.table.holding, strict=True):
            for code in bits(mask):
                if not column[code] & fillings:
                    mask ^= 1 << code
            found.append(mask)
        return found

    @cached_property
    def support(self) -> list[int]:
        return self.supported(self.alive)

    def banned(self, fillings: int) -> list[tuple[int, int]]:
        """(digit, the cells outside that see it in every one of these fillings)."""
        if fillings in self._banned:
            return self._banned[fillings]
        part, holding, found = self.part, self.table.holding, []
        for digit, having in enumerate(self.having(part.cells)):
            if not having or having & fillings != fillings:
                continue
            # Sort the cells outside by which of the digit's places they see.
            onlookers = [(part.reach, fillings)]
            for v, column in zip(part.variables, holding, strict=True):
                if part.cells >> v & 1 and (there := column[digit] & fillings):
                    peers = part.peers[v]
                    onlookers = [
                        *((c & peers, left & ~there) for c, left in onlookers if c & peers),
                        *((c & ~peers, left) for c, left in onlookers if c & ~peers),
                    ]
            if cells := sum(c for c, left in onlookers if not left):
                found.append((digit, cells))
        self._banned[fillings] = found
        return found

    def ways(self, fillings: int, most: int = MOST_CASES) -> list[Combination] | None:
        """These fillings by combination, or None if there are more than `most`."""
        found: list[tuple[Way, int]] = []
        known = self.table.ways.setdefault(self.part.roles, {})
        while fillings:
            if len(found) >= most:
                return None
            first = fillings & -fillings
            if (way := known.get(first.bit_length())) is None:
                way = known[first.bit_length()] = self._combination(first)
            own = fillings & way[1]
            found.append((way[0], own))
            fillings ^= own
        return list(starmap(Combination, sorted(found)))

    @cached_property
    def options(self) -> list[Combination] | None:
        return self.ways(self.alive)

    @cached_property
    def separate_ways(self) -> int:
        """A count of combinations with no open digit in common: it takes a cell to kill each."""
        cells = [at for at, v in enumerate(self.part.variables) if self.part.cells >> v & 1]
        used = count = 0
        for way in self.options or ():
            row = self.table.row(way.fillings & -way.fillings)
            digits = mask_of(row[at] for at in cells if not is_single(self.masks[at]))
            if not digits & used:
                used, count = used | digits, count + 1
        return count

    def listed(self, fillings: int, ordered: bool = False) -> Ways:
        """A few fillings as a claim: by combination, or each cell by cell."""
        part, ways = self.part, self.ways(fillings) or []
        is_set = any(isinstance(c, Sum | Combinations) for c in part.constraints)
        if ordered or (len(ways) == fillings.bit_count() and not is_set):
            rows = (zip(self.table.row(1 << at)) for at in bits(fillings))
            return Ways.of(zip(part.variables), map(tuple, rows), part.constraints)
        return Ways.of(part.slots, (way.codes for way in ways), part.constraints)

    def holdings(self, cells: int, fillings: int) -> list[tuple[tuple[int, ...], int]]:
        """These fillings by the digits, rising, that they put in some of the part's cells."""
        groups: list[tuple[tuple[int, ...], int]] = [((), fillings)]
        for digit, having in enumerate(self.having(cells)):
            if having & fillings:
                layers = [having]
                if not self.part.shape.distinct:
                    tallies = self.tallies((v, 1 << digit) for v in bits(cells))
                    layers = [layer for layer in tallies[1:] if layer & fillings]
                for layer in layers:
                    groups = [
                        *(((*held, digit), f & layer) for held, f in groups if f & layer),
                        *((held, f & ~layer) for held, f in groups if f & ~layer),
                    ]
        return groups

    def _combination(self, filling: int) -> tuple[Way, int]:
        part, table = self.part, self.table
        row = table.row(filling)
        codes = tuple(tuple(sorted(row[at] for at in role)) for role in part.roles)
        orderings = table.everything
        for role, held in zip(part.roles, codes, strict=True):
            for code in set(held):
                tests = ((part.variables[at], 1 << code) for at in role)
                orderings &= self.tallies(tests)[held.count(code)]
        return codes, orderings
