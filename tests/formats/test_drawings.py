"""Shapes and prose to rules."""

import json

import pytest

from stepsolver.formats import loads
from stepsolver.puzzle import Cell
from tests.formats.pads import (
    BLUE,
    GREEN,
    ORANGE,
    PURPLE,
    arrow,
    cage,
    dot,
    drawn,
    line,
    patch,
    ring,
    shade,
    stroke,
    text,
)
from tests.formats.samples import declares, fpuzzles, link, sudokumaker

ROW_2 = "-".join(f"r2c{col}" for col in range(1, 10))
CHEVRON = [[0.38, 0.11], [0.5, 0.06], [0.62, 0.11]]
CURVE = {"d": "M32 32L96 32Q160 32 160 96", "color": "#aaa", "thickness": 9}
READINGS = [
    (
        "Grey lines are ten lines. Adjacent digits on a blue line have the same difference.",
        [line("r1c1 r1c3"), line("r4c1 r4c2 r5c2 r5c1 r4c1", BLUE)],
        ["ten-line r1c1-r1c2-r1c3", "same-difference r4c1-r4c2-r5c2-r5c1 loop true"],
    ),
    (
        "Green lines are split peas.",
        [line("r1c1 r1c4", GREEN), ring("r1c1"), ring("r1c4")],
        ['split-pea r1c2-r1c3 ends ["r1c1","r1c4"]'],
    ),
    (
        "Clues outside the grid give the sums of the runs of shaded cells, in order.",
        [text([1.5, -0.5], "?"), text([1.5, -1.5], "12")],
        [
            f'japanese-sums clues [{{"cells":{json.dumps(ROW_2.split("-"))},'
            '"sums":[12,null]}] shaded true'
        ],
    ),
    (
        "Digits rise along a thermometer from its bulb. Grey circles are odd.",
        [line("r1c3 r1c1"), line("r1c2 r2c2"), patch("r1c1"), patch("r5c5")],
        [
            "thermo r1c1-r1c2-r1c3",
            "thermo r1c1-r1c2-r2c2",
            'parity-cells r5c5 parity "odd"',
        ],
    ),
    (
        "Digits on an arrow sum to the number in its circle or pill.",
        [arrow("r1c1 r3c3"), ring("r1c1"), arrow("r5c6 r5c8"), ring("r5c5 r5c6", width=1.8)],
        ['arrow r2c2-r3c3 bulb ["r1c1"]', 'arrow r5c7-r5c8 bulb ["r5c5","r5c6"]'],
    ),
    (
        "Neighbours on a green line differ by at least 5, and on an orange line they differ by 4 "
        "or more. Pink lines are renbans.",
        [
            line("r1c1 r1c2", GREEN),
            line("r2c1 r2c2", ORANGE),
            line("r4c1 r4c3", PURPLE),
            line("r4c2 r5c2", PURPLE),
        ],
        ["whispers r1c1-r1c2 gap 5", "whispers r2c1-r2c2 gap 4", "renban r4c1-r4c2-r4c3-r5c2"],
    ),
    (
        "Box borders cut a blue line into parts with the same sum.",
        [line("r1c2 r1c3", BLUE), line("r1c4 r1c3", BLUE)],
        ['region-sum r1c2-r1c3-r1c4 segments [["r1c2","r1c3"],["r1c4"]]'],
    ),
    (
        "Digits on a line lie between those in the circles.",
        [line("r1c1 r1c5"), ring("r1c1"), ring("r1c3"), ring("r1c5")],
        ['between r1c2 ends ["r1c1","r1c3"]', 'between r1c4 ends ["r1c3","r1c5"]'],
    ),
    (
        "Cages show their sums. Digits may repeat in a cage.",
        [cage("r3c3 r3c4", 8)],
        ["cage r3c3-r3c4 total 8 repeats true"],
    ),
    (
        "A white dot joins consecutive digits; a black dot joins digits in a 1:2 ratio. "
        "All black dots are given.",
        [dot("r1c1 r1c2", "#fff"), dot("r1c1 r2c1", "#000")],
        [
            "kropki r1c1-r1c2 white",
            "kropki r1c1-r2c1 black",
            'negative relations [{"op":"ratio","value":2}] '
            'except [["r1c1","r1c2"],["r1c1","r2c1"]]',
        ],
    ),
    (
        "Digits joined by a V sum to 5. Not all Vs are given. A sign points to the lower digit.",
        [text("r1c1 r2c1", "V"), text("r5c5 r6c5", "v"), text("r9c1 r9c2", "<")],
        ["pair r1c1-r2c1 sum 5", "pair r6c5-r5c5 less", "pair r9c1-r9c2 less"],
    ),
    (
        "Digits in a circle appear in the cells around it.",
        [ring("r1c1 r2c2", size=0.6), text([1, 0.9], "3"), text([1, 1.1], "4")],
        ["quadruple r1c1-r1c2-r2c1-r2c2 digits [3,4]"],
    ),
    (
        "Normal sandwich and little killer rules apply.",
        [text([1.5, -0.5], 12), text([-0.5, 2.5], 7), stroke([[-0.3, 2.3], [0, 2]], "arrows")],
        [f"sandwich {ROW_2} sum 12", "little-killer r1c2-r2c1 sum 7"],
    ),
    (
        "Digits do not repeat on the marked diagonal. Green cells hold different digits.",
        [stroke([[0, 9], [9, 0]]), *shade("r1c1 r5c2", GREEN)],
        ['diagonal direction "anti"', "unique r1c1-r5c2"],
    ),
    (
        "A cell with outward arrows is greater than its neighbours.",
        [stroke(CHEVRON), *shade("r1c1")],
        ['extremum r1c1 type "max" exhaustive false'],
    ),
    (
        "Grey lines are palindromes.",
        [("lines", {"d": "M32 32h128L160 96", "color": "#aaa", "thickness": 9})],
        ["palindrome r1c1-r1c2-r1c3-r2c3"],
    ),
]


