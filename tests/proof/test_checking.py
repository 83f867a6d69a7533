"""Sound steps are proved, and each way of corrupting one is caught."""

from copy import copy
from dataclasses import dataclass, replace

import pytest

from stepsolver.constraints import Relation
from stepsolver.engine import Granted, Level, Reason, Solver, Step, TechniqueInfo, Trace, opening
from stepsolver.errors import OutOfTimeError
from stepsolver.formats import load, loads
from stepsolver.proof import check_trace, spare_clues
from stepsolver.proof.knowledge import who_sees_whom
from stepsolver.puzzle import Cell, Position
from stepsolver.rules import compile_puzzle
from stepsolver.solving.running import solve, start
from stepsolver.statements import Among, Blocked, Form, Link, Role, Total, Ways
from stepsolver.story.shortening import shortened, trimmed
from stepsolver.techniques import facts, techniques_of
from stepsolver.watching import watched
from tests.classics import EXPERT, MEDIUM, with_rules


@dataclass
class Scripted(Reason):
    script: object

    def argue(self, step, say):
        self.script(say)


def followed_by(trace, script, level=Level.EXPERT, **effect):
    """The trace with a step that says what the script does."""
    technique = TechniqueInfo("scripted", "Scripted", level, 0, "")
    step = Step(Scripted(script), technique=technique, before=tuple(trace.state.masks), **effect)
    return trace.replayed([*trace.steps, step])


def causes(trace):
    return " | ".join(failure.cause for failure in check_trace(trace))


def house(trace, name):
    return next(group for group in trace.model.houses if group.clue.name == name)


def mask(*digits):
    return sum(1 << digit for digit in digits)


@pytest.fixture(scope="module")
def solved():
    return shortened(solve(loads(MEDIUM), Level.MEDIUM))


def corrupted(trace, at, **changes):
    trace.steps[at].statements(trace.model)
    return trace.replayed([*trace.steps[:at], replace(trace.steps[at], **changes)])


def examples(trace):
    """The first step of each technique."""
    first = {}
    for at, step in enumerate(trace.steps[1:], 1):
        first.setdefault(step.technique.id, (at, step))
    assert len(first) >= 3
    return first.values()


@pytest.mark.parametrize("grid", [MEDIUM, EXPERT])
def test_a_real_solve_is_proved(grid):
    trace = solve(loads(grid))
    assert trace.solved
    assert check_trace(trace) == check_trace(trimmed(trace)) == check_trace(shortened(trace)) == []


def test_a_removal_that_is_not_stated_is_caught(solved):
    for at, step in examples(solved):
        v = next(
            v for v, m in enumerate(step.before) if m.bit_count() > 1 and v not in step.changed
        )
        wrong = corrupted(solved, at, removed=(*step.removed, (v, solved.state.masks[v])))
        (failure,) = check_trace(wrong)
        assert str(failure).startswith(f"step {at} ({step.technique.id}): it never says that")


def test_a_statement_that_the_board_does_not_follow_is_caught(solved):
    at, step = next((at, step) for at, step in examples(solved) if step.removed)
    assert "all the same" in causes(corrupted(solved, at, removed=step.removed[1:]))


def test_a_dropped_premise_is_caught(solved):
    for at, step in examples(solved):
        stated = step.statements(solved.model)
        fewer = tuple(each for each in stated if each.role is not Role.GIVEN)
        assert "does not follow" in causes(corrupted(solved, at, stated=fewer))


def test_a_dropped_house_is_caught(solved):
    for at, step in examples(solved):
        stated = step.statements(solved.model)
        for n, each in enumerate(stated):
            if each.by and each.is_inference:
                fewer = (*stated[:n], each._replace(by=()), *stated[n + 1 :])
                assert f"statement {n + 1} " in causes(corrupted(solved, at, stated=fewer))


def test_a_dropped_step_is_caught(solved):
    at = next(at for at, step in enumerate(solved.steps) if step.technique.level == Level.MEDIUM)
    without = Trace(solved.state, solved.steps[:at] + solved.steps[at + 1 :])
    assert "which no earlier step shows" in causes(without)


