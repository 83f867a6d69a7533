"""Yin-yang: the rim, and cells that are known to match or differ before their colours are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from typing import NamedTuple

from stepsolver.constraints import (
    FINDING,
    Automaton,
    Cases,
    Constraint,
    Count,
    Model,
    Relation,
    Table,
)
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.conditions import COLOURS_OF_A_CLUE, MIXED, ONE_COLOUR
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.registry import technique


class Shading:
    """The parts of a model that speak of colours. Get it with `model.derived`."""

    def __init__(self, model: Model) -> None:
        own = [c for c in model.constraints if c.clue.kind == "yin-yang"]
        self.shades = mask_of(v for v, each in enumerate(model.variables) if each.role == "shade")
        self.rim = next((c for c in own if isinstance(c, Automaton)), None)
        counts = {c.variables: c for c in own if isinstance(c, Count) and c.high == 3}
        self.windows = [(counts[c.variables], c) for c in own if isinstance(c, Table)]
        """For each 2×2: that it has both colours, and that it is no chequerboard."""
        self.areas = {
            c.variables[0]: c
            for c in (model.constraints if self.shades else ())
            if isinstance(c, Cases) and c.variables[1:]
            if not mask_of(c.variables[1:]) & ~self.shades
        }
        """By the variable that says if a clue's cells have one colour, its definition."""


def has_shading(model: Model) -> bool:
    return bool(model.derived(Shading).shades)


def _link(state: State, first: int, second: int, differ: int) -> Relation:
    key = _link, min(first, second), max(first, second), differ
    table = (0b10, 0b01) if differ else (0b01, 0b10)
    says = "{0} and {1} differ in colour" if differ else "{0} and {1} have the same colour"
    op = "different" if differ else "equal"
    link: Relation = state.memo.setdefault(
        key, Relation(FINDING, key[1:3], table, table, op, says=says)
    )
    return link


class Kin(NamedTuple):
    """A cell has the colour of `root`, or the other one, by these links."""

    root: int
    differs: int
    links: frozenset[Relation]


def _kinship(state: State) -> dict[int, Kin]:
    """Of the linked cells whose colours are not known."""
    shades, ties = state.model.derived(Shading).shades, dict[int, list[Relation]]()
    for fact in state.facts:
        undecided = all(shades >> v & 1 and not is_single(state.masks[v]) for v in fact.variables)
        if undecided and isinstance(fact, Relation) and fact.op in ("equal", "different"):
            for v in fact.variables:
                ties.setdefault(v, []).append(fact)
    kin: dict[int, Kin] = {}
    for root in ties:
        queue = [] if root in kin else [root]
        kin.setdefault(root, Kin(root, 0, frozenset()))
        for v in queue:
            for link in ties[v]:
                if (other := sum(link.variables) - v) not in kin:
                    differs = kin[v].differs ^ (link.op == "different")
                    kin[other] = Kin(root, differs, kin[v].links | {link})
                    queue.append(other)
    return kin


class Match(NamedTuple):
    first: int
    second: int
    differ: int
    links: frozenset[Relation]


def _matches(kin: dict[int, Kin], cells: Iterable[int]) -> Iterator[Match]:
    """Each cell against the first of these cells that it is linked to."""
    firsts: dict[int, int] = {}
    for v in (v for v in cells if v in kin):
        if (first := firsts.setdefault(kin[v].root, v)) != v:
            yield Match(
                first, v, kin[first].differs ^ kin[v].differs, kin[first].links ^ kin[v].links
            )


