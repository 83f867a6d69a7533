import pytest

from stepsolver.errors import OutOfTimeError
from stepsolver.formats import loads
from stepsolver.proof import Effort, OutOfEffortError, answers, cp_sat, satisfiable, smallest_core
from stepsolver.solving.running import start
from stepsolver.watching import watched
from tests.classics import EXPERT, TWO_ANSWERS, with_rules


def position(text):
    state = start(loads(text)).state
    return state.model, state.masks


@pytest.mark.parametrize(("text", "count"), [(EXPERT, 1), (TWO_ANSWERS, 2), ("12.." * 4, 0)])
def test_answers_are_counted(text, count):
    assert len(answers(*position(text), limit=5)) == count


def test_a_4x4_with_its_first_row_has_twelve_answers():
    assert len(set(answers(*position("1234" + "." * 12), limit=20))) == 12


def test_a_wide_chart_is_solved():
    (answer,) = answers(*position("bosanowa 1-999\n- 998 -\n"))
    assert answer[:3] == (499, 998, 499)


def test_a_draft_with_hidden_regions_is_counted_with_little_effort():
    lines = [[f"r{a}c{b}" for b in range(1, 8)] for a in range(1, 8)]
    houses = "\n".join(f"unique {'-'.join(line)}" for line in (*lines, *zip(*lines, strict=True)))
    board = "board: {rows: 7, cols: 7, symbols: [1, 2, 3, 4, 5, 6, 7]}"
    rules = f"{houses}\nconstructed-regions size 7 borders [] joins []"
    draft = position(f"---\nformat: open-rules\n{board}\n---\n```rules\n{rules}\n```\n")
    assert len(answers(*draft, effort=Effort(3))) == 2


def test_one_answer_may_be_left_out():
    model, masks = position(TWO_ANSWERS)
    first, second = answers(model, masks)
    assert answers(model, masks, other_than=first) == [second]


def test_limits_end_a_count():
    draft = position(EXPERT)
    with watched(1e-9), pytest.raises(OutOfTimeError):
        answers(*draft)
    with pytest.raises(OutOfEffortError):
        answers(*position("." * 81), effort=Effort(1e-6))


def test_questions_of_one_shape_are_told_apart_by_their_candidates():
    model, _ = position("." * 81)
    row = model.houses[0]
    two, three = (dict.fromkeys(row.variables[:count], 0b110) for count in (2, 3))
    assert [satisfiable(model, [row], m) for m in (two, three, two)] == [True, False, True]


def test_a_core_keeps_only_what_clashes():
    model, _ = position(with_rules("cage r1c1-r1c2 total 4", "cage r5c5-r5c6 total 9"))
    core = smallest_core(model, model.clues, {8: 3, 40: 1})
    assert [clue.name for clue in core.clues] == ["row 1", "the 4 cage at r1c1"]
    assert (core.digits, core.minimal) == ({8: 3}, True)
    assert not smallest_core(model, model.clues, {8: 3}, effort=Effort(0)).minimal


@pytest.mark.parametrize("rows", [2, 3, 4])
@pytest.mark.parametrize("cols", [1, 2, 3, 4])
@pytest.mark.parametrize("numbers", ["0-6", "1-6"])
def test_shapes_that_halve_for_ever_have_no_other_answers_by_search(rows, cols, numbers):
    model, masks = position(f"bosanowa {numbers}\n" + ("- " * cols + "\n") * rows)
    found = cp_sat(model.constraints, dict(enumerate(masks))).find()
    assert bool(answers(model, masks, 1)) == (found is not None)


def test_a_wide_chart_of_such_a_shape_takes_no_search():
    assert answers(*position("bosanowa 1-999\n" + "- - - -\n" * 4), effort=Effort(0)) == []
