import json
import subprocess
import sys
from dataclasses import replace

import pytest

from stepsolver import InvalidInputError, loads, verify, walkthrough
from stepsolver.api.verify import allowance, deciding, verifying
from stepsolver.engine import Budget
from stepsolver.formats import dumps
from stepsolver.proof import OutOfEffortError
from stepsolver.puzzle import Declaration, parse_cell
from stepsolver.techniques.families.singles import HiddenSingle
from stepsolver.watching import current_watch
from tests.classics import BASIC, EXPERT, HARD, MEDIUM, REPEATED, TWO_ANSWERS, with_rules
from tests.processes import ENVIRONMENT

FIELDS = {"source", "verdict", "level", "steps", "splits", "solution", "seconds", "message"}


def given(puzzle, placements):
    added = {parse_cell(each.cell): each.digit for each in placements}
    return puzzle.model_copy(update={"givens": {**puzzle.givens, **added}})


def storing(puzzle, rows):
    digits = (digit for row in rows for digit in row)
    stored = dict(zip(puzzle.board.cells, digits, strict=True))
    return puzzle.model_copy(update={"stored_solution": stored})


def test_no_guess_agrees_with_the_walkthrough():
    puzzle = loads(MEDIUM)
    result, told = verify(puzzle), walkthrough(puzzle)
    assert (result.verdict, result.level, result.splits) == ("no-guess", "medium", 0)
    assert (result.steps, result.solution) == (len(told.steps), told.grid)
    assert result.hardest_step.level == "medium"
    assert result.hardest_step.text in [step.text for step in told.steps]
    assert sum(result.techniques.values()) == result.steps - 1


@pytest.mark.parametrize("text", [BASIC, TWO_ANSWERS, REPEATED])
def test_json_has_every_field(text):
    written = json.loads(json.dumps(verify(loads(text)).to_json()))
    assert FIELDS | {"version", "warnings"} <= set(written)


def test_difficulty_rises_with_the_level():
    ratings = [verify(loads(text)).difficulty for text in (BASIC, MEDIUM, HARD, EXPERT)]
    assert 1 < ratings[0] < ratings[1] < ratings[2] < ratings[3] < 10


