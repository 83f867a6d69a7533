"""Steps about doublers, electrons, shading, hidden cages and regions, and about undecided clues."""

import json
from itertools import product

import pytest

from stepsolver import load, walkthrough
from stepsolver.engine import supposition
from stepsolver.explain.structure import structure_lines
from stepsolver.puzzle import standard_board
from stepsolver.solving.running import solve
from stepsolver.statements.hidden import ColourChanges, MarkedDigits, OneColour
from tests.techniques.families.stepping import found, step_of, taken
from tests.techniques.pencilled import pencilled


def _modifier(factor):
    board = standard_board()
    houses = (*board.regions, *map(board.row, range(1, 10)), *map(board.column, range(1, 10)))
    groups = json.dumps([list(map(str, house)) for house in houses])
    return (
        f"value-modifier factor {factor} offset 0 exactly {groups} count 1 atMostOne [] "
        "distinct true\n"
    )


DOUBLERS, NEGATORS = _modifier(2), _modifier(-1)
HIDDEN_CAGE = 'cage-shapes size 3 hidden [{"clue":"r1c1","sum":7,"known":[]}] free []'
REGIONS = "constructed-regions size 9 borders [] joins []"


def _knowing(rules, marks="", **hidden):
    """`shaded="r1c1 r1c2"` settles the variables of those cells that can be "shaded"."""
    solver = pencilled(marks, rules=rules)
    model, opening = solver.state.model, solver.steps[0]
    removed = list(opening.removed)
    for label, names in hidden.items():
        for v, variable in enumerate(model.variables):
            labels = [each.split()[-1] for each in variable.labels or ()]
            if label in labels and "–".join(map(str, variable.cells)) in names.split():
                removed += supposition(model, v, 1 << labels.index(label)).removed
    opening.removed = tuple(removed)
    solver.state.apply(opening)
    return solver


def test_a_large_total_needs_a_doubler_and_uses_up_its_house():
    solver = pencilled(rules=DOUBLERS + "cage r1c1-r1c2 total 18")
    concluded, text = taken(solver, "value-bounds")
    assert concluded == "r1c1 or r1c2 is doubled"
    assert "8+9 = 17" in text
    assert taken(solver, "confined-mark")[0].startswith("r1c3≠doubled; r2c1≠doubled")


def test_a_total_of_nothing_needs_a_negator():
    concluded, text = found("value-bounds", NEGATORS + "cage r1c1-r1c2-r1c3 total 0")
    assert concluded == "r1c1, r1c2 or r1c3 is negated"
    assert "at least" in text


def test_combinations_count_doubled_digits():
    concluded, text = found("value-combinations", DOUBLERS + "cage r1c1-r1c2 total 26")
    assert concluded == "r1c1≠1/2/3/4/5/6/7; r1c2≠1/2/3/4/5/6/7"
    assert "8+(2×9)" in text


def test_known_marks_give_a_sum_of_digits():
    solver = _knowing(DOUBLERS + "cage r1c1-r1c2 total 9", doubled="r1c1", plain="r1c2")
    assert taken(solver, "known-marks")[0].replace(" ", "") == "2×r1c1+r1c2=9"


def test_a_digit_is_doubled_once():
    solver = _knowing(DOUBLERS, "r1c1=4", doubled="r1c1 r5c5")
    assert taken(solver, "marked-once")[0] == "r5c5≠4"


def test_a_low_digit_is_an_electron():
    atom = 'molecules atoms [["r1c1","r1c2"]] sum 8 electronMax 5'
    assert found("cell-value", atom, "r1c1=23")[0] == "r1c1≠neutral"


def test_a_colour_leaves_by_its_only_way_out():
    solver = _knowing("yin-yang", shaded="r1c1 r5c5", unshaded="r1c2")
    assert taken(solver, "only-way-out")[0] == "r2c1≠unshaded"


def test_a_walled_in_cell_cannot_join_its_colour():
    solver = _knowing("yin-yang", shaded="r1c1", unshaded="r8c9 r9c8")
    assert taken(solver, "cut-off")[0] == "r9c9≠shaded"


def test_the_rim_changes_colour_twice():
    solver = _knowing("yin-yang", shaded="r1c1 r1c4", unshaded="r9c5")
    assert taken(solver, "rim-colours")[0] == "r1c2≠unshaded; r1c3≠unshaded"
    assert step_of(_knowing("yin-yang", shaded="r1c1 r1c4"), "rim-colours") is None


