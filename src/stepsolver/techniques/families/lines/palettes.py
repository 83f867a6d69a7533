"""Lines whose choice of digits is narrow: nabners, and lines of only so many different digits."""

from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import FINDING, Combinations, Model, Sum
from stepsolver.constraints.bits import bits, is_single, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.set_lines import FewDigits, NoneConsecutive, spread_sets
from stepsolver.rules.wording import every
from stepsolver.statements import Argument
from stepsolver.statements.lines import Ordered, Repeats
from stepsolver.techniques.facts import equal, total
from stepsolver.techniques.families.lines.shortage import SeeEachOther
from stepsolver.techniques.families.lines.ties import cliques, fresh, newly_required, summands
from stepsolver.techniques.registry import technique

_FEW_SETS = 15
_MOST_GROUPS = 4


@technique(
    "nabner-spread",
    "Nabner spread",
    Level.MEDIUM,
    12,
    "Cells of a nabner that see each other need digits at least two apart, which few sets offer.",
    on=NoneConsecutive,
)
def nabner_spread(state: State, line: NoneConsecutive) -> Step | None:
    for clique in cliques(state.peers, mask_of(line.variables)):
        cells = bits(clique)
        sets = spread_sets(state.model.symbols, len(cells))
        if len(cells) > 2 and sets and len(sets) <= _FEW_SETS and clique & state.open:
            names = every(f"{{{at}}}" for at in range(len(cells)))
            says = f"{names} hold different digits, no two of them consecutive"
            fact = Combinations(FINDING, cells, sets, says=says)
            if step := fresh(state, SeeEachOther(line, line.clue.constraints, cells), cells, fact):
                return step
    return None


def _groups(model: Model, line: FewDigits) -> list[int]:
    """As many cells that see each other as the line may have digits, so they have them all."""
    return [c for c in cliques(model.peers, mask_of(line.variables)) if c.bit_count() == line.most]


def _say_groups(say: Argument, line: FewDigits, *groups: int) -> None:
    say.rule(*line.clue.constraints, record=line)
    for cells in (bits(group) for group in groups if not is_single(group)):
        say.sees(cells, cells)


def _say_repeat(say: Argument, cell: int, group: int) -> tuple[int, ...]:
    """Returns the cells of the group that it can repeat."""
    seen = group & say.model.peers[cell]
    if seen:
        say.sees([cell], bits(seen))
    if unseen := bits(group & ~seen):
        say.so(Repeats((cell,), unseen))
    else:
        say.impossible()
    return unseen


@dataclass(slots=True)
class RepeatsGroup(Reason):
    """`cell` repeats one of the group: so it has their candidates, or they have its digit."""

    line: FewDigits
    group: int
    cell: int

    def argue(self, step: Step, say: Argument) -> None:
        _say_groups(say, self.line, self.group)
        if step.facts:
            say.so(Repeats((self.cell,), bits(self.group)))
            say.given([self.cell], step.before[self.cell])
        else:
            say.given(_say_repeat(say, self.cell, self.group), ~step.removed[0][1])
        say.conclude()


@dataclass(slots=True)
class SameDigits(Reason):
    line: FewDigits
    first: int
    second: int

    def argue(self, step: Step, say: Argument) -> None:
        _say_groups(say, self.line, self.first, self.second)
        say.so(Repeats(bits(self.first), bits(self.second)))
        say.conclude()


@technique(
    "line-palette",
    "All of a line's digits",
    Level.MEDIUM,
    30,
    "If a line has only so many digits, that many cells which see each other hold them all.",
    on=FewDigits,
)
def line_palette(state: State, line: FewDigits) -> Step | None:
    masks, groups, cells = state.masks, _groups(state.model, line), mask_of(line.variables)
    for group in groups:
        for v in bits(cells & ~group):
            offered = union(masks[w] for w in bits(group & ~state.peers[v]))
            if gone := masks[v] & ~offered:
                return Step(RepeatsGroup(line, group, v), ((v, gone),))
            is_news = is_single(masks[v]) and masks[v] not in (masks[w] for w in bits(group))
            if is_news and (facts := newly_required(state, group, masks[v])):
                return Step(RepeatsGroup(line, group, v), facts=facts)
    for a, b in combinations(groups[:_MOST_GROUPS], 2) if cells & state.open else ():
        fact = total(dict.fromkeys(bits(a), 1) | dict.fromkeys(bits(b), -1), 0)
        if not a & b and (step := fresh(state, SameDigits(line, a, b), (a, b), fact)):
            return step
    return None


