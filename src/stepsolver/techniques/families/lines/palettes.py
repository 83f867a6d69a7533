"""Lines whose choice of digits is narrow: nabners, and lines of only so many different digits."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import FINDING, Clue, Combinations, Constraint, Model, Sum
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.set_lines import LimitedDigits, spread_sets
from stepsolver.rules.wording import every
from stepsolver.techniques.facts import equal, required, total
from stepsolver.techniques.families.lines.ties import cliques
from stepsolver.techniques.premises import concluded
from stepsolver.techniques.registry import technique

_FEW_SETS = 15


def _cells(model: Model, clue: Clue) -> int:
    return mask_of(model.index[cell] for cell in clue.cells)


def _apart(model: Model, *groups: int) -> list[Constraint]:
    return [c for cells in groups for c in model.separating(cells, cells)]


@dataclass(slots=True)
class SpreadOut(Reason):
    """Cells of a nabner that see each other hold one of a few sets."""

    clue: Clue
    fact: Combinations

    def evidence(self, step: Step, model: Model) -> Evidence:
        cells = mask_of(self.fact.variables)
        inside = (c for c in self.clue.constraints if not mask_of(c.variables) & ~cells)
        return Evidence([*inside, *_apart(model, cells)])

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.fact.variables


def _spreads(model: Model) -> dict[Clue, list[SpreadOut]]:
    found: dict[Clue, list[SpreadOut]] = {}
    for clue in model.clues:
        if clue.kind == "nabner" and not any(isinstance(c, Combinations) for c in clue.constraints):
            for clique in cliques(model, _cells(model, clue)):
                sets = spread_sets(model.symbols, clique.bit_count())
                if clique.bit_count() > 2 and sets and len(sets) <= _FEW_SETS:
                    names = every(model.variables[v].name for v in bits(clique))
                    says = f"{names} hold different digits, no two of them consecutive"
                    fact = Combinations(FINDING, bits(clique), sets, says=says)
                    found.setdefault(clue, []).append(SpreadOut(clue, fact))
    return found


@technique(
    "nabner-spread",
    "Nabner spread",
    Level.MEDIUM,
    12,
    "Cells of a nabner that see each other need digits at least two apart, which few sets offer.",
    on="nabner",
)
def nabner_spread(state: State, clue: Clue) -> Step | None:
    for spread in state.model.derived(_spreads).get(clue, ()):
        if mask_of(spread.fact.variables) & state.open and spread.fact not in state.facts:
            return Step(spread, facts=(spread.fact,))
    return None


@dataclass(slots=True)
class FullPalette(Reason):
    """Each group is as many cells that see each other as the line may have digits, so it has them
    all. `source` is a cell of the line whose known digit is therefore in the group."""

    clue: Clue
    groups: tuple[int, ...]
    source: int | None = None

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence([*self.clue.constraints, *_apart(model, *self.groups)])
        if self.source is not None:
            return evidence.candidates_of([self.source], step.before)
        for v, gone in concluded(step, model).items():
            for member in bits(self.groups[0]):
                if model.peers[v] >> member & 1:
                    evidence.cite(model.why_sees(v, member))
                else:
                    evidence.lacks(member, gone)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return bits(_cells(model, self.clue))


def _palettes(model: Model) -> dict[Clue, tuple[list[int], list[tuple[FullPalette, Sum]]]]:
    """By line, its groups that hold all its digits, and the totals that those must share."""
    found = {}
    for clue in model.clues:
        if isinstance(clue.rule, LimitedDigits):
            most = int(clue.rule.max)
            groups = [c for c in cliques(model, _cells(model, clue)) if c.bit_count() == most]
            sums = [
                (
                    FullPalette(clue, (a, b)),
                    total(dict.fromkeys(bits(a), 1) | dict.fromkeys(bits(b), -1), 0),
                )
                for a, b in combinations(groups[:4], 2)
                if not a & b
            ]
            found[clue] = groups, sums
    return found


@technique(
    "line-palette",
    "All of a line's digits",
    Level.MEDIUM,
    30,
    "If a line has only so many digits, that many cells which see each other hold them all.",
    on="limited-digits",
)
def line_palette(state: State, clue: Clue) -> Step | None:
    model, masks = state.model, state.masks
    groups, sums = model.derived(_palettes)[clue]
    line = _cells(model, clue)
    for group in groups:
        offered = [(v, _offered(state, group & ~state.peers[v])) for v in bits(line & ~group)]
        if removed := tuple((v, masks[v] & ~mask) for v, mask in offered if masks[v] & ~mask):
            return Step(FullPalette(clue, (group,)), removed[:1])
        for source in (v for v in bits(line & ~group) if is_single(masks[v])):
            key = required, group, masks[source]
            fact = state.memo.setdefault(key, required(bits(group), bits(masks[source])[0]))
            if fact not in state.facts and masks[source] not in (masks[v] for v in bits(group)):
                return Step(FullPalette(clue, (group,), source), facts=(fact,))
    for reason, fact in sums if line & state.open else ():
        if fact not in state.facts:
            return Step(reason, facts=(fact,))
    return None


@dataclass(slots=True)
class PaletteKnown(Reason):
    """These filled cells already show as many different digits as the line may have."""

    clue: Clue
    cells: tuple[int, ...]

    def evidence(self, step: Step, model: Model) -> Evidence:
        return Evidence(list(self.clue.constraints)).candidates_of(self.cells, step.before)


@technique(
    "line-palette-known",
    "A line's digits are known",
    Level.BASIC,
    18,
    "Once a line shows all the different digits that it may have, its other cells repeat them.",
    on="limited-digits",
)
def line_palette_known(state: State, clue: Clue) -> Step | None:
    assert isinstance(clue.rule, LimitedDigits)
    line, most = _cells(state.model, clue), int(clue.rule.max)
    shown = {state.masks[v]: v for v in bits(line & ~state.open)}
    if len(shown) != most:
        return None
    reason = PaletteKnown(clue, tuple(shown.values()))
    return state.narrowing(reason, [(v, sum(shown)) for v in bits(line & state.open)])


def _offered(state: State, cells: int) -> int:
    digits = 0
    for v in bits(cells):
        digits |= state.masks[v]
    return digits


@dataclass(slots=True)
class PaletteTwin(Reason):
    """`group` has all the line's digits, and `twin` is the only one of them that `cell` can match.

    `sums` keep it from matching others, as an arrow's circle is more than any digit on its shaft.
    """

    clue: Clue
    group: int
    cell: int
    twin: int
    sums: dict[int, Sum]
    top: int = 0
    """A group with all the digits in which `cell` is the greatest: then `sums` show who is less."""

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence([*self.clue.constraints, *_apart(model, self.group)])
        if self.top:
            evidence.cite(*_apart(model, self.top))
            evidence.cite(*(self.sums[v] for v in bits(self.top) if v != self.cell))
        for v in bits(self.group & ~(1 << self.twin)):
            if model.peers[v] >> self.cell & 1:
                evidence.cite(model.why_sees(v, self.cell))
            elif v in self.sums:
                evidence.cite(self.sums[v])
            else:
                evidence.candidates_of((v, self.cell), step.before)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (self.cell, *bits(self.group))


def _outranking(model: Model) -> dict[int, dict[int, Sum]]:
    """By cell, the cells that a sum of positive digits makes greater or smaller than it."""
    found: dict[int, dict[int, Sum]] = {}
    for each in () if model.symbols & 1 else model.constraints:
        if isinstance(each, Sum) and each.low == each.high == 0 and model.on_cells(each):
            *parts, whole = each.variables
            if len(parts) > 1 and min(each.coefficients[:-1]) > 0 and each.coefficients[-1] == -1:
                for v in parts:
                    found.setdefault(v, {})[whole] = found.setdefault(whole, {})[v] = each
    return found


@technique(
    "line-twin",
    "A repeat on a line",
    Level.MEDIUM,
    83,
    "On a line of few digits, a cell repeats the only one of them that it can.",
    on="limited-digits",
)
def line_twin(state: State, clue: Clue) -> Step | None:
    model, masks = state.model, state.masks
    groups, line = model.derived(_palettes)[clue][0], _cells(model, clue)
    ranked = {v: sums for v, sums in model.derived(_outranking).items() if line >> v & 1}
    lesser = {
        v: s for whole in ranked for v, s in ranked[whole].items() if s.variables[-1] == whole
    }
    for group in groups:
        for cell in bits(line & ~group & state.open):
            sums = ranked.get(cell, {})
            below = mask_of(v for v, each in sums.items() if each.variables[-1] == cell)
            top = next((g for g in groups if g & ~below == 1 << cell and g & below), 0)
            sums = lesser | {v: sums[v] for v in bits(below)} if top else sums
            unseen = bits(group & ~state.peers[cell])
            twins = [v for v in unseen if masks[v] & masks[cell] and v not in sums]
            if len(twins) == 1:
                key = equal, min(cell, twins[0]), max(cell, twins[0])
                fact = state.memo.setdefault(key, equal(model, *key[1:]))
                if fact not in state.facts:
                    return Step(PaletteTwin(clue, group, cell, twins[0], sums, top), facts=(fact,))
    return None
