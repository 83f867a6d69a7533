"""A clue as a link: without some candidates it has few combinations, and they all agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Granted, State, Step
from stepsolver.statements import Argument, Claim, Link, Ways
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
    piece: CluePart
    masks: tuple[int, ...]
    off: int
    on: int

    def listing(self, view: Fillings) -> tuple[bool, int] | None:
        """(whether the order of the digits matters, how many cases), if a short list shows `on`."""
        for in_order, count, agreed in agreements(self.layout, view, view.alive, view.masks):
            if any(not statement & ~self.on for statement in agreed):
                return in_order, count
        return None

    @cached_property
    def cases(self) -> int:
        view = self.piece.fillings(self.masks)
        found = view and self.listing(view)
        assert found
        return found[1]

    @cached_property
    def evidence(self) -> Evidence:
        model, piece = self.layout.model, self.piece

        def follows(sight: Knowledge) -> bool:
            view = sight.fillings(piece)
            return view is not None and self.listing(view) is not None

        optional = [*piece.facts, *separators(model, piece.cells, 0)]
        position = Step(Granted(), before=self.masks)
        return least_evidence(
            position, model, piece.constraints, optional, piece.variables, follows
        )

    def argue(self, off: int, then: Claim, say: Argument) -> None:
        """What the chain has made false is `off`. A loop may also run through it backwards."""
        model, evidence = say.model, self.evidence
        ends = self.layout.masks(self.off)
        for v, absent in evidence.absent.items():
            say.given([v], ~absent | ends.get(v, 0))
        if off != self.off:
            say.so(then, *evidence.constraints, link=Link.STRONG)
            return
        view = Knowledge.of(evidence, model).shown(self.piece)
        in_order, _ = self.listing(view) or (True, 0)
        say.so(listed(view, in_order), *evidence.constraints, link=Link.STRONG)
        say.so(then)


def listed(view: Fillings, in_order: bool) -> Ways:
    piece = view.part
    if in_order:
        rows = (tuple(zip(view.table.row(each))) for each in view.each(view.alive))
        return Ways.of(zip(piece.variables), rows, piece.constraints)
    slots = ([piece.variables[at] for at in role] for role in piece.roles)
    return Ways.of(slots, (way.codes for way in view.options or ()), piece.constraints)


def agreements(
    layout: Layout, view: Fillings, fillings: int, masks: Sequence[int]
) -> Iterator[tuple[bool, int, list[int]]]:
    """The short lists of these fillings: (is it in order, its length, what it shows)."""
    if not fillings or (ways := view.ways(fillings, MOST_LISTED)) is None:
        return
    left = list(masks)
    for number, role in enumerate(view.part.roles):
        listed = mask_of(code for way in ways for code in way.codes[number])
        for at in role:
            left[at] &= listed
    yield False, len(ways), _statements(layout, view, fillings, left)
    if (count := fillings.bit_count()) <= MOST_LISTED:
        yield True, count, _statements(layout, view, fillings, view.supported(fillings))


def _statements(layout: Layout, view: Fillings, fillings: int, left: Sequence[int]) -> list[int]:
    """Each variable is within what is `left`, and each digit of every filling is somewhere."""
    piece = view.part
    own = list(zip(piece.variables, left, strict=True))
    found = [layout.of_variable(v, mask) for v, mask in own]
    for digit, having in enumerate(view.having(piece.cells)):
        if having & fillings == fillings:
            places = mask_of(v for v, mask in own if mask >> digit & 1) & piece.cells
            found.append(layout.of_digit(digit, places))
    return found


class ClueLinks:
    """Every clue of one position, as a chain may enter it: by one cell, or by one digit."""

    def __init__(self, state: State, weak: Weak) -> None:
        self.state, self.weak, self.layout = state, weak, weak.layout
        self._views = [
            (sum(weak.variables.get(v, 0) for v in view.part.variables), view)
            for view in live_fillings(state)
            if not view.part.scope & ~weak.layout.variables and not view.part.linked
        ]
        self._entered: dict[tuple[Fillings, int], dict[int, int]] = {}
        self._exits: dict[tuple[Fillings, int], list[int]] = {}

    def exits(self, barred: int) -> Iterator[tuple[Fillings, dict[int, int]]]:
        """For each clue that loses candidates: by what is then true, the loss that shows it."""
        self.state.budget.spent += len(self._views) // 16
        for candidates, view in self._views:
            if lost := barred & candidates:
                if (found := self._entered.get((view, lost))) is None:
                    found = self._entered[view, lost] = {
                        on: off for off in self._parts(lost) for on in self._after(view, off)
                    }
                if found:
                    yield view, found

    def source(self, view: Fillings, off: int, on: int) -> tuple[int, Combined]:
        """The link, with no more denied than it needs."""
        for index in bits(off):
            fewer = off ^ 1 << index
            if fewer and on in self._after(view, fewer):
                off = fewer
        masks = list(self.state.masks)
        for v, code in self.layout.pairs(off):
            masks[v] ^= 1 << code
        return off, Combined(self.layout, view.part, tuple(masks), off, on)

    def _parts(self, lost: int) -> list[int]:
        """All that one cell loses, or all that one digit does."""
        layout = self.layout
        parts: dict[int, int] = {}
        for v, code in layout.pairs(lost):
            parts[v] = parts.get(v, 0) | 1 << layout.index(v, code)
            if v < layout.model.cell_count:
                parts[~code] = parts.get(~code, 0) | 1 << layout.index(v, code)
        several = [part for part in parts.values() if part & (part - 1)]
        return several or list(dict.fromkeys(parts.values()))

    def _after(self, view: Fillings, off: int) -> list[int]:
        if (found := self._exits.get((view, off))) is None:
            self.state.budget.spent += 3
            weak, fillings, masks = self.weak, view.alive, list(view.masks)
            for v, code in self.layout.pairs(off):
                at = view.part.variables.index(v)
                fillings &= ~view.table.holding[at][code]
                masks[at] ^= 1 << code
            lists = agreements(self.layout, view, fillings, masks) if fillings != view.alive else ()
            shown = dict.fromkeys(on for *_, agreed in lists for on in agreed)
            found = self._exits[view, off] = [
                on for on in shown if not on & ~weak.live and weak[on]
            ]
        return found
