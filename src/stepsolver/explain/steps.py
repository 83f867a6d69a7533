"""A trace's steps as users and their programs see them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from stepsolver.constraints import FACT, Constraint, Model
from stepsolver.constraints.bits import bits
from stepsolver.engine import LevelName, Step, Trace
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.records import Record, records
from stepsolver.explain.telling import step_text
from stepsolver.statements import Holds, Role, Statement, every_statement
from stepsolver.statements.lettering import Lettering
from stepsolver.story.letters import lettering_at
from stepsolver.story.telling import statements_at


@dataclass(frozen=True, slots=True)
class Placement:
    cell: str
    digit: int


# Not frozen: a solve makes hundreds of removals and steps, and frozen ones are slow to make.
@dataclass(slots=True)
class Removal:
    cell: str
    digits: list[int]


@dataclass(frozen=True, slots=True)
class Narrowing:
    """What a gap, a total, a cell's shading or the like can no longer be."""

    subject: str
    cells: list[str]
    values: list[str]


@dataclass(frozen=True, slots=True)
class Revealed:
    """What the fog has cleared from, and the givens and clues (by label) that this shows."""

    cells: list[str]
    givens: list[Placement]
    rules: list[str]


class Account(NamedTuple):
    """The fields of a step that come from its statements."""

    cells: list[str]
    text: str
    statements: list[Record]


@dataclass(kw_only=True)
class ExplainedStep:
    """Its account is made on first use, since a walkthrough that prints ideas needs none."""

    id: int
    technique: str
    name: str
    level: LevelName
    rules: list[str]
    uses: list[int]
    cells: list[str] = field(init=False)
    placed: list[Placement]
    removed: list[Removal]
    narrowed: list[Narrowing]
    findings: list[str]
    inferences: int
    split: bool
    text: str = field(init=False)
    statements: list[Record] = field(init=False)
    candidates: dict[str, list[int]]
    peeks: bool | None = field(default=None, metadata={"json": None})
    """In a fog puzzle: whether it uses anything that the player cannot see."""
    revealed: Revealed | None = field(default=None, metadata={"json": None})
    letters: dict[str, str] | None = field(default=None, metadata={"json": None})
    """By cell, the letters that it adds to the reader's grid or changes there."""
    colours: dict[str, str] | None = field(default=None, metadata={"json": None})
    at: int = field(repr=False, compare=False, metadata={"json": False})
    """Its position in the trace."""
    _account: Callable[[], Account] = field(repr=False, compare=False, metadata={"json": False})

    def __getattr__(self, name: str) -> Any:
        if name not in Account._fields:
            raise AttributeError(name)
        self.cells, self.text, self.statements = self._account()
        return getattr(self, name)

    def __getstate__(self) -> dict[str, Any]:
        """A copy, or another process, gets the account and not the trace behind it."""
        told = partial(Account, self.cells, self.text, self.statements)
        return vars(self) | {"_account": told}


def account(trace: Trace, at: int, first_id: int, said: Sequence[Statement] | None) -> Account:
    """`said` are told in place of the step's own statements."""
    model, own = trace.model, statements_at(trace, at)
    cells = cells_of(model, focus(own, model) if at else trace.steps[at].changed)
    said = own if said is None else said
    return Account(cells, step_text(trace, at, first_id, said), records(said, model))


