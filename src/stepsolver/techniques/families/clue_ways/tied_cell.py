"""A cell whose dots or lines reach into another clue."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from stepsolver.constraints import Model, Relation
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Reason, State, Step
from stepsolver.statements import Among, Argument
from stepsolver.techniques.families.clue_ways.clashing import say_options
from stepsolver.techniques.families.clue_ways.names import named
from stepsolver.techniques.families.lines.ties import Tie, from_relations, ties_by_cell
from stepsolver.techniques.fillings import CluePart, Fillings, Knowledge, live_fillings
from stepsolver.techniques.fillings.knowledge import least_evidence, say_sight, separators
from stepsolver.techniques.fillings.outline import Outline

_MOST_DIGITS = 3


@dataclass(slots=True)
class TiedCell(Reason):
    """Each digit that `cell` loses would narrow the part's cells, by its ties to them and by
    seeing them, so that none of the part's combinations fits."""

    cell: int
    ties: tuple[Tie, ...]
    part: CluePart

    def narrowed(self, digit: int, fillings: Fillings, known: Knowledge) -> dict[int, int]:
        """The part's candidates if the cell holds a digit."""
        seen = known.peers[self.cell]
        masks = {
            v: mask & 1 << digit if v == self.cell else mask & ~((seen >> v & 1) << digit)
            for v, mask in zip(fillings.part.variables, fillings.masks, strict=True)
        }
        for other, needs, relation in self.ties:
            masks[other] &= needs[digit] if known.allows(relation) else -1
        return masks

    def refutes(self, digit: int, fillings: Fillings, known: Knowledge) -> bool:
        masks, left = self.narrowed(digit, fillings, known), fillings.alive
        for at, mask in enumerate(masks.values()):
            left &= fillings.table.within(at, mask)
        if left or not fillings.options:
            return False
        outlines = (
            Outline(self.part.slots, way.codes, masks, known.peers) for way in fillings.options
        )
        return all(outline.is_broken for outline in outlines)

    def evidence(self, step: Step, model: Model) -> Evidence:
        part, digits = self.part, bits(step.removed[0][1])
        most = len(Knowledge(model, list(step.before)).shown(part).options or ())
        optional = [*part.facts, *separators(model, part.cells, 1 << self.cell)]

        def follows(known: Knowledge) -> bool:
            fillings = known.fillings(part)
            if fillings is None or len(fillings.options or ()) > most:
                return False
            return all(self.refutes(digit, fillings, known) for digit in digits)

        optional += [tie.relation for tie in self.ties]
        return least_evidence(step, model, part.constraints, optional, part.variables, follows)

    def argue(self, step: Step, say: Argument) -> None:
        known, cell = Knowledge.of(say.evidence, say.model), self.cell
        by = say_options(say, fillings := known.shown(self.part))
        say_sight(say, bits(1 << cell & ~self.part.cells), fillings.part)
        ties = [tie for tie in self.ties if known.allows(tie.relation)]
        for digit in bits(step.removed[0][1]):
            with say.suppose(Among((cell,), 1 << digit)):
                if unmet := [tie.relation for tie in ties if not tie.needs[digit]]:
                    say.impossible(unmet[0])
                    continue
                for tie in ties:
                    say.so(Among((tie.other,), tie.needs[digit]), *(each.relation for each in ties))
                say.impossible(*by)
        say.conclude()


class _Refuted(dict[tuple[int, tuple[Tie, ...], int], int]):
    """By a cell, its ties and its candidates, those that leave one set of fillings nothing."""


def _tied_cells(model: Model, among: tuple[Relation, ...]) -> Callable[[CluePart], list[TiedCell]]:
    by_cell = ties_by_cell(among)
    return cache(lambda part: list(_reaching(model, by_cell, part)))


def _reaching(model: Model, by_cell: dict[int, list[Tie]], part: CluePart) -> Iterator[TiedCell]:
    """From each cell that other clues tie to the part, and that has a say in two cells."""
    own = {c.clue for c in part.constraints if c.clue.cells}
    for cell in sorted({tie.other for v in bits(part.cells) for tie in by_cell.get(v, ())}):
        ties = tuple(
            tie
            for tie in by_cell[cell]
            if part.cells >> tie.other & 1 and tie.relation.clue not in own
            if tie.relation not in part.constraints
        )
        seen = (model.peers[cell] | 1 << cell) & part.cells
        if ties and (seen | mask_of(tie.other for tie in ties)).bit_count() > 1:
            yield TiedCell(cell, ties, part)


@named("overlapping-clues", 12)
def tied_cell(state: State, changed: int) -> Step | None:
    cells, known = from_relations(state, _tied_cells), Knowledge(state.model, state.masks)
    found = []
    for fillings in live_fillings(state, changed):
        tied_to = cells(fillings.part) if fillings.part.listable else []
        for tied in tied_to if tied_to and fillings.options else ():
            digits, refuted = state.masks[tied.cell], fillings.cache(_Refuted)
            if (key := (tied.cell, tied.ties, digits)) not in refuted:
                state.budget.spent += 4 * digits.bit_count()
                refuted[key] = mask_of(d for d in bits(digits) if tied.refutes(d, fillings, known))
            if gone := refuted[key]:
                effort = len(fillings.options or ()) * len(fillings.masks)
                gone = mask_of(bits(gone)[:_MOST_DIGITS])
                found.append((effort, Step(tied, ((tied.cell, gone),))))
    return min(found, key=lambda entry: entry[0])[1] if found else None