@pytest.mark.parametrize(("rules", "marks", "lines"), READINGS, ids=range(len(READINGS)))
def test_shapes_mean_what_the_prose_says(rules, marks, lines):
    puzzle = drawn(rules, *marks)
    assert declares(puzzle, *lines)
    assert puzzle.reading.complete and not puzzle.warnings


@pytest.mark.parametrize(
    ("rules", "marks", "why"),
    [
        ("", [line("r1c1 r1c2", GREEN)], "unexplained"),
        ("Cages show their sums.", [cage("r1c1", 3), cage("r2c1 r2c2", "<9")], "unexplained"),
        ("Cages show their sums.", [cage("r3c3 r3c4 r4c4", 9)], "guessed"),
        ("Grey lines are palindromes.", [("lines", CURVE)], "unexplained"),
        ("Green lines are renbans.", [], "nothing drawn"),
        ("", [cage("r1c1 r1c2", 3)], "guessed"),
        ("Digits rise along a candle thermometer.", [line("r1c1 r1c2"), patch("r1c1")], "guessed"),
        ("Green lines are renbans.", [line("r1c1 r1c2", PURPLE)], "guessed"),
    ],
)
def test_nothing_is_passed_over_in_silence(rules, marks, why):
    puzzle = drawn(rules, *marks)
    assert [each.why for each in puzzle.reading.unread] == [why]
    assert puzzle.warnings and puzzle.may_lack_rules


def test_a_line_is_not_taken_from_a_sentence_that_was_not_read():
    rules = "Digits on a line form a renban. Digits on a blue line multiply to 12."
    puzzle = drawn(rules, line("r1c1 r1c2", PURPLE), line("r5c1 r5c2", BLUE))
    assert declares(puzzle, "renban r1c1-r1c2")


def test_the_cosmetics_of_f_puzzles_are_shapes():
    keys = {
        "line": [{"lines": [["R1C1", "R1C2"]], "outlineC": GREEN, "width": 0.3}],
        "text": [{"cells": ["R4C1", "R5C1"], "value": ">", "angle": 270}],
    }
    rules = "Green lines are German whispers. Inequality signs point to the smaller digit."
    puzzle = loads(link(fpuzzles(ruleset=rules, **keys)))
    assert declares(puzzle, "whispers r1c1-r1c2 gap 5", "pair r4c1-r5c1 less")
    assert puzzle.reading.complete


def test_the_prose_corrects_a_borrowed_tool():
    keys = {
        "thermometer": [{"lines": [["R1C1", "R1C2"]]}],
        "sandwichsum": [{"cell": "R2C0", "value": "3"}],
    }
    rules = "Digits on a thermometer never decrease. Normal skyscraper rules apply."
    puzzle = loads(link(fpuzzles(ruleset=rules, **keys)))
    assert declares(puzzle, "slow-thermo r1c1-r1c2", f"skyscraper {ROW_2} visible 3")


def test_the_cosmetics_of_sudokumaker_are_shapes():
    points = [{"x": 0.5, "y": 0.5}, {"x": 2.5, "y": 0.5}]
    disc = {"type": "ellipse", "rx": 0.4, "ry": 0.4, "fill": "#ccc"}
    data = sudokumaker(
        {"type": 2000, "lines": [points], "style": {"color": PURPLE, "thickness": 0.15}},
        {"type": 2002, "params": [disc], "symbols": [[4.5, 1.5]]},
        {"type": 4000, "cells": [10]},
        comment="Purple lines are renbans. Grey circles are odd.",
    )
    puzzle = loads(link(data))
    assert declares(puzzle, "renban r1c1-r1c2-r1c3", 'parity-cells r2c5 parity "odd"')
    assert puzzle.reading.complete and puzzle.fog.lit == {Cell(2, 2)}
