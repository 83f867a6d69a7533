"""A cell that is greater than several different digits leaves room for them all."""

from dataclasses import dataclass
from typing import NamedTuple

from stepsolver.constraints import Constraint, Model, Relation
from stepsolver.constraints.bits import bits, mask_of, span
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.sum_lines import Zipped
from stepsolver.statements import Argument
from stepsolver.statements.lines import Ordered
from stepsolver.techniques.families.lines.shortage import Shortage, shortage, would_leave
from stepsolver.techniques.families.lines.ties import cliques, from_relations, may_relate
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


class Fork(NamedTuple):
    """`cell` is greater (if `top`, else less) than each cell of `routes`, by those constraints."""

    cell: int
    top: bool
    routes: dict[int, tuple[Constraint, ...]]
    cliques: tuple[int, ...]
    scope: int


@dataclass(slots=True)
class Outranks(Reason):
    fork: Fork
    short: Shortage

    def argue(self, step: Step, say: Argument) -> None:
        cell, rivals = self.fork.cell, list(self.short.rooms)
        order = Ordered.of(rivals, [cell]) if self.fork.top else Ordered.of([cell], rivals)
        order_by = [c for v in rivals for c in self.fork.routes[v]]
        say.note(order, *order_by)
        if len(rivals) > 1:
            say.sees(rivals, rivals)
        say.note(would_leave(say, cell, [self.short]), *order_by)
        say.conclude(allowed={cell: ~self.short.digits})


def _forks(model: Model, relations: tuple[Relation, ...]) -> list[Fork]:
    orders = [(r.variables[0], r.variables[1], r) for r in relations if r.op == "less"]
    zipped = [(v, z.centre, why) for z in model.records(Zipped) for v, why in z.sums.items()]
    lower, higher, forks = Edges(), Edges(), list[Fork]()
    for low, high, why in (*orders, *zipped):
        lower.setdefault(high, {})[low] = higher.setdefault(low, {})[high] = why
    for top, edges in ((True, lower), (False, higher)):
        for cell in (cell for cell, onward in edges.items() if len(onward) > 1):
            scope = mask_of(routes := _routes(cell, edges))
            if groups := tuple(c for c in cliques(model.peers, scope) if c & (c - 1)):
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


@technique(
    "room-for-others",
    "Room for the others",
    Level.MEDIUM,
    6,
    "A cell that is greater, or less, than several different digits leaves room for them all.",
    when=lambda model: may_relate("less")(model) or bool(model.records(Zipped)),
)
def room_for_others(state: State, changed: int) -> Step | None:
    masks, symbols = state.masks, state.model.symbols
    for fork in from_relations(state, _forks):
        if not fork.scope & changed:
            continue
        state.budget.spent += 1
        worst = None
        # A digit that leaves too little room speaks for all that leave less.
        for digit in bits(masks[fork.cell])[:: 1 if fork.top else -1]:
            room = symbols & (span(0, digit - 1) if fork.top else -2 << digit)
            if not (short := shortage(room | 1 << digit, fork.cliques, room, masks)):
                break
            worst = short
        if worst:
            step = Step(Outranks(fork, worst), ((fork.cell, masks[fork.cell] & worst.digits),))
            if not any(isinstance(fork.routes[v][0], Relation) for v in worst.rooms):
                step.technique = ZIPPER_CENTRE
            return step
    return None
