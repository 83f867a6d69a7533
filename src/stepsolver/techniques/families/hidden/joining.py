"""Cells that must all hang together: one colour of a shading, or a hidden cage."""

from collections.abc import Sequence
from dataclasses import dataclass

from stepsolver.constraints import Connected
from stepsolver.constraints.bits import bits, lowest, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument
from stepsolver.statements.hidden import Enclosed
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.registry import technique


def around(neighbours: Sequence[int], cells: int) -> int:
    """All that touch some of the cells, but for the cells themselves."""
    return union(neighbours[at] for at in bits(cells)) & ~cells


def flood(neighbours: Sequence[int], start: int, room: int) -> int:
    reached = front = start
    while front := around(neighbours, front) & room & ~reached:
        reached |= front
    return reached


@dataclass(slots=True)
class WalledIn(Reason):
    """No way leads out of `pocket` but through the cells that the step changes, if those lie
    outside it. `members` are known to be in the group. Cells are positions in the group."""

    group: Connected
    pocket: int
    wall: int
    members: tuple[int, ...]

    def argue(self, step: Step, say: Argument) -> None:
        group, variables = self.group, self.group.variables
        wall, inside = (tuple(variables[at] for at in bits(m)) for m in (self.wall, self.pocket))
        say.rule(group)
        say.given((variables[at] for at in self.members), group.mask)
        say.given(wall, ~group.mask, silent=True)
        gate = tuple(v for v in step.changed if v not in inside)
        say.note(Enclosed(wall, ~group.mask, inside, gate))
        say.conclude()


@per_solve
def _neighbours(state: State, group: Connected) -> list[int]:
    return [mask_of(near) for near in group.adjacent]


def _survey(state: State, group: Connected) -> tuple[list[int], int, int]:
    """Who touches whom, the cells that may be in the group, and those that are."""
    masks = [state.masks[v] for v in group.variables]
    state.budget.spent += len(masks) // 8
    possible = mask_of(at for at, mask in enumerate(masks) if mask & group.mask)
    sure = mask_of(at for at, mask in enumerate(masks) if not mask & ~group.mask)
    return _neighbours(state, group), possible, sure


@technique(
    "cut-off",
    "Cut off",
    Level.BASIC,
    40,
    "Cells that must all be joined cannot be on both sides of a wall.",
    on=Connected,
)
def cut_off(state: State, group: Connected) -> Step | None:
    neighbours, possible, sure = _survey(state, group)
    if not sure:
        return None
    home = flood(neighbours, sure & -sure, possible)
    if not (away := sure & ~home or possible & ~home):
        return None
    pocket = flood(neighbours, away & -away, possible)
    members = (lowest(sure), *bits(sure & pocket)[:1])
    reason = WalledIn(group, pocket, around(neighbours, pocket), members)
    if sure & pocket:
        return Step(reason, broken=True)
    return state.narrowing(reason, ((group.variables[at], ~group.mask) for at in bits(pocket)))


@technique(
    "only-way-out",
    "Only way out",
    Level.BASIC,
    42,
    "When one cell is the only link between two parts that must be joined, it belongs to them.",
    on=Connected,
)
def only_way_out(state: State, group: Connected) -> Step | None:
    neighbours, possible, sure = _survey(state, group)
    start = sure & -sure
    if not sure or sure & ~flood(neighbours, start, possible):
        return None
    for gate in bits(_links(neighbours, start, possible, sure) & ~sure):
        state.budget.spent += 3
        room = possible & ~(1 << gate)
        home = flood(neighbours, start, room)
        if away := sure & ~home:
            pocket = min(home, flood(neighbours, away & -away, room), key=int.bit_count)
            members = (lowest(sure & pocket), lowest(sure & ~pocket))
            reason = WalledIn(group, pocket, around(neighbours, pocket) & ~(1 << gate), members)
            return state.narrowing(reason, [(group.variables[gate], group.mask)])
    return None


def _links(neighbours: Sequence[int], start: int, room: int, goals: int) -> int:
    """The cells of some paths from the start to all the goals. Any only link is among them."""
    layers, reached = [start], start
    while front := around(neighbours, layers[-1]) & room & ~reached:
        layers.append(front)
        reached |= front
    used = goals
    for nearer, farther in zip(layers[-2::-1], layers[::-1], strict=False):
        for at in bits(farther & used):
            if not neighbours[at] & nearer & used:
                used |= 1 << lowest(neighbours[at] & nearer)
    return used
