"""Indexing digits, read backwards and against each other."""

from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import FINDING, Constraint, Model, Pointer, Relation
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument, Somewhere
from stepsolver.statements.counting import PointInto
from stepsolver.techniques.geometry import Geometry, cells_of
from stepsolver.techniques.registry import technique


def sought(pointer: Pointer) -> int:
    return lowest(next(iter(pointer.targets.values()))[1])


def _seeks_one_digit(pointer: Pointer) -> bool:
    masks = {mask for _, mask in pointer.targets.values()}
    return len(masks) == 1 and is_single(masks.pop())


@dataclass(slots=True)
class NotPointedAt(Reason):
    """The digit is where the pointer says, and the cells that lose it see all those places."""

    pointer: Pointer

    def argue(self, step: Step, say: Argument) -> None:
        pointer, model, losers = self.pointer, say.model, cells_of(step.removed)
        seeing = model.derived(Geometry).seeing[losers]
        places = {code: v for code, (v, _) in pointer.targets.items() if seeing >> v & 1}
        say.rule(pointer)
        say.given(pointer.variables[:1], ~mask_of(pointer.targets.keys() - places.keys()))
        cells = mask_of(places.values())
        if not model.group_around(cells | losers):
            say.so(Somewhere(bits(cells), 1 << sought(pointer)))
        say.conclude(*model.separating(losers, cells))


@technique(
    "reverse-index",
    "Indexing in reverse",
    Level.BASIC,
    35,
    "An indexed digit can only be in a place that its indexing cell is able to name.",
    on=Pointer,
    where=_seeks_one_digit,
)
def reverse_index(state: State, pointer: Pointer) -> Step | None:
    model, targets = state.model, pointer.targets
    places = mask_of(targets[c][0] for c in bits(state.masks[pointer.variables[0]]) if c in targets)
    if places >> model.cell_count or not places:
        return None
    seeing = model.derived(Geometry).seeing[places] & mask_of(pointer.variables)
    return state.removing(NotPointedAt(pointer), sought(pointer), seeing)


@dataclass(slots=True)
class Thirds(Reason):
    """The pointers seek one digit, and two that name the same group would put it in one house."""

    pointers: tuple[Pointer, ...]
    groups: tuple[int, ...]
    houses: tuple[Constraint, ...]
    facts: tuple[Relation, ...]

    def argue(self, step: Step, say: Argument) -> None:
        cells = tuple(sorted({v for fact in step.facts for v in fact.variables}))
        pointers = tuple(each for each in self.pointers if each.variables[0] in cells)
        say.note(
            PointInto(cells, pointers, sought(pointers[0]), self.groups, self.houses), *pointers
        )
        say.conclude(*self.houses)


def _thirds(model: Model) -> list[Thirds]:
    """Indexing cells whose lanes run through the same boxes in the same way."""
    boxes = {
        v: house for house in model.houses if house.clue.kind == "box" for v in house.variables
    }
    alike: dict[tuple[int, tuple[Constraint, ...]], list[Pointer]] = {}
    for pointer in model.constraints:
        if isinstance(pointer, Pointer) and _seeks_one_digit(pointer) and model.on_cells(pointer):
            cells = [pointer.targets.get(digit, (-1, 0))[0] for digit in bits(model.symbols)]
            if all(v in boxes for v in cells) and len({boxes[v] for v in cells}) > 1:
                key = sought(pointer), tuple(boxes[v] for v in cells)
                alike.setdefault(key, []).append(pointer)
    found = []
    for (_, houses), pointers in alike.items():
        lanes = [v for pointer in pointers for v, _ in pointer.targets.values()]
        if len(pointers) > 1 and len(set(lanes)) == len(lanes):
            found.append(_apart(model, tuple(pointers), houses))
    return found


def _apart(model: Model, pointers: tuple[Pointer, ...], houses: tuple[Constraint, ...]) -> Thirds:
    box_of = dict(zip(bits(model.symbols), houses, strict=True))
    groups = {box: mask_of(d for d in box_of if box_of[d] is box) for box in houses}
    digits = range(model.symbols.bit_length())
    table = tuple(model.symbols & ~groups[box_of[d]] if d in box_of else 0 for d in digits)
    says = "{0} and {1} are in different groups"
    pairs = combinations([pointer.variables[0] for pointer in pointers], 2)
    facts = (Relation(FINDING, pair, table, table, "other-class", says=says) for pair in pairs)
    return Thirds(pointers, tuple(groups.values()), tuple(groups), tuple(facts))


@technique(
    "index-thirds",
    "Indexing digits' thirds",
    Level.MEDIUM,
    86,
    "Indexing cells in one band must send their digit to different boxes.",
    when=lambda model: bool(model.derived(_thirds)),
)
def index_thirds(state: State, changed: int) -> Step | None:
    for thirds in state.model.derived(_thirds):
        cells = mask_of(pointer.variables[0] for pointer in thirds.pointers)
        if cells & changed and (cells & state.open).bit_count() > 1:
            fresh = tuple(fact for fact in thirds.facts if fact not in state.facts)
            if fresh:
                return Step(thirds, facts=fresh)
    return None
