import json

import pytest

from stepsolver.errors import InvalidInputError
from stepsolver.formats import loads
from stepsolver.puzzle import Cell, standard_board
from tests.formats.samples import LINE, declares, givens_of, grid, pasted

ROWS = grid()
# Empty first, middle and last rows and columns are what borders and separators get mistaken for.
SPARSE = [
    [0 if {r, c} & {0, 3, 8} else digit for c, digit in enumerate(row)]
    for r, row in enumerate(ROWS)
]


def boxed(rows, blank, space, border, frame=False):
    side = "|" * frame
    lines = [
        side
        + f"{space}|{space}".join(
            space.join(str(d or blank) for d in row[at : at + 3]) for at in (0, 3, 6)
        )
        + side
        for row in rows
    ]
    inner = [*lines[:3], border, *lines[3:6], border, *lines[6:]]
    return "\n".join([border, *inner, border] if frame else inner)


@pytest.mark.parametrize("rows", [ROWS, SPARSE])
@pytest.mark.parametrize("blank", ".0-_*xX")
def test_blanks_and_separators(rows, blank):
    texts = [pasted(rows, blank, between) for between in ("", " ", ",", ", ", ";", "\t", "|")]
    texts += [pasted(rows, blank, end=end) for end in ("", " ", "/", "\n\n")]
    texts += [pasted(rows, blank, between, between) for between in " ,"]
    texts += [
        boxed(rows, blank, " ", "------+-------+------"),
        boxed(rows, blank, " ", "+------+-------+------+", frame=True),
        boxed(rows, blank, " ", "- - - + - - - + - - -"),
        boxed(rows, blank, "", "-----------"),
        boxed(rows, blank, "", "---|---|---"),
        boxed(rows, blank, "", "*-----------*", frame=True),
        boxed(rows, blank, " ", "──────┼───────┼──────").replace("|", "│"),
    ]
    for text in texts:
        for title in ("", "Puzzle 12, hard\n", "2031-01-02\n\n"):
            puzzle = loads(title + text)
            assert (puzzle.givens, puzzle.title) == (givens_of(rows), title.strip()), text
            assert declares(puzzle) and not puzzle.may_lack_rules


@pytest.mark.parametrize("rows", [ROWS, SPARSE])
@pytest.mark.parametrize("between", [",", ";", "\t", ", "])
@pytest.mark.parametrize("title", ["", "Monday,,,,,,,,\n", "sep=;\n"])
def test_spreadsheets_with_empty_cells(rows, between, title):
    assert loads(title + pasted(rows, "", between)).givens == givens_of(rows)


@pytest.mark.parametrize(
    "text",
    [
        "".join(f'"{line}"\n' for line in pasted(ROWS, "", '","').splitlines()),
        "".join(f",{line}\n" for line in pasted(ROWS, "", ",").splitlines()),
        pasted(ROWS, "", ",", ",,\n"),
        pasted(ROWS, "", ",") + ",,,,,,,,\n,,,,,,,,\n",
        pasted([[f"{d}.0" if d else 0 for d in row] for row in ROWS], "", ","),
        "\n".join(line.rstrip() for line in pasted(ROWS, "", "\t").splitlines()),
        "".join(f"| {line} |\n" for line in pasted(ROWS, " ", " | ").splitlines()),
        "A,B,C,D,E,F,G,H,I\n" + pasted(ROWS, "", ","),
        json.dumps(ROWS),
        f"[Puzzle]\n{pasted(ROWS)}[State]\n{pasted(SPARSE)}",
        f"{LINE[:50]}\n{LINE[50:]}",
        f"0a1b2c3d {LINE} 7.2",
        f"{LINE} # from the paper",
        f"https://example.org/daily\n{pasted(ROWS)}",
        f"```\n{pasted(ROWS)}```",
        pasted(ROWS).replace("...", "…"),
    ],
)
def test_other_shapes(text):
    assert loads(text).givens == givens_of(ROWS)


@pytest.mark.parametrize("rows", [ROWS, SPARSE])
@pytest.mark.parametrize(
    ("heading", "names", "blank", "between"),
    [
        ("    1 2 3 4 5 6 7 8 9", [f"{letter} | " for letter in "ABCDEFGHJ"], ".", " "),
        ("1 2 3 4 5 6 7 8 9", [""] * 9, ".", " "),
        (",0,1,2,3,4,5,6,7,8", [f"{number}," for number in range(9)], "", ","),
        ("", [f"Row {number}: " for number in range(1, 10)], ".", " "),
        ("", [f"r{number}: " for number in range(1, 10)], "0", ""),
    ],
)
def test_coordinates_are_not_cells(rows, heading, names, blank, between):
    lines = zip(names, pasted(rows, blank, between).splitlines(), strict=True)
    assert loads("\n".join([heading, *map("".join, lines)])).givens == givens_of(rows)


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"> > {line}\n" for line in pasted(ROWS).splitlines()),
        f"[code]{pasted(ROWS)}[/code]",
        f"{LINE[:27]}\n{LINE[27:54]}\n{LINE[54:]}",
    ],
)
def test_wrapping_is_neither_title_nor_prose(text):
    puzzle = loads(text)
    assert (puzzle.givens, puzzle.title, puzzle.may_lack_rules) == (givens_of(ROWS), "", False)


