"""A trace's steps as users and their programs see them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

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


Fields = dict[str, Any]
"""Some of an `ExplainedStep`'s."""


@dataclass(kw_only=True)
class ExplainedStep:
    """Most fields are made on first use. A printed walkthrough needs few, and an app few others."""

    id: int
    technique: str
    name: str
    level: LevelName
    rules: list[str] = field(init=False)
    uses: list[int] = field(init=False)
    cells: list[str] = field(init=False)
    placed: list[Placement] = field(init=False)
    removed: list[Removal] = field(init=False)
    narrowed: list[Narrowing] = field(init=False)
    findings: list[str] = field(init=False)
    inferences: int
    split: bool
    text: str = field(init=False)
    statements: list[Record] = field(init=False)
    candidates: dict[str, list[int]] = field(init=False)
    peeks: bool | None = field(default=None, metadata={"json": None})
    """In a fog puzzle: whether it uses anything that the player cannot see."""
    revealed: Revealed | None = field(default=None, metadata={"json": None})
    letters: dict[str, str] | None = field(init=False, metadata={"json": None})
    """By cell, the letters that it adds to the reader's grid or changes there."""
    colours: dict[str, str] | None = field(init=False, metadata={"json": None})
    at: int = field(repr=False, compare=False, metadata={"json": False})
    """Its position in the trace."""
    _source: "_Source | None" = field(repr=False, compare=False, metadata={"json": False})

    def __getattr__(self, name: str) -> Any:
        known = self.__dict__
        if name not in self.__dataclass_fields__ or not (source := known.get("_source")):
            raise AttributeError(name)
        for each, value in source.fields_with(name, self.at).items():
            known.setdefault(each, value)
        return known[name]

    def __getstate__(self) -> Fields:
        """A copy, or another process, gets every field and not the trace behind them."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__} | {"_source": None}

    def but(self, **changes: Any) -> "ExplainedStep":
        """A copy with some fields changed."""
        twin = ExplainedStep.__new__(ExplainedStep)
        twin.__dict__ = vars(self) | changes
        return twin


def explained(
    trace: Trace, *, full: bool = False, opening: bool = True, first_id: int | None = None
) -> list[ExplainedStep]:
    """Numbered from 1. The opening step is left out if it writes nothing in, or on request.

    A placement lists the peers that lose its digit: all when `full`, else those that are used.
    With a `first_id`, the opening step is kept and has that number.
    """
    first = 0 if first_id or (opening and trace.steps[0].changed) else 1
    source = _Source(trace, full, first, first_id or 1 - first)
    return [
        ExplainedStep(
            id=at + source.shift,
            technique=step.technique.id,
            name=step.technique.name,
            level=step.technique.level.label,
            inferences=step.inferences,
            split=bool(step.branches),
            at=at,
            _source=source,
        )
        for at, step in enumerate(trace.steps[first:], first)
    ]


class _Source:
    """Makes the fields of one trace's steps. Its step at `first` is the first that is shown."""

    def __init__(self, trace: Trace, full: bool, first: int, shift: int) -> None:
        self.trace, self.full, self.first, self.shift = trace, full, first, shift

    def fields_with(self, name: str, at: int) -> Fields:
        """One field, and those that come with it."""
        trace, model = self.trace, self.trace.model
        if name == "text":
            return {"text": step_text(trace, at, self.shift)}
        if name == "statements":
            return {"statements": records(statements_at(trace, at), model)}
        if name == "cells":
            return {"cells": cells_at(trace, at) if at else cells_of(model, trace.steps[0].changed)}
        if name == "placed":
            placed = trace.steps[at].placed if at else ()
            return {"placed": [Placement(model.variables[v].name, digit) for v, digit in placed]}
        return self._effects[at]

    @cached_property
    def _effects(self) -> list[Fields]:
        """What each step rests on and does. These follow the board, so all are made at once."""
        trace, model, variables = self.trace, self.trace.model, self.trace.model.variables
        used = None if self.full else _used_sweeps(trace)
        masks, has, effects = list(model.domains), Lettering(model), []
        for at, step in enumerate(trace.steps):
            removed, houses = _removals(model, step, masks, None if used is None else used[at])
            had, has = has, lettering_at(trace, at) if at >= self.first else has
            cells = [v for v in sorted(step.changed if at else ()) if v < model.cell_count]
            effects.append(
                {
                    "rules": _labels([*step.evidence(model).constraints, *houses]),
                    "uses": [each + self.shift for each in trace.uses(at) if each >= self.first],
                    "removed": [Removal(variables[v].name, [*bits(gone)]) for v, gone in removed],
                    "narrowed": _narrowings(model, step) if step.removed else [],
                    "findings": [Voice(model).demand(fact) for fact in step.facts],
                    "candidates": {
                        variables[v].name: [*bits(masks[v] & step.before[v])] for v in cells
                    },
                    "letters": _news(model, had.letters, has.letters),
                    "colours": _news(model, had.painting.by_cell, has.painting.by_cell),
                }
            )
        return effects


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
