"""A chain as a reason: its strong links, and why each weak link holds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from stepsolver.constraints import Constraint, Sum
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of, union
from stepsolver.engine import Reason, Step
from stepsolver.statements import Among, Argument, Claim, Either, Form, Link
from stepsolver.techniques.families.chains.almost_locked import AlmostLocked
from stepsolver.techniques.families.chains.candidates import Layout
from stepsolver.techniques.families.chains.combinations import Combined
from stepsolver.techniques.families.chains.exclusions import leans_on_others
from stepsolver.techniques.families.chains.graph import Strong
from stepsolver.techniques.families.chains.links import Choice, Weak, clashing


@dataclass(slots=True)
class Chain(Reason):
    """Each link's `on` bars the next one's `off`, so the first `off` or the last `on` is true.

    In a loop the last `on` bars the first `off` too, and then every weak link is also strong.
    """

    layout: Layout
    strong: tuple[Strong, ...]
    outcomes: tuple[tuple[int, int], ...]
    """(a statement that the chain proves, the candidates that it bars)."""
    loop: bool = False
    clues: tuple[tuple[Constraint, dict[int, int]], ...] = ()
    """The constraints that may be behind a weak link, each with what it bars by candidate."""

    @classmethod
    def of(cls, weak: Weak, links: Sequence[Strong], around: Sequence[int] = ()) -> "Chain":
        """It is told as a loop only if what a loop proves `around` it bars more than its ends."""
        proved = [links[0].off | links[-1].on, *around]
        used = bits(union(proved) | union(link.on for link in links))
        clues = tuple(pair for pair in weak.by_clue if any(i in pair[1] for i in used))
        loop = any(weak[statement] & ~weak[proved[0]] for statement in around)
        outcomes = tuple((statement, weak[statement]) for statement in proved if weak[statement])
        return cls(weak.layout, tuple(links), outcomes if loop else outcomes[:1], loop, clues)

    def step(self) -> Step:
        barred = union(candidates for _, candidates in self.outcomes)
        return Step(self, tuple(self.layout.masks(barred).items()))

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
        """By candidate of a statement, the clues by which it bars others. Houses do the rest.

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

    def needs_a_clue(self, step: Step) -> bool:
        return any(self.causes(*pair)[1] for pair in (*self.joints(), *self.verdicts(step)))

    def backing(self, clue: Constraint, pair: tuple[int, int], step: Step) -> dict[int, int]:
        """What a clue needs to know of its variables to bar one statement with the other."""
        layout, needed = self.layout, dict[int, int]()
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

    def length(self) -> int:
        return 2 * len(self.strong) - (not self.loop)

    def argue(self, step: Step, say: Argument) -> None:
        first, verdicts = self.strong[0], list(self.verdicts(step))
        if len(self.strong) == 1 and isinstance(first.source, Choice):
            self._choice(first.source, say)
            self._verdict(*verdicts[0], step, say)
            say.conclude()
            return
        sets = [link.source for link in self.strong if isinstance(link.source, AlmostLocked)]
        for als in sets:
            say.given(bits(als.cells), als.digits, Form.SHARED)
        with say.suppose(self._false(first.off)):
            self._follow(self.strong, step, say)
        if self.loop:
            with say.suppose(self._true(first.off), Link.MIRRORED):
                self._barring(first.off, self.strong[-1].on, step, say, Link.WEAK)
                self._follow([Strong(on, off, by) for off, on, by in self.strong[::-1]], step, say)
            self._around(verdicts, sets, step, say)
        else:
            say.so(self._true(verdicts[0][0]))
            self._verdict(*verdicts[0], step, say)
        say.conclude()

    def _around(
        self, verdicts: list[tuple[int, int]], sets: list[AlmostLocked], step: Step, say: Argument
    ) -> None:
        """A loop proves an either-or at each weak link, and locks each other digit of a set."""
        joints = {a | b for a, b in self.joints()}
        for statement, _ in verdicts:
            masks = self.layout.masks(statement)
            for als in () if statement in joints else sets:
                if not mask_of(masks) & ~als.cells:
                    self._confine(statement, bits(als.cells), say)
        groups = [als.group for als in sets if not joints >= dict(verdicts).keys()]
        for statement, _ in verdicts:
            say.so(Either.of(self.layout.masks(statement).items()), *groups)
        for verdict in verdicts:
            self._barring(*verdict, step, say)

    def _true(self, statement: int, form: Form | None = None) -> Claim:
        (v, mask), *others = options = self.layout.masks(statement).items()
        return Either.of(options) if others else Among((v,), mask, form)

    def _false(self, statement: int) -> Among:
        """For one side of a link, which is about one variable or one digit."""
        masks = self.layout.masks(statement)
        return Among(tuple(masks), ~max(masks.values()), Form.EXCLUDED)

    def _choice(self, choice: Choice, say: Argument, silent: bool = False) -> None:
        masks = self.layout.masks(choice.candidates)
        if choice.source is None:
            say.given(masks, max(masks.values()), silent=silent)
        elif silent:
            self._confine(choice.candidates, choice.source.variables, say)
        else:
            say.places(choice.source, max(masks.values()), masks)

    def _follow(self, links: Sequence[Strong], step: Step, say: Argument) -> None:
        for earlier, link in zip((None, *links), links, strict=False):
            if earlier:
                self._barring(earlier.on, link.off, step, say, Link.WEAK)
            if isinstance(source := link.source, Combined):
                source.argue(link.off, self._true(link.on), say)
                continue
            if isinstance(source, AlmostLocked):
                self._confine(link.off, bits(source.cells), say)
                self._confine(link.on, bits(source.cells), say)
            else:
                self._choice(source, say, silent=True)
            home = source.group if isinstance(source, AlmostLocked) else source.source
            # Of a variable that could be anything, "not 7" already says all that is left.
            (v, both), *others = self.layout.masks(link.off | link.on).items()
            if others or both != say.model.domains[v] or is_single(link.on):
                then = self._true(link.on, None if others else Form.LISTED)
                say.so(then, *filter(None, [home]), link=Link.STRONG)

    def _barring(
        self, true: int, false: int, step: Step, say: Argument, link: Link | None = None
    ) -> None:
        sight, clues = self.causes(true, false)
        for clue in filter(leans_on_others, clues):
            for v, mask in self.backing(clue, (true, false), step).items():
                say.given([v], mask)
        lost = self.layout.masks(false)
        for mask in dict.fromkeys(lost.values()):
            cells = tuple(v for v in lost if lost[v] == mask)
            say.so(Among(cells, ~mask, Form.EXCLUDED), *clues, *sight, link=link)

    def _verdict(self, statement: int, barred: int, step: Step, say: Argument) -> None:
        """Why a true statement bars candidates. Options that do so in different ways are cases."""
        holders, losers = self.layout.masks(statement), self.layout.masks(barred)
        alike: dict[tuple[Constraint, ...], int] = {}
        for index, clues in self.clues_by_case(statement, barred).items():
            alike[tuple(clues)] = alike.get(tuple(clues), 0) | 1 << index
        one_digit = len({*holders.values(), *losers.values()}) == 1
        if one_digit and list(alike) == [()] and holders.keys().isdisjoint(losers):
            say.sees(losers, holders)
        elif len(alike) == 1:
            self._barring(statement, barred, step, say)
        else:
            for options in alike.values():
                with say.suppose(self._true(options)):
                    self._barring(options, barred, step, say)

    def _confine(self, statement: int, cells: Iterable[int], say: Argument) -> None:
        """Of these cells, only those of the statement can have its digit."""
        masks = self.layout.masks(statement)
        say.given((v for v in cells if v not in masks), ~max(masks.values()), silent=True)