def test_a_clue_on_a_whole_block_is_on_both_colours():
    rules = "yin-yang\ncage r4c4-r4c5-r5c4-r5c5 total 10 if uniform"
    assert found("colour-block", rules)[0] == "the 10 cage at r4c4≠on one colour"


def test_two_clues_cannot_both_take_one_digit():
    rules = "yin-yang\ncage r1c1-r1c2 total 17 if uniform\ncage r1c4-r1c5 total 16 if uniform"
    text = found("clashing-ways", rules)[1]
    assert "a 9 in r1c1 or r1c2" in text
    assert "a 9 in r1c4 or r1c5" in text


def test_a_hidden_cage_keeps_to_its_digits():
    solver = _knowing(HIDDEN_CAGE, "r1c2=56789", r1c1="r1c1")
    assert taken(solver, "hidden-cage-digits")[0] == "r1c1≠3/5/6/7/8/9"
    assert taken(solver, "hidden-cage-digits")[0] == "r1c2≠in the hidden 7 cage at r1c1"
    assert "r2c1≠in no cage" in taken(solver, "hidden-cage-shapes")[0]


def test_a_region_does_not_take_a_second_copy_of_a_digit():
    solver = _knowing(REGIONS, "r1c3=5 r2c4=5", joined="r1c3–r1c4")
    assert taken(solver, "region-edges")[0] == "r1c4≠5"
    assert taken(solver, "region-edges")[0] == "the edge r1c4–r2c4≠joined"


def test_a_small_region_grows_through_its_only_gap():
    solver = _knowing(REGIONS, border="r1c1–r1c2")
    assert taken(solver, "region-growth")[0] == "the edge r1c1–r2c1≠a border"


@pytest.mark.parametrize(
    ("id", "line", "marks", "lost"),
    [
        ("case-in-houses", '["modular","entropic","parity"] min 2 max 2', "", "modular+entropic"),
        ("case-combinations", '["renban","nabner"] min 1 max 2', "r1c3=24", "a nabner"),
    ],
)
def test_an_ambiguous_line_loses_a_type(id, line, marks, lost):
    rules = f"line-choice r1c1-r1c2-r1c3-r1c4-r1c5 kinds {line}"
    assert found(id, rules, marks)[0] == f"the ambiguous line from r1c1≠{lost}"


def test_a_product_needs_its_prime_factors():
    rules = "product-cage r1c1-r2c4 product 35 distinct false"
    assert found("weighted-total", rules, "r1c1=17")[0] == "r2c4=5"


@pytest.mark.parametrize(
    ("kind", "opening"),
    [
        ("value-modifier", "Doubled: r"),
        ("yin-yang", "Shaded: r"),
        ("molecules", "Electrons: r"),
        ("cage-shapes", "In the hidden "),
        ("constructed-regions", "Region: r"),
        ("cage-expressions", "Letter A is "),
    ],
)
def test_a_walkthrough_ends_with_the_hidden_structure(kind, opening):
    puzzle = load(f"example/{kind}")
    assert any(line.startswith(opening) for line in structure_lines(solve(puzzle)))
    assert any(part.value for part in walkthrough(puzzle).structure)


def _meeting(claim, model, *domains):
    """The fillings of the first few variables that meet a claim."""
    meaning = claim.meaning(model)
    return {codes for codes in product(*domains) if all(c.accepts(codes) for c in meaning)}


def test_claims_on_colours_mean_what_they_say():
    model, three = pencilled().state.model, [(0, 1)] * 3
    assert _meeting(OneColour((0, 1, 2), opposite=(2,)), model, *three) == {(0, 0, 1), (1, 1, 0)}
    changing = _meeting(ColourChanges((0, 1, 2), ((0, 1), (1, 2))), model, *three)
    assert changing == set(product(*three)) - {(0, 0, 0), (1, 1, 1)}


def test_marked_digits_are_just_one_of_the_sets():
    claim = MarkedDigits.of([(0, 2), (1, 3)], 0b10, [0b110, 0b1000])
    fillings = _meeting(claim, pencilled().state.model, (1, 3), (2, 4), (0, 1), (0, 1))
    assert fillings == {(1, 2, 1, 1), (3, 2, 1, 0), (3, 4, 1, 0)}


def test_a_way_is_listed_before_the_candidates_refute_it():
    rules = 'line-choice r1c1-r1c2-r1c3-r1c4-r1c5 kinds ["renban","nabner"] min 1 max 2'
    text = found("case-combinations", rules, "r1c3=24")[1]
    assert text.index("1-3-5-7-9") < text.index("but r1c3 is")
