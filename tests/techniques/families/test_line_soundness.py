"""Random clues on random candidates, true and false: each trick alone is true, proved and told."""

import random
from collections import Counter

import pytest

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Solver, opening
from stepsolver.explain.telling import step_text
from stepsolver.proof import check_trace
from stepsolver.rules import compile_puzzle
from stepsolver.story.telling import told
from stepsolver.techniques import all_techniques
from tests.rules.trials import SEEDS, Trial, settings_for

ROUNDS = 10 * len(SEEDS)
FIRST = ("partner-digits", "between-range", "lockout-range")
"""What a solve would have done before a trick, which need not speak well of what these break."""
TRICKS = {
    "thermo": "thermo-bounds partner-digits",
    "slow-thermo": "thermo-bounds",
    "tardis": "too-few-partners room-for-others",
    "between": "between-range line-ends ends-apart",
    "lockout": "lockout-range line-ends nearly-filled",
    "whispers": "dot-digits class-pattern too-few-partners",
    "entropic": "class-pattern",
    "limited-digits": "line-palette line-palette-known line-twin",
    "quadruple": "listed-digits spread-copies clue-count",
    "look-and-say": "listed-digits spread-copies forced-copies",
    "counting-circles": "circle-sum circle-variety circle-houses circles-in-house forced-copies",
    "pressure-gauge": "gauge-reading",
    "pointing-arrow": "pointer pointed-copy",
    "index": "pointer reverse-index index-thirds",
}


def _own(steps, id):
    return [at for at, step in enumerate(steps) if at and step.technique.id not in {*FIRST} - {id}]


def _steps(trial, id, rng):
    """A few steps of one technique, some trimmed. Also whether the position has an answer."""
    clue = trial.clue()
    model, keep = compile_puzzle(trial.sudoku([clue])), rng.choice([0.1, 0.4, 0.8])
    true, symbols = rng.random() < 0.6, bits(model.symbols)
    renamed = dict(
        zip(symbols, symbols if true else rng.sample(symbols, len(symbols)), strict=True)
    )
    marks = {
        v: mask_of(d for d in bits(model.symbols) if rng.random() < keep)
        | 1 << renamed[trial.digit[cell]]
        for cell, v in model.index.items()
    }
    solver = Solver(model, tuple(t for t in all_techniques() if t.info.id in (id, *FIRST)))
    digits = {v: bits(mask)[0] for v, mask in marks.items() if len(bits(mask)) == 1}
    solver.take(opening(model, digits, marks))
    while len(solver.steps) < 40 and not solver.state.broken and (step := solver.find(Level.HARD)):
        if step.removed and rng.random() < 0.4:
            (v, gone), step.before = rng.choice(step.removed), tuple(solver.state.masks)
            step = step.narrowed(((v, 1 << rng.choice(bits(gone))),), step.facts)
        solver.take(step)
        if len(_own(solver.steps, id)) == 3:
            break
    return solver.trace(), true and trial.holds(clue, trial.digit)


@pytest.mark.parametrize("kind", TRICKS)
def test_steps_are_true_proved_and_told(kind):
    rng, taken = random.Random(kind), Counter()
    settings = [each for each in settings_for(kind) if each.name not in ("not", "modifier")]
    for seed in range(ROUNDS):
        for id in TRICKS[kind].split():
            trial = Trial(kind, rng.choice(settings), seed)
            trace, has_answer = _steps(trial, id, rng)
            taken[id] += len(_own(trace.steps, id))
            for each in (trace, told(trace)):
                own = _own(each.steps, id)
                texts = [step_text(each, at) for at in own]
                assert [str(failure) for failure in check_trace(each, only=own)] == [], texts
                if has_answer:
                    truth = (trial.digit[cell] for cell in each.model.board.cells)
                    assert all(m >> d & 1 for m, d in zip(each.state.masks, truth, strict=False))
    assert taken.total()
