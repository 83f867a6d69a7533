"""Positions on which one technique is tried alone."""

from typing import NamedTuple

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Solver, opening
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.telling import step_text
from stepsolver.formats import load
from stepsolver.proof import check_trace
from stepsolver.rules import compile_puzzle
from stepsolver.techniques import all_techniques


class Found(NamedTuple):
    conclusion: str
    text: str


def sudoku(*rules, front=""):
    lines = "\n".join(f"clue{number}: {rule}" for number, rule in enumerate(rules))
    plain = "" if "board" in front else "sudoku 9x9\n"
    return compile_puzzle(
        load(f"---\nformat: open-rules\n{front}\n---\n```rules\n{plain}{lines}\n```\n")
    )


def alone(technique, model, digits, marks):
    """A solver with one technique, or a tuple of them."""
    ids = (technique,) if isinstance(technique, str) else technique
    chosen = tuple(t for t in all_techniques() if t.info.id in ids)
    assert chosen
    solver = Solver(model, chosen)
    solver.take(opening(model, digits, marks))
    return solver


def step_of(technique, model, nth=1, **cells):
    """A technique's nth step, once proved, or None. A cell is given its digit as a number, or its
    candidates as a string."""
    index = {str(cell): v for cell, v in model.index.items()}
    digits = {index[name]: d for name, d in cells.items() if isinstance(d, int)}
    marks = {index[name]: mask_of(map(int, d)) for name, d in cells.items() if isinstance(d, str)}
    solver = alone(technique, model, digits, marks)
    for _ in range(nth):
        if (step := solver.find(Level.EXPERT)) is None:
            return None
        solver.take(step)
    assert check_trace(solver.trace()) == []
    voice, alike = Voice(model), {}
    for v, gone in step.removed:
        alike.setdefault("".join(map(str, bits(gone))), []).append(voice.name(v))
    concluded = [f"{voice.name(v)} = {digit}" for v, digit in step.placed]
    concluded += [f"{' '.join(names)} lose {gone}" for gone, names in alike.items()]
    return Found(
        "; ".join([*concluded, *map(voice.demand, step.facts)]), step_text(solver.trace(), nth)
    )


def without(digits, cells):
    """Marks that take some digits from some cells."""
    return dict.fromkeys(cells.split(), "".join(d for d in "123456789" if d not in digits))
