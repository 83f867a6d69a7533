"""Clues with their houses and with each other, in small positions."""

from stepsolver.constraints.bits import bits, span
from stepsolver.engine import Level
from stepsolver.explain.telling import step_text
from stepsolver.proof import check_trace
from stepsolver.techniques.fillings import live_fillings
from tests.techniques.families.clue_positions import alone, step_of, sudoku, without

REST_OF_ROW = "r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9"


def test_a_digit_in_every_combination_leaves_the_cells_that_see_the_clue():
    step = step_of("required-digit", sudoku("cage r1c1-r1c2-r2c1 total 8"))
    assert step.conclusion == "r1c3 r2c2 r2c3 r3c1 r3c2 r3c3 lose 1"
    assert "1+2+5 or 1+3+4" in step.text
    assert step_of("required-digit", sudoku("cage r1c1-r1c2-r2c1 total 9")) is None


def test_a_quadruple_needs_its_digit():
    step = step_of("required-digit", sudoku("quadruple r1c1-r1c2-r2c1-r2c2 digits [6]"))
    assert step.conclusion == "r1c3 r2c3 r3c1 r3c2 r3c3 lose 6"


def test_a_step_that_turns_on_order_lists_the_orderings():
    step = step_of("enumeration", sudoku("thermo r1c1-r1c2"), r1c1="12", r1c2="123")
    assert step.conclusion == "r1c2 lose 1"
    assert "1-2, 1-3 or 2-3" in step.text


def test_a_long_line_is_not_searched_behind_its_one_set_of_digits():
    model = sudoku(f"skyscraper r1c1-r1c2-{REST_OF_ROW.replace(' ', '-')} visible 8")
    marks = dict(enumerate([span(1, 4)] * 4 + [span(5, 6)] * 2))
    solver = alone("enumeration", model, {6: 7, 7: 8, 8: 9}, marks)
    view = next(view for view in live_fillings(solver.state) if len(view.masks) == 9)
    assert len(view.options) == 1
    assert view.support != list(view.masks)
    assert solver.find(Level.HARD) is None


def test_a_digit_confined_to_a_cage_is_in_its_combination():
    model = sudoku("cage r1c1-r1c2 total 10")
    step = step_of("confined-digit", model, **without("3", REST_OF_ROW))
    assert step.conclusion == "r1c1 r1c2 lose 124689"
    assert step_of("confined-digit", model, **without("3", REST_OF_ROW[5:])) is None


def test_a_combination_cannot_empty_a_cell_that_sees_it():
    model = sudoku("cage r1c1-r1c2 total 5")
    assert step_of("emptied-cell", model, r1c9="14").conclusion == "r1c1 r1c2 lose 14"
    assert step_of("emptied-cell", model, r2c9="14") is None


def test_a_repeated_digit_cannot_starve_a_box():
    model, low = sudoku("little-killer r2c4-r4c2 sum 4"), {"r2c4": "123", "r4c2": "123"}
    step = step_of("starved-house", model, **low, **without("2", "r1c1 r1c3 r3c1 r3c3"))
    assert step.conclusion == "r2c4 r4c2 lose 2"
    assert step_of("starved-house", model, **low, **without("2", "r1c1 r1c3 r3c1")) is None


def test_a_digit_with_two_neighbouring_places_keeps_consecutive_ones_out_of_both():
    model = sudoku('negative relations [{"op":"difference","value":1}] except []')
    step = step_of("clue-wing", model, **without("5", REST_OF_ROW))
    assert step.conclusion == "r1c1 r1c2 lose 46; r2c1 r2c2 r2c3 r3c1 r3c2 r3c3 lose 5"


def test_a_digit_that_one_clue_needs_strikes_off_combinations_of_another():
    model = sudoku("cage r1c3-r1c4-r2c4 total 8", "renban r1c3-r1c4-r2c4-r2c5")
    step = step_of(("clue-needs", "remaining-combinations"), model, 2)
    assert step.conclusion == "r1c3 r1c4 r2c4 lose 56789"
    assert "is 1-2-3-4" in step.text


def test_a_dead_combination_is_noted_and_then_used():
    model = sudoku("cage r1c1-r1c2-r1c3 total 12")
    step = step_of("dead-combination", model, r1c9="156")
    assert "is 1+5+6, then r1c9 is not 1, 5 or 6" in step.text
    assert "1-5-6" not in step.conclusion
    both = ("dead-combination", "remaining-combinations")
    step = step_of(both, sudoku("cage r1c1-r1c2 total 5"), 2, r1c9="14")
    assert step.conclusion == "r1c1 r1c2 lose 14"