def test_a_witness_out_of_sight_is_caught(solved):
    at, stated, n = next(
        (at, stated, n)
        for at, step in enumerate(solved.steps[1:], 1)
        for stated in [step.statements(solved.model)]
        for n, each in enumerate(stated)
        if isinstance(each.claim, Blocked)
    )
    other = stated[n]._replace(claim=replace(stated[n].claim, witnesses=stated[n].claim.variables))
    wrong = corrupted(solved, at, stated=(*stated[:n], other, *stated[n + 1 :]))
    assert "does not see" in causes(wrong)


def test_only_the_opening_is_taken_on_trust():
    trace = start(loads("." * 16)).trace()
    granted = Step(Granted(), placed=((0, 3),), before=tuple(trace.state.masks))
    assert "does not follow, on r1c1" in causes(trace.replayed([*trace.steps, granted]))


def test_a_false_peer_is_caught():
    puzzle = load("example/classic")
    model, answer = copy(compile_puzzle(puzzle)), solve(puzzle).state.masks
    givens = {model.index[cell]: digit for cell, digit in puzzle.givens.items()}
    given = next(iter(givens))
    twin = next(v for v, m in enumerate(answer) if m == answer[given] and v not in givens)
    peers = list(model.peers)
    peers[given] |= 1 << twin
    model.peers, model._derived = tuple(peers), {}
    assert who_sees_whom(model) != peers
    solver = Solver(model, techniques_of("singles"))
    solver.take(opening(model, givens, {}))
    assert "which no earlier step shows" in causes(solver.run(Level.BASIC))


def test_a_basic_step_may_not_cite_every_rule():
    puzzle = load("example/classic")
    trace, answer = start(puzzle).trace(), solve(puzzle).state.masks
    placed = tuple(
        (v, m.bit_length() - 1) for v, m in enumerate(answer) if trace.state.open >> v & 1
    )

    def everything(say):
        say.rule(*trace.model.constraints)
        for v, left in enumerate(trace.state.masks):
            say.given([v], left)
        say.conclude()

    for level in (Level.BASIC, Level.MEDIUM, Level.HARD, Level.EXPERT):
        found = causes(followed_by(trace, everything, level, placed=placed))
        assert found.startswith(f"it uses 27 houses, and a step of level {level} may use")


def test_the_deadline_holds(solved):
    with watched(1e-9), pytest.raises(OutOfTimeError):
        check_trace(solved)


class TestContradictions:
    """r1c1 is 9, and r1c2 is after it on a thermo."""

    @pytest.fixture
    def trace(self):
        puzzle = loads(with_rules("thermo r1c1-r1c2"))
        return start(puzzle, Position(entries={Cell(1, 1): 9})).trace()

    def ending(self, trace, claim):
        def script(say):
            say.rule(*(c for c in trace.model.constraints if isinstance(c, Relation)))
            say.given([0], mask(9))
            say.so(claim)
            say.impossible()

        return causes(followed_by(trace, script, broken=True))

    def test_a_value_beyond_the_digits_is_proved(self, trace):
        assert not self.ending(trace, Total.of([(1, 1)], 10, None))

    @pytest.mark.parametrize("claim", [Among((1,), mask(9)), Total.of([(1, 1)], 11, None)])
    def test_a_clipped_or_wrong_value_is_caught(self, trace, claim):
        assert "as anything does from a contradiction" in self.ending(trace, claim)

    def test_a_false_contradiction_is_caught(self, trace):
        def script(say):
            say.given([0], mask(9))
            say.impossible(house(trace, "row 1"))

        assert "statement 2 (Absurd) does not follow" in causes(
            followed_by(trace, script, broken=True)
        )


