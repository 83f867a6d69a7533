"""One real puzzle, measured for the corpus report."""

import traceback
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import process_time

from bench.puzzles import Entry
from bench.stalls import wrong_step
from stepsolver.api.verify.deciding import (
    INVALID,
    MULTIPLE,
    NO_SOLUTION,
    UNDECIDED,
    UNSUPPORTED,
    Decision,
    decide,
)
from stepsolver.api.verify.difficulty import difficulty
from stepsolver.constraints import FACT, HOUSE_KINDS
from stepsolver.engine import Level, Trace
from stepsolver.errors import InvalidInputError, OutOfTimeError, UnsupportedError
from stepsolver.proof import check_trace, spare_clues
from stepsolver.statements import Role, Statement, Ways, cited_by, every_statement
from stepsolver.techniques import all_techniques
from stepsolver.watching import watched


@dataclass
class Row:
    """Figures on steps are of the trimmed trace, without its opening."""

    name: str
    held_out: bool
    listed: str
    rating: float | None
    verdict: str = ""
    message: str = ""
    seconds: float = 0.0
    """CPU time to reach the verdict, with trimming, without reading the file."""
    finished: bool = False
    level: str = ""
    splits: int = 0
    work: int = 0
    out_of_work: bool = False
    difficulty: float | None = None
    disagrees: bool = False
    wrong_step: bool = False
    techniques: dict[str, int] = field(default_factory=dict)
    on_clues: int = 0
    """Steps that cite a clue other than a house."""
    enumerated: int = 0
    """Of those, the ones that list ways for two or more clues at once."""
    checked: int = 0
    unproved: int = 0
    proof_seconds: float = 0.0
    cited: int = 0
    spare: dict[str, int] = field(default_factory=dict)
    """By technique, the cited clues that its steps could do without."""
    faults: list[str] = field(default_factory=list)


def measure(entry: Entry, max_level: Level, check: bool, timeout: float) -> Row:
    row = Row(entry.name, entry.held_out, entry.verdict, entry.rating)
    all_techniques()
    try:
        decision = _decide(row, entry, max_level, timeout)
        _compare(row, entry, decision)
        row.difficulty = difficulty(decision.shown)
        if row.finished:
            _describe(row, decision.shown)
        if check:
            with watched(timeout):
                _prove(row, decision)
    except (InvalidInputError, UnsupportedError, OutOfTimeError) as error:
        row.message = str(error)
        if row.verdict:
            row.faults.append(f"its steps were not all checked: {error}")
        else:
            verdicts = {InvalidInputError: INVALID, UnsupportedError: UNSUPPORTED}
            row.verdict = verdicts.get(type(error), UNDECIDED)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        row.verdict = row.verdict or "crashed"
        row.faults.append(f"{error!r} at {place.filename}:{place.lineno}")
    return row


def _decide(row: Row, entry: Entry, max_level: Level, timeout: float) -> Decision:
    puzzle = entry.load()
    began = process_time()
    try:
        with watched(timeout):
            decision = decide(puzzle, max_level)
        shown = decision.shown
    finally:
        row.seconds = process_time() - began
    budget = decision.solver.state.budget
    row.verdict, row.finished, row.level = decision.verdict, shown.solved, str(shown.level)
    row.splits, row.work, row.out_of_work = shown.splits, budget.spent, budget.exhausted
    return decision


def _compare(row: Row, entry: Entry, decision: Decision) -> None:
    found = row.verdict if row.verdict in (MULTIPLE, NO_SOLUTION) else "unique"
    if found != entry.verdict:
        row.faults.append(f"{row.verdict}, but listed as {entry.verdict}")
    elif entry.answer and decision.answers != [entry.answer]:
        row.faults.append("the answer differs from the listed one")
    row.disagrees = bool(row.faults)
    row.finished &= not row.disagrees
    trace = decision.solver.trace()
    if (at := wrong_step(trace, entry)) is not None:
        row.wrong_step = True
        row.faults.append(f"step {at} ({trace.steps[at].technique.id}) loses a true digit")


def _describe(row: Row, shown: Trace) -> None:
    row.techniques = dict(Counter(step.technique.id for step in shown.steps[1:]))
    for step in shown.steps[1:]:
        kinds = {c.clue.kind for c in step.evidence(shown.model).constraints}
        if kinds - HOUSE_KINDS - {FACT}:
            row.on_clues += 1
            row.enumerated += is_enumeration(step.statements(shown.model))


def is_enumeration(statements: Sequence[Statement]) -> bool:
    """Whatever its id: its lists of ways, or its cases that go through one, span several clues."""
    every = list(every_statement(statements))
    listed = [each.claim for each in every if isinstance(each.claim, Ways)]
    clues = {c.clue for ways in listed for c in ways.demands}
    if listed:
        cases = (each.body for each in statements if each.role is Role.SUPPOSED)
        clues |= {
            c.clue for body in cases for each in every_statement(body) for c in cited_by(each)
        }
    return sum(not clue.is_house and not clue.is_finding for clue in clues) > 1


def _prove(row: Row, decision: Decision) -> None:
    """Both traces are proved: trimming changes what a step concludes and cites."""
    began, shown = process_time(), decision.shown
    for name, trace in (("whole", decision.solver.trace()), ("trimmed", shown)):
        failures = check_trace(trace)
        row.checked += len(trace.steps) - 1
        row.unproved += len({failure.at for failure in failures})
        row.faults += [f"{name} trace, {failure}" for failure in failures[:3]]
    spare = Counter[str]()
    for step in shown.steps[1:]:
        cited = {c.clue for c in step.evidence(shown.model).constraints if c.clue.kind != FACT}
        row.cited += len(cited)
        spare[step.technique.id] += len(spare_clues(step, shown.model))
    row.spare, row.proof_seconds = dict(+spare), process_time() - began
