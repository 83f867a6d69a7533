"""Yin-yang: the rim, and cells that are known to match or differ before their colours are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from typing import NamedTuple

from stepsolver.constraints import FINDING, Count, Model, Relation
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.conditions import MIXED, ONE_COLOUR, ColouredArea
from stepsolver.rules.families.yin_yang import Block, Rim
from stepsolver.statements import Among, Argument
from stepsolver.statements.hidden import ColourChanges, OneColour
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.geometry import routes
from stepsolver.techniques.premises import ReadOff, fewest_premises
from stepsolver.techniques.registry import technique


class Shading:
    """The parts of a model that speak of colours. Get it with `model.derived`."""

    def __init__(self, model: Model) -> None:
        self.shades = mask_of(v for v, each in enumerate(model.variables) if each.role == "shade")
        self.rims, self.blocks = model.records(Rim), model.records(Block)
        self.areas = {area.selector: area for area in model.records(ColouredArea)}


def has_shading(model: Model) -> bool:
    return bool(model.derived(Shading).shades)


@per_solve
def _link(state: State, pair: int, differ: int) -> Relation:
    """The finding that the two shades of a mask match, or differ."""
    table, op = ((0b10, 0b01), "different") if differ else ((0b01, 0b10), "equal")
    says = "{0} and {1} differ in colour" if differ else "{0} and {1} have the same colour"
    return Relation(FINDING, bits(pair), table, table, op, says=says)


class Kin(NamedTuple):
    """A cell has the colour of `root`, or the other one, by these links."""

    root: int
    differs: int
    links: frozenset[Relation]


def _kinship(state: State) -> dict[int, Kin]:
    """Of the linked cells whose colours are not known."""
    shades, ends, kin = state.model.derived(Shading).shades, {}, dict[int, Kin]()
    for fact in state.facts:
        undecided = all(shades >> v & 1 and not is_single(state.masks[v]) for v in fact.variables)
        if undecided and isinstance(fact, Relation) and fact.op in ("equal", "different"):
            ends[fact] = fact.variables
    for root in (first for first, _ in ends.values() if first not in kin):
        for v, links in routes([root], ends).items():
            kin[v] = Kin(root, sum(link.op == "different" for link in links) % 2, frozenset(links))
    return kin


Match = tuple[int, int, int]
"""Two cells, and 1 if they differ in colour."""


def _matches(kin: dict[int, Kin], cells: Iterable[int]) -> Iterator[Match]:
    """Each cell against the first of these cells that it is linked to."""
    firsts: dict[int, int] = {}
    for v in (v for v in cells if v in kin):
        if (first := firsts.setdefault(kin[v].root, v)) != v:
            yield first, v, kin[first].differs ^ kin[v].differs


@dataclass(slots=True)
class ColourLinks(Reason):
    """With these cells matching or differing, a 2×2 or a clue's cells can go only one way."""

    kin: dict[int, Kin]
    matches: tuple[Match, ...]
    source: Block | ColouredArea

    def argue(self, step: Step, say: Argument) -> None:
        kin, chains = self.kin, dict[int, set[Relation]]()
        for first, second, _ in self.matches:
            chains.setdefault(first, set()).update(kin[first].links ^ kin[second].links)
        for first, links in chains.items():
            cells = tuple(sorted({v for link in links for v in link.variables}))
            say.rule(*sorted(links, key=lambda link: link.variables), silent=len(links) > 1)
            if len(links) > 1:
                opposite = tuple(v for v in cells if kin[v].differs != kin[first].differs)
                say.note(OneColour(cells, opposite))
        if isinstance(self.source, Block):
            say.rule(self.source.rule, record=self.source)
        else:
            say.rule(self.source.definition, silent=True)
        say.conclude()


