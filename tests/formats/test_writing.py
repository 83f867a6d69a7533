import json

import pytest
from click.testing import CliRunner

from stepsolver.cli import main
from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import dumps, load_shipped, loads, shipped_names
from stepsolver.formats.links.lzstring import unpack
from tests.formats.samples import CHART, LINE, OPEN_RULES, essence, fpuzzles, grid, link, pasted


@pytest.mark.parametrize("name", [name for name in shipped_names() if name.startswith("example/")])
def test_each_example_survives_open_rules(name):
    puzzle = load_shipped(name)
    again = loads(dumps(puzzle))
    assert essence(again) == essence(puzzle)
    assert (again.title, again.prose) == (puzzle.title, puzzle.prose)


@pytest.mark.parametrize("size", [4, 6, 9, 16, 25])
def test_a_classic_survives_every_format_in_turn(size):
    first = puzzle = loads(pasted(grid(size), between=" "))
    for format in ("open-rules", "fpuzzles", "open-rules", "line"):
        puzzle = loads(dumps(puzzle, format))
        assert essence(puzzle) == essence(first)


@pytest.mark.parametrize("format", ["open-rules", "chart", "puzzlink"])
def test_a_chart_survives(format):
    assert essence(loads(dumps(loads(CHART), format))) == essence(loads(CHART))


@pytest.mark.parametrize("words", ["a: b # c", "null", '"quoted" \\', "😀", "---", "```rules"])
def test_titles_and_prose_cannot_become_rules(words):
    prose = "```rules\nanti-king\n```\n---"
    again = loads(dumps(loads(LINE).model_copy(update={"title": words, "prose": prose})))
    assert (again.title, essence(again)) == (words, essence(loads(LINE)))


def test_a_doubt_is_passed_on():
    puzzle = loads(link(fpuzzles(text=[{"cells": ["R1C1"], "value": ">"}])))
    assert "may be missing" in loads(dumps(puzzle)).warnings[0]


def sudoku_with(line):
    return f"```rules\nsudoku 9x9\nx: {line}\n```"


@pytest.mark.parametrize(
    ("text", "format", "cause"),
    [
        (OPEN_RULES, "line", "drop the rule 't'"),
        (sudoku_with("unique r1c1-r5c5"), "line", "houses differ"),
        (LINE, "chart", "only Bosanowa"),
        (LINE, "puzzlink", "only Bosanowa"),
        (CHART, "line", "drop the rule 'bosanowa'"),
        (CHART, "fpuzzles", "square Sudoku"),
        (dumps(loads(CHART)).replace("bosanowa", "bosanowa\nanti-king"), "chart", "'anti-king'"),
        *(
            (sudoku_with(line), "fpuzzles", "the rule 'x'")
            for line in (
                "not anti-king",
                "thermo r1c1-r1c2 if distinct",
                "thermo r1c1-r1c2 strict false",
                "cage r1c1-r2c4 total 4 repeats true",
                "kropki r1c1-r5c5 white",
                "nabner r1c1-r2c4",
                "sandwich r1c1-r1c2-r1c3 sum 4",
                "lockout r1c2 ends r1c1-r1c3 gap 5",
                'region-sum r1c1-r1c2 segments [["r1c1"],["r1c2"]]',
                "counting-circles r1c1",
            )
        ),
        (sudoku_with('negative relations [{"op":"sum","value":5}]'), "fpuzzles", "negative rule"),
    ],
)
def test_no_rule_is_dropped_or_changed(text, format, cause):
    with pytest.raises(UnsupportedError, match=cause):
        dumps(loads(text), format)


def test_a_misspelt_format():
    with pytest.raises(InvalidInputError, match="did you mean 'fpuzzles'"):
        dumps(loads(LINE), "f-puzzles")


def test_the_command():
    def convert(text, format):
        return CliRunner().invoke(main, ["convert", "-", "--to", format], input=text)

    assert convert(pasted(grid()), "line").stdout == f"{LINE}\n"
    assert "tiles are 1 to 12" in convert(CHART, "puzzlink").stderr
    refused = convert(OPEN_RULES, "line")
    assert (refused.exit_code, refused.stdout) == (2, "")


@pytest.mark.parametrize("prose", ["", "A gentle one.\n"])
@pytest.mark.parametrize(
    ("line", "key", "drawn", "stated"),
    [
        ("whispers r1c1-r1c2 gap 6", "text", {"value": "≥6"}, "at least 6"),
        ("slow-thermo r1c1-r1c2", "circle", {}, "from its bulb"),
        ("allowed-digits r1c1 digits [1,2]", "text", {"value": "1/2"}, "digits"),
    ],
)
def test_a_link_draws_and_states_what_other_programs_would_lose(prose, line, key, drawn, stated):
    written = dumps(loads(prose + sudoku_with(line)), "fpuzzles")
    data = json.loads(unpack(written.partition("load=")[2].strip()))
    assert data[key][0].items() >= ({"cells": ["R1C1"]} | drawn).items()
    assert stated in data["ruleset"] and data["ruleset"].startswith(prose)
    assert not any("marks" in warning for warning in loads(written).warnings)
