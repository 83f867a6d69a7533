"""On random grids with random clues of each kind, every step is true, proved and can be told."""

import re

import pytest

from stepsolver.engine import Level
from stepsolver.explain.telling import step_text
from stepsolver.proof import answers, check_trace
from stepsolver.puzzle import Position
from stepsolver.rules import compile_puzzle, kinds, rule_of
from stepsolver.solving.running import run, start
from stepsolver.story.shortening import trimmed
from tests.rules.trials import KINDS, SEEDS, Trial, settings_for

COMPANIONS = ["cage", "thermo", "whispers", "renban", "arrow", "kropki"]
THOROUGH = len(SEEDS) > 1
WORK = 30_000 if THOROUGH else 1_500
_GARBLED = re.compile(r"[{}]|\bNone\b|\S  | [,.;]|\.\.|\bthe the\b|\b(?:and|but|so)\.")


def _settings(kind):
    """The large board is the slowest, and few kinds need it."""
    large = THOROUGH or kind in ("sudoku", "magic-square", "summit", "shifter-line")
    return [setting for setting in settings_for(kind) if large or setting.size < 9]


def _clues(trial):
    """One clue of a whole-board kind; else a few, and one of a common kind for them to meet."""
    first = trial.clue()
    if kinds()[trial.kind].shared or len(rule_of(first, trial.board).drawn_cells()) not in range(
        1, 10
    ):
        return [first]
    return [first, trial.clue(), trial.clue(trial.rng.choice(COMPANIONS))]


def _answer(trial, clues, model):
    """A grid that meets the clues: the trial's own if it does. None if there is no such grid."""
    if all(trial.holds(clue, trial.digit) for clue in clues):
        return trial.digit
    found = answers(model, model.domains, limit=1) if trial.board.rows < 9 else []
    return dict(zip(trial.board.cells, found[0], strict=False)) if found else None


def _position(trial, digit, clues):
    """True digits and marks. The clues' own cells are mostly left open."""
    rng, symbols = trial.rng, trial.board.symbols
    drawn = {cell for clue in clues for cell in rule_of(clue, trial.board).drawn_cells()}
    filled = {4: 0.1, 6: 0.25, 9: 0.45}[trial.board.rows]
    entries = {c: d for c, d in digit.items() if rng.random() < (0.1 if c in drawn else filled)}
    marks = {
        cell: frozenset({digit[cell], *rng.sample(symbols, rng.randint(1, len(symbols) - 1))})
        for cell in trial.board.cells
        if cell not in entries and rng.random() < 0.3
    }
    return Position(entries=entries, marks=marks)


def _check(trace, trial):
    assert [str(failure) for failure in check_trace(trace)] == [], str(trial)
    for at, step in enumerate(trace.steps):
        text = step_text(trace, at)
        assert text.endswith(".") and not _GARBLED.search(text), (step.technique.id, text)


def _check_true(trace, answer, trial):
    truth = [answer[cell] for cell in trial.board.cells]
    for step in trace.steps:
        loses = any(v < len(truth) and gone >> truth[v] & 1 for v, gone in step.removed)
        misplaces = any(truth[v] != digit for v, digit in step.placed)
        assert not (loses or misplaces or step.broken), (str(trial), step.technique.id)
    assert not trace.state.broken, str(trial)


@pytest.mark.parametrize("kind", KINDS)
def test_steps_are_true_proved_and_told(kind):
    for trial in (Trial(kind, setting, seed) for setting in _settings(kind) for seed in SEEDS):
        clues = _clues(trial)
        puzzle = trial.sudoku(clues)
        model = compile_puzzle(puzzle)
        answer = _answer(trial, clues, model)
        solver = start(puzzle, _position(trial, answer or trial.digit, clues), model=model)
        solver.state.budget.limit = WORK
        trace = run(solver, Level.EXPERT if trial.setting.name == "4x4" else Level.HARD)
        if answer:
            _check_true(trace, answer, trial)
        _check(trace, trial)
        if THOROUGH or trial.setting.name in ("6x6", "modifier", "not"):
            _check(trimmed(trace), trial)
