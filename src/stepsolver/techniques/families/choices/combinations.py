"""Each way for a small clue to go has its own combinations of digits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations
from math import comb
from typing import NamedTuple

from stepsolver.constraints import (
    FINDING,
    AllDifferent,
    Cases,
    Combinations,
    Count,
    Model,
    Relation,
    Sum,
)
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.constraints.builder import scope_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.wording import either, every
from stepsolver.statements import Among, Argument, Holds, Somewhere, Ways
from stepsolver.statements.hidden import CaseWays
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.families.cases import is_general, say_choice
from stepsolver.techniques.families.house_counts.needed_digit import needed_places
from stepsolver.techniques.families.lines.ties import fresh
from stepsolver.techniques.families.sums.terms import all_see
from stepsolver.techniques.fillings import CluePart, Combination
from stepsolver.techniques.fillings.agreement import say_sees
from stepsolver.techniques.fillings.knowledge import Knowledge, least_evidence, separators
from stepsolver.techniques.registry import technique

_MOST_CELLS = 9
_MOST_SETS = 60
_MOST_IN_A_CLASH = 4


class Option(NamedTuple):
    """One way for a clue to go, as a clue of its own. It may leave out some of the demands."""

    cases: Cases
    selector: int
    code: int
    part: CluePart


def _options(model: Model) -> dict[int, list[Option]]:
    """By selector, which several clues may share."""
    found: dict[int, list[Option]] = {}
    for cases in model.constraints:
        if not isinstance(cases, Cases) or cases.bookkeeping or not is_general(cases):
            continue
        selector = cases.variables[0]
        for code, branch in cases.branches.items() if selector >= model.cell_count else ():
            demands = tuple(
                demand
                for demand in branch
                if isinstance(demand, AllDifferent | Combinations | Count | Relation | Sum)
                and model.on_cells(demand)
            )
            if 1 < len(scope_of(demands)) <= _MOST_CELLS:
                option = Option(cases, selector, code, CluePart(model, demands))
                found.setdefault(selector, []).append(option)
    return found


def _has_options(model: Model) -> bool:
    return any(model.peers) and bool(model.derived(_options))


def _undecided(state: State, changed: int) -> Iterator[list[Option]]:
    for selector, options in state.model.derived(_options).items():
        mask = state.masks[selector]
        if not is_single(mask) and changed & (1 << selector | options[0].part.scope):
            yield [option for option in options if mask >> option.code & 1]


@per_solve
def _with_facts(state: State, part: CluePart, facts: tuple[Count | Combinations, ...]) -> CluePart:
    return CluePart(state.model, part.constraints, facts) if facts else part


def _say_ways(
    say: Argument, option: Option, ways: Iterable[Combination] | None, refuting: int | None = None
) -> Ways:
    """Inside the case that supposes the way."""
    part, houses = option.part, [c for c in say.evidence.constraints if c in say.model.swept]
    claim = CaseWays.of(part.slots, (way.codes for way in ways or ()), part.constraints)
    inside = [c for c in houses if (mask_of(c.variables) & part.cells).bit_count() > 1]
    # They also say which orders of a combination will do.
    say.rule(option.cases, *inside, silent=True)
    say.so(replace(claim, refuting=refuting), *say_choice(say, option.cases), *inside)
    return claim


@dataclass(slots=True)
class NoCombination(Reason):
    """The way's few combinations all founder on one `cell`, or else on findings."""

    option: Option
    part: CluePart
    cell: int | None

    def listed(self, known: Knowledge) -> list[Combination] | None:
        """The combinations that would be left, but for the cell or the findings."""
        fillings, masks = known.fillings(self.part), known.masks
        if fillings is None or fillings.alive:
            return None
        if self.cell is None:
            return fillings.ways(fillings.plain)
        known.masks = [*masks[: self.cell], known.model.domains[self.cell], *masks[self.cell + 1 :]]
        wider, known.masks = known.fillings(self.part), masks
        return wider.options if wider else None

    def evidence(self, step: Step, model: Model) -> Evidence:
        part, most = self.part, max(len(self.listed(Knowledge(model, list(step.before))) or ()), 4)

        def follows(known: Knowledge) -> bool:
            listed = self.listed(known)
            return listed is not None and len(listed) <= most

        optional = [*part.facts, *separators(model, part.cells, 0)]
        return least_evidence(step, model, [self.option.cases], optional, part.variables, follows)

    def argue(self, step: Step, say: Argument) -> None:
        option, part = self.option, self.part
        facts = [fact for fact in part.facts if fact in say.evidence.constraints]
        say.premises(v for v in part.variables if v != self.cell)
        for fact in facts if self.cell is not None else ():
            say.rule(fact)
        with say.suppose(Among((option.selector,), 1 << option.code)):
            ways = self.listed(Knowledge.of(say.evidence, say.model))
            if _say_ways(say, option, ways, self.cell).ways:
                say.premises()
                for fact in facts if self.cell is None else ():
                    say.rule(fact)
                say.impossible()
        say.conclude()


