import pytest

from stepsolver.errors import InvalidInputError
from stepsolver.formats import loads, read_position
from stepsolver.puzzle import Cell, Position
from tests.formats.samples import CHART, LINE, grid, pasted

CLASSIC = loads(LINE)  # r1c1 and r1c2 are empty, and r1c3 is 3
ENTERED = [[1, *grid()[0][1:]], *grid()[1:]]


@pytest.mark.parametrize(
    "entries",
    [
        "r1c1=1",
        "R1C1 = 1, r1c3=3;\n",
        {"r1c1": 1},
        {Cell(1, 1): 1},
        ENTERED,
        [[digit or None for digit in row] for row in ENTERED],
        pasted(ENTERED, end=""),
        f"So far\n{pasted(ENTERED, '', ',')}",
        pasted(ENTERED, 0, " ", " / "),
    ],
)
def test_entries(entries):
    assert read_position(CLASSIC, entries, None) == Position(entries={Cell(1, 1): 1})


@pytest.mark.parametrize(
    "marks", ["r1c2=2,4 r1c1=1", "r1c2=24, r1c1=1", {"r1c2": [4, 2], "r1c1": {1}}]
)
def test_marks(marks):
    assert read_position(CLASSIC, "", marks).marks == {Cell(1, 2): {2, 4}, Cell(1, 1): {1}}


@pytest.mark.parametrize(
    "entries", ["bosanowa 1-12\n11 4 - .\n. . 12 -", "11 4 - . / . . - -", "11 4 - 12 -"]
)
def test_a_chart_as_entries(entries):
    position = read_position(loads(CHART), entries, "r1c3=10,2")
    assert position == Position(entries={Cell(1, 1): 11}, marks={Cell(1, 3): frozenset({2, 10})})


def test_a_file_is_read_only_when_allowed(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text(pasted(ENTERED), "utf-16")
    assert read_position(CLASSIC, str(path), None).entries == {Cell(1, 1): 1}
    with pytest.raises(InvalidInputError, match="expected entries"):
        read_position(CLASSIC, str(path), None, files=False)


@pytest.mark.parametrize(
    ("entries", "marks", "cause"),
    [
        ("r10c1=1", None, "entries: r10c1 is off the 9x9 board"),
        ("r1c1=0", None, "from 1 to 9"),
        ("r1c1=a", None, "whole number"),
        ("r1c3=4", None, "given as 3"),
        ("r1c1=1 r1c1=2", None, "both 1 and 2"),
        ("r1c1 1", None, "write it like"),
        (LINE[1:], None, "9 rows of 9"),
        ("missing.txt", None, "no file"),
        ({"r1c1": True}, None, "whole number"),
        (None, "r1c1=", "marks: r1c1 has no marks"),
        (None, "r1c3=1,2", "given as 3"),
        (None, {"r1c1": 5}, "list of digits"),
    ],
)
def test_errors(entries, marks, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read_position(CLASSIC, entries, marks)