@dataclass(slots=True)
class ColourLinks(Reason):
    """With these cells matching or differing, a 2×2 or a clue's cells can go only one way."""

    matches: tuple[Match, ...]
    rules: tuple[Constraint, ...]

    def evidence(self, step: Step, model: Model) -> Evidence:
        links = {link for match in self.matches for link in match.links}
        return Evidence([*self.rules, *sorted(links, key=lambda link: link.variables)])

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.rules[0].variables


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
        matches = tuple(_matches(kin, area.variables[1:]))
        mixed = [match for match in matches if match.differ][:1]
        if mixed or len(matches) == len(area.variables) - 2:
            reason = ColourLinks(tuple(mixed) or matches, (area,))
            if step := state.narrowing(reason, [(selector, 1 << (MIXED if mixed else ONE_COLOUR))]):
                return step
    for window in shading.windows:
        cells = window[0].variables
        matches = tuple(_matches(kin, cells))
        for rule in window if len(matches) == 2 else ():
            colourings = (dict(zip(cells, c, strict=True)) for c in product((0, 1), repeat=4))
            left = [
                colours
                for colours in colourings
                if rule.accepts(colours)
                and all(colours[m.first] ^ colours[m.second] == m.differ for m in matches)
            ]
            for a, b in combinations(cells, 2):
                ways = {colours[a] ^ colours[b] for colours in left}
                known = any(is_single(state.masks[v]) for v in (a, b))
                if len(ways) == 1 and not known and not any(_matches(kin, (a, b))):
                    return Step(ColourLinks(matches, (rule,)), facts=(_link(state, a, b, *ways),))
    return None


@dataclass(slots=True)
class FillsWindow(Reason):
    """Were the area all one colour, it would break a rule of a 2×2 that it overlaps."""

    area: Cases
    rule: Constraint

    def holds(self, masks: Sequence[int]) -> bool:
        cells = self.area.variables[1:]
        for colour in (c for c in (0, 1) if all(masks[v] >> c & 1 for v in cells)):
            choices = ((colour,) if v in cells else bits(masks[v]) for v in self.rule.variables)
            fillings = (dict(zip(self.rule.variables, c, strict=True)) for c in product(*choices))
            if any(map(self.rule.accepts, fillings)):
                return False
        return True

    def evidence(self, step: Step, model: Model) -> Evidence:
        variables = (*self.rule.variables, *self.area.variables[1:])
        return fewest_premises(step, model, variables, self.holds).cite(self.area, self.rule)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (*self.area.variables[1:], *self.rule.variables)


