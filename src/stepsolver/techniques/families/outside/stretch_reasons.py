"""Why a stretch cannot lie somewhere, and why a digit goes however it lies."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from enum import Enum, auto

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, mask_of, union
from stepsolver.engine import Evidence, Reason, Step
from stepsolver.statements import Among, Argument, Form, Somewhere, Way
from stepsolver.statements.outside import Extent, Filled, Lies, Makes
from stepsolver.techniques.families.outside.layouts import Layout, Layouts, Masks
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.sizes import MOST_CASES


@dataclass(slots=True)
class WrongLength(Reason):
    """No digits at all can fill the extents that go, nor any others of their lengths."""

    layouts: Layouts

    def argue(self, step: Step, say: Argument) -> None:
        layouts, stretch, ((v, gone),) = self.layouts, self.layouts.stretch, step.removed
        alike: dict[bool | None, list[Extent]] = {}
        for extent in (x.extent for x in layouts.every if x.listed and not x.ways):
            if extent.variable == v:
                alike.setdefault(self._is_short(extent), []).append(extent)
        say.rule(*layouts.rules, silent=True)
        argued = []
        for is_short, extents in alike.items():
            if is_short is None:
                lengths = {len(each.cells) for each in extents if gone >> each.code & 1}
                extents = [each for each in extents if len(each.cells) in lengths]
            if not any(gone >> each.code & 1 for each in extents):
                continue
            argued += extents
            with say.suppose(Lies.along(stretch, extents)):
                if is_short is None:
                    say.so(Filled.of(stretch, extents, ()))
                    continue
                reaches = (self._reach(each, is_short) for each in extents)
                nearest = (max if is_short else min)(reaches, key=sum)
                say.so(Makes(stretch.line, stretch, tuple(extents), nearest, is_short))
                say.impossible()
        left = [each for each in stretch.extents if each not in argued]
        if left and v not in stretch.line:
            say.so(Lies.along(stretch, left))
        say.conclude(allowed={v: ~mask_of(each.code for each in argued)})

    def _reach(self, extent: Extent, most: bool) -> tuple[int, ...]:
        """The digits with the greatest or the least total that its summed cells can hold."""
        frame = extent.frames[0] if len(extent.frames) == 1 else 0
        usable = bits(self.layouts.symbols & ~frame)[:: -1 if most else 1]
        counted = bits(frame) if extent.ends[0] in extent.summed else ()
        return (*counted, *sorted(usable[: len(extent.inner)]))

    def _is_short(self, extent: Extent) -> bool | None:
        """Whether it makes too little, or too much. None if that is not why it fails."""
        if (total := self.layouts.stretch.total) is None:
            return None
        if sum(self._reach(extent, True)) < total:
            return True
        return False if sum(self._reach(extent, False)) > total else None


def _say_ways(say: Argument, layouts: Layouts, some: Sequence[Layout], ways: Sequence[Way]) -> None:
    """Ways that meet two clues come after those of each."""
    for part in layouts.parts:
        own = [part.every[layouts.every.index(layout)] for layout in some]
        listed = [way for each in own for way in each.ways]
        if len(set(listed)) <= MOST_CASES:
            say.so(filled := Filled.of(part.stretch, (each.extent for each in own), listed))
            if filled.is_absurd:
                return
    if ways or not layouts.parts:
        say.so(Filled.of(layouts.stretch, (layout.extent for layout in some), ways))


@dataclass(slots=True)
class NoFillingFits(Reason):
    layouts: Layouts
    layout: Layout

    def evidence(self, step: Step, model: Model) -> Evidence:
        layouts, layout = self.layouts, self.layout
        inwards = sorted(layouts.stretch.line, key=layout.extent.cells.__contains__)
        premises = fewest_premises(step, model, inwards, lambda m: not layouts.fitting(layout, m))
        return premises.cite(*layouts.rules)

    def argue(self, step: Step, say: Argument) -> None:
        layouts, layout, at = self.layouts, self.layout, self.layouts.every.index(self.layout)
        say.rule(*layouts.rules, silent=True)
        with say.suppose(Lies.along(layouts.stretch, [layout.extent])):
            _say_ways(say, layouts, [layout], list(layout.ways))
            if all(part.every[at].ways for part in layouts.parts or (layouts,)):
                say.premises()
                say.impossible()
        say.conclude()


class Why(Enum):
    """How a layout keeps a digit from a cell."""

    FRAME = auto()
    """The cell is an end, and the digit is none that an end can hold; or the other way round."""
    UNUSED = auto()
    """The cell is inside, and no way that fits has the digit for it."""
    NEEDED = auto()
    """The cell is outside, and every way that fits needs the digit."""
    CROWDED = auto()
    """With the digit there, the other cells cannot share out the rest."""


@dataclass(slots=True)
class LayoutsAgree(Reason):
    """Every layout that is left keeps the removed digits from position `at` of the line."""

    layouts: Layouts
    at: int
    crowding: bool

    def _why(self, layout: Layout, digits: int, masks: Sequence[int]) -> Why | None:
        """None if the layout does allow one of the digits there."""
        extent, v = layout.extent, self.layouts.stretch.line[self.at]
        frames = {mask_of(way[0]) for way in layout.ways}
        if len(frames) == 1 and not digits & (min(frames) if v in extent.ends else ~min(frames)):
            return Why.FRAME
        having = (own for own in layout.ways.values() if own[self.at] & digits)
        helds = [held for own in having if (held := self.layouts.held(own, masks))]
        if not helds:
            return Why.UNUSED if v in extent.cells else Why.NEEDED
        is_crowded = self.crowding and not any(held[self.at] & digits for held in helds)
        return Why.CROWDED if is_crowded else None

    def whys(self, digits: int, masks: Sequence[int]) -> list[tuple[Layout, Why]] | None:
        """None unless every layout has one, and their ways are few enough to list."""
        found, listed, crowded = [], set[Way](), 0
        for layout in self.layouts.live(masks):
            if (why := self._why(layout, digits, masks)) is None:
                return None
            found.append((layout, why))
            if why is not Why.FRAME:
                listed.update(ways := self.layouts.fitting(layout, masks))
                crowded += len(ways) * (why is Why.CROWDED)
        return found if max(crowded, len(listed)) <= MOST_CASES else None

    def evidence(self, step: Step, model: Model) -> Evidence:
        layouts, digits = self.layouts, step.removed[0][1]
        live = layouts.live(step.before)

        def follows(masks: list[int]) -> bool:
            return layouts.live(masks) == live and self.whys(digits, masks) is not None

        return fewest_premises(step, model, layouts.stretch.variables, follows).cite(*layouts.rules)

    def argue(self, step: Step, say: Argument) -> None:
        layouts, stretch, masks = self.layouts, self.layouts.stretch, say.masks
        (v, digits), live = step.removed[0], layouts.live(masks)
        say.rule(*layouts.rules, silent=True)
        dead = (x.extent for x in layouts.every if x not in live)
        for selector, codes in Lies.along(stretch, dead).either.options:
            say.given([selector], ~codes, silent=True)
        say.note(Lies.along(stretch, (layout.extent for layout in live)))
        say.premises(stretch.line)
        cases = self._cases(digits, masks)
        for why, some in cases:
            ways = [way for layout in some for way in layouts.fitting(layout, masks)]
            extents = [layout.extent for layout in some]
            with say.suppose(Lies.along(stretch, extents)) if cases[1:] else nullcontext():
                if why is Why.FRAME:
                    say.so(Filled.of(stretch, extents, [w[:1] for x in some for w in x.ways]))
                else:
                    _say_ways(say, layouts, some, ways)
                if why is Why.CROWDED:
                    self._say_crowded(say, some[0], ways, digits, masks)
                if cases[1:]:
                    by = [layouts.group] * (why is Why.CROWDED and len(ways) > 1)
                    say.so(Among((v,), ~digits, Form.EXCLUDED), *by)
        say.conclude(*[layouts.group] * (len(cases) == 1 and cases[0][0] is Why.CROWDED))

    def _cases(self, digits: int, masks: Sequence[int]) -> list[tuple[Why, list[Layout]]]:
        """Layouts share a case if they have one reason, and those of a length have one list."""
        cases: list[tuple[Why, list[Layout], dict[int, list[Way]]]] = []
        for layout, why in self.whys(digits, masks) or ():
            ways = [] if why is Why.FRAME else self.layouts.fitting(layout, masks)
            length = len(layout.extent.cells)
            for known, some, lists in cases:
                if known is why is not Why.CROWDED and lists.setdefault(length, ways) == ways:
                    some.append(layout)
                    break
            else:
                cases.append((why, [layout], {length: ways}))
        return [(why, some) for why, some, _ in cases]

    def _say_crowded(
        self, say: Argument, layout: Layout, ways: Sequence[Way], digit: int, masks: Sequence[int]
    ) -> None:
        """In each way that has the digit for the cell, some other cells use it up."""
        layouts, line = self.layouts, self.layouts.stretch.line
        for way in (way for way in ways if layout.ways[way][self.at] & digit):
            places, digits = self._using_up(layout.ways[way], digit, masks)
            cells = tuple(line[at] for at in bits(places))
            case = Filled.of(layouts.stretch, [layout.extent], [way])
            with say.suppose(case) if ways[1:] else nullcontext():
                if 2 * len(cells) > len(line) == layouts.symbols.bit_count():
                    others = tuple(v for v in line if v not in cells)
                    say.so(Somewhere(others, layouts.symbols & ~digits, layouts.group))
                else:
                    say.so(Among(cells, digits, Form.SHARED))

    def _using_up(self, way: Masks, digits: int, masks: Sequence[int]) -> tuple[int, int]:
        """Positions that have only as many digits as they are, with these among them; and those."""
        options, held = self.layouts.options(way, masks), self.layouts.held(way, masks) or ()
        places = 0
        while more := mask_of(at for at, own in enumerate(held) if own & digits) & ~places:
            places |= more
            digits |= union(options[at] for at in bits(more))
        return places, digits
