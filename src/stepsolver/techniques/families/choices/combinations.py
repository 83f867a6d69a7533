"""Each way for a small clue to go has its own combinations of digits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb
from typing import NamedTuple

from stepsolver.constraints import (
    FINDING,
    AllDifferent,
    Cases,
    Combinations,
    Constraint,
    Count,
    Model,
    Relation,
    Sum,
)
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.wording import either, every
from stepsolver.techniques.families.choices.demands import is_general
from stepsolver.techniques.families.sums.terms import all_see
from stepsolver.techniques.fillings import CluePart, Fillings, Way
from stepsolver.techniques.fillings.knowledge import Knowledge, least_evidence, separators
from stepsolver.techniques.registry import technique

_MOST_CELLS = 9
_MOST_SETS = 60
_MOST_IN_A_CLASH = 4


class Option(NamedTuple):
    """One way for a clue to go, as a clue of its own. It may leave out some of the demands."""

    cases: Cases
    code: int
    piece: CluePart

    @property
    def selector(self) -> int:
        return self.cases.variables[0]


def _options(model: Model) -> dict[int, list[Option]]:
    """By selector, which several clues may share."""
    found: dict[int, list[Option]] = {}
    for cases in model.constraints:
        if not isinstance(cases, Cases) or cases.bookkeeping or not is_general(cases):
            continue
        for code, branch in (
            cases.branches.items() if cases.variables[0] >= model.cell_count else ()
        ):
            demands = tuple(
                demand
                for demand in branch
                if isinstance(demand, AllDifferent | Combinations | Count | Relation | Sum)
                and model.on_cells(demand)
            )
            if 1 < len({v for demand in demands for v in demand.variables}) <= _MOST_CELLS:
                option = Option(cases, code, CluePart(model, demands))
                found.setdefault(option.selector, []).append(option)
    return found


def _has_options(model: Model) -> bool:
    return any(model.peers) and bool(model.derived(_options))


def _undecided(state: State, changed: int) -> Iterator[list[Option]]:
    for selector, options in state.model.derived(_options).items():
        mask = state.masks[selector]
        if not is_single(mask) and changed & (1 << selector | options[0].piece.scope):
            yield [option for option in options if mask >> option.code & 1]


def _informed(state: State, piece: CluePart) -> CluePart:
    facts = tuple(
        fact
        for fact in state.facts
        if isinstance(fact, Count | Combinations) and not mask_of(fact.variables) & ~piece.scope
    )
    if facts and (piece, facts) not in state.memo:
        state.memo[piece, facts] = CluePart(state.model, piece.constraints, facts)
    return state.memo[piece, facts] if facts else piece


@dataclass(slots=True)
class NoCombination(Reason):
    """The way's few combinations all founder on one `cell`, or else on findings."""

    option: Option
    piece: CluePart
    cell: int | None

    def listed(self, sight: Knowledge) -> list[Way] | None:
        """The combinations that would be left, but for the cell or the findings."""
        view, masks = sight.view(self.piece), sight.masks
        if view is None or view.alive:
            return None
        if self.cell is None:
            return view.ways(view.plain)
        sight.masks = [*masks[: self.cell], sight.model.domains[self.cell], *masks[self.cell + 1 :]]
        wider, sight.masks = sight.view(self.piece), masks
        return wider.options if wider else None

    def evidence(self, step: Step, model: Model) -> Evidence:
        piece, most = (
            self.piece,
            max(len(self.listed(Knowledge(model, list(step.before))) or ()), 4),
        )

        def follows(sight: Knowledge) -> bool:
            listed = self.listed(sight)
            return listed is not None and len(listed) <= most

        optional = [*piece.facts, *separators(model, piece.cells, 0)]
        return least_evidence(step, model, [self.option.cases], optional, piece.variables, follows)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.piece.variables


@technique(
    "case-combinations",
    "A way with no combination",
    Level.MEDIUM,
    27,
    "A clue cannot go a way whose few combinations all clash with its cells.",
    when=_has_options,
)
def case_combinations(state: State, changed: int) -> Step | None:
    for option in (option for options in _undecided(state, changed) for option in options):
        state.budget.spent += 2
        piece = _informed(state, option.piece)
        if (view := piece.view(state.masks)) is None or view.alive:
            continue
        sight = Knowledge(state.model, state.masks[:])
        reasons = [NoCombination(option, piece, cell) for cell in (None, *piece.variables)]
        lists = [(ways, reason) for reason in reasons if (ways := reason.listed(sight))]
        if lists:
            _, reason = min(lists, key=lambda each: len(each[0]))
            return Step(reason, ((option.selector, 1 << option.code),))
    return None