def _overlaps(model: Model) -> list[tuple[int, FillsWindow]]:
    shading = model.derived(Shading)
    return [
        (mask_of((*area.variables, *rule.variables)), FillsWindow(area, rule))
        for area in shading.areas.values()
        for window in shading.windows
        if len(set(area.variables) & set(window[0].variables)) > 1
        for rule in window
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
        selector = reason.area.variables[0]
        if scope & changed and not is_single(state.masks[selector]):
            state.budget.spent += 1
            if reason.holds(state.masks):
                return Step(reason, ((selector, 1 << ONE_COLOUR),))
    return None


class Change(NamedTuple):
    """The colour changes across one of these `edges` of the rim; edge i follows its cell i."""

    edges: int
    cells: tuple[int, ...] = ()
    """Two cells of known and different colours, if that is why."""
    areas: tuple[Cases, ...] = ()
    """Else clues along the rim, one of which is known to have both colours."""
    finding: Count | None = None


def _arc(start: int, end: int, size: int) -> int:
    return mask_of(at % size for at in range(start, end if end >= start else end + size))


def _changes(state: State, shading: Shading, rim: tuple[int, ...]) -> Iterator[Change]:
    masks, size = state.masks, len(rim)
    known = [at for at, v in enumerate(rim) if is_single(masks[v])]
    for a, b in zip(known, known[1:] + known[:1], strict=True):
        if masks[rim[a]] != masks[rim[b]]:
            yield Change(_arc(a, b, size), (rim[a], rim[b]))
    arcs = {}
    for selector, area in shading.areas.items():
        if set(area.variables[1:]) <= set(rim):
            places = sorted(map(rim.index, area.variables[1:]))
            ends = zip(places, places[-1:] + places[:-1], strict=True)
            arcs[selector] = min((_arc(a, b, size) for a, b in ends), key=int.bit_count)
            if masks[selector] == 1 << MIXED:
                yield Change(arcs[selector], areas=(area,))
    for fact in state.facts:
        asks_for_mixed = isinstance(fact, Count) and fact.low and set(fact.masks) == {1 << MIXED}
        if asks_for_mixed and isinstance(fact, Count) and set(fact.variables) <= set(arcs):
            edges = mask_of(edge for v in fact.variables for edge in bits(arcs[v]))
            yield Change(edges, areas=tuple(shading.areas[v] for v in fact.variables), finding=fact)


@dataclass(slots=True)
class Rim(Reason):
    """The colour changes only twice round the rim, so `stretch` has one colour."""

    rim: Automaton
    changes: tuple[Change, Change]
    stretch: tuple[int, ...]
    anchor: int | None = None
    """A cell of the stretch whose colour is known."""

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence([self.rim])
        for change in self.changes:
            evidence.cite(*change.areas).candidates_of(change.cells, step.before)
            if change.finding:
                evidence.cite(change.finding)
            else:
                evidence.candidates_of((area.variables[0] for area in change.areas), step.before)
        if self.anchor is not None:
            evidence.candidates_of([self.anchor], step.before)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.stretch


def _stretches(rim: tuple[int, ...], cuts: int) -> Iterator[tuple[int, ...]]:
    ends = bits(cuts)
    for start, end in zip(ends, (*ends[1:], ends[0] + len(rim)), strict=True):
        if end - start > 1:
            yield (rim + rim)[start + 1 : end + 1]


@technique(
    "rim-colours",
    "Colours round the rim",
    Level.MEDIUM,
    8,
    "Each colour is joined up, so round the edge of the board the colour changes at most twice.",
    when=lambda model: model.derived(Shading).rim is not None,
)
def rim_colours(state: State, changed: int) -> Step | None:
    shading, masks = state.model.derived(Shading), state.masks
    assert shading.rim is not None
    rim = shading.rim.variables
    if not changed & mask_of((*rim, *shading.areas)):
        return None
    state.budget.spent += 10
    for pair in combinations(_changes(state, shading, rim), 2):
        if pair[0].edges & pair[1].edges:
            continue
        for stretch in _stretches(rim, pair[0].edges | pair[1].edges):
            if known := [v for v in stretch if is_single(masks[v])]:
                anchor = max(known, key=lambda v: v in pair[0].cells + pair[1].cells)
                reason = Rim(shading.rim, pair, stretch, anchor)
                step = state.narrowing(reason, ((v, masks[anchor]) for v in stretch))
            else:
                links = (_link(state, a, b, 0) for a, b in pairwise(stretch))
                fresh = tuple(link for link in links if link not in state.facts)
                step = Step(Rim(shading.rim, pair, stretch), facts=fresh) if fresh else None
            if step:
                return step
    return None


@dataclass(slots=True)
class AreaColours(Reason):
    """Whether a clue is on one colour, and the colours of its cells, tell of each other."""

    area: Cases
    given: tuple[int, ...]

    def evidence(self, step: Step, model: Model) -> Evidence:
        return Evidence([self.area]).candidates_of(self.given, step.before)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.area.variables[1:]


@technique(
    "clue-colours",
    "Colours of a clue",
    Level.BASIC,
    27,
    "A clue that is known to be on one colour, or on both, passes a colour on between its cells.",
    on=Cases,
    where=lambda cases: cases.says == COLOURS_OF_A_CLUE,
)
def clue_colours(state: State, area: Cases) -> Step | None:
    selector, *cells = area.variables
    masks = state.masks
    known = {masks[v]: v for v in reversed(cells) if is_single(masks[v])}
    unknown = [v for v in cells if not is_single(masks[v])]
    if len(known) == 2:
        return state.narrowing(AreaColours(area, (*known.values(),)), [(selector, 1 << MIXED)])
    if not unknown:
        return state.narrowing(AreaColours(area, tuple(cells)), [(selector, 1 << ONE_COLOUR)])
    for colour, anchor in known.items():
        if masks[selector] == 1 << ONE_COLOUR:
            reason = AreaColours(area, (selector, anchor))
            return state.narrowing(reason, ((v, colour) for v in unknown))
        if masks[selector] == 1 << MIXED and len(unknown) == 1:
            reason = AreaColours(area, tuple(v for v in area.variables if v not in unknown))
            return state.narrowing(reason, [(unknown[0], ~colour)])
    return None
