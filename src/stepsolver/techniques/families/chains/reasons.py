"""A chain as a reason: its strong links, and why each weak link holds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from stepsolver.constraints import Constraint, Model, Sum
from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.engine import Evidence, Link, Reason, Step
from stepsolver.techniques.families.chains.almost_locked import AlmostLocked
from stepsolver.techniques.families.chains.candidates import Layout
from stepsolver.techniques.families.chains.combinations import Combined
from stepsolver.techniques.families.chains.exclusions import leans_on_others
from stepsolver.techniques.families.chains.graph import Strong
from stepsolver.techniques.families.chains.links import clashing


@dataclass(slots=True)
class Chain(Reason):
    """Each link's `on` bars the next one's `off`, so the first `off` or the last `on` is true.

    In a loop the last `on` bars the first `off` too, and then every weak link is also strong.
    """

    layout: Layout
    strong: tuple[Strong, ...]
    outcomes: tuple[tuple[int, int], ...]
    """(a statement that the chain proves, the candidates that it bars)."""
    loop: bool
    clues: tuple[tuple[Constraint, dict[int, int]], ...]
    """The constraints that may be behind a weak link, each with what it bars by candidate."""

    def joints(self) -> list[tuple[int, int]]:
        """The weak links: (a true statement, the one that it makes false)."""
        ring = (*self.strong, self.strong[0]) if self.loop else self.strong
        return [(first.on, second.off) for first, second in pairwise(ring)]

    def verdicts(self, step: Step) -> Iterator[tuple[int, int]]:
        """The outcomes, cut to the removals that the step still has."""
        wanted = sum(self.layout.of_variable(v, gone) for v, gone in step.removed)
        for statement, barred in self.outcomes:
            if barred & wanted:
                yield statement, barred & wanted
                wanted &= ~barred

    def clues_by_case(self, statement: int, barred: int) -> dict[int, list[Constraint]]:
        """By candidate of a statement, the clues by which it bars others. Knowledge does the rest.

        A clue that some case needs serves every case that it can.
        """
        model, layout = self.layout.model, self.layout
        needed: dict[Constraint, dict[int, int]] = {}
        wanted: dict[int, int] = {}
        for index, (v, code) in zip(bits(statement), layout.pairs(statement), strict=True):
            wanted[index] = barred & ~layout.of_variable(v, model.domains[v])
            left = wanted[index] & ~layout.of_digit(code, model.peers[v])
            for clue, table in (*needed.items(), *self.clues) if left else ():
                if left & table.get(index, 0):
                    left &= ~table[index]
                    needed[clue] = table
        found: dict[int, list[Constraint]] = {index: [] for index in wanted}
        for clue, table in needed.items():
            for index, left in wanted.items():
                if left & table.get(index, 0):
                    wanted[index] &= ~table[index]
                    found[index].append(clue)
        return found

    def causes(
        self, statement: int, barred: int, cases: int = -1
    ) -> tuple[list[Constraint], list[Constraint]]:
        """Why these cases of a statement bar candidates: (reasons of sight, other clues)."""
        model, layout, tables = self.layout.model, self.layout, dict(self.clues)
        seeing: dict[int, int] = {}
        clues: list[Constraint] = []
        for index, own in self.clues_by_case(statement, barred).items():
            if cases >> index & 1:
                ((v, code),) = layout.pairs(1 << index)
                seen = barred & layout.of_digit(code, model.peers[v])
                for clue in own:
                    seen &= ~tables[clue][index]
                seeing[v] = seeing.get(v, 0) | seen >> layout.index(0, code)
                clues += own
        alike: dict[int, int] = {}
        for v, cells in seeing.items():
            alike[cells] = alike.get(cells, 0) | 1 << v
        separating = model.separating
        sight = [c for cells, seers in alike.items() if cells for c in separating(seers, cells)]
        return list(dict.fromkeys(sight)), list(dict.fromkeys(clues))

    def backing(self, clue: Constraint, pair: tuple[int, int], step: Step) -> dict[int, int]:
        """What a clue needs to know of its variables to bar one statement with the other."""
        needed: dict[int, int] = {}
        if not leans_on_others(clue):
            return needed
        layout = self.layout
        for (v, own), (w, other) in product(*(layout.masks(side).items() for side in pair)):
            if v != w and v in clue.variables and w in clue.variables:
                sides = layout.of_variable(v, own), layout.of_variable(w, other)
                # The two cells' own candidates only say which pairs were tried.
                free = [u for u in (v, w) if clue.variables.count(u) == 1]
                for u, mask in self._loosened(clue, sides, step, free).items():
                    needed[u] = needed.get(u, mask) & mask
        return needed

    def _loosened(
        self, clue: Constraint, sides: tuple[int, int], step: Step, free: list[int]
    ) -> dict[int, int]:
        """The other variables' candidates, each widened to nothing or a bound if that will do."""
        masks, domains = list(step.before), self.layout.model.domains
        wanted = self._barred(clue, masks, *sides)
        others = [v for v in dict.fromkeys(clue.variables) if wanted and v not in free]
        for v in others:
            had, domain = masks[v], domains[v]
            bounds = domain >> lowest(had) << lowest(had), domain & (1 << had.bit_length()) - 1
            for wider in () if is_single(had) and isinstance(clue, Sum) else (domain, *bounds):
                masks[v] = wider
                if wider == had or wanted <= self._barred(clue, masks, *sides):
                    break
            else:
                masks[v] = had
        return {v: masks[v] for v in others if masks[v] != domains[v]}

    def _barred(self, clue: Constraint, masks: list[int], a: int, b: int) -> set[tuple[int, int]]:
        found: set[tuple[int, int]] = set()
        for index, barred in clashing(self.layout, clue, masks):
            if a >> index & 1:
                found.update((index, other) for other in bits(barred & b))
            if b >> index & 1:
                found.update((other, index) for other in bits(barred & a))
        return found

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence()
        for link in self.strong:
            self._cite_strong(evidence, link)
        for pair in (*self.joints(), *self.verdicts(step)):
            sight, clues = self.causes(*pair)
            evidence.cite(*sight, *clues)
            for clue in clues:
                for v, mask in self.backing(clue, pair, step).items():
                    evidence.within(v, mask)
        return evidence

    def _cite_strong(self, evidence: Evidence, link: Strong) -> None:
        masks = self.layout.masks(link.off | link.on)
        if isinstance(link.source, AlmostLocked):
            evidence.cite(link.source.group)
            for v in bits(link.source.cells):
                evidence.within(v, link.source.digits)
            for part in (link.off, link.on):
                self._confine(evidence, part, bits(link.source.cells))
            for statement, _ in self.outcomes:
                if self.is_locked_in(statement, link.source):
                    self._confine(evidence, statement, bits(link.source.cells))
        elif isinstance(link.source, Combined):
            premises = link.source.premises(link.off)
            evidence.cite(*premises.constraints)
            for v, absent in premises.absent.items():
                evidence.lacks(v, absent)
        elif link.source.source is None:
            evidence.within(*masks.popitem())
        else:
            evidence.cite(link.source.source)
            self._confine(evidence, link.off | link.on, link.source.source.variables)

    def is_locked_in(self, statement: int, als: AlmostLocked) -> bool:
        """Whether an outcome is one digit of a set that the loop locks."""
        pairs = self.layout.pairs(statement)
        inside = all(als.cells >> v & 1 and code == pairs[0][1] for v, code in pairs)
        return inside and self.loop and not any(statement == a | b for a, b in self.joints())

    def _confine(self, evidence: Evidence, statement: int, cells: Iterable[int]) -> None:
        pairs = self.layout.pairs(statement)
        for v in cells:
            if (v, pairs[0][1]) not in pairs:
                evidence.lacks(v, 1 << pairs[0][1])

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        for link in self.strong:
            yield from self.layout.masks(link.off | link.on)
            if isinstance(link.source, AlmostLocked):
                yield from bits(link.source.cells)
            elif isinstance(link.source, Combined):
                yield from link.source.piece.variables
        yield from step.changed

    def links(self) -> Sequence[Link]:
        statements = [part for link in self.strong for part in (link.off, link.on)]
        ring = statements + statements[:1] * self.loop
        return [self._link(a, b, n % 2 == 0) for n, (a, b) in enumerate(pairwise(ring))]

    def _link(self, start: int, end: int, strong: bool) -> Link:
        sides = [self.layout.masks(start), self.layout.masks(end)]
        first, second = (next(iter(side.values())) for side in sides)
        ends = (tuple(sides[0]), lowest(first)), (tuple(sides[1]), lowest(second))
        return Link(*ends, strong, (first, second))
