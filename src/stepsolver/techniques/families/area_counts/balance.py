"""Limits that add up to a squeeze, and how that is argued.

Every limit reads "Σ ≤ most". Added up, with the candidates' own limits on the cells that do not
cancel, they read "0 ≤ spare". So no one of them can fall short by more than that.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from stepsolver.constraints import FINDING, Constraint, Count, Model, Sum
from stepsolver.constraints.bits import bits, mask_of, span, union
from stepsolver.engine import Reason, Step
from stepsolver.statements import Argument
from stepsolver.statements.areas import Amount, Colour, Laid, Lead, Margin, Reach
from stepsolver.techniques.families.area_counts.limits import (
    Limit,
    Terms,
    extremes,
    most_of,
    turned,
    worth,
)
from stepsolver.techniques.fillings import Knowledge
from stepsolver.techniques.fillings.knowledge import least_evidence, separators

Use = tuple[Limit, int]
"""A limit, and how many times it is added."""


def _uncancelled(uses: Iterable[Use]) -> dict[int, int]:
    """By variable, how many more times it is blue than orange."""
    left = Counter[int]()
    for limit, times in uses:
        for v, k in limit.terms:
            left[v] -= k * times
    return {v: k for v, k in sorted(left.items()) if k}


@dataclass
class Balance(Reason):
    digits: int
    uses: tuple[Use, ...]

    @cached_property
    def left(self) -> dict[int, int]:
        return _uncancelled(self.uses)

    @cached_property
    def pieces(self) -> list[Use]:
        """The limits on a few different cells that lie wholly in what the other limits leave."""
        pieces = [use for use in self.uses if _is_piece(use[0]) and not self.digits]
        while True:
            left = _uncancelled(use for use in self.uses if use not in pieces)
            for limit, times in pieces:
                if any(left.get(v, 0) * k < times for v, k in limit.terms):
                    pieces.remove((limit, times))
                    break
                left.update((v, left[v] - k * times) for v, k in limit.terms)
            else:
                return pieces

    @cached_property
    def laid(self) -> list[Use]:
        return [use for use in self.uses if use not in self.pieces]

    @property
    def parts(self) -> int:
        """The houses, clues and findings that are laid out."""
        sources = (c for limit, _ in self.laid for c in limit.by[:1])
        return len({c if c.clue.is_finding else c.clue for c in sources})

    def tightened(self, masks: Sequence[int]) -> "Balance":
        """With its limits on cells that differ as they stand among fewer candidates."""
        uses = []
        for limit, times in self.uses:
            if _is_piece(limit) and not self.digits:
                best = _best_digits(limit, masks)
                limit = limit._replace(most=limit.sign * sum(best))
            uses.append((limit, times))
        return Balance(self.digits, tuple(uses))

    def spare(self, masks: Sequence[int]) -> int:
        ends = (k * extremes(self.digits, masks[v])[k > 0] for v, k in self.left.items())
        return sum(ends) + sum(limit.most * times for limit, times in self.uses)

    def allowed(self, masks: Sequence[int], model: Model) -> dict[int, int]:
        """What is left to each variable that the squeeze narrows."""
        spare, found = self.spare(masks), {}
        for v, k in self.left.items():
            best = k * extremes(self.digits, masks[v])[k > 0]
            codes = bits(model.domains[v])
            mask = mask_of(d for d in codes if best - k * worth(self.digits, d) <= spare)
            if masks[v] & ~mask:
                found[v] = mask
        return found

    def met_exactly(self, masks: Sequence[int]) -> Iterator[Constraint]:
        """As findings, the limits that there is no room to fall short of."""
        spare = self.spare(masks)
        for limit, times in self.uses:
            if spare < times and not limit.is_exact:
                terms, most = limit.terms, limit.most
                terms, most = (turned(terms), -most) if limit.sign < 0 else (terms, most)
                cells, coefficients = tuple(v for v, _ in terms), tuple(k for _, k in terms)
                if not self.digits:
                    yield Sum(FINDING, cells, coefficients, most, most)
                elif limit.sign:
                    yield Count(FINDING, cells, (self.digits,) * len(cells), most, most)

    def argue(self, step: Step, say: Argument) -> None:
        digits, masks = self.digits, step.before
        self.lay_out(step, say)
        reaches = [self._reach(colour, masks, say) for colour in (Colour.BLUE, Colour.ORANGE)]
        for reach in reaches:
            if reach.total or not digits or reach.colour is Colour.BLUE:
                say.note(reach, *reach.named())
        spare, left, sides = self.spare(masks), _uncancelled(self.laid), []
        for reach in reaches:
            terms = tuple((v, abs(k)) for v, k in left.items() if k * reach.colour > 0)
            ends = (reach.total - spare, None) if reach.colour > 0 else (None, reach.total + spare)
            sides += [Amount(terms, *ends)] if terms else []
        heavy = tuple(v for v in step.changed if digits and spare and abs(left[v]) > 1)
        say.so(Margin(heavy, digits, Colour.BOTH, tuple(sides), spare))
        say.conclude(allowed=self.allowed(masks, say.model))

    def lay_out(self, step: Step, say: Argument) -> None:
        """The two colours, and what is known of their difference."""
        amounts: dict[int, list[Amount]] = {colour: [] for colour in Colour}
        for limit, times in sorted(self.laid, key=lambda use: _order(use[0])):
            amount = _amount(limit, times, self._grounds(limit, step, say))
            amounts[-limit.sign].append(amount)
        for at, colour in enumerate(colour for colour in Colour if amounts[colour]):
            cells = _scope(amounts[colour])
            laid = Laid(cells, self.digits, colour, tuple(amounts[colour]), opens=not at)
            say.note(laid, *laid.named())
        left, ahead = _uncancelled(self.laid), -sum(lim.most * n for lim, n in self.laid)
        is_exact = all(limit.is_exact for limit, _ in self.laid)
        lead = Amount(tuple(left.items()), ahead, ahead if is_exact else None)
        say.so(Lead(tuple(left), self.digits, Colour.BOTH, (lead,)))

    def _grounds(self, limit: Limit, step: Step, say: Argument) -> tuple[Constraint, ...]:
        """Says the candidates that a limit rests on, and returns the constraints."""
        part, model = limit.part, say.model
        if part is None:
            if _is_piece(limit) and not self.digits:
                _give_digits(limit, step.before, say)
            return limit.by

        def follows(known: Knowledge) -> bool:
            fillings = known.fillings(part)
            sides = [(limit.terms, limit.most), (turned(limit.terms), -limit.most)]
            return fillings is not None and all(
                fillings.alive and most_of(fillings, terms, self.digits) <= most
                for terms, most in sides[: 1 + limit.is_exact]
            )

        optional = [*part.facts, *separators(model, part.cells, 0)]
        least = least_evidence(step, model, part.constraints, optional, part.variables, follows)
        for v in least.absent:
            say.given([v], least.known(model, v))
        return tuple(least.constraints)

    def _reach(self, colour: Colour, masks: Sequence[int], say: Argument) -> Reach:
        amounts = []
        for limit, times in self.pieces:
            if limit.sign == colour:
                working = _give_digits(limit, masks, say)
                amounts.append(_amount(limit, times, limit.by)._replace(working=working))
        for v, k in self.left.items():
            if k * colour > 0:
                end = extremes(self.digits, masks[v])[k > 0]
                codes = bits(say.model.domains[v])
                within = (d for d in codes if colour * worth(self.digits, d) <= colour * end)
                say.given([v], mask_of(within), silent=True)
                low, high = (None, end) if k > 0 else (end, None)
                amounts.append(Amount(((v, 1),), low, high, times=abs(k)))
        shown = _scope(amount for amount in amounts if amount.bound)
        return Reach(shown, self.digits, colour, tuple(amounts))


def _is_piece(limit: Limit) -> bool:
    return limit.is_of_group and not limit.is_exact


def _best_digits(limit: Limit, masks: Sequence[int]) -> tuple[int, ...]:
    return bits(union(masks[v] for v, _ in limit.terms))[:: -limit.sign][: len(limit.terms)]


def _give_digits(limit: Limit, masks: Sequence[int], say: Argument) -> tuple[int, ...]:
    """Cells that differ have no better digits than some, which are returned."""
    cells, best = [v for v, _ in limit.terms], _best_digits(limit, masks)
    beyond = span(0, best[-1]) if limit.sign > 0 else -1 << best[-1]
    say.given(cells, mask_of(best) | beyond, silent=True)
    return best


def _amount(limit: Limit, times: int, by: tuple[Constraint, ...]) -> Amount:
    """Turned so that it has a positive term: blue, or orange if it has no other."""
    if limit.sign > 0:
        return Amount(limit.terms, limit.most if limit.is_exact else None, limit.most, by, times)
    least = -limit.most
    return Amount(turned(limit.terms), least, least if limit.is_exact else None, by, times)


def _order(limit: Limit) -> tuple[bool, bool, Terms]:
    return not limit.is_exact, not limit.by[0].clue.is_house, tuple(sorted(limit.terms))


def _scope(amounts: Iterable[Amount]) -> tuple[int, ...]:
    return tuple(sorted({v for amount in amounts for v, _ in amount.terms}))