@dataclass(slots=True)
class PaletteKnown(Reason):
    """These filled cells already show as many different digits as the line may have."""

    line: FewDigits
    cells: tuple[int, ...]

    def argue(self, step: Step, say: Argument) -> None:
        _say_groups(say, self.line)
        for v in self.cells:
            say.given([v], step.before[v])
        say.conclude(allowed=dict.fromkeys(step.changed, sum(step.before[v] for v in self.cells)))


@technique(
    "line-palette-known",
    "A line's digits are known",
    Level.BASIC,
    18,
    "Once a line shows all the different digits that it may have, its other cells repeat them.",
    on=FewDigits,
)
def line_palette_known(state: State, line: FewDigits) -> Step | None:
    cells = mask_of(line.variables)
    shown = {state.masks[v]: v for v in bits(cells & ~state.open)}
    narrowed = [(v, sum(shown)) for v in bits(cells & state.open) if len(shown) == line.most]
    return state.narrowing(PaletteKnown(line, tuple(shown.values())), narrowed)


@dataclass(slots=True)
class PaletteTwin(Reason):
    """`group` has all the line's digits, and `twin` is the only one of them that `cell` can match.

    `orders` keep it from matching others, as an arrow's circle is more than any digit on its shaft.
    """

    line: FewDigits
    group: int
    cell: int
    twin: int
    orders: dict[int, tuple[int, int, Sum]]
    top: int
    """If not 0, a group in which `cell` is the greatest: what is less than any is less than it."""

    def argue(self, step: Step, say: Argument) -> None:
        cell, rest = self.cell, bits(self.top & ~(1 << self.cell))
        _say_groups(say, self.line, self.group, *([self.top] if self.top else []))
        others = [v for v in _say_repeat(say, cell, self.group) if v != self.twin]
        if rest:
            say.note(Ordered.of(rest, [cell]), *(self.orders[v][2] for v in rest))
        for v in others:
            if v in self.orders:
                low, high, why = self.orders[v]
                say.note(Ordered.of([low], [high]), why)
                if cell not in (low, high):
                    say.so(Ordered.of([low], [cell]))
            else:
                say.given([cell], step.before[cell])
                say.given([v], ~step.before[cell])
        say.conclude()


@technique(
    "line-twin",
    "A repeat on a line",
    Level.MEDIUM,
    83,
    "On a line of few digits, a cell repeats the only one of them that it can.",
    on=FewDigits,
)
def line_twin(state: State, line: FewDigits) -> Step | None:
    model, masks, cells = state.model, state.masks, mask_of(line.variables)
    groups = _groups(model, line)
    on_line = [each for each in model.derived(summands) if cells >> each[1] & 1]
    for cell in bits(cells & state.open) if groups else ():
        below = {each[0]: each for each in on_line if each[1] == cell}
        top = next((g for g in groups if g & ~mask_of(below) == 1 << cell != g), 0)
        orders = {e[0]: e for e in on_line} if top else {e[1]: e for e in on_line if e[0] == cell}
        orders |= below
        for group in (group for group in groups if not group >> cell & 1):
            unseen = bits(group & ~state.peers[cell])
            twins = [v for v in unseen if masks[v] & masks[cell] and v not in orders]
            if len(twins) == 1:
                reason = PaletteTwin(line, group, cell, twins[0], orders, top)
                pair = min(cell, *twins), max(cell, *twins)
                if step := fresh(state, reason, pair, equal(model, *pair)):
                    return step
    return None
