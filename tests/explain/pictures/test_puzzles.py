import pytest

import stepsolver
from stepsolver.explain.pictures import Picture
from stepsolver.explain.pictures.findings import findings, findings_legend
from stepsolver.explain.pictures.geometry import outline
from stepsolver.explain.pictures.lanes import Route, courses
from stepsolver.puzzle import Cell, Puzzle
from stepsolver.rules import compile_puzzle, rule_of
from tests.classics import BASIC, with_rules
from tests.explain.pictures.reading import layer, parsed, writing
from tests.rules.trials import KINDS, Trial, settings_for

SHOWN_BY_THE_GRID = {"sudoku", "unique"}


def picture_of(*rules):
    return Picture(stepsolver.loads(with_rules(*rules)))


def drawn(*rules):
    return parsed(picture_of(*rules).svg())


def places(node):
    return {
        text.text: complex(float(text.get("x")), float(text.get("y"))) for text in node.iter("text")
    }


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_drawn_or_named_in_the_legend(kind):
    for setting in settings_for(kind):
        trial = Trial(kind, setting, seed=0)
        declarations = (trial.clue(), trial.clue())
        picture = Picture(Puzzle(board=trial.board, declarations=declarations))
        root = parsed(picture.svg(legend=True))
        if kind in SHOWN_BY_THE_GRID:
            continue
        assert picture.legend, trial
        for declaration in declarations:
            if rule_of(declaration, trial.board).drawn_cells():
                number = picture.clue_numbers[declaration.label]
                assert root.findall(f".//g[@data-clue='{number}']/*"), trial


def test_digits_and_marks_stand_in_their_cells():
    picture = Picture(stepsolver.loads(BASIC))
    marks = {Cell(1, 2): {3, 9}, Cell(1, 1): {5}}
    root = parsed(picture.svg(entries={Cell(1, 1): 6}, marks=marks))
    givens = {
        (f"r{n // 9 + 1}c{n % 9 + 1}", digit) for n, digit in enumerate(BASIC) if digit != "."
    }
    assert set(writing(layer(root, "givens"))) == givens
    assert writing(layer(root, "digits")) == [("r1c1", "6")]
    assert writing(layer(root, "marks")) == [("r1c2", "3"), ("r1c2", "9")]


def test_a_chart_has_tiles_and_links_but_nothing_in_its_holes():
    picture = Picture(stepsolver.loads("bosanowa 1-99\n- 4\n. -"))
    root = parsed(picture.svg(marks={Cell(1, 1): [2, *range(10, 40)]}))
    assert [tile.get("data-cell") for tile in layer(root, "cells")] == ["r1c1", "r1c2", "r2c2"]
    assert layer(root, "areas").find("path").get("d").count("M") == 2
    assert "".join(text for _, text in writing(layer(root, "marks"))) == "2,10–39"


def test_a_cage_has_its_total_in_its_first_cell():
    root = drawn("cage r5c4-r4c5-r5c5 total 17")
    assert writing(layer(root, "labels")) == [("r4c5", "17")]


def test_the_parts_of_a_scattered_cage_share_a_letter():
    root = drawn("cage r1c1-r3c3 total 7")
    assert writing(layer(root, "labels")) == [("r1c1", "7(a)"), ("r3c3", "(a)")]


def test_overlapping_cages_have_outlines_of_their_own():
    root = drawn("cage r1c1-r1c2 total 7", "cage r1c1-r2c1 total 9")
    first, second = (set(p.get("d")[1:-1].split()) for p in layer(root, "shapes").iter("path"))
    assert not first & second


def test_an_outline_goes_round_a_hole_and_parts_cells_that_meet_at_a_corner():
    ring = [Cell(r, c) for r in (1, 2, 3) for c in (1, 2, 3) if (r, c) != (2, 2)]
    assert outline(ring, 10) == "M290,10 290,290 10,290 10,10ZM90,90 90,210 210,210 210,90Z"
    assert outline([Cell(1, 1), Cell(2, 2)]).count("Z") == 2