def test_spaces_for_blanks_are_named():
    with pytest.raises(InvalidInputError, match="a space is not a blank"):
        loads("1  4\n 3  \n  2\n4  1")


def test_a_link_of_another_site_is_refused_with_its_digits():
    with pytest.raises(InvalidInputError, match="no other rule") as refusal:
        loads(f"https://example.org/diagonal?board={LINE}")
    assert str(refusal.value).endswith(LINE)


def test_sdk_headers():
    puzzle = loads(f"#AStepsolver\n#DA gentle one\n#B01-02-2031\n{pasted(ROWS)}")
    assert (puzzle.title, puzzle.setter) == ("A gentle one", "Stepsolver")


def test_words_under_a_grid_may_be_rules():
    puzzle = loads(f"{pasted(ROWS)}Anti-knight rules apply.")
    assert (puzzle.prose, puzzle.may_lack_rules) == ("Anti-knight rules apply.", True)


def test_an_answer_beside_the_puzzle_is_stored():
    assert loads(f"{LINE},{'123456789' * 9}").stored_solution[Cell(2, 3)] == 3


@pytest.mark.parametrize("size", [4, 6, 12, 16, 25])
@pytest.mark.parametrize(
    ("blank", "between", "end"), [(".", " ", "\n"), ("", ",", "\n"), (0, ",", ",")]
)
def test_sizes(size, blank, between, end):
    puzzle = loads(pasted(grid(size), blank, between, end))
    assert (puzzle.givens, puzzle.board) == (givens_of(grid(size)), standard_board(size))


@pytest.mark.parametrize("size", [4, 6])
@pytest.mark.parametrize("end", ["", "\n"])
def test_small_grids_without_spaces(size, end):
    assert loads(pasted(grid(size), end=end)).givens == givens_of(grid(size))


@pytest.mark.parametrize("end", ["", "\n"])
@pytest.mark.parametrize(
    ("marks", "lowest"),
    [
        (".123456789ABCDEFG", 1),
        ("0123456789abcdefg", 1),
        (".ABCDEFGHIJKLMNOP", 1),
        (".0123456789ABCDEF", 0),
    ],
)
def test_letters(marks, lowest, end):
    puzzle = loads("".join("".join(marks[d] for d in row) + end for row in grid(16)))
    assert puzzle.givens == {cell: d - 1 + lowest for cell, d in givens_of(grid(16)).items()}
    assert puzzle.board.symbols[0] == lowest
    assert "Letters" in puzzle.warnings[0]


def test_pencil_marks_become_givens_and_allowed_digits():
    rows = [[digit or 123456789 for digit in row] for row in ROWS]
    rows[0][0] = 138
    spread = "".join(
        str(d) if str(d) in str(m) else "." for r in rows for m in r for d in range(1, 10)
    )
    for text in (boxed(rows, "", "  ", ":-----+-----+-----:", frame=True), spread):
        puzzle = loads(text)
        assert puzzle.givens == givens_of(ROWS)
        assert declares(puzzle, "allowed-digits r1c1 digits [1,3,8]")


def test_equal_givens_in_a_row_load():
    assert loads("11" + "." * 79).givens == {Cell(1, 1): 1, Cell(1, 2): 1}


def changed_row(row):
    lines = pasted(ROWS).splitlines()
    return "\n".join([*lines[:4], row, *lines[5:]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINE[1:], "found 80 cells"),
        (LINE + "1", "found 82 cells"),
        (LINE[:40] + "O" + LINE[41:], "'O' is neither"),
        (changed_row("1234.678"), "line 5: '1234.678' is not a row of 9"),
        (changed_row("1234l6789"), "line 5: 'l' is neither"),
        (changed_row("12 . . . . . . . ."), "line 5: 12 is not one digit"),
        ("n/a" + pasted(ROWS, "", ","), "line 1: 'n' is neither"),
        (pasted(ROWS[:4]), "4 rows of 9"),
        (pasted(ROWS) + "1234.678\n", "line 10"),
        (pasted(ROWS) * 2, "one grid to a file"),
        (pasted(ROWS, " "), "mark each blank"),
        (f"{LINE}\n{LINE}", "2 puzzles"),
        (",,,,,,,,\n" + pasted(SPARSE, "", ","), "cannot tell which"),
        (LINE.replace("9", "0"), "cannot tell if 0"),
        ("5..." * 4, "from 1 to 4"),
        ("Dear reader", "no puzzle that Stepsolver reads"),
        (" \n", "empty"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        loads(text)
