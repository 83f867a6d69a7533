"""Tiles, gaps and sets of numbers in words."""

from collections.abc import Iterable, Sequence

from stepsolver.constraints.bits import bits, highest, is_single, lowest, span
from stepsolver.explain.english.words import capitalised, listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import Told
from stepsolver.techniques.families.bosanowa.argument import Argument
from stepsolver.techniques.families.bosanowa.chart import Side, View
from stepsolver.techniques.families.bosanowa.sets import alternate, outline, parity, runs, stride

PARITIES = ("even", "odd")
_SHORT = 4


def amount(mask: int, limits: int = 0) -> str:
    """ "2 or 6", "4 to 12", "at most 7" or "an even number". The ends of `limits` go unsaid."""
    if mask.bit_count() <= _SHORT and not _is_plain_part(mask, limits):
        return listing(bits(mask), "or")
    if mask == outline(mask):
        return _run(mask, limits)
    parts: list[object] = []
    for run in runs(mask):
        parts.extend(bits(run) if run.bit_count() <= _SHORT else [_run(run, 0)])
    return listing(parts, "or")


def _is_plain_part(mask: int, limits: int) -> bool:
    """The top or the bottom of the limits, or all their odd or even numbers."""
    if mask.bit_count() <= 2:
        return False
    low, high = lowest(mask), highest(mask)
    if mask == span(low, high):
        return low == lowest(limits) or high == highest(limits)
    return mask == limits & alternate(low % 2, limits.bit_length())


def _run(mask: int, limits: int) -> str:
    low, high, odd = lowest(mask), highest(mask), parity(mask)
    if stride(mask) > 2:
        return f"one of {', '.join(map(str, bits(mask)[:3]))}, …, {high}"
    slack = 0 if odd is None else 1
    from_bottom = bool(limits) and low <= lowest(limits) + slack
    to_top = bool(limits) and high >= highest(limits) - slack
    if odd is None:
        if from_bottom:
            return "anything" if to_top else f"at most {high}"
        return f"at least {low}" if to_top else f"{low} to {high}"
    kind = f"an {PARITIES[odd]} number"
    if from_bottom:
        return kind if to_top else f"{kind} up to {high}"
    return f"{kind} from {low} {'up' if to_top else f'to {high}'}"


def gap_amount(gap: int, tile: int) -> str:
    """A gap cannot pass its tile, so a run that gets that far is told as open-ended."""
    top = highest(tile)
    if lowest(gap) > top and gap.bit_count() > 2:
        return f"at least {lowest(gap)}"
    if gap.bit_count() > _SHORT and highest(gap) >= top - 1 and outline(gap) == gap:
        return _run(gap, span(0, top))
    if gap.bit_count() > _SHORT and highest(gap) > top:
        return f"{amount(gap & span(0, top))}, or over {top}"
    return amount(gap, span(0, highest(gap) + 2))


def terms(gaps: Iterable[int], tile: int) -> list[str]:
    """Gaps as the terms of a sum: "2", "(1 or 3)"."""
    return [str(lowest(g)) if is_single(g) else f"({gap_amount(g, tile)})" for g in gaps]


def added(gaps: Sequence[int], tile: int) -> str:
    """ "2+1", or "2+(1 or 3)"."""
    return gap_amount(gaps[0], tile) if len(gaps) == 1 else "+".join(terms(gaps, tile))


def alternatives(options: Sequence[str]) -> str:
    """A list with "or", which stays readable when its items are lists themselves."""
    if any(", " in option or " or " in option for option in options):
        return "; or ".join(options)
    return listing(options, "or")


def sentences(*parts: str) -> str:
    return " ".join(f"{capitalised(part)}." for part in parts if part)


