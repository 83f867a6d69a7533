"""What a pattern allows a cell or a stretch, given the little that a reader can hold in mind.

The solver could follow the candidates of every cell at once, but that would be a search. So a step
reads the filled cells, and besides them either two open cells or a stretch with few ways.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stepsolver.constraints import Constraint, Model
from stepsolver.constraints.bits import bits, is_single, mask_of, union
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.own.primitives import Patterned
from stepsolver.statements import Argument, Ways
from stepsolver.techniques.fillings import Agreement, ListedWays
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

_MOST_OPEN_PREMISES = 2
_LONGEST_STRETCH = 9
_MOST_BEGINNINGS = 150
"""A stretch whose first cells can be filled in more ways is too open to list."""

_Row = tuple[int, ...]


def _live_links(line: Patterned, masks: Sequence[int]) -> list[list[tuple[int, int, int]]]:
    """By cell, the links that lie on a filling within the candidates."""
    layers, reached = [], 1
    for v, links in zip(line.variables, line.language.links, strict=True):
        mask = masks[v]
        layers.append([(a, m & mask, b) for a, m, b in links if a & reached and m & mask])
        reached = sum({after for _, _, after in layers[-1]})
    for layer in reversed(layers):
        layer[:] = [link for link in layer if link[2] & reached]
        reached = sum({before for before, _, _ in layer})
    return layers


def _allowed(line: Patterned, masks: Sequence[int]) -> dict[int, int]:
    allowed: dict[int, int] = {}
    for v, layer in zip(line.variables, _live_links(line, masks), strict=True):
        allowed[v] = allowed.get(v, -1) & union([mask for _, mask, _ in layer])
    return allowed


def _only_filled(state: State) -> list[int]:
    pairs = zip(state.masks, state.model.domains, strict=True)
    return [mask if is_single(mask) else domain for mask, domain in pairs]


def _effort(line: Patterned) -> int:
    return 1 + sum(map(len, line.language.links)) // 30


@dataclass(slots=True)
class PatternAllows(Reason):
    """With the filled cells and the candidates of those in `read`, the rule leaves no more."""

    line: Patterned
    read: tuple[int, ...] = ()

    def evidence(self, step: Step, model: Model) -> Evidence:
        gone, line = concluded(step, model), self.line
        unread = [v for v in line.variables if v not in self.read and not is_single(step.before[v])]

        def follows(masks: list[int]) -> bool:
            allowed = _allowed(line, _freed(masks, unread, model))
            if step.broken:
                return not all(allowed.values())
            return not any(allowed[v] & lost for v, lost in gone.items())

        return fewest_premises(step, model, line.variables, follows).cite(line.demand)

    def argue(self, step: Step, say: Argument) -> None:
        demand = self.line.demand
        if self.line.is_worded:
            say.rule(demand)
        say.premises()
        say.conclude(*[demand] * (not self.line.is_worded), allowed=_allowed(self.line, say.masks))


def _freed(masks: Sequence[int], variables: Sequence[int], model: Model) -> list[int]:
    freed = list(masks)
    for v in variables:
        freed[v] = model.domains[v]
    return freed


@technique(
    "pattern-fit",
    "What the rule allows",
    Level.BASIC,
    72,
    "A line's own rule, read with its filled cells and at most two others, limits another cell.",
    on=Patterned,
)
def pattern_fit(state: State, line: Patterned) -> Step | None:
    masks, model = state.masks, state.model

    def allowed_by(some: Sequence[int]) -> dict[int, int]:
        state.budget.spent += _effort(line)
        return _allowed(line, some)

    at_most = allowed_by(masks)
    if all(masks[v] == mask for v, mask in at_most.items()):
        return None
    plain = allowed_by(_only_filled(state))
    if not all(plain.values()):
        return Step(PatternAllows(line), broken=True)
    open_cells = [v for v in at_most if not is_single(masks[v])]
    targets = [v for v in open_cells if masks[v] != at_most[v]]
    if step := state.narrowing(PatternAllows(line), plain.items()):
        return step
    for v in targets:
        for code in bits(masks[v] & ~at_most[v]):
            # The farthest cells are the first to be left unread.
            place, read = line.variables.index, list[int]()
            held = _freed(masks, [v], model)
            for other in sorted(open_cells, key=lambda w: -abs(place(w) - place(v)))[:-1]:
                fewer = _freed(held, [other], model)
                if fewer == held or not allowed_by(fewer)[v] >> code & 1:
                    held = fewer
                else:
                    read.append(other)
                if len(read) > _MOST_OPEN_PREMISES:
                    break
            else:
                if masks[v] & ~(left := allowed_by(held)[v]):
                    return state.narrowing(PatternAllows(line, tuple(read)), [(v, left)])
    return None


def _grown(
    line: Patterned, masks: Sequence[int], peers: Sequence[int], start: int, own: Sequence[int]
) -> Iterator[list[_Row]]:
    """The fillings of ever longer stretches within the candidates `own`. The rest of the line has
    `masks`."""
    variables = line.variables
    beginnings: dict[_Row, int] = {(): -1}
    for at, layer in enumerate(_live_links(line, masks)[start:][:_LONGEST_STRETCH], start):
        v, earlier = variables[at], variables[start:at]
        seen = [i for i, w in enumerate(earlier) if peers[v] >> w & 1]
        beginnings, before = {}, beginnings
        for row, states in before.items():
            free = own[v] & (1 << row[earlier.index(v)] if v in earlier else -1)
            for i in seen:
                free &= ~(1 << row[i])
            for state, digits, after in layer:
                for digit in bits(digits & free) if state & states else ():
                    beginnings[*row, digit] = beginnings.get((*row, digit), 0) | after
        if len(beginnings) > _MOST_BEGINNINGS:
            return
        yield list(beginnings)


@dataclass(slots=True)
class StretchWays(ListedWays):
    """The rest of the line counts only where it is `filled`."""

    line: Patterned
    start: int
    stop: int
    filled: frozenset[int]
    model: Model

    @property
    def variables(self) -> tuple[int, ...]:
        return self.line.variables[self.start : self.stop]

    def rules(self, model: Model) -> Sequence[Constraint]:
        stretch = self.variables
        if group := model.group_around(mask_of(stretch)):
            return [self.line.demand, group]
        pairs = ((v, w) for v in stretch for w in stretch if v < w and model.peers[v] >> w & 1)
        return [self.line.demand, *dict.fromkeys(model.why_sees(*pair) for pair in pairs)]

    def rows(self, masks: Sequence[int]) -> list[_Row] | None:
        unread = [v for v in self.line.variables if v not in self.filled]
        around = _freed(masks, unread, self.model)
        grown = _grown(self.line, around, self.model.peers, self.start, masks)
        return next((rows for n, rows in enumerate(grown, 1) if self.start + n == self.stop), None)

    def listed(self, rows: list[_Row]) -> Ways:
        places = [self.variables.index(v) for v in dict.fromkeys(self.variables)]
        ways = (tuple((row[at],) for at in places) for row in rows)
        return Ways.of(((self.variables[at],) for at in places), ways, [self.line.demand])

    def ways(self, masks: Sequence[int]) -> Ways:
        return self.listed(self.rows(masks) or [])

    def evidence(self, step: Step, model: Model) -> Evidence:
        most = len(self.rows(step.before) or ())

        def follows(masks: list[int]) -> bool:
            rows = self.rows(masks)
            is_short = rows is not None and len(rows) <= most
            return is_short and Agreement(self.listed(rows or []), masks, model).shows(step)

        return fewest_premises(step, model, self.line.variables, follows).cite(*self.rules(model))


@technique(
    "pattern-ways",
    "Ways of a stretch",
    Level.MEDIUM,
    45,
    "A stretch of a line can follow the line's rule in only a few ways, and they agree.",
    on=Patterned,
)
def pattern_ways(state: State, line: Patterned) -> Step | None:
    model, masks, around = state.model, state.masks, _only_filled(state)
    filled = frozenset(v for v in line.variables if is_single(masks[v]))
    found = []
    ends = {v for v in line.variables if v not in filled and v < model.cell_count}
    for start in (at for at, v in enumerate(line.variables) if v in ends):
        state.budget.spent += _effort(line)
        for stop, rows in enumerate(_grown(line, around, model.peers, start, masks), start + 1):
            state.budget.spent += 1 + len(rows) // 8
            if len(rows) <= MOST_CASES and line.variables[stop - 1] in ends:
                found.append((len(rows) * (stop - start), start, stop, rows))
    for _, start, stop, rows in sorted(found):
        reason = StretchWays(line, start, stop, filled, model)
        state.budget.spent += 2 + len(rows)
        if step := Agreement(reason.listed(rows), masks, model).step(state, reason):
            return step
    return None
