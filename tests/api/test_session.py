import gc
import pickle
from contextlib import suppress
from threading import Event, Timer
from typing import get_args, get_type_hints

import pytest

import stepsolver
from stepsolver import CancelledError, OutOfTimeError, Session, load, loads
from stepsolver.engine import Solver
from stepsolver.proof import answers
from stepsolver.rules import compile_puzzle
from stepsolver.solving import foresight
from stepsolver.watching import watched
from tests.classics import EXPERT, HARD

DETAILS = get_args(stepsolver.Detail)


class SetAfter:
    """A cancel that comes at a fixed point of the work."""

    def __init__(self, looks):
        self.looks = looks

    def is_set(self):
        self.looks -= 1
        return self.looks < 0


@pytest.fixture
def searches(monkeypatch):
    made, find = [], Solver.find
    monkeypatch.setattr(Solver, "find", lambda *arguments: made.append(1) or find(*arguments))
    return made


@pytest.mark.parametrize("source", [HARD, "example/killer", "atlas/2-17"])
def test_a_session_answers_as_the_functions_do(source):
    puzzle, entries = load(source), {}
    session = Session(puzzle)
    for _ in range(4):
        for detail in DETAILS:
            hint = session.hint(entries=entries, detail=detail)
            alone = stepsolver.hint(puzzle, entries=entries, detail=detail)
            assert hint.to_json() == alone.to_json()
        entries[hint.placed.cell] = hint.placed.digit
    assert session.walkthrough(entries=entries) == stepsolver.walkthrough(puzzle, entries=entries)
    entries[hint.placed.cell] = hint.placed.digit % 6 + 1
    assert session.hint(entries=entries).cells == [hint.placed.cell]
    assert session.check(entries=entries) == stepsolver.check(puzzle, entries=entries)


def test_later_rungs_and_ideas_search_for_nothing(searches):
    session = Session(load("example/killer"))
    session.hint(detail="nudge")
    assert searches
    searches.clear()
    for detail in DETAILS:
        session.hint(detail=detail, idea=len(session.hint().ideas))
    assert not searches


def test_a_right_entry_is_judged_without_solving_again(searches):
    session = Session(load(HARD))
    first = session.hint().placed
    searches.clear()
    assert len(session.hint(entries={first.cell: first.digit}).steps) == 1
    assert len(searches) <= 2


def test_a_result_can_be_changed_without_harm_to_the_next():
    session = Session(load("example/killer"))
    session.hint().steps.clear()
    assert session.hint().steps


@pytest.mark.parametrize("call", [stepsolver.hint, stepsolver.walkthrough])
def test_a_time_limit_raises(call):
    with pytest.raises(OutOfTimeError, match="1e-09 s"):
        call(load(EXPERT), timeout=1e-9)
    for bad in ({"timeout": 0}, {"timeout": "3"}, {"cancel": True}):
        with pytest.raises(stepsolver.InvalidInputError):
            call(load(EXPERT), **bad)


def test_a_session_is_as_good_after_a_cancel_at_any_point():
    puzzle = load("example/killer")
    expected = stepsolver.walkthrough(puzzle)
    entries = {"r1c1": expected.grid[0][0]}
    foresight._kept.cache_clear()
    session = Session(puzzle)

    def at_last(call, **options):
        for attempt in range(20):
            with suppress(CancelledError):
                result = call(cancel=SetAfter(3**attempt), **options)
                break
        assert attempt > 1
        return result

    assert at_last(session.hint, entries=entries) == stepsolver.hint(puzzle, entries=entries)
    assert at_last(session.walkthrough) == expected


def test_a_cancel_is_no_verdict():
    with pytest.raises(CancelledError):
        stepsolver.verify(load(EXPERT), cancel=SetAfter(5))


def test_another_thread_can_end_an_endless_count():
    model, cancel = compile_puzzle(loads("." * 81)), Event()
    Timer(0.3, cancel.set).start()
    with watched(cancel=cancel), pytest.raises(CancelledError):
        answers(model, model.domains, limit=10**9)


def test_results_have_literal_types():
    assert get_type_hints(stepsolver.Hint)["status"] is stepsolver.HintStatus
    assert "needs-guess" in get_args(get_type_hints(stepsolver.Verification)["verdict"])
    assert all(getattr(stepsolver, name) for name in stepsolver.__all__)


def test_the_collector_is_left_as_it_was_found():
    before = gc.get_threshold()
    with pytest.raises(OutOfTimeError):
        stepsolver.walkthrough(load(EXPERT), timeout=1e-9)
    assert gc.get_threshold() == before


def test_a_step_that_is_sent_elsewhere_has_all_its_fields():
    steps = stepsolver.walkthrough(load("example/thermo")).steps
    sent = pickle.loads(pickle.dumps(steps))
    assert sent == steps
    assert sent[1]._source is None
