"""Classes that repeat along a line: high and low, odd and even, the three entropic groups."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import permutations, product

from stepsolver.constraints import Clue, Model, Relation
from stepsolver.constraints.bits import bits, lowest, mask_of, span
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.lines.ties import (
    from_relations,
    holding,
    may_relate,
    ties_by_cell,
)
from stepsolver.techniques.registry import technique, variant

HIGH_LOW = variant(
    "whisper-polarity",
    "High and low along a whisper",
    Level.BASIC,
    20,
    "High and low digits alternate along a whisper, so one cell settles the rest.",
    __name__,
)


@dataclass(slots=True)
class Pattern:
    """The cells of a team are all in one class, and different teams are in different classes."""

    classes: tuple[int, ...]
    teams: tuple[int, ...]
    relations: tuple[Relation, ...]
    scope: int


@dataclass(slots=True)
class Repeats(Reason):
    """By anchor cell, the digits that it lacks. `allowed` is what that leaves each team."""

    pattern: Pattern
    anchors: dict[int, int]
    allowed: tuple[int, ...]

    def evidence(self, step: Step, model: Model) -> Evidence:
        return Evidence(list(self.pattern.relations), dict(self.anchors))

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return bits(self.pattern.scope)


@cache
def _classes(op: str, table: tuple[int, ...], symbols: int) -> tuple[int, ...]:
    rows = {digit: table[digit] for digit in bits(symbols)}
    if op == "at-least":
        low = mask_of(d for d, row in rows.items() if row >> d)
        high = mask_of(d for d, row in rows.items() if row & span(0, d))
        return (low, high) if low and not low & high else ()
    found = {row if op == "same-class" else symbols & ~row for row in rows.values()}
    return tuple(sorted(found, key=lowest))


def _patterns(model: Model, relations: tuple[Relation, ...]) -> list[Pattern]:
    lines: dict[tuple[Clue, tuple[int, ...]], list[Relation]] = {}
    for relation in relations:
        if relation.op in ("at-least", "same-class", "other-class"):
            classes = _classes(relation.op, relation.forward, model.symbols)
            if len(classes) > 1:
                lines.setdefault((relation.clue, classes), []).append(relation)
    return [found for (_, classes), links in lines.items() for found in _grow(classes, links)]


def _grow(classes: tuple[int, ...], links: list[Relation]) -> Iterator[Pattern]:
    """From each link in turn, takes in every cell whose team the cells so far decide."""
    ties, covered = ties_by_cell(links), 0
    for seed in links:
        if not mask_of(seed.variables) & ~covered:
            continue
        team = {seed.variables[0]: 0, seed.variables[1]: int(seed.op != "same-class")}
        for v in (queue := list(team)):
            for cell in (tie.other for tie in ties[v] if tie.other not in team):
                known = [(t.relation.op, team[t.other]) for t in ties[cell] if t.other in team]
                same = {number for op, number in known if op == "same-class"}
                left = same or set(range(len(classes))) - {number for _, number in known}
                if len(left) == 1:
                    team[cell] = left.pop()
                    queue.append(cell)
        scope = mask_of(team)
        covered |= scope
        if len(team) > 2:
            count = max(team.values()) + 1
            teams = tuple(mask_of(v for v in team if team[v] == n) for n in range(count))
            inside = tuple(link for link in links if not mask_of(link.variables) & ~scope)
            yield Pattern(classes, teams, inside, scope)


def _readings(state: State, pattern: Pattern) -> Iterator[Repeats]:
    """A cell of known class, then a cell that lacks a class, then a class left to one team."""
    classes, teams = pattern.classes, pattern.teams
    holders = [holding(state, members) for members in classes]
    every = sum(classes)
    for number, team in enumerate(teams):
        for at, members in enumerate(classes):
            settled = team
            for other, cells in enumerate(holders):
                settled &= ~cells if other != at else -1
            if settled:
                rest = every & ~members
                allowed = tuple(members if n == number else rest for n in range(len(teams)))
                yield Repeats(pattern, {lowest(settled & ~state.open or settled): rest}, allowed)
    for members, cells in zip(classes, holders, strict=True) if len(classes) > 2 else ():
        lacking = {n: lowest(team & ~cells) for n, team in enumerate(teams) if team & ~cells}
        for number, anchor in lacking.items():
            allowed = tuple(~members if n == number else -1 for n in range(len(teams)))
            yield Repeats(pattern, {anchor: members}, allowed)
        if len(teams) == len(classes) == len(lacking) + 1:
            allowed = tuple(-1 if n in lacking else members for n in range(len(teams)))
            yield Repeats(pattern, dict.fromkeys(lacking.values(), members), allowed)


@dataclass(slots=True)
class AllClasses(Repeats):
    """One anchor settles its team's class, and what the second lacks settles the other two."""


def _all_settled(state: State, pattern: Pattern) -> Step | None:
    classes, teams, masks = pattern.classes, pattern.teams, state.masks
    if not len(classes) == len(teams) == 3 or (pattern.scope & state.open).bit_count() < 2:
        return None
    holders = [holding(state, members) for members in classes]
    if not pattern.scope & ~(holders[0] & holders[1] & holders[2]):
        return None
    for (a, b, c), (first, second, third) in product(permutations(range(3)), repeat=2):
        settled, lacking = teams[first] & ~holders[b] & ~holders[c], teams[second] & ~holders[c]
        if settled and lacking:
            known, other = (lowest(cells & ~state.open or cells) for cells in (settled, lacking))
            allowed = dict(zip((first, second, third), (a, b, c), strict=True))
            anchors = {known: classes[b] | classes[c], other: classes[c]}
            reason = AllClasses(pattern, anchors, tuple(classes[allowed[n]] for n in range(3)))
            pairs = zip(teams, reason.allowed, strict=True)
            kept = ((v, mask) for team, mask in pairs for v in bits(team) if masks[v] & ~mask)
            return state.narrowing(reason, sorted(kept))
    return None


@technique(
    "class-pattern",
    "Repeating classes",
    Level.BASIC,
    20,
    "The classes of the digits repeat along this kind of line, so what one cell shows carries on.",
    when=may_relate("at-least", "same-class", "other-class"),
)
def class_pattern(state: State, changed: int) -> Step | None:
    for pattern in from_relations(state, _patterns):
        if not pattern.scope & changed:
            continue
        state.budget.spent += 1
        if step := _all_settled(state, pattern):
            return step
        for reading in _readings(state, pattern):
            allowed = [
                (v, mask)
                for team, mask in zip(pattern.teams, reading.allowed, strict=True)
                for v in bits(team & holding(state, state.model.symbols & ~mask))
                if v not in reading.anchors
            ]
            if allowed and (step := state.narrowing(reading, sorted(allowed))):
                if pattern.relations[0].op == "at-least":
                    step.technique = HIGH_LOW
                return step
    return None
