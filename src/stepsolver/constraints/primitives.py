"""The few constraints that every rule is made of.

Variables are indices into `Model.variables`. `accepts` is each one's definition, on the codes of
a filling indexed by variable. Constraints compare by identity.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from stepsolver.constraints.clue import Clue
from stepsolver.constraints.clue import Codes as Codes
from stepsolver.constraints.clue import Constraint as Constraint


@dataclass(eq=False, slots=True)
class Allowed(Constraint):
    """Every variable takes a code in `mask`."""

    mask: int

    def accepts(self, codes: Codes) -> bool:
        return all(self.mask >> codes[v] & 1 for v in self.variables)


@dataclass(eq=False, slots=True)
class Impossible(Constraint):
    """Never holds, as a thermo that visits a cell twice. `says` tells why."""

    def accepts(self, codes: Codes) -> bool:
        return False


@dataclass(eq=False, slots=True)
class AllDifferent(Constraint):
    """No code repeats. `full` when there are as many variables as codes, so each code occurs."""

    full: bool = False

    def accepts(self, codes: Codes) -> bool:
        return len({codes[v] for v in self.variables}) == len(self.variables)


@dataclass(eq=False, slots=True)
class Relation(Constraint):
    """Two different variables: `forward[x]` masks what the second may be when the first is x."""

    forward: tuple[int, ...]
    backward: tuple[int, ...]
    op: str = ""
    """For techniques that know a relation by name: an Open Rules op, "equal" or "different"."""
    value: int | None = None

    def accepts(self, codes: Codes) -> bool:
        first, second = self.variables
        return bool(self.forward[codes[first]] >> codes[second] & 1)


@dataclass(eq=False, slots=True)
class Distance(Constraint):
    """The third variable is the absolute difference of the first two."""

    def accepts(self, codes: Codes) -> bool:
        first, second, gap = self.variables
        return abs(codes[first] - codes[second]) == codes[gap]


@dataclass(eq=False, slots=True)
class Sum(Constraint):
    """low ≤ Σ coefficient × code ≤ high. No variable repeats and no coefficient is 0.

    A side that the clue leaves open is None.
    """

    coefficients: tuple[int, ...]
    low: int | None
    high: int | None

    def accepts(self, codes: Codes) -> bool:
        total = sum(k * codes[v] for k, v in zip(self.coefficients, self.variables, strict=True))
        return _within(total, self.low, self.high)


@dataclass(eq=False, slots=True)
class WeightedSum(Constraint):
    """low ≤ Σ weights[i][code of variable i] ≤ high, all in units of 1/`scale`."""

    weights: tuple[tuple[int, ...], ...]
    low: int | None
    high: int | None
    scale: int = 1

    def accepts(self, codes: Codes) -> bool:
        total = sum(w[codes[v]] for w, v in zip(self.weights, self.variables, strict=True))
        return _within(total, self.low, self.high)


@dataclass(eq=False, slots=True)
class Count(Constraint):
    """From `low` to `high` of the variables take a code in their own mask. One may repeat."""

    masks: tuple[int, ...]
    low: int
    high: int

    def accepts(self, codes: Codes) -> bool:
        hits = sum(m >> codes[v] & 1 for m, v in zip(self.masks, self.variables, strict=True))
        return self.low <= hits <= self.high


@dataclass(eq=False, slots=True)
class Combinations(Constraint):
    """The codes all differ and, in some order, are one of `sets` (masks)."""

    sets: tuple[int, ...]

    def accepts(self, codes: Codes) -> bool:
        used = 0
        for v in self.variables:
            used |= 1 << codes[v]
        return used.bit_count() == len(self.variables) and used in self.sets


@dataclass(eq=False, slots=True)
class Pointer(Constraint):
    """The first variable's code picks a (variable, mask) of `targets`, which must then hold.

    A code without a target is false.
    """

    targets: dict[int, tuple[int, int]]

    def accepts(self, codes: Codes) -> bool:
        target = self.targets.get(codes[self.variables[0]])
        return target is not None and bool(target[1] >> codes[target[0]] & 1)


@dataclass(eq=False, slots=True)
class Table(Constraint):
    """A few different variables take one of `rows`."""

    rows: tuple[tuple[int, ...], ...]
    op: str = ""
    """For a table with techniques of its own: "value" ties a digit, a mark and a value."""
    _known: frozenset[tuple[int, ...]] | None = field(default=None, init=False, repr=False)

    def accepts(self, codes: Codes) -> bool:
        if self._known is None:
            self._known = frozenset(self.rows)
        return tuple([codes[v] for v in self.variables]) in self._known


@dataclass(eq=False, slots=True)
class Automaton(Constraint):
    """From state 0, `moves[state][code]` along the variables ends in an accepting state."""

    moves: tuple[dict[int, int], ...]
    accepting: frozenset[int]
    meanings: tuple[str, ...] = ()
    """By state, what the cells read so far come to: "2 seen up to 7"."""

    def accepts(self, codes: Codes) -> bool:
        state = 0
        for v in self.variables:
            if codes[v] not in self.moves[state]:
                return False
            state = self.moves[state][codes[v]]
        return state in self.accepting


@dataclass(eq=False, slots=True)
class Cases(Constraint):
    """The first variable's code picks a branch, all of which must hold. No branch: no demand."""

    branches: dict[int, tuple[Constraint, ...]]
    private: bool = False
    """The selector exists only to say which branch holds, so this is a plain "or"."""
    listed: bool = True
    """Its selector reads well beside digits in a list of ways."""

    def accepts(self, codes: Codes) -> bool:
        return all(c.accepts(codes) for c in self.branches.get(codes[self.variables[0]], ()))


@dataclass(eq=False, slots=True)
class Connected(Constraint):
    """The variables with a code in `mask` are one group, or none.

    `adjacent[i]` lists the positions in `variables` that touch position i.
    """

    mask: int
    adjacent: tuple[tuple[int, ...], ...]

    def accepts(self, codes: Codes) -> bool:
        unreached = {i for i, v in enumerate(self.variables) if self.mask >> codes[v] & 1}
        frontier = [unreached.pop()] if unreached else []
        while frontier:
            touching = unreached.intersection(self.adjacent[frontier.pop()])
            unreached -= touching
            frontier.extend(touching)
        return not unreached


@dataclass(eq=False, slots=True)
class Predicate(Constraint):
    """Any test of the variables' codes. Nothing can look inside it, so it is the last resort."""

    test: Callable[[tuple[int, ...]], bool]

    def accepts(self, codes: Codes) -> bool:
        return self.test(tuple(codes[v] for v in self.variables))


@dataclass(eq=False, slots=True)
class AnyOf(Constraint):
    """All of at least one option holds. No rule compiles to it; statements mean it."""

    options: tuple[tuple[Constraint, ...], ...]

    def accepts(self, codes: Codes) -> bool:
        return any(all(c.accepts(codes) for c in option) for option in self.options)


def any_of(clue: Clue, options: Iterable[Iterable[Constraint]]) -> AnyOf:
    listed = tuple(map(tuple, options))
    scope = dict.fromkeys(v for option in listed for c in option for v in c.variables)
    return AnyOf(clue, tuple(scope), listed)


def _within(total: int, low: int | None, high: int | None) -> bool:
    return (low is None or low <= total) and (high is None or total <= high)
