"""Holds what steps say against the board and the proof, in solves, hints and wrong positions.

python -m bench.accounts everyday rare newspaper bosanowa atlas --wrong 2 --hints
python -m bench.accounts everyday --technique sum-pair --every 5 --show 3
"""

import json
import random
import re
import traceback
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import click

import stepsolver
from bench.puzzles import Entry, entries
from stepsolver.constraints.bits import bits
from stepsolver.engine import Level, Trace
from stepsolver.explain.ideas import Narrator
from stepsolver.explain.steps import explained
from stepsolver.proof import check_trace
from stepsolver.puzzle import Position, Puzzle
from stepsolver.solving.running import run, start
from stepsolver.statements import Among, Blocked, Either, Form, Role, Statement, Ways
from stepsolver.story.shortening import shortened, shortest

GARBLED = re.compile(
    r"[{}]|\bNone\b(?! of)|\S  |\S [,.;]|\.\.|\bthe the\b|\b(?:and|but|so|or)\.|\(\)"
)
_WORK = 400_000


def lapses(trace: Trace, at: int) -> Iterator[str]:
    """Where a step forgets what the reader holds: the board before it, as its steps left it."""
    step, model = trace.steps[at], trace.model
    board = step.before
    statements = step.statements(model)
    # "r1c1 is 2 or 5, and it sees a 2" rules the 2 out in the same breath.
    seen = [each.claim for each in statements if isinstance(each.claim, Blocked)]
    for statement in _outside_cases(statements):
        claim = statement.claim
        if statement.silent or step.broken:
            continue
        if isinstance(claim, Among):
            for v in claim.variables:
                left = board[v] | sum(each.digits for each in seen if each.variables == (v,))
                if claim.form is Form.LISTED and claim.mask & model.domains[v] & ~left:
                    yield f"offers {model.variables[v].name} a candidate that is gone"
                held = not board[v] & ~claim.mask and v not in dict(step.placed)
                if held and statement.is_inference:
                    yield f"proves again what is known of {model.variables[v].name}"
        elif isinstance(claim, Ways | Either) and claim.within(board) != claim:
            yield "offers a way that the candidates rule out"


def _outside_cases(statements: tuple[Statement, ...]) -> Iterator[Statement]:
    return (each for each in statements if each.role is not Role.SUPPOSED)


@dataclass
class Audit:
    techniques: tuple[str, ...]
    prove: bool
    show: int
    steps: Counter[str] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)
    samples: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    faults: Counter[str] = field(default_factory=Counter)

    def fault(self, technique: str, text: str) -> None:
        self.faults[technique] += 1
        if self.faults[technique] <= 3:
            click.echo(f"FAULT [{technique}] {text}")

    def read(self, name: str, trace: Trace) -> None:
        steps = [step for step in explained(trace) if step.at and self._is_wanted(trace, step.at)]
        narrator = Narrator(trace, 0)
        texts = {step.at: step.text for step in steps}
        for step in steps:
            terse = narrator.text([step.at])
            self.steps[step.technique] += 1
            self.words[step.technique] += len(re.findall(r"[A-Za-z]\w*", terse))
            self.samples[step.technique].append(f"{name} {step.id}: {step.text}\n      ~ {terse}")
            found = [*lapses(trace, step.at)]
            found += [f"garbled at {m[0]!r}" for m in GARBLED.finditer(f"{step.text} {terse}")]
            for lapse in found:
                self.fault(step.technique, f"{name} step {step.id} {lapse}: {step.text}")
        for failure in check_trace(trace, only=list(texts)) if self.prove else ():
            self.fault(failure.technique, f"{name} {failure}\n    {texts[failure.at]}")

    def _is_wanted(self, trace: Trace, at: int) -> bool:
        return not self.techniques or trace.steps[at].technique.id in self.techniques


def wrong_position(puzzle: Puzzle, solved: Trace, rng: random.Random) -> Position:
    """Part of the solve, and then a digit that the cell does not have."""
    cells, state = puzzle.board.cells, solved.state
    placed = [pair for step in solved.steps[1:] for pair in step.placed]
    *right, (v, _) = placed[: rng.randint(1, len(placed))]
    seen = {digit for w, digit in (*solved.steps[0].placed, *right) if state.peers[v] >> w & 1}
    wrong = [d for d in bits(solved.model.symbols & ~state.masks[v]) if d not in seen][:12]
    entered = [*right, (v, rng.choice(wrong))] if wrong else right
    return Position(entries={cells[w]: digit for w, digit in entered})


