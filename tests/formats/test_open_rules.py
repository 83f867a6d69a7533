import pytest

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import loads
from stepsolver.formats.openrules.declarations import parse_declarations
from stepsolver.puzzle import Cell, Condition, standard_board
from tests.formats.samples import OPEN_RULES, declares, essence, rules

NINE = standard_board(9)
SMALL = "board: {rows: 2, cols: 2, symbols: [0, 1, 2]}"


def file(*lines, front="", after=""):
    body = "\n".join(lines)
    return f"---\nformat: open-rules\n{front}\n---\n```rules\n{body}\n```\n{after}"


def test_a_whole_file():
    puzzle = loads(OPEN_RULES)
    assert (puzzle.title, puzzle.setter) == ("Café corner", "Stepsolver")
    assert puzzle.givens == {Cell(1, 1): 5, Cell(2, 3): 7}
    assert puzzle.board.regions == NINE.regions
    assert puzzle.prose == "Digits rise along the thermometer."
    assert puzzle.may_lack_rules
    cage = puzzle.declarations[3]
    assert (cage.label, cage.kind, cage.line, cage.negated) == ("c", "cage", 18, True)
    assert cage.params == {"cells": ["r7c1", "r7c2"], "total": 9}
    assert cage.condition == Condition(test="distinct", expected=True)


@pytest.mark.parametrize(
    ("spelling", "canonical"),
    [
        ("killer r1c1,r1c2 sum 3 connected true stated true", "cage r1c1-r1c2 total 3"),
        ('killer-cage cells ["R1C1"] meta {"name": "a # if b"} element "x"', "cage r1c1"),
        ("whisper line r1c1-r1c2 gap 5", "whispers r1c1-r1c2 gap 5"),
        ("whispers-4 r1c1-r1c2", "whispers r1c1-r1c2 gap 4"),
        ("extra-regions r1c1-r2c2", "unique r1c1-r2c2"),
        ("regions r1c1-r2c2", "unique r1c1-r2c2"),
        ("diagonal-sum r1c1 sum 3", "little-killer r1c1 sum 3"),
        ("parity-line r1c1-r1c2", "parity r1c1-r1c2"),
        ('odd-even-cells r1c1 parity "odd"', 'parity-cells r1c1 parity "odd"'),
        ("between-line r1c2 ends r1c1-r1c3", 'between r1c2 ends ["r1c1","r1c3"]'),
        ("arrow r1c2 bulb r1c1", 'arrow r1c2 bulb ["r1c1"]'),
        ("tardis cell r1c1 neighbours r1c2", 'tardis cell "r1c1" neighbours ["r1c2"]'),
        ("pair r1c1-r1c2 at-least 3", 'pair r1c1-r1c2 relation {"op":"at-least","value":3}'),
        ("pair r1c1-r1c2 less", 'pair r1c1-r1c2 relation {"op":"less"}'),
        ("xv r1c1-r1c2 x", "pair r1c1-r1c2 sum 10"),
        ('xv r1c1-r1c2 mark "v"', "pair r1c1-r1c2 sum 5"),
        ("kropki r1c1-r1c2 black", 'kropki r1c1-r1c2 colour "black"'),
        ('index r1c1 axis "row" strips [1]', 'index r1c1 axis "row"'),
        ("not not anti-king # twice", "anti-king"),
        ("constructed-regions size 9", "constructed-regions size 9 borders [] joins []"),
    ],
)
def test_spellings(spelling, canonical):
    assert rules(parse_declarations([spelling], NINE)) == rules(
        parse_declarations([canonical], NINE)
    )


def test_grouped_xv_marks():
    group = 'xv x [r1c1-r1c2,r2c1-r2c2] v [r3c1-r4c1] allGiven ["v"]'
    marks = '[["r1c1","r1c2"],["r2c1","r2c2"],["r3c1","r4c1"]]'
    apart = ["pair r1c1-r1c2 sum 10", "pair r2c1-r2c2 sum 10", "pair r3c1-r4c1 sum 5"]
    apart.append(f'negative relations [{{"op":"sum","value":5}}] except {marks}')
    assert rules(parse_declarations([group], NINE)) == rules(parse_declarations(apart, NINE))


