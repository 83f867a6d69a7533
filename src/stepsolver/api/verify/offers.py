"""A dot, an X or V, or a small cage that would mend a draft. Setters prefer those to givens."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, product

from stepsolver.api.verify.allowance import Allowance
from stepsolver.api.verify.deciding import Decision, is_no_guess
from stepsolver.api.verify.result import Offer
from stepsolver.api.verify.stalling import at_the_stall
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Budget, Level, supposition
from stepsolver.errors import InvalidInputError, OutOfEffortError
from stepsolver.formats import with_rules
from stepsolver.proof import Effort, answers
from stepsolver.proof.census import Census
from stepsolver.rules import rule_of
from stepsolver.solving.policy import Digits
from stepsolver.solving.running import finish, start

MOST_ANSWERS = 1_000
MOST_CLUES = 3
_TRIES_OF_A_SORT = 2
_MOST_FOLLOWED = 12

_MARKS: dict[tuple[str, str], Callable[[int, int], bool]] = {
    ("kropki", "white"): lambda a, b: abs(a - b) == 1,
    ("kropki", "black"): lambda a, b: a == 2 * b or b == 2 * a,
    ("pair", "sum 10"): lambda a, b: a + b == 10,
    ("pair", "sum 5"): lambda a, b: a + b == 5,
}
_SORTS = ("kropki", "pair", "cage")

Spot = tuple[int, ...]
"""Two or three cells that are joined."""


@dataclass(frozen=True, order=True)
class _Clue:
    spot: Spot
    kind: str
    words: str


def _borne_out(spot: Spot, digits: Digits, kinds: Sequence[str]) -> Iterator[_Clue]:
    """The clues that these digits in a spot would meet."""
    if len(digits) == 2:
        marks = (mark for mark, holds in _MARKS.items() if holds(*digits))
        yield from (_Clue(spot, *mark) for mark in marks if mark[0] in kinds)
    if "cage" in kinds and len(set(digits)) == len(digits):
        yield _Clue(spot, "cage", f"total {sum(digits)}")


class _Drafting:
    def __init__(self, decision: Decision, allowance: Allowance) -> None:
        self.decision, self.model = decision, decision.model
        self.budget, self.effort = allowance.budget(), allowance.effort()
        self._drawn = [c for c in self.model.clues if c.rule is not None and not c.is_house]

    def spots(self, cells: int) -> dict[Spot, list[str]]:
        """Where a clue could be drawn that touches some cells, and of which kinds."""
        model, board = self.model, self.model.board
        caged = {cell for clue in self._drawn if "cage" in clue.kind for cell in clue.cells}
        marked = {frozenset(clue.cells) for clue in self._drawn if clue.kind != "negative"}
        found: dict[Spot, list[str]] = {}
        for cell in board.cells:
            near = board.neighbours(cell)
            for others in (*combinations(near, 1), *combinations(near, 2)):
                spot = tuple(sorted(model.index[each] for each in (cell, *others)))
                if mask_of(spot) & cells and frozenset((cell, *others)) not in marked:
                    kinds = ["kropki", "pair"] * (len(spot) == 2)
                    found[spot] = kinds + ["cage"] * caged.isdisjoint((cell, *others))
        return found

    def sorts(self) -> list[str]:
        """Those that the puzzle has already come first."""
        used = {clue.kind for clue in self._drawn}
        return sorted(_SORTS, key=lambda kind: kind not in used)

    def tried(self, clues: Sequence[_Clue], answer: Digits) -> Offer | None:
        """The offer, if the puzzle with these clues proves to have just that answer."""
        cells, puzzle = self.model.board.cells, self.decision.puzzle
        spelt = (f"{c.kind} {'-'.join(str(cells[v]) for v in c.spot)} {c.words}" for c in clues)
        try:
            mended = with_rules(puzzle, rules := "; ".join(spelt))
            solver = start(mended)
        except InvalidInputError:
            return None
        solver.state.budget, state = self.budget, solver.state
        shown = finish(solver, min(self.decision.max_level, Level.EXPERT))
        if state.broken or not all(state.masks[v] >> digit & 1 for v, digit in enumerate(answer)):
            return None
        if state.open:
            found = answers(state.model, state.masks, 2, self.effort)
            if [each[: len(answer)] for each in found] != [answer]:
                return None
        added = mended.declarations[len(puzzle.declarations) :]
        return Offer(
            rules=rules,
            names=[rule_of(each, puzzle.board).name(puzzle.board) for each in added],
            cells=[str(cells[v]) for v in sorted({v for clue in clues for v in clue.spot})],
            effect="no-guess" if is_no_guess(shown) else "unique",
        )


Proposal = tuple[list[_Clue], Digits]
"""Clues, and the answer that they should leave."""


def settling_clues(
    decision: Decision, intended: Digits | None, allowance: Allowance
) -> list[Offer]:
    """For a draft with several answers. Any one of them will do, unless one is `intended`."""
    drafting, census = _Drafting(decision, allowance), Census(decision.model, decision.masks)
    census.count(MOST_ANSWERS, Effort(allowance.counting))
    if not census.is_exact:
        return []
    varying = mask_of(v for v, seen in enumerate(census.seen) if seen & (seen - 1))
    met: dict[_Clue, int] = defaultdict(int)  # by clue, the mask of the answers that meet it
    for spot, kinds in drafting.spots(varying).items():
        alike: dict[Digits, int] = defaultdict(int)
        for number, answer in enumerate(census.answers):
            alike[tuple([answer[v] for v in spot])] |= 1 << number
        for digits, numbers in alike.items():
            for clue in _borne_out(spot, digits, kinds):
                met[clue] |= numbers
    wanted = mask_of(n for n, answer in enumerate(census.answers) if intended in (None, answer))
    by_sort = [
        list(_fewest({c: m for c, m in met.items() if c.kind == sort}, wanted, census.answers))
        for sort in drafting.sorts()
    ]
    if not any(by_sort):
        by_sort = [list(_fewest(met, wanted, census.answers))]
    least = min((len(clues) for each in by_sort for clues, _ in each), default=0)
    short = ([p for p in each if len(p[0]) <= least + 1] for each in by_sort)
    return sorted(_best_of_each(drafting, short), key=lambda offer: len(offer.names))


def _fewest(met: dict[_Clue, int], wanted: int, every: list[Digits]) -> Iterator[Proposal]:
    """Each starts with one of the most telling clues, and adds the most telling for the rest."""

    def most_telling(left: int, taken: list[_Clue]) -> list[_Clue]:
        used = {v for clue in taken for v in clue.spot}
        fit = (
            clue
            for clue, numbers in met.items()
            if numbers & left & wanted and left & ~numbers
            if clue.kind != "cage" or used.isdisjoint(clue.spot)
            if all(clue.spot != other.spot for other in taken)
        )
        return sorted(fit, key=lambda clue: ((met[clue] & left).bit_count(), len(clue.spot), clue))

    found = []
    for first in most_telling((1 << len(every)) - 1, [])[: 4 * _TRIES_OF_A_SORT]:
        clues, left = [first], met[first]
        while left & (left - 1) and len(clues) < MOST_CLUES and (more := most_telling(left, clues)):
            clues, left = [*clues, more[0]], left & met[more[0]]
        if not left & (left - 1):
            found.append((sorted(clues), every[left.bit_length() - 1]))
    least = min((len(clues) for clues, _ in found), default=0)
    return (proposal for proposal in found if len(proposal[0]) == least)


def saving_clues(decision: Decision, allowance: Allowance) -> list[Offer]:
    """For a puzzle that needs a guess: single clues with which it needs none."""
    drafting, (answer,) = _Drafting(decision, allowance), decision.answers
    budget = Budget(allowance.deducing // 2)
    stalled = at_the_stall(decision, budget)
    masks, kept = stalled.state.masks, dict[_Clue, dict[int, int]]()
    for spot, kinds in drafting.spots(stalled.state.open).items():
        true = set(_borne_out(spot, tuple(answer[v] for v in spot), kinds))
        for digits in product(*(bits(masks[v]) for v in spot)) if true else ():
            for clue in true.intersection(_borne_out(spot, digits, kinds)):
                left = kept.setdefault(clue, dict.fromkeys(spot, 0))
                for v, digit in zip(spot, digits, strict=True):
                    left[v] |= 1 << digit

    def at_once(clue: _Clue) -> int:
        return sum((masks[v] & ~mask).bit_count() for v, mask in kept[clue].items())

    def after_easy_steps(clue: _Clue) -> int:
        fork = stalled.fork()
        for v, mask in kept[clue].items():
            fork.take(supposition(decision.model, v, mask))
        fork.run(min(decision.max_level, Level.MEDIUM))
        return sum(mask.bit_count() for mask in fork.state.masks)

    ranked: dict[str, list[Proposal]] = {}
    for sort in drafting.sorts():
        telling = sorted((c for c in kept if c.kind == sort and at_once(c)), key=at_once)[::-1]
        best = sorted(telling[:_MOST_FOLLOWED], key=lambda c: (after_easy_steps(c), len(c.spot)))
        ranked[sort] = [([clue], answer) for clue in best]
    return [offer for offer in _best_of_each(drafting, ranked.values()) if offer.effect != "unique"]


def _best_of_each(drafting: _Drafting, sorts: Iterable[list[Proposal]]) -> list[Offer]:
    """Of each sort, an offer that needs no guess if one of the first few gives that."""
    offers: dict[int, Offer] = {}
    with suppress(OutOfEffortError):
        for sort, proposals in enumerate(sorts):
            for proposal in proposals[:_TRIES_OF_A_SORT]:
                if offer := drafting.tried(*proposal):
                    if sort not in offers or offer.effect == "no-guess":
                        offers[sort] = offer
                    if offer.effect == "no-guess":
                        break
    return list(offers.values())
