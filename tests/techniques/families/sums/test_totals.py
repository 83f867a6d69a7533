"""Totals, leftovers and set equivalence in small positions."""

from tests.techniques.families.clue_positions import step_of, sudoku, without

TWO_ROWS = "cage r1c1-r1c2-r1c3 total 12", "cage r2c1-r2c2-r2c3 total 14"


def test_an_innie():
    step = step_of("rule-of-45", sudoku(*TWO_ROWS, "cage r3c1-r3c2 total 15"))
    assert step.conclusion == "r3c3 = 4"
    assert step.text.startswith("Box 1 (45) less the")
    assert step.text.endswith("(12+14+15) gives r3c3 = 4.")


def test_an_outie():
    step = step_of("rule-of-45", sudoku(*TWO_ROWS, "cage r3c1-r3c2-r3c3-r3c4 total 26"))
    assert step.conclusion == "r3c4 = 7"


def test_an_arrow_and_an_x_have_totals_too():
    model = sudoku(*TWO_ROWS, "pair r3c1-r3c2 sum 10")
    assert step_of("rule-of-45", model).conclusion == "r3c3 = 9"
    model = sudoku(TWO_ROWS[0], "cage r2c1-r2c2-r2c3 total 17", 'arrow r3c2-r3c3 bulb ["r3c1"]')
    assert step_of("rule-of-45", model).conclusion == "r3c1 = 8"


def test_the_cells_left_over_are_a_hidden_cage():
    model = sudoku(TWO_ROWS[0], "cage r2c1-r2c2-r2c3 total 18")
    assert step_of("rule-of-45", model) is None
    assert step_of("hidden-cage", model).conclusion == "r3c1+r3c2+r3c3 = 15"


def test_two_rows_together():
    model = sudoku(
        "cage r1c1-r1c2-r1c3-r2c1-r2c2-r2c3 total 30",
        "cage r1c4-r1c5-r1c6-r2c4-r2c5-r2c6 total 29",
        "cage r1c7-r1c8-r1c9-r2c7-r2c8 total 27",
    )
    assert step_of("sums-over-houses", model).conclusion == "r2c9 = 4"


def test_one_total_is_taken_from_another():
    model = sudoku("cage r1c1-r1c2-r1c3 total 14", "pair r1c1-r1c2 sum 10")
    assert step_of("sum-algebra", model).conclusion == "r1c3 = 4"


def test_a_sums_cells_are_traded_for_copies_that_see_each_other():
    copies = "palindrome r1c7-r2c6-r4c5", "palindrome r7c1-r6c2-r5c5"
    step = step_of("sum-algebra", sudoku("little-killer r1c7-r4c4-r7c1 sum 6", *copies))
    assert step.conclusion == "r4c4+r4c5+r7c1 = 6"


def test_thermos_hold_a_cage_down():
    thermos = "thermo r3c4-r4c4", "thermo r4c3-r4c4"
    step = step_of("tied-sum", sudoku("cage r3c3-r3c4-r4c3 total 18", *thermos), r4c4="56789")
    assert step.conclusion == "r4c4 lose 5"
    assert "9+4+3 = 16" in step.text
    model = sudoku("cage r3c3-r3c4-r4c3 total 16", *thermos)
    assert step_of("tied-sum", model, r4c4="56789") is None


def jigsaw():
    regions = "r1c1 r1c2 r1c3 r2c1", "r1c4 r2c2 r2c3 r2c4", "r3c1 r3c2 r4c1 r4c2"
    regions = [cells.split() for cells in (*regions, "r3c3 r3c4 r4c3 r4c4")]
    rows = [[f"r{r}c{c}" for c in range(1, 5)] for r in range(1, 5)]
    houses = [*rows, *zip(*rows, strict=True), *regions]
    front = f"board: {{rows: 4, cols: 4, symbols: [1, 2, 3, 4], regions: {regions}}}"
    return sudoku(*(f"unique {'-'.join(house)}" for house in houses), front=front)


def test_the_leftovers_of_a_row_and_a_region_are_equal():
    assert step_of("law-of-leftovers", jigsaw()).conclusion == "r1c4 and r2c1 are equal"
    assert step_of("law-of-leftovers", jigsaw(), r2c1="124").conclusion == "r1c4 lose 3"


def test_phistomefels_ring_lacks_what_the_corners_lack():
    corners = [f"r{r}c{c}" for r in (1, 2, 8, 9) for c in (1, 2, 8, 9)]
    step = step_of("set-equivalence", sudoku(), **without("5", " ".join(corners)))
    ring = [f"r{r}c{c}" for r in range(3, 8) for c in range(3, 8) if {r, c} & {3, 7}]
    assert step.conclusion == f"{' '.join(ring)} lose 5"
    assert step_of("set-equivalence", sudoku(), **without("5", " ".join(corners[1:]))) is None