@pytest.mark.parametrize("text", [MEDIUM, EXPERT])
def test_cp_sat_is_not_loaded_when_deductions_finish(text):
    code = (
        f"import sys, stepsolver as s; assert s.verify(s.loads({text!r})).verdict == 'no-guess'; "
        "assert 'ortools' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], env=ENVIRONMENT, check=True)


def test_a_tryout_that_is_cut_short_changes_nothing(monkeypatch):
    whole = verify(loads(EXPERT))
    monkeypatch.setattr("stepsolver.solving.policy.PATIENCE", 5)
    assert replace(verify(loads(EXPERT)), seconds=whole.seconds) == whole


def test_needs_guess_tells_the_stall_the_way_on_and_a_given():
    puzzle = loads(HARD)
    result = verify(puzzle, max_level="medium")
    assert (result.verdict, result.solution) == ("needs-guess", verify(puzzle).solution)
    assert result.next_step.level == "hard"
    assert len(result.stall.candidates) == sum(row.count(None) for row in result.stall.grid) > 0
    assert len(result.add_givens) == 1
    assert verify(given(puzzle, result.add_givens), max_level="medium").verdict == "no-guess"


@pytest.mark.parametrize("max_level", ["expert", "trial"])
def test_a_solve_by_many_splits_is_never_no_guess(monkeypatch, max_level):
    from stepsolver.solving import running

    few = tuple(t for t in running.all_techniques() if t.looks_ahead or t.info.cost <= 1)
    monkeypatch.setattr(running, "all_techniques", lambda assume_unique: few)
    monkeypatch.setattr("stepsolver.engine.trace.MOST_SPLITS", 0)
    monkeypatch.setattr("stepsolver.api.verify.stalling.MOST_SPLITS", 0)
    result = verify(loads(HARD), max_level=max_level, check=True)
    assert (result.verdict, result.level, result.proved) == ("needs-guess", "trial", True)
    assert "case splits" in result.message
    assert result.next_step.inferences > 1
    assert result.stall.candidates


def test_a_spent_budget_is_reported(monkeypatch):
    monkeypatch.setattr("stepsolver.engine.solver.Budget", lambda work: Budget(10))
    result = verify(loads(BASIC), advice="none")
    assert (result.verdict, result.out_of_work) == ("needs-guess", True)
    assert "work budget" in result.message


@pytest.mark.parametrize("text", [TWO_ANSWERS, "." * 16, BASIC[:54] + "." * 27, "bosanowa\n- - -"])
def test_multiple_shows_two_answers_and_givens_that_leave_one(text):
    puzzle = loads(text)
    result = verify(puzzle)
    assert (result.verdict, result.solution) == ("multiple", None)
    first, second = result.solutions
    differing = [
        c for c in puzzle.board.cells if first[c[0] - 1][c[1] - 1] != second[c[0] - 1][c[1] - 1]
    ]
    assert result.differing == list(map(str, differing)) != []
    assert verify(given(puzzle, result.add_givens)).solution == first


def test_multiple_points_at_an_undeclared_rule():
    puzzle = loads(TWO_ANSWERS)
    assert "not declared" not in verify(puzzle).message
    assert "not declared" in verify(puzzle.model_copy(update={"may_lack_rules": True})).message


def test_equal_givens_are_named_with_their_house():
    result = verify(loads(REPEATED))
    assert result.verdict == "no-solution"
    assert all(name in result.message for name in ("r1c1", "r1c4", "row 1"))


def test_a_group_with_more_cells_than_digits_is_named():
    cells = "-".join([*(f"r1c{col}" for col in range(1, 10)), "r2c1"])
    result = verify(loads(with_rules(f"unique {cells}")), max_level="basic")
    assert "needs 10 different digits, and there are only 9" in result.message


def test_a_clash_is_minimal_and_deduced():
    cages = "cage r1c1-r1c2 total 3", "cage r9c1-r9c2 total 9"
    clash = verify(loads(with_rules(*cages, givens="r1c9=2 r5c5=7"))).clash
    assert [rule.name for rule in clash.rules] == ["row 1", "the 3 cage at r1c1"]
    assert [(each.cell, each.digit) for each in clash.givens] == [("r1c9", 2)]
    assert clash.minimal
    assert clash.steps


@pytest.mark.parametrize("max_level", ["basic", "expert"])
def test_the_givens_of_a_clash_have_no_answer(max_level):
    puzzle = loads(MEDIUM)
    answer = verify(puzzle).solution
    stall = verify(puzzle, max_level="basic").stall
    cell, digits = next((parse_cell(name), d) for name, d in stall.candidates.items())
    wrong = next(digit for digit in digits if digit != answer[cell.row - 1][cell.col - 1])
    mistyped = puzzle.model_copy(update={"givens": {**puzzle.givens, cell: wrong}})
    clash = verify(mistyped, max_level=max_level).clash
    assert str(cell) in [each.cell for each in clash.givens]
    alone = given(loads("." * 81), clash.givens)
    assert verify(alone, max_level="basic", advice="none").verdict == "no-solution"


def test_redundant_clues_leave_the_verdict_unchanged():
    answer = verify(loads(BASIC)).solution
    cage = f"spare: cage r1c1-r1c2 total {answer[0][0] + answer[0][1]}"
    puzzle = loads(with_rules(cage, givens=BASIC))
    spare = verify(puzzle, max_level="basic", redundant=True).redundant
    assert [rule.label for rule in spare.rules] == ["spare"]
    crowded = verify(loads("12343412214343.."), redundant=True).redundant
    assert len(crowded.givens) == 14
    assert verify(loads("bosanowa\n- 4 -"), redundant=True).redundant.givens == []


def test_the_houses_of_a_small_board_are_not_listed_as_redundant():
    written = dumps(loads("12343412214343.."), "open-rules")
    extra = "```rules\nextra: unique r1c1-r1c2-r2c2\n"
    puzzle = loads(written.replace("```rules\n", extra))
    assert [rule.label for rule in verify(puzzle, redundant=True).redundant.rules] == ["extra"]


def test_a_clue_that_could_not_be_judged_is_named_and_not_listed(monkeypatch):
    def out_of_work(*arguments):
        raise OutOfEffortError("the search ran out of work")

    monkeypatch.setattr("stepsolver.api.verify.redundancy.decide", out_of_work)
    result = verify(loads("12343412214343.."), redundant=True)
    assert result.redundant.givens == []
    assert "whether r1c1=1, " in result.warnings[0]


def test_a_stored_answer_is_held_against_ours():
    puzzle = loads(BASIC)
    rows = verify(puzzle).solution
    assert verify(storing(puzzle, rows)).stored_solution_agrees
    rows[0][0] = rows[0][1]
    result = verify(storing(puzzle, rows))
    assert (result.verdict, result.stored_solution_agrees) == ("no-guess", False)
    assert "r1c1" in result.warnings[0]


def test_a_draft_is_steered_to_its_stored_answer():
    puzzle = loads(TWO_ANSWERS)
    rows = verify(puzzle).solutions[1]
    assert verify(given(puzzle, verify(storing(puzzle, rows)).add_givens)).solution == rows
    rows[2][1] = rows[2][3]
    assert "breaks" in verify(storing(puzzle, rows)).warnings[0]


def test_check_names_a_step_that_is_not_proved(monkeypatch):
    assert verify(loads(MEDIUM), check=True).proved
    cites = HiddenSingle.evidence
    monkeypatch.setattr(HiddenSingle, "evidence", lambda *a: replace(cites(*a), constraints=[]))
    monkeypatch.setattr(HiddenSingle, "argue", lambda reason, step, say: say.conclude())
    result = verify(loads(MEDIUM), check=True, advice="none")
    steps = walkthrough(loads(MEDIUM)).steps
    assert result.proved is False
    assert [u.step for u in result.unproved] == [
        s.id for s in steps if s.technique == "hidden-single"
    ]


def test_a_time_limit_gives_undecided():
    assert verify(loads(EXPERT), timeout=1e-9).verdict == "undecided"


def test_advice_that_runs_out_keeps_the_verdict(monkeypatch):
    monkeypatch.setitem(allowance.ALLOWANCES, "quick", allowance.Allowance(1, 0.0))
    for text, level, verdict in (("." * 16, "expert", "multiple"), (HARD, "basic", "needs-guess")):
        result = verify(loads(text), max_level=level)
        assert (result.verdict, result.add_givens) == (verdict, None)
        assert "ran out of work" in result.warnings[-1]


def test_time_that_runs_out_after_the_verdict_keeps_it(monkeypatch):
    def then_late(*arguments):
        decision = deciding.decide(*arguments)
        assert decision.verdict
        current_watch().deadline = 0
        return decision

    monkeypatch.setattr(verifying, "decide", then_late)
    for text, verdict in (("." * 16, "multiple"), (HARD, "needs-guess"), (REPEATED, "no-solution")):
        result = verify(loads(text), max_level="basic", check=True, redundant=True, timeout=600)
        assert result.verdict == verdict
    assert verify(loads(BASIC), check=True, timeout=600).proved is False


def test_an_unknown_rule_is_unsupported():
    puzzle = loads(BASIC).model_copy(update={"declarations": (Declaration(label="a", kind="fog"),)})
    result = verify(puzzle)
    assert result.verdict == "unsupported"
    assert "fog" in result.message


@pytest.mark.parametrize(
    "option", [{"timeout": 0}, {"timeout": float("nan")}, {"max_level": "x"}, {"advice": "x"}]
)
def test_a_bad_option_is_an_error(option):
    with pytest.raises(InvalidInputError):
        verify(loads(BASIC), **option)