def test_lines_over_the_same_cells_run_side_by_side():
    cells = [Cell(1, 1), Cell(1, 2), Cell(2, 2), Cell(3, 3)]
    there, back = courses([Route(cells), Route(cells[::-1])])
    assert all(
        abs(a - b) > there.room for a, b in zip(there.points, back.points[::-1], strict=True)
    )


def test_thermos_from_one_bulb_share_their_stem():
    stem = [Cell(1, 1), Cell(1, 2)]
    first, second = courses([Route([*stem, end], "thermo") for end in (Cell(1, 3), Cell(2, 2))])
    assert first.points[:2] == second.points[:2] == [50 + 50j, 150 + 50j]


def test_lines_of_two_kinds_differ_by_more_than_colour():
    picture = picture_of("whispers r1c1-r1c2 gap 5", "whispers r2c1-r2c2 gap 4", "renban r3c1-r3c2")
    codes = writing(layer(parsed(picture.svg()), "signs"))
    assert [(cell[:2], code) for cell, code in codes] == [("r1", "G"), ("r2", "D"), ("r3", "R")]
    key = {writing(parsed(entry.swatch))[0][1]: entry.text.split()[0] for entry in picture.legend}
    assert key == {"G": "German", "D": "Dutch", "R": "renban"}


@pytest.mark.parametrize(("cells", "leftwards"), [("r1c1-r1c2", True), ("r1c2-r1c1", False)])
def test_an_inequality_points_at_the_smaller_digit(cells, leftwards):
    data = layer(drawn(f"pair {cells} less"), "signs").find(".//path").get("d")
    barb, tip, _ = (float(point.split(",")[0]) for point in data[1:].split())
    assert (tip < barb) == leftwards


def test_outside_clues_stand_where_they_look_from_and_inside_the_picture():
    root = drawn(
        "x-sum r2c1-r2c2-r2c3 sum 11",
        "x-sum r9c4-r8c4-r7c4 sum 12",
        "skyscraper r2c1-r2c2-r2c3 visible 3",
        "little-killer r1c8-r2c9 sum 13",
    )
    at = places(layer(root, "signs"))
    assert at["3"].real < at["11"].real - 30 < -30
    assert at["3"].imag // 100 == at["11"].imag // 100 == 1
    assert (at["12"].real, at["12"].imag // 100) == (350, 9)
    assert (at["13"].real // 100, at["13"].imag // 100) == (6, -1)
    left, top, width, height = map(float, root.find("svg").get("viewBox").split())
    assert all(left < p.real < left + width and top < p.imag < top + height for p in at.values())


def test_a_clue_with_no_usual_picture_gets_a_labelled_outline():
    picture = picture_of("sandwich r4c4-r5c5-r6c4 sum 3")
    assert [entry.text for entry in picture.legend] == ["a: 3 sandwich in the line from r4c4"]
    assert writing(layer(parsed(picture.svg()), "labels"))[0][0] == "r4c4"


def test_false_and_conditional_clues_are_told_apart():
    picture = picture_of(
        "cage r1c1-r1c2 total 7",
        "not cage r3c1-r3c2 total 7",
        "cage r5c1-r5c2 total 7 if distinct",
        "not anti-king",
    )
    assert writing(layer(parsed(picture.svg()), "signs")) == [("r3c1", "not"), ("r5c1", "if")]
    assert [entry.text for entry in picture.legend] == [
        "cage",
        "this clue is false",
        "this clue is true if its digits all differ",
        "the anti-king rule is false",
    ]


@pytest.mark.parametrize(
    "kind", ["yin-yang", "value-modifier", "molecules", "cage-shapes", "constructed-regions"]
)
def test_hidden_structure_is_drawn_once_it_is_settled(kind):
    trial = Trial(kind, settings_for(kind)[0], seed=0)
    model = compile_puzzle(trial.sudoku([trial.clue()]))
    hidden = {v for v, each in enumerate(model.variables) if each.structure}
    settled = [1 << domain.bit_length() - 1 for domain in model.domains]
    assert findings(model, settled).keys() & hidden
    assert all(model.domains[v] == settled[v] for v in findings(model, model.domains))
    assert findings_legend(model)