@technique(
    "colour-links",
    "Matching colours",
    Level.MEDIUM,
    44,
    "Cells can be known to match or to differ in colour before it is known which are shaded.",
    when=has_shading,
)
def colour_links(state: State, changed: int) -> Step | None:
    shading = state.model.derived(Shading)
    if not changed & shading.shades or not (kin := _kinship(state)):
        return None
    state.budget.spent += 20
    for selector, area in shading.areas.items():
        matches = tuple(_matches(kin, area.shades))
        mixed = tuple((a, b, differ) for a, b, differ in matches if differ)[:1]
        if mixed or len(matches) == len(area.shades) - 1:
            reason = ColourLinks(kin, mixed or matches, area)
            if step := state.narrowing(reason, [(selector, 1 << (MIXED if mixed else ONE_COLOUR))]):
                return step
    for block in shading.blocks:
        if len(matches := tuple(_matches(kin, cells := block.variables))) != 2:
            continue
        colourings = (dict(zip(cells, c, strict=True)) for c in product((0, 1), repeat=4))
        linked = (c for c in colourings if all(c[a] ^ c[b] == differ for a, b, differ in matches))
        left = list(filter(block.rule.accepts, linked))
        for a, b in combinations((v for v in cells if not is_single(state.masks[v])), 2):
            ways = {colours[a] ^ colours[b] for colours in left}
            if len(ways) == 1 and not any(_matches(kin, (a, b))):
                link = _link(state, 1 << a | 1 << b, min(ways))
                return Step(ColourLinks(kin, matches, block), facts=(link,))
    return None


@dataclass(slots=True)
class FillsBlock(Reason):
    """Were the area all one colour, it would break a rule of a 2×2 that it overlaps."""

    area: ColouredArea
    block: Block

    def holds(self, masks: Sequence[int]) -> bool:
        cells, four = self.area.shades, self.block.variables
        for colour in (c for c in (0, 1) if all(masks[v] >> c & 1 for v in cells)):
            choices = product(*((colour,) if v in cells else bits(masks[v]) for v in four))
            if any(self.block.rule.accepts(dict(zip(four, c, strict=True))) for c in choices):
                return False
        return True

    def argue(self, step: Step, say: Argument) -> None:
        area, block = self.area, self.block
        say.rule(area.definition, silent=True)
        needed = fewest_premises(step, say.model, (*block.variables, *area.shades), self.holds)
        for v in needed.absent:
            say.given([v], step.before[v])
        with say.suppose(Among((area.selector,), 1 << ONE_COLOUR)):
            say.so(OneColour(area.shades))
            say.rule(block.rule, record=block)
            say.impossible()
        say.conclude()


def _overlaps(model: Model) -> list[tuple[int, FillsBlock]]:
    return [
        (mask_of((*area.variables, *block.variables)), FillsBlock(area, block))
        for area, block in product(model.derived(Shading).areas.values(), model.records(Block))
        if len(set(area.shades) & set(block.variables)) > 1
    ]


@technique(
    "colour-block",
    "A clue that would fill a 2×2",
    Level.MEDIUM,
    7,
    "A clue's cells cannot all have one colour if that would complete a 2×2 of it.",
    when=has_shading,
)
def colour_block(state: State, changed: int) -> Step | None:
    for scope, reason in state.model.derived(_overlaps):
        selector = reason.area.selector
        if scope & changed and not is_single(state.masks[selector]):
            state.budget.spent += 1
            if reason.holds(state.masks):
                return Step(reason, ((selector, 1 << ONE_COLOUR),))
    return None


class Change(NamedTuple):
    """The colour changes within one of these `arcs` of the rim, each from a position to another."""

    arcs: tuple[tuple[int, int], ...]
    given: tuple[int, ...]
    """Two cells of known and different colours, or a clue known to have both, if that is why."""
    areas: tuple[ColouredArea, ...] = ()
    finding: Count | None = None
    """Else, that one of the areas has both colours."""

    def edges(self, size: int) -> int:
        """Edge i follows cell i."""
        return mask_of((a + at) % size for a, b in self.arcs for at in range((b - a) % size))


def _changes(state: State, shading: Shading, rim: tuple[int, ...]) -> Iterator[Change]:
    masks, arcs = state.masks, {}
    known = [at for at, v in enumerate(rim) if is_single(masks[v])]
    for a, b in zip(known, known[1:] + known[:1], strict=True):
        if masks[rim[a]] != masks[rim[b]]:
            yield Change(((a, b),), (rim[a], rim[b]))
    for selector, area in shading.areas.items():
        if set(area.shades) <= set(rim):
            places = sorted(map(rim.index, area.shades))
            ends = zip(places, places[-1:] + places[:-1], strict=True)
            arcs[selector] = min(ends, key=lambda arc: (arc[1] - arc[0]) % len(rim))
            if masks[selector] == 1 << MIXED:
                yield Change((arcs[selector],), (selector,), (area,))
    for fact in (fact for fact in state.facts if isinstance(fact, Count) and fact.low):
        if set(fact.masks) == {1 << MIXED} and set(fact.variables) <= set(arcs):
            areas = tuple(shading.areas[v] for v in fact.variables)
            yield Change(tuple(arcs[v] for v in fact.variables), (), areas, fact)