class Chart:
    """One step's view of the chart: just what its evidence knows.

    It notes each premise that it puts into words, and `told` adds the rest, so none goes unsaid.
    """

    def __init__(self, argument: Argument, scene: Scene) -> None:
        self.argument, self.scene = argument, scene
        self.view: View = {v: scene.known(v) for v in argument.premises()}
        self.name = scene.name
        found = argument.finding(self.view)
        assert found is not None
        self.allowed = found.allowed & scene.model.domains[argument.target]
        self.left = argument.left(found, self.view)
        self.stated: set[int] = set()

    def knows(self, v: int) -> bool:
        return v in self.scene.evidence.absent

    def amount(self, v: int, mask: int) -> str:
        """What follows "is"."""
        domain = self.scene.model.domains[v]
        if mask != outline(mask) and (gone := domain & ~mask).bit_count() <= 3 < mask.bit_count():
            return f"not {amount(gone)}"
        words = amount(mask, domain)
        return next((word for word in PARITIES if words == f"an {word} number"), words)

    def value(self, v: int) -> str:
        self.stated.add(v)
        return self.amount(v, self.view[v])

    def being(self, v: int) -> str:
        """ "r2c3 is 2 or 6". Empty if the step needs to know nothing of it."""
        return f"{self.name(v)} is {self.value(v)}" if self.knows(v) else ""

    def all_being(self, variables: Iterable[int]) -> str:
        known = [self.being(v) for v in variables if self.knows(v)]
        return listing(known) if len(known) == 2 else "; ".join(known)

    def tile(self, v: int) -> str:
        """ "the 4 at r2c2", "r2c2 (4 or 8)" or "r2c2"."""
        if is_single(self.view[v]):
            return f"the {self.value(v)} at {self.name(v)}"
        return f"{self.name(v)} ({self.value(v)})" if self.knows(v) else self.name(v)

    def mention(self, v: int) -> str:
        """A tile, with its candidates only if they have not been stated yet."""
        return self.name(v) if v in self.stated else self.tile(v)

    def number(self, v: int) -> str:
        """A tile's number if it is known, else its name."""
        return self.value(v) if is_single(self.view[v]) else self.name(v)

    def tiles(self, variables: Iterable[int]) -> str:
        return listing(map(self.tile, variables))

    def neighbour(self, side: Side) -> str:
        """A tile with what was found of the gap to it: "r2c2 (4 or 8; gap 1 or 3)"."""
        if side.gap in self.stated or side.gap == self.argument.target or not self.knows(side.gap):
            return self.mention(side.near)
        tile, gap = self.mention(side.near), f"gap {self.value(side.gap)}"
        return f"{tile[:-1]}; {gap})" if tile.endswith(")") else f"{tile} ({gap})"

    def on_board(self, sides: Iterable[Side]) -> bool:
        """Whether the reader sees all there is to know of these sides on the chart itself."""
        trace, at = self.scene.trace, self.scene.at
        return all(
            is_single(self.view[near])
            and trace.written_at(near, at) is not None
            and not self.knows(gap)
            for near, gap in sides
        )

    def neighbours(self, sides: Sequence[Side]) -> str:
        """Several that are on the board go by their numbers alone: "the 7, 5 and 11"."""
        if len(sides) > 1 and self.on_board(sides):
            return f"the {listing(self.value(side.near) for side in sides)}"
        return listing(map(self.neighbour, sides))

    def gaps_to(self, sides: Sequence[Side]) -> str:
        return f"gap{'s' * (len(sides) > 1)} to {self.neighbours(sides)}"

    def out_of_range(self) -> str:
        """Empty unless the argument asks for a number that no tile can be."""
        symbols = self.scene.model.symbols
        if self.allowed:
            return ""
        return f"no whole number from {lowest(symbols)} to {highest(symbols)} does that"

    def told(self, *parts: str, check: str = "") -> Told:
        """Adds the premises that the parts leave out, and the conclusion."""
        target, name = self.argument.target, self.name(self.argument.target)
        earlier = self.all_being([v for v in self.view if v not in self.stated])
        argument = sentences(*parts, earlier and f"from before, {earlier}")
        if self.left:
            return Told(argument, f"So {name} is {self.amount(target, self.left)}{check}.")
        tile = self.argument.star.tile
        if is_single(self.view[tile]) or is_single(self.view[target]):
            return Told(argument, f"So the equation of {self.name(tile)} cannot hold.")
        return Told(argument, f"So no number fits {name}.")
