"""Sound steps are proved, and each way of corrupting one is caught."""

from dataclasses import replace

import pytest

from stepsolver.engine import Branch, Evidence, Granted, Level, Reason, Step, Trace
from stepsolver.errors import OutOfTimeError
from stepsolver.formats import loads
from stepsolver.proof import check_trace, spare_clues
from stepsolver.solving.running import solve, start
from stepsolver.story.shortening import trimmed
from stepsolver.techniques import facts
from tests.classics import EXPERT, MEDIUM, with_rules


def cited(constraints=(), absent=None, **conclusion):
    return Step(Reason(), settled=Evidence(list(constraints), absent or {}), **conclusion)


def followed_by(trace, *steps):
    return Trace(trace.state, [*trace.steps, *steps])


def causes(trace):
    return " | ".join(failure.cause for failure in check_trace(trace))


def house(trace, name):
    return next(group for group in trace.model.houses if group.clue.name == name)


@pytest.fixture(scope="module")
def solved():
    return trimmed(solve(loads(MEDIUM), Level.MEDIUM))


def corrupted(trace, at, **changes):
    return Trace(trace.state, [*trace.steps[:at], replace(trace.steps[at], **changes)])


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
    assert check_trace(trace) == check_trace(trimmed(trace)) == []


def test_a_wrong_removal_is_caught(solved):
    for at, step in examples(solved):
        v = next(v for v, mask in enumerate(step.before) if mask.bit_count() > 1)
        wrong = corrupted(solved, at, removed=(*step.removed, (v, solved.state.masks[v])))
        (failure,) = check_trace(wrong)
        assert failure.at == at
        assert str(failure).startswith(f"step {at} ({step.technique.id}): ")


def test_a_dropped_premise_is_caught(solved):
    for at, step in examples(solved):
        evidence = step.evidence(solved.model)
        for v in evidence.absent:
            fewer = {other: mask for other, mask in evidence.absent.items() if other != v}
            wrong = corrupted(solved, at, settled=replace(evidence, absent=fewer))
            assert "does not show" in causes(wrong)


def test_a_dropped_clue_is_caught(solved):
    for at, step in examples(solved):
        evidence = step.evidence(solved.model)
        for clue in evidence.constraints:
            fewer = [c for c in evidence.constraints if c is not clue]
            wrong = corrupted(solved, at, settled=replace(evidence, constraints=fewer))
            assert "does not show" in causes(wrong)


def test_a_dropped_step_is_caught(solved):
    at = next(at for at, step in enumerate(solved.steps) if step.technique.level == Level.MEDIUM)
    without = Trace(solved.state, solved.steps[:at] + solved.steps[at + 1 :])
    assert "which no earlier step shows" in causes(without)


def test_only_the_opening_is_taken_on_trust():
    trace = start(loads("." * 16)).trace()
    assert "r1c1 is 3" in causes(followed_by(trace, Step(Granted(), placed=((0, 3),))))


def test_a_false_contradiction_is_caught():
    trace = start(loads("123." + "." * 12)).trace()
    step = cited([house(trace, "row 1")], {3: 0b1110}, broken=True)
    assert "has no answer" in causes(followed_by(trace, step))


def test_the_deadline_holds(solved):
    with pytest.raises(OutOfTimeError):
        check_trace(solved, deadline=0)


class TestFindings:
    @pytest.fixture
    def caged(self):
        cage = "cage r1c1-r1c2-r1c3-r1c4-r1c5-r1c6-r1c7 total 40"
        trace = start(loads(with_rules(cage))).trace()
        return trace, [house(trace, "row 1"), *trace.model.clues[-1].constraints]

    def test_a_total_is_proved_and_may_be_cited(self, caged):
        trace, grounds = caged
        total = facts.total({7: 1, 8: 1}, 5)
        using = cited([total], removed=((7, 1 << 5),))
        assert not causes(followed_by(trace, cited(grounds, facts=(total,)), using))
        assert "neither a rule nor an earlier finding" in causes(followed_by(trace, using))

    def test_a_wrong_total_is_caught(self, caged):
        trace, grounds = caged
        step = cited(grounds, facts=(facts.total({7: 1, 8: 1}, 6),))
        assert "its finding" in causes(followed_by(trace, step))

    def test_spare_clues_are_those_not_needed(self, caged):
        trace, grounds = caged
        step = cited([house(trace, "row 2"), *grounds], facts=(facts.total({7: 1, 8: 1}, 5),))
        assert [clue.name for clue in spare_clues(step, trace.model)] == ["row 2"]


class TestSplits:
    """r1c1 and r1c2 are each 1 or 2, so either way r1c3 is not 1."""

    PAIR = 0b00110

    @pytest.fixture
    def trace(self):
        trace = start(loads("." * 16)).trace()
        marks = Step(Granted(), tuple((v, 0b11000) for v in (0, 1)))
        return Trace(trace.state, [marks])

    def split(self, trace, *branches):
        absent = dict.fromkeys((0, 1), 0b11000)
        return cited([house(trace, "row 1")], absent, removed=((2, 1 << 1),), branches=branches)

    def second_case(self, digit=1):
        return Branch(0, 1 << 2, (cited(absent={1: 0b11100}, placed=((1, digit),)),))

    def test_a_sound_split_is_proved(self, trace):
        step = self.split(trace, Branch(0, 1 << 1, ()), self.second_case())
        assert not causes(followed_by(trace, step))

    def test_a_missing_case_is_caught(self, trace):
        box, row = house(trace, "box 1"), house(trace, "row 2")
        # r1c1 and r1c2 use up 1 and 2 in the box, so row 2 has its 1 in r2c3 or r2c4.
        step = cited(
            [box, row],
            dict.fromkeys((0, 1), 0b11000),
            facts=(facts.required((6, 7), 1),),
            branches=(Branch(6, 1 << 1, ()),),
        )
        assert causes(followed_by(trace, step)) == "its cases leave a possibility out"

    def test_a_case_that_stops_short_is_caught(self, trace):
        step = self.split(trace, Branch(0, 1 << 1, ()), Branch(0, 1 << 2, ()))
        assert causes(followed_by(trace, step)).startswith("case 2 stops before")

    def test_a_wrong_inference_is_caught(self, trace):
        step = self.split(trace, Branch(0, 1 << 1, ()), self.second_case(digit=3))
        assert "in case 2, inference 1" in causes(followed_by(trace, step))

    def test_an_inference_may_not_rest_on_another_case(self, trace):
        borrowed = self.second_case()._replace(mask=1 << 1)
        step = self.split(trace, self.second_case(), borrowed)
        assert "in case 2, inference 1: it takes it" in causes(followed_by(trace, step))

    def test_a_nested_inference_is_checked(self, trace):
        inner = self.split(trace, Branch(0, 1 << 1, ()), self.second_case(digit=3))
        step = self.split(trace, Branch(0, self.PAIR, (inner,)))
        assert "in case 1, inference 1: in case 2" in causes(followed_by(trace, step))