@technique(
    "case-combinations",
    "A way with no combination",
    Level.MEDIUM,
    27,
    "A clue cannot go a way whose few combinations all clash with its cells.",
    when=_has_options,
)
def case_combinations(state: State, changed: int) -> Step | None:
    facts = [fact for fact in state.facts if isinstance(fact, Count | Combinations)]
    for option in chain.from_iterable(_undecided(state, changed)):
        state.budget.spent += 2
        own = tuple(fact for fact in facts if not mask_of(fact.variables) & ~option.part.scope)
        part = _with_facts(state, option.part, own)
        if (fillings := part.fillings(state.masks)) is None or fillings.alive:
            continue
        known = Knowledge(state.model, state.masks[:])
        reasons = [NoCombination(option, part, cell) for cell in (None, *part.variables)]
        lists = [(ways, reason) for reason in reasons if (ways := reason.listed(known))]
        if lists:
            _, reason = min(lists, key=lambda each: len(each[0]))
            return Step(reason, ((option.selector, 1 << option.code),))
    return None


@dataclass(slots=True)
class SetsOfEveryWay(Reason):
    """Cells that see each other hold a set of digits that suits one of the ways."""

    options: tuple[Option, ...]

    def argue(self, step: Step, say: Argument) -> None:
        first = self.options[0]
        say.rule(*dict.fromkeys(option.cases for option in self.options), silent=True)
        say.given([first.selector], mask_of(option.code for option in self.options))
        say.sees(bits(first.part.cells), bits(first.part.cells))
        say.conclude()


@per_solve
def _either_set(state: State, options: tuple[Option, ...]) -> Combinations | None:
    model, cells, sets = state.model, options[0].part.cells, set[int]()
    if any(option.part.cells != cells for option in options):
        return None
    for option in options if all_see(bits(cells), model.peers) else ():
        if (fillings := option.part.fillings(model.domains)) is None:
            return None
        sets.update(mask_of(held) for held, _ in fillings.holdings(cells, fillings.alive))
    most = min(_MOST_SETS, comb(model.symbols.bit_count(), cells.bit_count()) // 2)
    if not 0 < len(sets) <= most:
        return None
    names = every(model.variables[v].name for v in bits(cells))
    # "a renban", or the name of the clue that binds in that case.
    label = model.variables[options[0].selector].label
    ways = (label(each.code) if each.cases.private else each.cases.clue.name for each in options)
    says = f"{names} hold digits that suit {either(ways)}"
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
        fact = _either_set(state, one_each)
        if fact and fact not in state.facts and (mask_of(fact.variables) & state.open):
            return Step(SetsOfEveryWay(one_each), facts=(fact,))
    return None


@dataclass(slots=True)
class WaysClash(Reason):
    """Ways of two clues each need the digit, in cells that all see each other."""

    options: tuple[Option, Option]
    digit: int

    def holds(self, known: Knowledge) -> bool:
        both = [known.fillings(option.part) for option in self.options]
        if not all(each and each.ways(each.alive, _MOST_IN_A_CLASH) for each in both):
            return False
        mine, theirs = (needed_places(each, self.digit) for each in both if each)
        return bool(mine and theirs) and all(not theirs & ~known.peers[v] for v in bits(mine))

    def evidence(self, step: Step, model: Model) -> Evidence:
        cells = self.options[0].part.cells | self.options[1].part.cells
        needed, apart = (option.cases for option in self.options), separators(model, cells, 0)
        return least_evidence(step, model, needed, apart, bits(cells), self.holds)

    def argue(self, step: Step, say: Argument) -> None:
        known, places = Knowledge.of(say.evidence, say.model), []
        say.premises()
        with say.suppose(Holds.of(_going(say.model, self.options, both=True))):
            for option in self.options:
                fillings = known.shown(option.part)
                _say_ways(say, option, fillings.options)
                places.append(bits(needed_places(fillings, self.digit)))
            for cells in places:
                say.so(Somewhere(cells, 1 << self.digit))
            say_sees(say, places[0], places[1])
            say.impossible()
        say.conclude()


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
    for option in chain.from_iterable(_undecided(state, -1)):
        fillings = option.part.fillings(state.masks)
        state.budget.spent += 2
        if fillings and fillings.ways(fillings.alive, _MOST_IN_A_CLASH):
            needy += [(d, option) for d in bits(model.symbols) if needed_places(fillings, d)]
    known = Knowledge(model, state.masks)
    for (digit, first), (other, second) in combinations(needy, 2):
        reason = WaysClash((first, second), digit)
        if digit == other and first.selector != second.selector and reason.holds(known):
            key = tuple((option.selector, option.code) for option in reason.options)
            if step := fresh(state, reason, key, _going(model, reason.options, both=False)):
                return step
    return None


def _going(model: Model, options: Sequence[Option], both: bool) -> Count:
    """Two clues both go these ways, or do not."""
    selectors = tuple(option.selector for option in options)
    masks = tuple(1 << o.code if both else model.domains[o.selector] ^ 1 << o.code for o in options)
    labels = (model.variables[o.selector].label(o.code) for o in options)
    says = "{{0}} is {} and {{1}} is {}" if both else "{{0}} is not {}, or {{1}} is not {}"
    return Count(FINDING, selectors, masks, 1 + both, 2, says=says.format(*labels))
