"""A clue as a link: without some candidates it has few combinations, and they all agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Granted, State, Step
from stepsolver.statements import Argument, Claim, Link
from stepsolver.techniques.families.chains.candidates import Layout
from stepsolver.techniques.families.chains.links import Weak
from stepsolver.techniques.fillings import CluePart, Fillings, Knowledge, live_fillings
from stepsolver.techniques.fillings.knowledge import least_evidence, separators

MOST_LISTED = 4
"""Combinations, or fillings in order, that one link may rest on."""


@dataclass
class Combined:
    """Within `masks`, which lack `off`, every filling makes `on` true."""

    layout: Layout
    part: CluePart
    masks: tuple[int, ...]
    off: int
    on: int

    def listing(self, clue: Fillings | None) -> tuple[bool, int] | None:
        """(whether the order of the digits matters, how many cases), if a short list shows `on`."""
        lists = agreements(self.layout, clue, clue.alive, clue.masks) if clue else ()
        return next((how for how, agreed in lists if any(not s & ~self.on for s in agreed)), None)

    @cached_property
    def cases(self) -> int:
        found = self.listing(self.part.fillings(self.masks))
        assert found
        return found[1]

    @cached_property
    def evidence(self) -> Evidence:
        model, part = self.layout.model, self.part

        def follows(known: Knowledge) -> bool:
            return self.listing(known.fillings(part)) is not None

        optional = [*part.facts, *separators(model, part.cells, 0)]
        position = Step(Granted(), before=self.masks)
        return least_evidence(position, model, part.constraints, optional, part.variables, follows)

    def argue(self, off: int, then: Claim, say: Argument) -> None:
        """What the chain has made false is `off`. A loop may also run through it backwards."""
        evidence, ends = self.evidence, self.layout.masks(self.off)
        for v, absent in evidence.absent.items():
            say.given([v], ~absent | ends.get(v, 0))
        if off != self.off:
            say.so(then, *evidence.constraints, link=Link.STRONG)
            return
        clue = Knowledge.of(evidence, say.model).shown(self.part)
        in_order, _ = self.listing(clue) or (True, 0)
        say.so(clue.listed(clue.alive, in_order), *evidence.constraints, link=Link.STRONG)
        say.so(then)


def agreements(
    layout: Layout, clue: Fillings, fillings: int, masks: Sequence[int]
) -> Iterator[tuple[tuple[bool, int], list[int]]]:
    """The short lists of these fillings: ((is it in order, its length), what it shows)."""
    if not fillings or (ways := clue.ways(fillings, MOST_LISTED)) is None:
        return
    left = list(masks)
    for number, role in enumerate(clue.part.roles):
        listed = mask_of(code for way in ways for code in way.codes[number])
        for at in role:
            left[at] &= listed
    yield (False, len(ways)), _statements(layout, clue, fillings, left)
    if (count := fillings.bit_count()) <= MOST_LISTED:
        yield (True, count), _statements(layout, clue, fillings, clue.supported(fillings))


def _statements(layout: Layout, clue: Fillings, fillings: int, left: Sequence[int]) -> list[int]:
    """Each variable is within what is `left`, and each digit of every filling is somewhere."""
    cells, own = clue.part.cells, list(zip(clue.part.variables, left, strict=True))
    found = [layout.of_variable(v, mask) for v, mask in own]
    for digit, having in enumerate(clue.having(cells)):
        if having & fillings == fillings:
            places = mask_of(v for v, mask in own if mask >> digit & 1) & cells
            found.append(layout.of_digit(digit, places))
    return found


class ClueLinks:
    """Every clue of one position, as a chain may enter it: by one cell, or by one digit."""

    def __init__(self, state: State, weak: Weak) -> None:
        self.state, self.weak, self.layout = state, weak, weak.layout
        self._live = [
            (sum(weak.variables.get(v, 0) for v in clue.part.variables), clue)
            for clue in live_fillings(state)
            if not clue.part.scope & ~weak.layout.variables and not clue.part.linked
        ]
        self._entered: dict[tuple[Fillings, int], dict[int, int]] = {}
        self._exits: dict[tuple[Fillings, int], list[int]] = {}

    def exits(self, barred: int) -> Iterator[tuple[Fillings, dict[int, int]]]:
        """For each clue that loses candidates: by what is then true, the loss that shows it."""
        self.state.budget.spent += len(self._live) // 16
        for candidates, clue in self._live:
            if lost := barred & candidates:
                if (found := self._entered.get((clue, lost))) is None:
                    found = self._entered[clue, lost] = {
                        on: off for off in self._parts(lost) for on in self._after(clue, off)
                    }
                if found:
                    yield clue, found

    def source(self, clue: Fillings, off: int, on: int) -> tuple[int, Combined]:
        """The link, with no more denied than it needs."""
        for index in bits(off):
            fewer = off ^ 1 << index
            if fewer and on in self._after(clue, fewer):
                off = fewer
        masks = list(self.state.masks)
        for v, code in self.layout.pairs(off):
            masks[v] ^= 1 << code
        return off, Combined(self.layout, clue.part, tuple(masks), off, on)

    def _parts(self, lost: int) -> list[int]:
        """All that one cell loses, or all that one digit does."""
        layout, parts = self.layout, dict[int, int]()
        for index, (v, code) in zip(bits(lost), layout.pairs(lost), strict=True):
            for key in (v, ~code) if v < layout.model.cell_count else (v,):
                parts[key] = parts.get(key, 0) | 1 << index
        several = [part for part in parts.values() if part & (part - 1)]
        return several or list(dict.fromkeys(parts.values()))

    def _after(self, clue: Fillings, off: int) -> list[int]:
        if (found := self._exits.get((clue, off))) is None:
            self.state.budget.spent += 3
            weak, fillings, masks = self.weak, clue.alive, list(clue.masks)
            for v, code in self.layout.pairs(off):
                at = clue.part.variables.index(v)
                fillings &= ~clue.table.holding[at][code]
                masks[at] ^= 1 << code
            lists = agreements(self.layout, clue, fillings, masks) if fillings != clue.alive else ()
            shown = dict.fromkeys(on for *_, agreed in lists for on in agreed)
            found = self._exits[clue, off] = [s for s in shown if not s & ~weak.live and weak[s]]
        return found
