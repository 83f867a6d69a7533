"""A cell that is greater than several different digits leaves room for them all."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from stepsolver.constraints import Constraint, Model, Relation, Sum
from stepsolver.constraints.bits import bits, highest, lowest, mask_of, span
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.lines.ties import cliques, from_relations, may_relate
from stepsolver.techniques.premises import concluded
from stepsolver.techniques.registry import technique, variant

ZIPPER_CENTRE = variant(
    "zipper-centre",
    "Zipper centre",
    Level.MEDIUM,
    6,
    "The middle digit of a zipper is its largest, so it leaves room for the others.",
    __name__,
)

Edges = dict[int, dict[int, Constraint]]


@dataclass(slots=True)
class Fork:
    """`cell` is greater (if `top`, else less) than each cell of `routes`, by those constraints."""

    cell: int
    top: bool
    routes: dict[int, tuple[Constraint, ...]]
    cliques: tuple[int, ...]
    scope: int


@dataclass(slots=True)
class Outranks(Reason):
    fork: Fork
    rivals: int
    """Cells that see each other."""

    def zone(self, step: Step, model: Model) -> int:
        """The digits that the rivals would have to fit into."""
        gone = concluded(step, model)[self.fork.cell]
        return model.symbols & (span(0, highest(gone) - 1) if self.fork.top else -2 << lowest(gone))

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence, zone = Evidence(), self.zone(step, model)
        usable = 0
        for v in bits(self.rivals):
            evidence.cite(*self.fork.routes[v])
            usable |= step.before[v] & zone
        for digit in bits(zone):
            if usable.bit_count() < self.rivals.bit_count() - 1:
                usable |= 1 << digit
        for v in bits(self.rivals):
            evidence.lacks(v, zone & ~usable)
        return evidence.cite(*model.separating(self.rivals, self.rivals))

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (self.fork.cell, *bits(self.rivals))


def _zipper_orders(model: Model) -> Iterator[tuple[int, int, Constraint]]:
    """With no 0 on the board, each digit of a pair is less than the middle that they add up to."""
    for pair in model.constraints if not model.symbols & 1 else ():
        if pair.clue.kind == "zipper" and isinstance(pair, Sum) and model.on_cells(pair):
            terms = list(zip(pair.variables, pair.coefficients, strict=True))
            if pair.low == pair.high == 0 and pair.coefficients == (1, 1, -1):
                yield from ((v, pair.variables[2], pair) for v, _ in terms[:2])


def _forks(model: Model, relations: tuple[Relation, ...]) -> list[Fork]:
    orders = [(r.variables[0], r.variables[1], r) for r in relations if r.op == "less"]
    lower: Edges = {}
    higher: Edges = {}
    for low, high, why in (*orders, *_zipper_orders(model)):
        lower.setdefault(high, {})[low] = higher.setdefault(low, {})[high] = why
    forks = []
    for top, edges in ((True, lower), (False, higher)):
        for cell in (cell for cell, onward in edges.items() if len(onward) > 1):
            routes = _routes(cell, edges)
            scope = mask_of(routes)
            if groups := tuple(c for c in cliques(model, scope) if c & (c - 1)):
                forks.append(Fork(cell, top, routes, groups, scope))
    return forks


def _routes(start: int, edges: Edges) -> dict[int, tuple[Constraint, ...]]:
    routes: dict[int, tuple[Constraint, ...]] = {start: ()}
    for v in (queue := [start]):
        for onward, why in edges.get(v, {}).items():
            if onward not in routes:
                routes[onward] = (*routes[v], why)
                queue.append(onward)
    del routes[start]
    return routes


def _has_orders(model: Model) -> bool:
    return may_relate("less")(model) or any(_zipper_orders(model))


@technique(
    "room-for-others",
    "Room for the others",
    Level.MEDIUM,
    6,
    "A cell that is greater, or less, than several different digits leaves room for them all.",
    when=_has_orders,
)
def room_for_others(state: State, changed: int) -> Step | None:
    masks = state.masks
    for fork in from_relations(state, _forks):
        if not fork.scope & changed:
            continue
        state.budget.spent += 1
        best, rivals = masks[fork.cell], 0
        for clique in fork.cliques:
            # The cells that reach least far are the tightest squeezed, so each prefix is tried.
            order = sorted(
                bits(clique), key=lambda v: -lowest(masks[v]) if fork.top else highest(masks[v])
            )
            union = 0
            for size, v in enumerate(order, 1):
                union |= masks[v]
                digits = bits(union)
                if 1 < size <= len(digits):
                    allowed = -2 << digits[size - 1] if fork.top else span(0, digits[-size] - 1)
                    if (masks[fork.cell] & allowed).bit_count() < best.bit_count():
                        best, rivals = masks[fork.cell] & allowed, mask_of(order[:size])
        if rivals:
            step = Step(Outranks(fork, rivals), ((fork.cell, masks[fork.cell] & ~best),))
            if all(fork.routes[v][0].clue.kind == "zipper" for v in bits(rivals)):
                step.technique = ZIPPER_CENTRE
            return step
    return None
