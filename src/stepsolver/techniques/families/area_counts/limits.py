"""What one house, clue or cell says of the thing that is counted: at most so much, or at least."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Constraint, Count, Model, Sum
from stepsolver.constraints.bits import bits, highest, lowest, mask_of, union
from stepsolver.engine import State
from stepsolver.techniques.families.sums.terms import Term, sums_of, terms_of
from stepsolver.techniques.fillings import CluePart, Fillings, live_fillings
from stepsolver.techniques.fillings.table import Table

TOTALS = 0
"""In place of a set of digits to count: the digits are added up."""
_MOST_IN_A_GROUP = 4
_LARGEST_GROUP = 9
_MOST_IN_SIGHT = 6
_SEEN_AT_A_GLANCE = 3
"""A part of a clue with more open cells is used only while its ways are few enough to list."""

Terms = tuple[Term, ...]


class Limit(NamedTuple):
    """Σ coefficient × worth ≤ `most`. A cell is worth its digit, or 1 if that is being counted."""

    terms: Terms
    most: int
    by: tuple[Constraint, ...] = ()
    """Nothing, for the candidates of one variable."""
    is_exact: bool = False
    part: CluePart | None = None
    """Set if it takes a look at the ways to fill a clue."""

    @property
    def is_of_group(self) -> bool:
        """It holds only since its cells all differ."""
        return bool(self.by) and self.part is None and not isinstance(self.by[0], Sum | Count)

    @property
    def sign(self) -> int:
        """1 for "these have at most", -1 for "at least", and 0 if it compares cells with others."""
        signs = {k > 0 for _, k in self.terms}
        return 0 if len(signs) > 1 else 1 if True in signs else -1


def turned(terms: Iterable[Term]) -> Terms:
    return tuple([(v, -k) for v, k in terms])


def worth(digits: int, code: int) -> int:
    return digits >> code & 1 if digits else code


@lru_cache(maxsize=1 << 14)
def extremes(digits: int, candidates: int, size: int = 1) -> tuple[int, int]:
    """The least and the most that so many different candidates are worth."""
    worths = sorted(worth(digits, code) for code in bits(candidates))
    return sum(worths[:size]), sum(worths[-size:])


def most_of(fillings: Fillings, terms: Terms, digits: int) -> int:
    placed = tuple([(fillings.part.variables.index(v), k) for v, k in terms])
    return _range_in(fillings.table, fillings.alive, placed, digits)[1]


@lru_cache(maxsize=1 << 15)
def _range_in(table: Table, alive: int, terms: Terms, digits: int) -> tuple[int, int]:
    """The terms are by position. Like clues share a table, and so their answers."""
    layers = {0: alive}
    for at, k in terms:
        if digits:
            options = [(k, table.within(at, digits)), (0, table.within(at, ~digits))]
        else:
            options = [(k * code, table.holding[at][code]) for code in bits(table.base[at])]
        before, layers = layers, {}
        for amount, fillings in before.items():
            for more, having in options:
                if both := fillings & having:
                    layers[amount + more] = layers.get(amount + more, 0) | both
    return min(layers), max(layers)


class Limits:
    """The tightest limit on each sum, where it says more than the candidates do.

    Sums are known by their terms without the cells that cannot hold a digit that is counted.
    """

    def __init__(self, state: State, digits: int, stretches: "list[Stretch]") -> None:
        self.digits, self.masks, model = digits, state.masks, state.model
        self.by_terms: dict[Terms, Limit] = {}
        self._ends = [extremes(digits, mask) for mask in state.masks]
        for group in model.groups:
            self._add_group(group, model)
        for terms, by in model.derived(_sightings):
            self._add(terms, *extremes(digits, model.symbols, len(terms)), by)
        for terms, low, high, by in _stated(state, digits):
            self._add(terms, low, high, by)
        for fillings, terms, placed in stretches:
            ends = _range_in(fillings.table, fillings.alive, placed, digits)
            self._add(terms, *ends, fillings.part.constraints, fillings.part)
        for v in sorted({v for terms in self.by_terms for v, _ in terms}):
            least, most = self._ends[v]
            for terms, end in ((((v, 1),), most), (((v, -1),), -least)):
                self.by_terms[terms] = Limit(terms, end)

    def play(self, terms: Terms) -> int:
        """How far below its limit a sum may go, for all that is known."""
        opposite = self.by_terms.get(other := turned(terms))
        return self.by_terms[terms].most + (opposite.most if opposite else self._singly(other))

    def _singly(self, terms: Terms) -> int:
        ends = self._ends
        return sum([k * ends[v][k > 0] for v, k in terms])

    def _add(
        self,
        terms: Terms,
        least: int | None,
        most: int | None,
        by: tuple[Constraint, ...],
        part: CluePart | None = None,
    ) -> None:
        digits, masks = self.digits, self.masks
        live = tuple([term for term in terms if masks[term[0]] & digits]) if digits else terms
        for end, turns in ((most, False), (least and -least, True)) if live[1:] else ():
            key = turned(live) if turns else live
            known = self.by_terms.get(key)
            if end is not None and end < (known.most if known else self._singly(key)):
                whole = turned(terms) if turns else terms
                self.by_terms[key] = Limit(whole, end, by, least == most, part)

    def _add_group(self, group: AllDifferent, model: Model) -> None:
        masks, digits, cells = self.masks, self.digits, tuple(sorted(group.variables))
        least, most = extremes(digits, model.symbols, len(cells))
        self._add(tuple([(v, 1) for v in cells]), least, most, (group,))
        if not digits and len(cells) <= _LARGEST_GROUP:
            for terms, end in _few_of(cells, tuple([masks[v] for v in cells])):
                if terms not in self.by_terms:
                    self.by_terms[terms] = Limit(terms, end, (group,))


def _sightings(model: Model) -> list[tuple[Terms, tuple[Constraint, ...]]]:
    """The largest sets of cells that all see each other, though no one house or clue has them."""
    peers, found = model.peers, list[int]()

    def grow(cells: int, able: int, tried: int) -> None:
        if not able | tried:
            found.append(cells)
        pivot = max(bits(able | tried), key=lambda v: (able & peers[v]).bit_count(), default=0)
        for v in bits(able & ~peers[pivot]):
            grow(cells | 1 << v, able & peers[v], tried & peers[v])
            able, tried = able ^ 1 << v, tried | 1 << v

    grow(0, (1 << model.cell_count) - 1, 0)
    return [
        (tuple([(v, 1) for v in bits(cells)]), tuple(model.separating(cells, cells)))
        for cells in found
        if cells.bit_count() <= _MOST_IN_SIGHT and not model.group_around(cells)
    ]


Stated = tuple[Terms, int | None, int | None, tuple[Constraint, ...]]


def _stated(state: State, digits: int) -> Iterator[Stated]:
    """What clues and findings say outright."""
    model = state.model
    if digits:
        for c in (*model.constraints, *state.facts):
            if isinstance(c, Count) and not c.bookkeeping and model.on_cells(c):
                yield from _as_count(c, digits, model.symbols)
        return
    sharing: dict[Term, list[tuple[Sum, Terms]]] = {}
    for total in sums_of(state):
        terms, each = tuple(sorted(terms_of(total))), (model.variables[v] for v in total.variables)
        if terms and not any(variable.numbers or variable.labels for variable in each):
            yield terms, total.low, total.high, (total,)
            if terms[-1][0] >= model.cell_count and total.low == total.high == 0:
                sharing.setdefault(terms[-1], []).append((total, terms[:-1]))
    # Stretches of a line that have one total are compared directly.
    for (first, ours), (second, theirs) in (
        p for s in sharing.values() for p in combinations(s, 2)
    ):
        if not dict(ours).keys() & dict(theirs).keys():
            yield tuple(sorted(ours + turned(theirs))), 0, 0, (first, second)


def _as_count(count: Count, digits: int, symbols: int) -> Iterator[Stated]:
    """A cell that is tested for the other digits counts as 1 less its worth."""
    signs = {digits: 1, symbols & ~digits: -1}
    terms = {
        v: signs.get(m & symbols, 0) for v, m in zip(count.variables, count.masks, strict=True)
    }
    if all(terms.values()) and len(terms) == len(count.variables):
        others = sum(k < 0 for k in terms.values())
        yield tuple(sorted(terms.items())), count.low - others, count.high - others, (count,)


@lru_cache(maxsize=256)
def _few_of(cells: tuple[int, ...], masks: tuple[int, ...]) -> list[tuple[Terms, int]]:
    """Limits on the totals of a few open cells that all differ."""
    found = []
    unsettled = [pair for pair in zip(cells, masks, strict=True) if pair[1].bit_count() > 1]
    for size in range(2, min(_MOST_IN_A_GROUP, len(unsettled) - 1) + 1):
        for chosen in combinations(unsettled, size):
            least, most = extremes(TOTALS, union(mask for _, mask in chosen), size)
            if least > sum([lowest(mask) for _, mask in chosen]):
                found.append((tuple([(v, -1) for v, _ in chosen]), -least))
            if most < sum([highest(mask) for _, mask in chosen]):
                found.append((tuple([(v, 1) for v, _ in chosen]), most))
    return found


class Stretch(NamedTuple):
    """Some open cells of a clue, to be added or compared."""

    fillings: Fillings
    terms: Terms
    placed: Terms
    """The same terms, by position in the clue's part."""


