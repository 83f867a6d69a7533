"""Classes that repeat along a line: high and low, odd and even, the three entropic groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations

from stepsolver.constraints import Clue, Model, Relation
from stepsolver.constraints.bits import bits, lowest, mask_of, span
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.statements import Argument
from stepsolver.statements.lines import Classed, InClasses
from stepsolver.techniques.families.lines.ties import from_relations, may_relate, ties_by_cell
from stepsolver.techniques.premises import concluded, fewest_premises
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
class Pattern(Reason):
    """The cells of a team are all in one class, and different teams are in different classes."""

    classes: tuple[int, ...]
    teams: tuple[tuple[int, ...], ...]
    relations: tuple[Relation, ...]
    scope: int

    def allowed(self, masks: Sequence[int]) -> dict[int, int]:
        """What is left to each cell, once a team takes no class that one of its cells lacks."""
        offers = tuple(
            sum([each for each in self.classes if all(masks[v] & each for v in team)])
            for team in self.teams
        )
        dealt = _dealt(self.classes, offers)
        return {v: mask for team, mask in zip(self.teams, dealt, strict=True) for v in team}

    def evidence(self, step: Step, model: Model) -> Evidence:
        ruled_out = concluded(step, model).items()

        def follows(masks: list[int]) -> bool:
            allowed = self.allowed(masks)
            if step.broken:
                return not any(allowed.values())
            return not any(allowed[v] & gone for v, gone in ruled_out)

        evidence = fewest_premises(step, model, bits(self.scope), follows)
        for v in list(evidence.absent):
            evidence.lacks(v, ~sum(self.classes) & ~step.before[v])
        return evidence.cite(*self.relations)

    def argue(self, step: Step, say: Argument) -> None:
        claim = Classed(bits(self.scope), self.teams, self.classes, self.relations[0].clue)
        say.note(claim, *self.relations)
        say.premises()
        if cells := step.changed:
            allowed = self.allowed(say.masks)
            say.so(InClasses(cells, tuple(allowed[v] for v in cells), self.classes))
        say.conclude()


@cache
def _dealt(classes: tuple[int, ...], offers: tuple[int, ...]) -> tuple[int, ...]:
    """For each team, the classes that it has in some deal of one each."""
    deals = permutations(classes, len(offers))
    fair = [deal for deal in deals if all(map(int.__and__, deal, offers))]
    return tuple(sum({deal[at] for deal in fair}) for at in range(len(offers)))


@cache
def _classes(op: str, table: tuple[int, ...], symbols: int) -> tuple[int, ...]:
    rows = {digit: table[digit] for digit in bits(symbols)}
    if op == "at-least":
        low = mask_of(d for d, row in rows.items() if row >> d)
        high = mask_of(d for d, row in rows.items() if row & span(0, d))
        return (low, high) if low and not low & high else ()
    found = {row if op == "same-class" else symbols & ~row for row in rows.values()}
    return tuple(sorted(found, key=lowest))


def patterns(model: Model, relations: tuple[Relation, ...]) -> list[Pattern]:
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
            teams = tuple(tuple(v for v in bits(scope) if team[v] == n) for n in range(count))
            inside = tuple(link for link in links if not mask_of(link.variables) & ~scope)
            yield Pattern(classes, teams, inside, scope)


@technique(
    "class-pattern",
    "Repeating classes",
    Level.BASIC,
    20,
    "The classes of the digits repeat along this kind of line, so what one cell shows carries on.",
    when=may_relate("at-least", "same-class", "other-class"),
)
def class_pattern(state: State, changed: int) -> Step | None:
    for pattern in from_relations(state, patterns):
        if not pattern.scope & changed:
            continue
        state.budget.spent += 1
        allowed = pattern.allowed(state.masks)
        if step := state.narrowing(pattern, sorted(allowed.items())):
            if not any(allowed.values()):
                step = Step(pattern, broken=True)
            if pattern.relations[0].op == "at-least":
                step.technique = HIGH_LOW
            return step
    return None
