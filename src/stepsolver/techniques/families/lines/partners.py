"""Digits that lack the partners which dots, whispers and the like ask for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import Model, Relation
from stepsolver.constraints.bits import bits, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.step_lines import FarApart
from stepsolver.rules.own.primitives import PARTNERS
from stepsolver.statements import Argument
from stepsolver.statements.lines import Unpartnered
from stepsolver.techniques.families.lines.shortage import Shortage, would_leave
from stepsolver.techniques.families.lines.ties import (
    Tie,
    from_relations,
    may_relate,
    own_relations,
    ties_by_cell,
)
from stepsolver.techniques.geometry import holding
from stepsolver.techniques.registry import technique, variant

_MOST_TIES = 8
_MOST_NAMED = 4
_SYMMETRIC = ("difference", "at-least", "ratio", "sum")

WHISPER_MIDDLE = variant(
    "whisper-middle",
    "No middle digit on a whisper",
    Level.BASIC,
    7,
    "A digit in the middle of the range is too close to every other to be on a whisper.",
    __name__,
)


@dataclass(slots=True)
class NoPartner(Reason):
    """No clue of one sort can use `digits`. `twins` are their own only partners."""

    digits: int
    twins: int
    relations: dict[int, Relation]
    """By cell, one of the relations that it is in."""
    cells: int = 0
    is_general: bool = True
    """It holds of every clue of the sort."""

    def argue(self, step: Step, say: Argument) -> None:
        general = self.is_general and len(step.removed) > _MOST_NAMED
        cells = bits(self.cells) if general else step.changed
        digits = union(gone for _, gone in step.removed)
        relations = tuple(dict.fromkeys(self.relations[v] for v in cells))
        apart = [say.model.why_sees(*each.variables) for each in relations if digits & self.twins]
        say.note(Unpartnered(cells, digits, self.twins, relations, general), *relations, *apart)
        say.conclude(allowed=dict.fromkeys(cells, ~digits))


def _unpartnered(model: Model) -> list[NoPartner]:
    sorts: dict[tuple[object, ...], dict[int, NoPartner]] = {}
    for relation in own_relations(model):
        is_own = relation.op == PARTNERS and relation.forward == relation.backward
        if is_own or (relation.op in _SYMMETRIC and relation.value is not None):
            (first, second), table = relation.variables, relation.forward
            apart = model.peers[first] >> second & 1
            twins = mask_of(d for d in bits(model.symbols) if apart and table[d] == 1 << d)
            digits = twins | mask_of(d for d in bits(model.symbols) if not table[d])
            own = (table, naming.sort) if is_own and (naming := relation.clue.naming) else table
            sort = sorts.setdefault((relation.clue.kind, relation.op, relation.value, own), {})
            group = sort.setdefault(twins, NoPartner(digits, twins, {}))
            for v in relation.variables:
                group.relations.setdefault(v, relation)
                group.cells |= 1 << v
    for sort in sorts.values():
        for group in sort.values():
            group.is_general = len(sort) == 1
    return [group for sort in sorts.values() for group in sort.values() if group.digits]


def _whisper(relation: Relation) -> FarApart | None:
    return next((each for each in relation.clue.records if isinstance(each, FarApart)), None)


@technique(
    "dot-digits",
    "Digits with no partner",
    Level.BASIC,
    7,
    "Some digits have no partner at all for a type of dot, so they are never beside one.",
    when=lambda model: bool(model.derived(_unpartnered)),
)
def no_partner(state: State, changed: int) -> Step | None:
    for group in state.model.derived(_unpartnered):
        if hit := holding(state, group.digits) & group.cells:
            step = Step(group, tuple((v, state.masks[v] & group.digits) for v in bits(hit)))
            if _whisper(group.relations[bits(hit)[0]]):
                step.technique = WHISPER_MIDDLE
            return step
    return None


@dataclass(slots=True)
class TooFewPartners(Reason):
    """`cell` is tied to cells that see each other, so each needs a partner of its own."""

    cell: int
    ties: tuple[Tie, ...]
    others: int
    slack: int
    """With this many candidates among them, the others have enough partners for any digit."""

    def partners(self, digit: int, masks: Sequence[int]) -> int:
        return union([table[digit] & masks[other] for other, table, _ in self.ties])

    def argue(self, step: Step, say: Argument) -> None:
        relations = [tie.relation for tie in self.ties]
        by = relations if len({each.clue for each in relations}) > 1 else []
        if not by:
            say.rule(*relations, record=_whisper(relations[0]))
        rooms = {d: {t.other: t.needs[d] for t in self.ties} for d in bits(step.removed[0][1])}
        shortages = [Shortage(1 << d, rooms[d], self.partners(d, step.before)) for d in rooms]
        say.sees(bits(self.others), bits(self.others))
        say.note(would_leave(say, self.cell, shortages), *by)
        say.conclude()


def _crowds(model: Model, relations: tuple[Relation, ...]) -> list[TooFewPartners]:
    found, peers, digits = [], model.peers, bits(model.symbols)
    for cell, ties in ties_by_cell(relations).items():
        for size in (2, 3) if len(ties) <= _MOST_TIES else ():
            for chosen in combinations(ties, size):
                if all(peers[a.other] >> b.other & 1 for a, b in combinations(chosen, 2)):
                    bans = (model.symbols & ~tie.needs[d] for tie in chosen for d in digits)
                    slack = size + max(ban.bit_count() for ban in bans)
                    others = mask_of(tie.other for tie in chosen)
                    found.append(TooFewPartners(cell, chosen, others, slack))
    return sorted(found, key=lambda crowd: len(crowd.ties))


@technique(
    "too-few-partners",
    "Too few partners",
    Level.MEDIUM,
    4,
    "When a cell's neighbours on a line or on dots see each other, each needs a different partner.",
    when=may_relate(),
)
def too_few_partners(state: State, changed: int) -> Step | None:
    masks = state.masks
    for crowd in from_relations(state, _crowds):
        if not crowd.others & changed or crowd.others & ~state.open:
            continue
        if masks[crowd.ties[0].other].bit_count() >= crowd.slack:
            continue
        state.budget.spent += 1
        size, digits = len(crowd.ties), bits(masks[crowd.cell])
        if gone := mask_of(d for d in digits if 0 < crowd.partners(d, masks).bit_count() < size):
            return Step(crowd, ((crowd.cell, gone),))
    return None