class TestFindings:
    @pytest.fixture
    def caged(self):
        cage = "cage r1c1-r1c2-r1c3-r1c4-r1c5-r1c6-r1c7 total 40"
        trace = start(loads(with_rules(cage))).trace()
        return trace, [house(trace, "row 1"), *trace.model.clues[-1].constraints]

    def test_a_total_is_proved_and_may_be_cited(self, caged):
        trace, grounds = caged
        total = facts.total({7: 1, 8: 1}, 5)
        found = followed_by(trace, lambda say: say.conclude(*grounds), facts=(total,))
        using = {"script": lambda say: say.conclude(total), "removed": ((7, mask(5)),)}
        assert not causes(followed_by(found, **using))
        assert "neither a rule nor an earlier finding" in causes(followed_by(trace, **using))

    def test_a_wrong_total_is_caught(self, caged):
        trace, grounds = caged
        wrong = (facts.total({7: 1, 8: 1}, 6),)
        assert "does not follow" in causes(
            followed_by(trace, lambda s: s.conclude(*grounds), facts=wrong)
        )

    @pytest.mark.parametrize(("working", "is_right"), [((45, -40), True), ((45, -41), False)])
    def test_the_working_must_add_up(self, caged, working, is_right):
        trace, grounds = caged
        total = Total.of([(7, 1), (8, 1)], 5, 5, working)
        assert bool(causes(followed_by(trace, lambda say: say.so(total, *grounds)))) != is_right

    def test_a_list_that_leaves_a_way_out_is_caught(self, caged):
        trace, grounds = caged

        def listing(*ways):
            return followed_by(trace, lambda say: say.so(Ways.of([(7, 8)], zip(ways)), *grounds))

        assert not causes(listing((1, 4), (2, 3)))
        assert "(Ways) does not follow" in causes(listing((1, 4)))

    def test_spare_clues_are_those_not_needed(self, caged):
        trace, grounds = caged
        found = (facts.total({7: 1, 8: 1}, 5),)
        trace = followed_by(
            trace, lambda s: s.conclude(house(trace, "row 2"), *grounds), facts=found
        )
        assert [clue.name for clue in spare_clues(trace.steps[-1], trace.model)] == ["row 2"]


class TestCases:
    """r1c1 and r1c2 are each 1 or 2, so either way r1c3 is not 1."""

    @pytest.fixture
    def trace(self):
        marks = dict.fromkeys([Cell(1, 1), Cell(1, 2)], frozenset({1, 2}))
        return start(loads("." * 16), Position(marks=marks)).trace()

    def split(self, trace, *cases):
        def script(say):
            say.rule(house(trace, "row 1"))
            say.given([0, 1], mask(1, 2))
            for digit, *claims in cases:
                with say.suppose(Among((0,), mask(digit))):
                    for claim in claims:
                        say.so(claim, link=Link.WEAK)
            say.conclude()

        return causes(followed_by(trace, script, removed=((2, mask(1)),)))

    NOT_1 = Among((2,), ~mask(1), Form.EXCLUDED)
    BESIDE = Among((1,), mask(1))

    def test_a_sound_split_is_proved(self, trace):
        assert not self.split(trace, (1, self.NOT_1), (2, self.BESIDE, self.NOT_1))

    def test_a_case_that_is_not_argued_is_caught(self, trace):
        assert "does not follow, on r1c3" in self.split(trace, (1, self.NOT_1))

    def test_a_case_that_stops_short_is_caught(self, trace):
        assert "does not follow, on r1c3" in self.split(trace, (1, self.NOT_1), (2, self.BESIDE))

    def test_a_wrong_statement_in_a_case_is_caught(self, trace):
        found = self.split(trace, (1, self.BESIDE, self.NOT_1), (2, self.BESIDE, self.NOT_1))
        assert found.startswith("in case 1, statement 1 (Among) does not follow")

    def test_a_step_in_a_case_may_not_rest_on_another_case(self, trace):
        inner = followed_by(trace, lambda say: say.given([1], mask(1))).steps[-1]

        def script(say):
            for digit in (2, 1):
                with say.suppose(Among((0,), mask(digit))):
                    say.step("scripted", Level.BASIC, inner.statements(trace.model))

        found = causes(followed_by(trace, script))
        assert found.startswith("in case 2, ") and "which no earlier step shows" in found
        assert "may use 0" in causes(followed_by(trace, script, Level.HARD))