def test_labels_are_supplied_without_clashes():
    lines = ["cage r1c1", "cage-1: cage r1c2", '"a b": cage r1c3', "anti-king", "decoration r1c1"]
    labels = [each.label for each in parse_declarations(lines, NINE)]
    assert labels == ["cage-2", "cage-1", "a b", "anti-king"]


def test_every_rules_fence_is_read_but_not_one_quoted_in_another():
    after = "~~~rules\nanti-king\n~~~\n````text\n```rules\nanti-knight\n```\n````"
    puzzle = loads(file("sudoku 9x9", after=after))
    assert [each.kind for each in puzzle.declarations] == ["sudoku", "anti-king"]


def test_negate_all_turns_each_declaration():
    puzzle = loads(file("sudoku 9x9", "not anti-king", front="negate: all"))
    assert [each.negated for each in puzzle.declarations] == [True, False]


@pytest.mark.parametrize(
    "givens",
    [
        "r1c1=0 R2C2 = 2",
        "0..2",
        "|\n  0.\n  .2",
        "[{cell: r1c1, digit: 0}, {cell: r2c2, digit: 2}]",
    ],
)
def test_givens(givens):
    puzzle = loads(file("anti-king", front=f"{SMALL}\ngivens: {givens}"))
    assert puzzle.givens == {Cell(1, 1): 0, Cell(2, 2): 2}


def test_a_grid_of_givens_is_not_an_octal_number():
    assert list(loads(file(front=f"{SMALL}\ngivens: 0120")).givens.values()) == [0, 1, 2, 0]


def test_holes_houses_and_an_alias():
    front = "board:\n rows: 1\n cols: 3\n symbols: [1, 2]\n activeCells: &all [r1c1, r1c3]\n"
    board = loads(file(front=f"{front} houses: [*all]")).board
    assert board.holes == {Cell(1, 2)}
    assert board.houses == ((Cell(1, 1), Cell(1, 3)),)


def test_regions_beside_sudoku_are_extra_houses():
    board = loads(file("sudoku 9x9", front="regions: [[r1c1, r5c5]]")).board
    assert (board.houses, board.regions) == (((Cell(1, 1), Cell(5, 5)),), NINE.regions)


@pytest.mark.parametrize(
    ("front", "after", "warning", "may_lack_rules"),
    [
        ("status: flagged\nflags: [odd cage]", "", "odd cage", True),
        ("", '```drawing\n- {"id": "a", "rules": []}\n```', "no rule accounts for", True),
    ],
)
def test_warnings(front, after, warning, may_lack_rules):
    puzzle = loads(file("sudoku 9x9", front=front, after=after))
    assert warning in puzzle.warnings[0]
    assert puzzle.may_lack_rules == may_lack_rules


@pytest.mark.parametrize(
    ("line", "error", "cause"),
    [
        ("thermoo r1c1", UnsupportedError, "did you mean 'thermo'"),
        ("cage r1c1 totl 3", InvalidInputError, "did you mean 'total'"),
        ("x: #my-rule r1c1", UnsupportedError, "custom rule #my-rule"),
        ("https://example.org/rule.md r1c1", UnsupportedError, "custom rule https://example.org"),
        ("renban line [] edges []", UnsupportedError, "'edges'"),
        ("not xv x [r1c1-r1c2,r2c1-r2c2]", UnsupportedError, "group"),
        ("not cage r1c1-r10c1", InvalidInputError, "r10c1 is off the board"),
        ("decoration r10c1", InvalidInputError, "off the"),
        ("cage r1c1-r1 total 3", InvalidInputError, "not a path"),
        ("cage r1c1 total 3 sum 3", InvalidInputError, "twice"),
        ("cage r1c1 total", InvalidInputError, "needs a value"),
        ("quadruple r1c1 digits [1,", InvalidInputError, "broken JSON"),
        ("anti-king if distinct", InvalidInputError, "has none"),
        ("cage r1c1 if distinct if connected", InvalidInputError, "one test"),
        ("sudoku 7x7", InvalidInputError, "another size"),
        ("s: anti-king", InvalidInputError, "used twice"),
    ],
)
def test_a_bad_declaration_is_named_with_its_place(line, error, cause):
    with pytest.raises(error, match=cause) as caught:
        loads(file("s: sudoku 9x9", line), "p.rules.md")
    assert str(caught.value).startswith("p.rules.md, line 7: ")