@dataclass(slots=True)
class SetsOfEveryWay(Reason):
    """Cells that see each other hold a set of digits that suits one of the ways."""

    options: tuple[Option, ...]

    def evidence(self, step: Step, model: Model) -> Evidence:
        first = self.options[0]
        evidence = Evidence().cite(*(option.cases for option in self.options))
        evidence.within(first.selector, mask_of(option.code for option in self.options))
        return evidence.cite(*model.separating(*[first.piece.cells] * 2))

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.options[0].piece.variables


def way_name(model: Model, option: Option) -> str:
    """ "a renban", or the name of the clue that binds in that case."""
    variable = model.variables[option.selector]
    return variable.label(option.code) if option.cases.private else option.cases.clue.name


def _either_set(model: Model, options: Sequence[Option]) -> Combinations | None:
    cells, sets = options[0].piece.cells, set[int]()
    if any(option.piece.cells != cells for option in options):
        return None
    for option in options if all_see(bits(cells), model.peers) else ():
        if (view := option.piece.view(model.domains)) is None:
            return None
        sets.update(mask_of(held) for held, _ in view.holdings(cells, view.alive))
    if (
        not 0
        < len(sets)
        <= min(_MOST_SETS, comb(model.symbols.bit_count(), cells.bit_count()) // 2)
    ):
        return None
    names = every(model.variables[v].name for v in bits(cells))
    says = f"{names} hold digits that suit {either(way_name(model, each) for each in options)}"
    return Combinations(FINDING, bits(cells), tuple(sorted(sets)), says=says)


@technique(
    "sets-of-every-way",
    "Digits that suit some way",
    Level.MEDIUM,
    82,
    "Whichever way a clue goes, its cells hold one of the sets of digits that those ways allow.",
    when=_has_options,
)
def sets_of_every_way(state: State, changed: int) -> Step | None:
    for options in _undecided(state, changed):
        one_each = tuple({option.code: option for option in options}.values())
        if not options or len(one_each) < state.masks[options[0].selector].bit_count():
            continue
        key = _either_set, tuple(option.piece for option in one_each)
        if key not in state.memo:
            state.memo[key] = _either_set(state.model, one_each)
        fact = state.memo[key]
        if fact and fact not in state.facts and (mask_of(fact.variables) & state.open):
            return Step(SetsOfEveryWay(one_each), facts=(fact,))
    return None


def places_for(view: Fillings, digit: int) -> int:
    """Where a piece has a digit that it cannot do without; else nowhere."""
    if view.alive & ~view.having(view.piece.cells)[digit]:
        return 0
    return mask_of(v for v in view.piece.variables if view.within(v, 1 << digit) & view.alive)


@dataclass(slots=True)
class WaysClash(Reason):
    """Ways of two clues each need the digit, in cells that all see each other."""

    options: tuple[Option, Option]
    digit: int

    def holds(self, sight: Knowledge) -> bool:
        views = [sight.view(option.piece) for option in self.options]
        if not all(view and view.ways(view.alive, _MOST_IN_A_CLASH) for view in views):
            return False
        mine, theirs = (places_for(view, self.digit) for view in views if view)
        return bool(mine and theirs) and all(not theirs & ~sight.peers[v] for v in bits(mine))

    def evidence(self, step: Step, model: Model) -> Evidence:
        cells = self.options[0].piece.cells | self.options[1].piece.cells
        needed: list[Constraint] = [option.cases for option in self.options]
        return least_evidence(
            step, model, needed, separators(model, cells, 0), bits(cells), self.holds
        )

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (v for option in self.options for v in option.piece.variables)


@technique(
    "clashing-ways",
    "Two ways that clash",
    Level.HARD,
    34,
    "Two clues cannot both go ways that need the same digit in one house.",
    when=_has_options,
)
def clashing_ways(state: State, changed: int) -> Step | None:
    model, needy = state.model, []
    for option in (option for options in _undecided(state, -1) for option in options):
        view = option.piece.view(state.masks)
        state.budget.spent += 2
        if view and view.ways(view.alive, _MOST_IN_A_CLASH):
            needy += [(d, option) for d in bits(model.symbols) if places_for(view, d)]
    sight = Knowledge(model, state.masks)
    for (digit, first), (other, second) in combinations(needy, 2):
        reason = WaysClash((first, second), digit)
        if digit == other and first.selector != second.selector and reason.holds(sight):
            fact = _not_both(state, first, second)
            if fact not in state.facts:
                return Step(reason, facts=(fact,))
    return None


def _not_both(state: State, first: Option, second: Option) -> Count:
    key = _not_both, first.selector, first.code, second.selector, second.code
    if key not in state.memo:
        model, selectors = state.model, (first.selector, second.selector)
        masks = tuple(model.domains[o.selector] & ~(1 << o.code) for o in (first, second))
        claims = (
            f"{{{at}}} is not {model.variables[o.selector].label(o.code)}"
            for at, o in enumerate((first, second))
        )
        state.memo[key] = Count(FINDING, selectors, masks, 1, 2, says=", or ".join(claims))
    fact: Count = state.memo[key]
    return fact
