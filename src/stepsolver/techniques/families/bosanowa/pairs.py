"""Two tiles' equations together: adjacent tiles, or the opposite corners of a 2×2 block.

The partner's equation says which numbers go together, and the tile's is worked in each such case.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits, is_single
from stepsolver.rules.families.bosanowa import Tile
from stepsolver.statements import Among, Form
from stepsolver.statements.bosanowa import Side
from stepsolver.techniques.families.bosanowa.deduction import Account, Deduction, Finding, Masks
from stepsolver.techniques.families.bosanowa.equation import Leftover, Misfit, outlay
from stepsolver.techniques.families.bosanowa.sets import either_side
from stepsolver.techniques.sizes import MOST_CASES

Ending = Callable[[Account, bool], bool]
"""Ends a case by the tile's own equation, if that is enough or if it must. Tells whether it did."""


@dataclass(frozen=True, slots=True)
class Pair:
    partner: Tile
    shared: dict[int, Side]
    """The partner's sides that the other equation reads too, by neighbour."""
    pinned: tuple[int, ...]
    """Whose numbers make a case: the partner, the shared neighbours, and the tile."""
    variables: tuple[int, ...]

    def cases(self, masks: Masks) -> list[Masks] | None:
        """None if there are too many to list."""
        cases = [masks]
        for v in self.pinned:
            options = [(case, self._options(case, v)) for case in cases]
            if sum(mask.bit_count() for _, mask in options) > MOST_CASES:
                return None
            cases = [{**case, v: 1 << n} for case, mask in options for n in bits(mask)]
        return cases

    def _options(self, case: Masks, v: int) -> int:
        if (side := self.shared.get(v)) is None:
            return case[v]
        own = case[self.partner.number]
        rest = outlay(own, self.partner.others(side), case).rest
        return case[v] & either_side(own, rest & case[side.gap])

    def go_through(self, account: Account, end: Ending, depth: int = 0) -> int | None:
        """Supposes one pinned tile after another, as far as needed. Returns the first of those."""
        say, v, own = account.say, self.pinned[depth], self.partner.number
        had, is_last = account.masks[v], v == self.pinned[-1]
        if depth:
            left = self._options(account.masks, v)
        else:
            left = sum(1 << n for n in bits(had) if self.cases({**account.masks, v: 1 << n}))
        if left and left == had and (is_last or depth) and end(account, is_last):
            return None
        if left != had or (depth and not is_single(left)):
            if depth and left:
                by = Leftover(self.partner, (v,), self.shared[v]).explain(account.aimed(v, ~left))
            else:
                by = Misfit(self.partner, (own,)).explain(account.aimed(own, ~left))
            if not left:
                account.fail(by)
                return None
            say.so(Among((v,), left, Form.LISTED), *by)
            account = account.knowing(v, left)._replace(is_inner=True)
            if end(account, is_last):
                return None
        elif not depth:
            account._replace(is_inner=False).recall(v)
        if is_single(left):
            return self.go_through(account, end, depth + 1)
        for n in bits(left):
            with account.supposing(v, 1 << n) as case:
                self.go_through(case, end, depth + 1)
        return v


def pair_of(tile: Tile, partner: Tile) -> Pair | None:
    """None unless the partner is a neighbour or an opposite corner."""
    nears = [side.near for side in tile.sides]
    beside = {side.near: side for side in partner.sides if side.near == tile.number}
    shared = beside or {side.near: side for side in partner.sides if side.near in nears}
    if partner is tile or not (beside or len(shared) == 2):
        return None
    pinned = tuple(dict.fromkeys((partner.number, *shared, tile.number)))
    variables = sorted({*tile.variables, *partner.variables}, reverse=True)
    return Pair(partner, shared, pinned, tuple(variables))


@dataclass(kw_only=True)
class _InPair(Deduction):
    pair: Pair

    def premises(self) -> tuple[int, ...]:
        return self.pair.variables

    def goes_through(self, v: int) -> bool:
        return v in self.pair.pinned


@dataclass
class PairMisfit(_InPair, Misfit):
    """Some numbers of a pinned tile, the target, have no case that suits both equations."""

    def finding(self, masks: Masks) -> Finding | None:
        (target,) = self.targets
        tried = masks[target] & self.only
        if (cases := self.pair.cases({**masks, target: tried})) is None:
            return None
        failed = self.failing(cases)
        kept = sum({case[target] for at, case in enumerate(cases) if at not in failed})
        sums = sum(each.sums for each in failed.values())
        return Finding({target: kept | ~tried}, max(len(cases), sums))

    def explain(self, account: Account) -> Sequence[Constraint]:
        (target,), own = self.targets, self.tile.number
        alone = Misfit(self.tile, (own,))

        def end(case: Account, _: bool) -> bool:
            found = alone.finding(case.masks)
            if fails := bool(found and not found.left(own, case.masks)):
                case.fail(alone.explain(case.aimed(own, -1)))
            return fails

        # The partner's numbers are cases in any event, so each is supposed by itself.
        tried = account.masks[target] & self.only
        is_first = target == self.pair.partner.number
        account.recall(target)
        for numbers in [1 << n for n in bits(tried)] if is_first else [tried]:
            with account.supposing(target, numbers) as case:
                if (emptied := self.pair.go_through(case, end)) is not None:
                    account.say.impossible(emptied=emptied)
        return []


@dataclass
class PairLeftover(_InPair, Leftover):
    def cases(self, masks: Masks) -> list[Masks] | None:
        return self.pair.cases(masks)

    def explain(self, account: Account) -> Sequence[Constraint]:
        alone = Leftover(self.tile, self.targets, self.side, by_number=True)
        whole = self.finding(account.masks)
        assert whole is not None

        def end(case: Account, must: bool) -> bool:
            found = alone.finding(case.masks)
            left = {v: found.left(v, case.masks) for v in case.wanted} if found else {}
            if not must and (not left or any(m & ~whole.allowed[v] for v, m in left.items())):
                return False
            by = alone.explain(case)
            if case.is_supposed and not all(left.values()):
                case.fail(by)
            for v, mask in left.items() if case.is_supposed and all(left.values()) else ():
                case.say.so(Among((v,), mask), *by)
            return True

        had_cases = self.pair.go_through(account, end) is not None
        return [] if had_cases else [self.side.distance, self.tile.equation]
