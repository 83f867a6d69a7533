"""A cell whose dots or lines reach into another clue."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from stepsolver.constraints import Model, Relation
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.clue_ways.outline import Outline
from stepsolver.techniques.families.lines.ties import Tie, from_relations, ties_by_cell
from stepsolver.techniques.fillings import CluePart, Fillings, Knowledge, has_parts, live_fillings
from stepsolver.techniques.fillings.knowledge import least_evidence, separators
from stepsolver.techniques.registry import technique

_SHORT_LIST = 5
_MOST_DIGITS = 3


@dataclass(slots=True)
class Strained(Reason):
    """Each digit that `cell` loses would narrow the piece's cells, by its ties to them and by
    seeing them, so that none of the piece's combinations fits."""

    cell: int
    ties: tuple[Tie, ...]
    piece: CluePart

    def narrowed(self, digit: int, view: Fillings, sight: Knowledge) -> list[int]:
        """The piece's candidates if the cell holds a digit."""
        seen = sight.peers[self.cell]
        masks = {
            v: mask & 1 << digit if v == self.cell else mask & ~((seen >> v & 1) << digit)
            for v, mask in zip(view.piece.variables, view.masks, strict=True)
        }
        for other, needs, relation in self.ties:
            masks[other] &= needs[digit] if sight.allows(relation) else -1
        return list(masks.values())

    def refutes(self, digit: int, view: Fillings, sight: Knowledge) -> bool:
        masks, left = self.narrowed(digit, view, sight), view.alive
        for at, mask in enumerate(masks):
            left &= view.table.within(at, mask)
        if left or not view.options:
            return False
        return all(Outline(view, way, masks).is_broken for way in view.options)

    def evidence(self, step: Step, model: Model) -> Evidence:
        piece, digits = self.piece, bits(step.removed[0][1])
        most = max(len(Knowledge(model, list(step.before)).shown(piece).options or ()), _SHORT_LIST)
        optional = [*piece.facts, *separators(model, piece.cells, 1 << self.cell)]

        def follows(sight: Knowledge) -> bool:
            view = sight.view(piece)
            if view is None or len(view.options or ()) > most:
                return False
            return all(self.refutes(digit, view, sight) for digit in digits)

        optional += [tie.relation for tie in self.ties]
        return least_evidence(step, model, piece.constraints, optional, piece.variables, follows)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return dict.fromkeys([self.cell, *self.piece.variables])


class _Web:
    def __init__(self, model: Model, relations: tuple[Relation, ...]) -> None:
        self._peers = model.peers
        self._ties = ties_by_cell(relations)
        self._strains: dict[CluePart, list[Strained]] = {}

    def strains(self, piece: CluePart) -> list[Strained]:
        if piece not in self._strains:
            self._strains[piece] = list(self._reaching(piece))
        return self._strains[piece]

    def _reaching(self, piece: CluePart) -> Iterator[Strained]:
        """From each cell that other clues tie to the piece, and that has a say in two cells."""
        own = {c.clue for c in piece.constraints if c.clue.cells}
        tied = mask_of(tie.other for v in bits(piece.cells) for tie in self._ties.get(v, ()))
        for cell in bits(tied):
            ties = tuple(
                tie
                for tie in self._ties[cell]
                if piece.cells >> tie.other & 1 and tie.relation.clue not in own
                if tie.relation not in piece.constraints
            )
            seen = (self._peers[cell] | 1 << cell) & piece.cells
            if ties and (seen | mask_of(tie.other for tie in ties)).bit_count() > 1:
                yield Strained(cell, ties, piece)


@technique(
    "tied-cell",
    "Cell tied to a clue",
    Level.HARD,
    12,
    "Through its dots or lines, a digit can narrow another clue's cells until no combination fits.",
    when=has_parts,
)
def tied_cell(state: State, changed: int) -> Step | None:
    web, sight = from_relations(state, _Web), Knowledge(state.model, state.masks)
    found = []
    for view in live_fillings(state, changed):
        strains = web.strains(view.piece) if view.piece.listable else []
        for strain in strains if strains and view.options else ():
            digits = state.masks[strain.cell]
            if (key := (Strained, strain.cell, strain.ties, digits)) not in view.memo:
                state.budget.spent += 4 * digits.bit_count()
                view.memo[key] = mask_of(d for d in bits(digits) if strain.refutes(d, view, sight))
            if gone := view.memo[key]:
                effort = len(view.options or ()) * len(view.masks)
                gone = mask_of(bits(gone)[:_MOST_DIGITS])
                found.append((effort, Step(strain, ((strain.cell, gone),))))
    return min(found, key=lambda entry: entry[0])[1] if found else None