def test_a_needed_digit_is_noted():
    step = step_of("clue-needs", sudoku("cage r1c3-r1c4-r2c4 total 8"))
    assert step.conclusion == "there is a 1 in r1c3, r1c4 or r2c4"


def test_overlapping_clues_must_agree():
    model = sudoku("cage r1c1-r1c2-r1c3 total 8", "kropki r1c1-r1c2 black")
    step = step_of("overlapping-clues", model)
    assert step.conclusion == "r1c1 lose 345"
    assert "1+2+5 or 1+3+4" in step.text
    assert "breaks the 8 cage" in step.text


def test_a_cage_cannot_take_a_digit_from_each_combination_of_another():
    step = step_of("clashing-clues", sudoku("cage r1c1-r1c2 total 5", "cage r1c5-r1c6 total 6"))
    assert step.conclusion in ("r1c1 r1c2 lose 14", "r1c5 r1c6 lose 24")
    apart = sudoku("cage r1c1-r1c2 total 5", "cage r2c5-r2c6 total 6")
    assert step_of("clashing-clues", apart) is None


def test_a_dot_narrows_a_cage():
    model = sudoku("cage r1c1-r1c2-r1c3 total 8", "kropki r1c1-r1c2 white")
    step = step_of("overlapping-clues", model, r1c1="12345", r1c2="12345")
    assert step.conclusion == "r1c1 lose 5"


def test_two_dots_are_read_as_one_clue():
    step = step_of("linked-clues", sudoku("kropki r1c1-r1c2 black", "kropki r1c2-r1c3 black"))
    assert step.conclusion.endswith("r3c3 lose 24")
    assert "1-2-4, 2-4-8, 4-2-1 or 8-4-2" in step.text


def test_a_dot_is_one_arm_of_a_wing():
    model, marks = sudoku("kropki r1c1-r1c2 black"), {"r1c1": "23", "r1c2": "46"}
    step = step_of("clue-wing", model, r5c1="26", **marks)
    assert step.conclusion == "r2c1 r3c1 r4c2 r5c2 r6c2 lose 6"
    assert "(by the black dot)" in step.text
    assert step_of("clue-wing", model, r5c1="267", **marks) is None


def test_a_wing_without_a_clue_is_left_to_the_classic_ones():
    model = sudoku("kropki r9c8-r9c9 white")
    assert step_of("clue-wing", model, r1c1="12", r1c5="13", r5c1="23") is None


def test_every_part_of_a_conclusion_is_argued_when_it_stands_alone():
    """The arrow needs a 1 in row 3 by itself, so no way that empties r3c1 speaks of that."""
    model = sudoku('arrow r3c2-r3c3-r3c4-r4c4 bulb ["r2c1"]')
    marks = {18: span(3, 4)}
    whole = alone("emptied-cell", model, {}, marks).find(Level.HARD)
    assert whole.removed
    for v, gone in whole.removed:
        for digit in bits(gone):
            solver = alone("emptied-cell", model, {}, marks)
            solver.take(whole.narrowed(((v, 1 << digit),), ()))
            assert check_trace(solver.trace()) == []
            assert "r3c1" in step_text(solver.trace(), 1)


def test_a_cage_lists_what_a_missing_digit_leaves():
    step = step_of("cage-combinations", sudoku("cage r1c1-r1c2-r1c3 total 8"), r1c1="12345")
    assert "1+2+5 or 1+3+4" in step.text
    step = step_of("cage-combinations", sudoku("cage r1c1-r1c2-r1c3 total 8"), r1c9=5)
    assert step.text == "r1c1, r1c2 and r1c3 are not 5, so the 8 cage at r1c1 is 1+3+4."


def test_a_digit_that_leaves_another_without_a_cell_does_not_fit():
    model, marks = sudoku("cage r1c1-r1c2-r1c3 total 16"), {"r1c2": "249", "r1c3": "249"}
    step = step_of("combination-fit", model, r1c1="359", **marks)
    assert step.conclusion == "r1c1 lose 9"
    assert "If r1c1 is 9, then r1c2 or r1c3" in step.text
    assert "3 or 5, which is impossible" in step.text


def test_a_run_places_the_digit_that_only_one_cell_can_take():
    step = step_of("digit-sets", sudoku("renban r1c1-r1c2-r1c3"), r1c1="234", r1c2="24", r1c3="24")
    assert step.conclusion == "r1c1 = 3"
    assert "is 2-3-4" in step.text


def test_a_rule_of_the_whole_board_is_stated_and_its_cells_are_named():
    model = sudoku('negative relations [{"op":"difference","value":1}] except []')
    step = step_of("emptied-cell", model, r1c1="14", r1c2="46", r1c9="46")
    assert "not consecutive" in step.text
    assert "r1c1-r1c2" in step.text
