import pytest

import stepsolver
from stepsolver import candidates, load, loads
from stepsolver.api import candidates as api
from stepsolver.proof import answers
from stepsolver.rules import compile_puzzle
from tests.classics import BASIC, REPEATED, TWO_ANSWERS
from tests.shared import SHARED, needs_shared

FIRST_ROW = "1234" + "." * 12


def one_by_one(puzzle):
    """The count and the candidates, from a search for each answer in turn."""
    model = compile_puzzle(puzzle)
    masks = list(model.domains)
    for cell, digit in puzzle.givens.items():
        masks[model.index[cell]] = 1 << digit
    found = answers(model, masks, 500)
    cells = enumerate(puzzle.board.cells)
    return len(found), {str(cell): sorted({each[v] for each in found}) for v, cell in cells}


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (FIRST_ROW, None),
        (FIRST_ROW, "thermo r2c1-r3c1"),
        (FIRST_ROW, "yin-yang"),
        (FIRST_ROW, "not renban r2c2-r3c2-r3c3"),
        ("bosanowa 1-12\n- - -\n", None),
        (TWO_ANSWERS, None),
        (BASIC, None),
        (REPEATED, None),
    ],
)
@pytest.mark.parametrize("limit", [1, 1000])
def test_the_candidates_cover_every_answer_whatever_the_limit(text, rules, limit):
    puzzle = stepsolver.formats.with_rules(loads(text), rules)
    count, expected = one_by_one(puzzle)
    result = candidates(puzzle, limit=limit)
    assert (result.count, result.exact) == (min(count, limit), count <= limit)
    assert (result.candidates, result.undecided) == (expected, {})
    assert all(set(digits) <= set(result.deduced[cell]) for cell, digits in expected.items())


def test_a_count_that_ends_just_at_the_limit_is_exact():
    assert candidates(loads(FIRST_ROW), limit=12).exact
    assert not candidates(loads(FIRST_ROW), limit=11).exact


@needs_shared
def test_the_gap_to_the_deductions_is_told():
    result = candidates(load(SHARED / "faults" / "draft-37.rules.md"))
    assert (result.count, result.exact) == (37, True)
    assert "that no answer has" in result.text


def test_what_was_not_reached_is_undecided_and_not_impossible(monkeypatch):
    late = candidates(loads(FIRST_ROW), timeout=1e-9)
    monkeypatch.setattr(api, "_EFFORT", 0)
    for result in (late, candidates(loads(FIRST_ROW))):
        assert (result.count, result.exact, result.undecided["r2c1"]) == (0, False, [3, 4])
        assert "not known" in result.text
        assert "ran out" in result.warnings[0]


@pytest.mark.parametrize("limit", [0, -1, 2.5, "9", True, 10**9])
def test_a_bad_limit(limit):
    with pytest.raises(stepsolver.InvalidInputError, match="the limit must be"):
        candidates(loads(FIRST_ROW), limit=limit)