def explained(
    trace: Trace, *, full: bool = False, opening: bool = True, first_id: int | None = None
) -> list[ExplainedStep]:
    """Numbered from 1. The opening step is left out if it writes nothing in, or on request.

    A placement lists the peers that lose its digit: all when `full`, else those that are used.
    With a `first_id`, the opening step is kept and has that number.
    """
    model, variables = trace.model, trace.model.variables
    first = 0 if first_id or (opening and trace.steps[0].changed) else 1
    shift = first_id or 1 - first
    used = None if full else _used_sweeps(trace)
    masks = list(model.domains)
    steps, has = [], Lettering(model)
    for at, step in enumerate(trace.steps):
        removed, houses = _removals(model, step, masks, None if used is None else used[at])
        if at < first:
            continue
        had, has = has, lettering_at(trace, at)
        steps.append(
            ExplainedStep(
                id=at + shift,
                technique=step.technique.id,
                name=step.technique.name,
                level=step.technique.level.label,
                rules=_labels([*step.evidence(model).constraints, *houses]),
                uses=[position + shift for position in trace.uses(at) if position >= first],
                placed=[Placement(variables[v].name, digit) for v, digit in step.placed if at],
                removed=[Removal(variables[v].name, [*bits(gone)]) for v, gone in removed],
                narrowed=_narrowings(model, step) if step.removed else [],
                findings=[Voice(model).demand(fact) for fact in step.facts],
                inferences=step.inferences,
                split=bool(step.branches),
                candidates={
                    variables[v].name: [*bits(masks[v] & step.before[v])]
                    for v in sorted(step.changed if at else ())
                    if v < model.cell_count
                },
                letters=_news(model, had.letters, has.letters),
                colours=_news(model, had.painting.by_cell, has.painting.by_cell),
                at=at,
                _account=partial(account, trace, at, shift, None),
            )
        )
    return steps


def focus(statements: Iterable[Statement], model: Model) -> set[int]:
    """The variables to look at: those that the words speak of, but for a whole board's."""
    spoken = [each for each in every_statement(statements) if not each.silent]
    widest = max(model.board.rows, model.board.cols) + 1
    return {
        v
        for each in spoken
        if each.role is not Role.RULE or len(each.claim.variables) <= widest or len(spoken) <= 2
        if not _is_houses(each)
        for v in each.claim.variables
    }


def _is_houses(statement: Statement) -> bool:
    claim = statement.claim
    return isinstance(claim, Holds) and all(c.clue.is_house for c in claim.constraints)


def cells_at(trace: Trace, at: int) -> list[str]:
    return cells_of(trace.model, focus(statements_at(trace, at), trace.model))


def cells_of(model: Model, variables: Iterable[int]) -> list[str]:
    cells = set(variables)
    if max(cells, default=0) >= model.cell_count:
        cells = {model.index[cell] for v in cells for cell in model.variables[v].cells}
    return [model.variables[v].name for v in sorted(cells)]


def _news(model: Model, old: dict[int, str], new: dict[int, str]) -> dict[str, str] | None:
    return {model.variables[v].name: x for v, x in sorted(new.items()) if old.get(v) != x} or None


def _labels(constraints: Iterable[Constraint]) -> list[str]:
    return list({c.clue.label: None for c in constraints if c.clue.kind != FACT})


def _narrowings(model: Model, step: Step) -> list[Narrowing]:
    others = [(model.variables[v], gone) for v, gone in step.removed if v >= model.cell_count]
    return [
        Narrowing(each.name, list(map(str, each.cells)), list(map(each.label, bits(gone))))
        for each, gone in others
    ]


def _used_sweeps(trace: Trace) -> list[dict[int, set[int]]]:
    """By step: for a mask of digits, the cells whose loss of it a later step cites.

    A loss to a digit in sight is always of that digit alone.
    """
    used: list[dict[int, set[int]]] = [defaultdict(set) for _ in trace.steps]
    written: set[int] = set()
    for at, step in enumerate(trace.steps):
        for source, v, digits in trace.grounds(at):
            if v not in written:
                used[source][digits].add(v)
        written.update(dict(step.placed))
    return used


def _removals(
    model: Model, step: Step, masks: list[int], used: dict[int, set[int]] | None
) -> tuple[list[tuple[int, int]], list[Constraint]]:
    """The digits that cells lose, and the houses through which they do. Updates `masks`."""
    removed = {v: gone for v, gone in step.removed if v < model.cell_count}
    houses: list[Constraint] = []
    for v, gone in removed.items():
        masks[v] &= ~gone
    for v, digit in step.placed:
        masks[v] = 1 << digit
    for v, digit in step.placed:
        bit, peers, losers = 1 << digit, model.peers[v], 0
        for peer in bits(peers) if used is None else sorted(used[bit]):
            if masks[peer] & bit and peers & (cell := 1 << peer):
                masks[peer] ^= bit
                removed[peer] = removed.get(peer, 0) | bit
                losers |= cell
        if losers:
            houses += model.why_sees_all(v, losers)
    return sorted(removed.items()), houses