def follow_hints(puzzle: Puzzle) -> Iterator[Trace]:
    placed: dict[str, int] = {}
    while (hint := stepsolver.hint(puzzle, entries=placed, max_level="expert")).status == "hint":
        if f"{hint.placed.cell} is {hint.placed.digit}." in hint.text.rpartition("\n")[2]:
            raise AssertionError(f"the hint gives its digit away: {hint.text}")
        placed[hint.placed.cell] = hint.placed.digit
        yield hint._trace
    if hint.status not in ("solved", "stuck"):
        raise AssertionError(f"hints end in {hint.status}: {hint.text}")


def audit_puzzle(audit: Audit, entry: Entry, level: Level, wrong: int, hints: bool) -> None:
    puzzle, rng = entry.load(), random.Random(entry.name)
    solved = run(start(puzzle), level)
    audit.read(entry.name, shortest(solved, Level.HARD)[0])
    for _ in range(wrong if any(step.placed for step in solved.steps[1:]) else 0):
        position = wrong_position(puzzle, solved, rng)
        solver = start(puzzle, position)
        solver.state.budget.limit = _WORK
        if (broken := run(solver, Level.HARD)).state.broken:
            entered = " ".join(f"{cell}={digit}" for cell, digit in position.entries.items())
            audit.read(f"{entry.name} with {entered}", shortened(broken))
            if hints:
                stepsolver.hint(puzzle, entries=entered)
    for trace in follow_hints(puzzle) if hints else ():
        audit.read(f"{entry.name} (hint)", trace)


@click.command()
@click.argument("sets", nargs=-1, required=True)
@click.option("--technique", "techniques", multiple=True, help="Only steps with these ids (a,b).")
@click.option("--only", multiple=True, help="Puzzles whose name has this in it.")
@click.option("--rows", type=Path, help="From bench.corpus: take quick puzzles with those steps.")
@click.option("--most", default=10_000, help="Puzzles from each set; with --rows, for each id.")
@click.option("--every", default=1, help="Take every Nth puzzle.")
@click.option("--max-level", default="expert", show_default=True)
@click.option("--wrong", default=0, help="Wrong entries to follow to a clash, in each puzzle.")
@click.option("--hints", is_flag=True, help="Also follow hints through each puzzle.")
@click.option("--prove/--no-prove", default=True)
@click.option("--show", default=0, help="Texts to print of each technique, in full and tersely.")
def main(sets, techniques, only, rows, most, every, max_level, wrong, hints, prove, show) -> None:
    """Audit the puzzles of SETS that have one answer. Exits 1 on a fault."""
    ids = tuple(id for each in techniques for id in each.split(","))
    audit, count = Audit(ids, prove, show), 0
    for name in sets:
        chosen = [e for e in entries(name) if e.verdict == "unique"]
        chosen = [e for e in chosen if not only or any(word in e.name for word in only)][::every]
        if rows:
            saved = [row for row in map(json.loads, rows.open()) if row["set"] == name]
            saved.sort(key=lambda row: row["seconds"])
            having = ([r["name"] for r in saved if id in r["techniques"]][:most] for id in ids)
            names = {each for some in having for each in some}
            chosen = [e for e in chosen if e.name in names]
        for entry in chosen if rows else chosen[:most]:
            count += 1
            try:
                audit_puzzle(audit, entry, Level[max_level.upper()], wrong, hints)
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                audit.fault(f"crash {place.filename}:{place.lineno}", f"{entry.name}: {error!r}")
    for id, steps in audit.steps.most_common():
        click.echo(f"{id}: {steps} steps, {audit.words[id] / steps:.0f} words each")
        for sample in random.Random(0).sample(audit.samples[id], min(show, steps)):
            click.echo(f"    {sample}")
    click.echo(f"{count} puzzles, {audit.steps.total()} steps, faults: {dict(audit.faults) or 0}")
    raise SystemExit(int(bool(audit.faults)))


if __name__ == "__main__":
    main()