@dataclass(slots=True)
class TwoChanges(Reason):
    """The colour changes only twice round the rim, so `stretch` has one colour."""

    rim: Rim
    changes: tuple[Change, Change]
    stretch: tuple[int, ...]
    anchor: int | None = None
    """A cell of the stretch whose colour is known."""

    def argue(self, step: Step, say: Argument) -> None:
        rim = self.rim.variables
        say.rule(self.rim.rule, record=self.rim)
        for change in self.changes:
            for area in change.areas:
                say.rule(area.definition, silent=True)
            if change.finding:
                say.rule(change.finding)
            for v in change.given:
                say.given([v], step.before[v], silent=v in say.cited.absent)
            arcs = tuple((rim + rim)[a : a + (b - a) % len(rim) + 1] for a, b in change.arcs)
            say.so(ColourChanges(tuple(v for arc in arcs for v in arc), arcs))
        say.so(OneColour(self.stretch, on_rim=True))
        if self.anchor is not None and self.anchor not in say.cited.absent:
            say.given([self.anchor], step.before[self.anchor])
        say.conclude(silent=self.anchor is None)


def _stretches(rim: tuple[int, ...], cuts: int) -> list[tuple[int, ...]]:
    ends = pairwise((*bits(cuts), lowest(cuts) + len(rim)))
    return [(rim + rim)[start + 1 : end + 1] for start, end in ends if end - start > 1]


@technique(
    "rim-colours",
    "Colours round the rim",
    Level.MEDIUM,
    8,
    "Each colour is joined up, so round the edge of the board the colour changes at most twice.",
    when=lambda model: bool(model.derived(Shading).rims),
)
def rim_colours(state: State, changed: int) -> Step | None:
    shading, masks = state.model.derived(Shading), state.masks
    rim, cells = shading.rims[0], shading.rims[0].variables
    if not changed & mask_of((*cells, *shading.areas)):
        return None
    state.budget.spent += 10
    for pair in combinations(_changes(state, shading, cells), 2):
        first, second = (change.edges(len(cells)) for change in pair)
        for stretch in () if first & second else _stretches(cells, first | second):
            if known := [v for v in stretch if is_single(masks[v])]:
                anchor = max(known, key=lambda v: v in pair[0].given + pair[1].given)
                reason = TwoChanges(rim, pair, stretch, anchor)
                step = state.narrowing(reason, ((v, masks[anchor]) for v in stretch))
            else:
                links = (_link(state, mask_of(pair), 0) for pair in pairwise(stretch))
                fresh = tuple(link for link in links if link not in state.facts)
                step = Step(TwoChanges(rim, pair, stretch), facts=fresh) if fresh else None
            if step:
                return step
    return None


@technique(
    "clue-colours",
    "Colours of a clue",
    Level.BASIC,
    27,
    "A clue that is known to be on one colour, or on both, passes a colour on between its cells.",
    on=ColouredArea,
)
def clue_colours(state: State, area: ColouredArea) -> Step | None:
    selector, cells, masks = area.selector, area.shades, state.masks
    known = {masks[v]: v for v in reversed(cells) if is_single(masks[v])}
    unknown = [v for v in cells if not is_single(masks[v])]
    colour, anchor = next(iter(known.items()), (0, 0))
    if len(known) == 2:
        given, allowed = [*known.values()], [(selector, 1 << MIXED)]
    elif not unknown:
        given, allowed = [*cells], [(selector, 1 << ONE_COLOUR)]
    elif known and masks[selector] == 1 << ONE_COLOUR:
        given, allowed = [selector, anchor], [(v, colour) for v in unknown]
    elif known and masks[selector] == 1 << MIXED and len(unknown) == 1:
        given, allowed = [v for v in area.variables if v not in unknown], [(unknown[0], ~colour)]
    else:
        return None
    return state.narrowing(ReadOff([area.definition], given), allowed)