def stretches_of(state: State) -> list[Stretch]:
    """Those of the smallest parts come first."""
    found = []
    for fillings in live_fillings(state):
        part, cells = fillings.part, fillings.part.cells & state.open
        if cells.bit_count() <= _SEEN_AT_A_GLANCE or (part.listable and fillings.options):
            for terms in dict.fromkeys(_ways_to_add(part, cells, state.model)):
                placed = tuple([(part.variables.index(v), k) for v, k in terms])
                found.append(Stretch(fillings, terms, placed))
    return found


def _ways_to_add(part: CluePart, cells: int, model: Model) -> Iterator[Terms]:
    """All of the cells, those in one house, those outside it; and one side against the other."""
    inside = [cells & members for members, group in model.group_masks if group.full]
    roles = [cells & mask_of(slot) for slot in part.slots]
    for some in (cells, *roles, *inside, *(cells ^ each for each in inside)):
        if some.bit_count() > 1:
            yield tuple([(v, 1) for v in bits(some)])
    if cells.bit_count() <= _SEEN_AT_A_GLANCE:
        for first, second in combinations(bits(cells), 2):
            yield (first, 1), (second, 1)
            yield (first, 1), (second, -1)
    if len(roles) == 2 and all(roles):
        yield tuple([(v, 1 if roles[0] >> v & 1 else -1) for v in bits(cells)])