@pytest.mark.parametrize(
    ("front", "error", "cause"),
    [
        ("given: r1c1=1", UnsupportedError, "did you mean 'givens'"),
        ("givens: r1c1=1 r1c1=1", InvalidInputError, "given twice"),
        ("givens: r1c1=0", InvalidInputError, "from 1 to 9"),
        ("givens: 1.2", InvalidInputError, "3 characters for 81"),
        ("format: open-rules", InvalidInputError, "given twice"),
        (SMALL, InvalidInputError, "9 by 9"),
        ("board: {rows: 9, cols: 9, symbols: [-1, 1]}", UnsupportedError, "negative"),
        ("board: {rows: 9, columns: 9}", InvalidInputError, "no key 'columns'"),
        ("fog: a: b", InvalidInputError, "not YAML"),
    ],
)
def test_bad_front_matter(front, error, cause):
    with pytest.raises(error, match=cause) as caught:
        loads(file("sudoku 9x9", front=front))
    assert caught.value.line == 3


def test_a_file_cut_short_is_refused():
    with pytest.raises(InvalidInputError, match="never closed"):
        loads(OPEN_RULES.removesuffix("```\n"))


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("german-whispers r1c1-r1c2", ["whispers r1c1-r1c2 gap 5"]),
        ("dutch-whispers r1c1-r1c2", ["whispers r1c1-r1c2 gap 4"]),
        ('decoration r1c1 note "a flower"', []),
        (
            'kropki white [r1c1-r1c2] black [r2c1-r2c2] allGiven ["white"]',
            [
                "kropki r1c1-r1c2 white",
                "kropki r2c1-r2c2 black",
                'negative relations [{"op":"difference","value":1}] except [["r1c1","r1c2"]]',
            ],
        ),
    ],
)
def test_the_newest_spellings(line, meant):
    assert declares(loads(f"```rules\nsudoku 9x9\n{line}\n```"), *meant)


@pytest.mark.parametrize("size", [4, 6, 8, 12, 16])
def test_a_board_in_one_line(size):
    puzzle = loads(f"```rules\nsudoku {size}x{size}\n```")
    assert essence(puzzle) == essence(loads(",".join(["."] * size**2)))
    with pytest.raises(InvalidInputError, match=f"'sudoku 9x9' does not fit the {size}x{size}"):
        loads(f"```rules\nsudoku {size}x{size}\nsudoku 9x9\n```")


@pytest.mark.parametrize("above", ["# Mine\n\n", "Hello,\n\n---\n\nhere it is.\n"])
def test_front_matter_under_other_words(above):
    assert essence(loads(above + OPEN_RULES)) == essence(loads(OPEN_RULES))


def test_givens_outside_any_front_matter_are_not_dropped():
    with pytest.raises(InvalidInputError, match="line 2: 'givens' belongs in the front matter"):
        loads("title: Mine\ngivens: r1c1=5\n```rules\nsudoku 9x9\n```")


@pytest.mark.parametrize("title", ["Chains: part 2", "[Draft] one", "*Stars*", '"A" and "B"'])
def test_a_title_needs_no_quotes(title):
    assert loads(OPEN_RULES.replace("Café corner", title)).title == title
