"""So many houses need a digit, and their places for it lie in just as many others."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from stepsolver.constraints import AllDifferent, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Among, Argument, Counted, Either, Form
from stepsolver.techniques.families.fish.digits import Search, each_digit, suspects
from stepsolver.techniques.families.subsets import tight_sets
from stepsolver.techniques.geometry import Geometry, cells_of
from stepsolver.techniques.registry import technique

_MOST_REMEMBERED = 1 << 15


@dataclass(slots=True)
class Fish(Reason):
    """The `spots` of `digit` in `bases` lie in `covers`, but for `fins`."""

    digit: int
    bases: tuple[AllDifferent, ...]
    covers: tuple[AllDifferent, ...]
    spots: int
    fins: int = 0

    def argue(self, step: Step, say: Argument) -> None:
        digit, size, fins = 1 << self.digit, len(self.covers), bits(self.fins)
        for base in self.bases:
            say.places(base, digit, (v for v in base.variables if self.spots >> v & 1))
        say.note(Counted(bits(_cells(self.covers)), digit, size, size, self.covers), *self.covers)
        if fins:
            lost = Among(step.changed, ~digit, Form.EXCLUDED)
            with say.suppose(Among(fins, ~digit, Form.EXCLUDED)):
                say.so(lost)
            with say.suppose(Either(fins, (digit,) * len(fins))):
                say.so(lost, *say.model.separating(cells_of(step.removed), self.fins))
        say.conclude()


class _Layer(dict[int, int]):
    """Houses of one kind that share no cell. Maps a mask of cells to the houses that hold them."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.houses: list[tuple[int, AllDifferent]] = []
        self.cells = 0

    def __missing__(self, cells: int) -> int:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        holding = mask_of(i for i, (members, _) in enumerate(self.houses) if members & cells)
        # A cell outside the layer cannot be covered, so it counts as too many houses.
        self[cells] = holding | (0xFF << len(self.houses) if cells & ~self.cells else 0)
        return self[cells]

    def picked(self, chosen: int) -> tuple[AllDifferent, ...]:
        return tuple(self.houses[i][1] for i in bits(chosen))


def _crossings(model: Model) -> list[tuple[_Layer, _Layer]]:
    layers: list[_Layer] = []
    for cells, house in model.derived(Geometry).houses:
        kind = house.clue.kind
        layer = next((x for x in layers if x.kind == kind and not x.cells & cells), None)
        if layer is None:
            layers.append(layer := _Layer(kind))
        layer.houses.append((cells, house))
        layer.cells |= cells
    # A fish between lines and ordinary boxes is only locked candidates.
    return [
        (base, cover)
        for base, cover in permutations(layers, 2)
        if {base.kind, cover.kind} not in ({"box", "row"}, {"box", "column"})
        if min(len(base.houses), len(cover.houses)) > 1 and base.cells & cover.cells
    ]


def _cells(houses: Iterable[AllDifferent]) -> int:
    return mask_of(v for house in houses for v in house.variables)


def _plain(size: int, state: State, digit: int, places: int) -> Step | None:
    # The bases hold `size` copies, and the covers can hold no more.
    if size > 2 and not suspects(state, places):
        return None
    for base, cover in state.model.derived(_crossings):
        usable = [
            (house, reach)
            for cells, house in base.houses
            if 0 < (reach := cover[cells & places]).bit_count() <= size
        ]
        for chosen, reach in tight_sets([reach for _, reach in usable], size):
            bases, covers = tuple(usable[i][0] for i in bits(chosen)), cover.picked(reach)
            spots = _cells(bases) & places
            if targets := _cells(covers) & places & ~spots:
                return state.removing(Fish(digit, bases, covers, spots), digit, targets)
    return None


def _finned(size: int, state: State, digit: int, places: int) -> Step | None:
    # With the digit in the target, the bases would have one cover too few.
    doubtful = suspects(state, places)
    for base, cover in state.model.derived(_crossings) if doubtful else ():
        lines = [(cells & places, house) for cells, house in base.houses if cells & places]
        lines = [(spots, house) for spots, house in lines if spots.bit_count() <= size + 2]
        if len(lines) < size:
            continue
        for target in bits(doubtful & cover.cells):
            unseen, cell = ~state.peers[target], 1 << target
            usable = [
                (house, reach)
                for spots, house in lines
                if not spots & cell and (reach := cover[spots & unseen]).bit_count() < size
            ]
            own = cover[cell]
            for chosen, reach in tight_sets([reach | own for _, reach in usable], size):
                bases = tuple(usable[i][0] for i in bits(chosen))
                covers, spots = cover.picked(reach), _cells(bases) & places
                if fins := spots & ~_cells(covers):
                    targets = state.model.derived(Geometry).seeing[fins] & _cells(covers) & ~spots
                    return state.removing(Fish(digit, bases, covers, spots, fins), digit, targets)
    return None


def _register(name: str, cost: int, idea: str, search: Search) -> None:
    id = name.lower().replace(" ", "-")
    technique(id, name, Level.HARD, cost, idea, when=_has_crossings)(each_digit(search))


def _has_crossings(model: Model) -> bool:
    return bool(model.derived(_crossings))


_PLAIN = "When {0} houses can have a digit only within {0} others, it goes nowhere else in those."
_FINNED = "A {0} with a few extra places still rules out a cell that sees them all."

_register("X-wing", 10, _PLAIN.format("two"), partial(_plain, 2))
_register("Swordfish", 32, _PLAIN.format("three"), partial(_plain, 3))
_register("Jellyfish", 62, _PLAIN.format("four"), partial(_plain, 4))
_register("Finned swordfish", 72, _FINNED.format("swordfish"), partial(_finned, 3))
_register("Finned jellyfish", 82, _FINNED.format("jellyfish"), partial(_finned, 4))
