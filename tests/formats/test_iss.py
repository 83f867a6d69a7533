from base64 import urlsafe_b64encode
from itertools import accumulate, permutations, product
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import quote

import pytest

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import load, loads
from stepsolver.puzzle import Cell
from stepsolver.rules.evaluate import broken_rules
from tests.formats.games import ENTRIES, GIVENS, line
from tests.formats.samples import declares

BASE_64 = ascii_uppercase + ascii_lowercase + digits + "-_"
THREE, PATH = "R1C1~R1C2~R1C3", "r1c1-r1c2-r1c3"
APART, FAR = "R1C1~R2C4~R4C5", "r1c1-r2c4-r4c5"
ROW = "-".join(f"r2c{col}" for col in range(1, 10))
BACKWARDS = "-".join(reversed(ROW.split("-")))


def key(allows):
    bits = [allows(a, b) for a, b in product(range(1, 10), repeat=2)]
    sixes = (bits[at : at + 6] for at in range(0, 81, 6))
    return "".join(BASE_64[sum(bit << at for at, bit in enumerate(six))] for six in sixes)


def nfa(step, accepts, count):
    """In the plain layout. State 0 starts, and `step` gives a state's successor or None."""
    order = [0, *sorted(range(1, count), key=lambda state: not accepts(state))]
    accepting = sum(map(accepts, order[1:]))
    bits = f"00{5:04b}{8:04b}{1:06b}{accepting:06b}{accepts(0):b}{4:04b}"
    for state in order:
        moves = [(d, to) for d in range(1, 10) if (to := step(state, d)) is not None]
        bits += f"{len(moves):04b}" + "".join(
            f"{d - 1:04b}{order.index(to):06b}" for d, to in moves
        )
    bits += "0" * (-len(bits) % 24)
    return "".join(BASE_64[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))


def regex(text):
    return urlsafe_b64encode(text.encode()).decode().rstrip("=")


TENS = nfa(lambda n, d: (n + d) % 10 if n + d <= 10 else None, lambda n: n == 0, 10)
RISING = nfa(lambda last, d: d if d > last else None, lambda state: True, 10)
TO_12 = nfa(lambda total, d: total + d if total + d <= 12 else None, lambda state: state == 12, 13)
EVEN_TOTAL = nfa(lambda rest, d: (rest + d) % 2, lambda rest: rest == 0, 2)

ITEMS = [
    (
        ".~R1C1_2_4_6_8~R1C2_1_2",
        ['parity-cells r1c1 parity "even"', "allowed-digits r1c2 digits [1,2]"],
    ),
    (".Diagonal~1.AntiKnight", ['diagonal direction "anti"', "anti-knight"]),
    (f".Thermo~{THREE}.Renban~{APART}", [f"thermo {PATH}", f"renban {FAR}"]),
    (f".Whisper~{THREE}.Whisper~4~{APART}", [f"whispers {PATH} gap 5", f"whispers {FAR} gap 4"]),
    (f".Modular~2~{THREE}", [f"parity {PATH}"]),
    (f".Entropic~{THREE}~R1C1~R1C2", [f"entropic {PATH} loop true"]),
    (f".Lockout~4~{THREE}", ["lockout r1c2 ends r1c1-r1c3 gap 4"]),
    (f".Arrow~{THREE}", ["arrow r1c2-r1c3 bulb r1c1"]),
    (".PillArrow~2~R1C2~R1C1~R2C1", ["arrow r2c1 bulb r1c1-r1c2"]),
    (
        ".RegionSumLine~R1C3~R1C4~R2C3",
        ['region-sum r1c3-r1c4-r2c3 segments [["r1c3"],["r1c4"],["r2c3"]]'],
    ),
    (f".Cage~0~{APART}.Cage~9~{THREE}", [f"cage {FAR}", f"cage {PATH} total 9"]),
    (f".Sum~9~{APART}", [f"cage {FAR} total 9 repeats true"]),
    (f".Sum~0_=_2_2_-2~{THREE}", ['equal-sums groups [["r1c1","r1c2"],["r1c3"]]']),
    (".Sum~-3_=_1_-1~R1C1~R1C2", ["weighted-sum r1c1-r1c2 weights [-1,1] total 3"]),
    (f".Sum~30_=_10_1_1~{THREE}", [f"weighted-sum {PATH} weights [10,1,1] total 30"]),
    (
        f".SumLine~10~{THREE}.SumLine~7~{APART}~LOOP",
        [f"ten-line {PATH}", f"ten-line {FAR} total 7 loop true"],
    ),
    (".SameValues~2~R1C1~R1C2~R5C5~R6C6", ['equal-sets groups [["r1c1","r1c2"],["r5c5","r6c6"]]']),
    (f".CountDistinct~R9C9~{APART}", [f"distinct-count {FAR} cell r9c9"]),
    (
        ".Var~A.Var~B~b~2x2.~VA_2_3~R1C1_1_2.WhiteDot~VB1~VB3~VA.Thermo~VA~R1C1",
        [
            "allowed-digits r1c1 digits [1,2]",
            'extra-cells extra ["r11c1","r13c1","r14c1"] rules ['
            '{"kind":"allowed-digits","cells":["r11c1"],"digits":[2,3]},'
            '{"kind":"kropki","cells":["r13c1","r14c1"],"colour":"white"},'
            '{"kind":"thermo","cells":["r11c1","r1c1"]}]',
        ],
    ),
    (f".Regex~{regex('1.*|.*2')}~{THREE}", [f'pattern {PATH} regex "1.*|.*2"']),
    (f".Regex~{regex('[34]')}~R1C1", ["allowed-digits r1c1 digits [3,4]"]),
    (f".NFA~{TENS}~{THREE}~R1C4", [f"ten-line {PATH}-r1c4"]),
    (
        f".Or.NFA~{TENS}~{THREE}~R2C2.NFA~{TENS}~R1C2~R1C3~R2C2~R1C1"
        f".NFA~{TENS}~R1C3~R2C2~R1C1~R1C2.NFA~{TENS}~R2C2~{THREE}.End",
        [f"ten-line {PATH}-r2c2 loop true"],
    ),
    (
        ".Replicate~C.Or.~R1C1_1.Thermo~R1C1~R1C2.End.End",
        [
            'one-of options [[{"kind":"allowed-digits","cells":["r1c2"],"digits":[1]}],'
            '[{"kind":"thermo","cells":["r1c2","r1c3"]}]]'
        ],
    ),
    (
        f".Pair~{key(lambda a, b: a + b > 16)}~_very%20big~{APART}",
        [f'relation {FAR} pairs [[8,9],[9,8],[9,9]] name "very big"'],
    ),
    (f".AllDifferent~{THREE}.AllDifferent~{APART}", [f"cage {FAR}"]),
    (".Quad~R1C1~1.Quad~R1C1~2~2", ["quadruple r1c1-r1c2-r2c1-r2c2 digits [2,2]"]),
    (".GreaterThan~R1C2~R1C1~R5C5", ["pair r1c1-r1c2 less"]),
    (".X~R1C1~R1C2.StrictXV", ['xv x [r1c1-r1c2] allGiven ["v","x"]']),
    (".XSum~R2~5~9.XSum~R2~~10", [f"x-sum {ROW} sum 5", f"x-sum {BACKWARDS} sum 10"]),
    (".Sandwich~0~R2", [f"sandwich {ROW} sum 0"]),
    (
        ".LittleKiller~7~R9C8.LittleKiller~5~R1C2",
        ["little-killer r9c8-r8c9 sum 7", "little-killer r1c2-r2c1 sum 5"],
    ),
    (".Replicate~F.And.V~R1C1~R2C1.End.End", ["xv r1c1-r2c1 v", "xv r1c3-r2c3 v"]),
    (f".Pair~{key(lambda a, b: a >= b)}~_down~{THREE}", ["slow-thermo r1c3-r1c2-r1c1"]),
    (f".Pair~{key(lambda a, b: a == 3 * b or b == 3 * a)}~R1C1~R1C2", ["pair r1c1-r1c2 ratio 3"]),
    (
        f".Pair~{key(lambda a, b: 0 < abs(a - b) < 3)}~R1C1~R2C4",
        ["close-whispers r1c1-r2c4 gap 2", "cage r1c1-r2c4"],
    ),
    (f".PairX~{key(lambda a, b: abs(a - b) > 1)}~{APART}", [f"nabner {FAR} distinct true"]),
    (f".NFA~{RISING}~_up~{THREE}~~{APART}", [f"thermo {PATH}", f"thermo {FAR}"]),
    (f".NFA~{TO_12}~{APART}", [f"cage {FAR} total 12 repeats true"]),
    (f".NFA~{EVEN_TOTAL}~R1C1~R2C4", ['same-class r1c1-r2c4 classes "parity"']),
    (
        ".ChaosConstruction.AllDifferent~CC1~CC10",
        ['constructed-regions size 9 borders [["r1c1","r2c1"]]'],
    ),
]


@pytest.mark.parametrize(("text", "lines"), ITEMS)
def test_items(text, lines):
    address = f"https://sigh.github.io/Interactive-Sudoku-Solver/?q={quote(text)}&other=1"
    for form in (text, address, f"# mine\n{text.replace('~', ' ~ ', 1)}"):
        assert declares(load(form), *lines)


@pytest.mark.parametrize(
    ("text", "symbols", "box"),
    [
        (".Shape~6x6", range(1, 7), Cell(2, 3)),
        (".Shape~6x6~0-8", range(9), Cell(2, 3)),
        (".Shape~6x4", range(1, 7), Cell(3, 2)),
        (".RegionSize~4.Shape~6x6", range(1, 7), Cell(2, 2)),
        (".Shape~5x5", range(1, 6), None),
        (".NoBoxes", range(1, 10), None),
        (".Shape~4x4.NoBoxes.Jigsaw~AAABCABBCCDBCDDD", range(1, 5), Cell(2, 2)),
    ],
)
def test_shapes(text, symbols, box):
    board = loads(text).board
    assert board.symbols == tuple(symbols)
    assert (board.regions[0][-1] if board.regions else None) == box


def between_extremes(row):
    first, last = sorted((row.index(min(row)), row.index(max(row))))
    return sum(row[first + 1 : last])


def first_hidden(row):
    return next((d for at, d in enumerate(row) if d < max(row[: at + 1])), None)


FOUR = "R1C1~R1C2~R1C3~R1C4"
WITHOUT_A_KIND = [
    (f".Lunchbox~3~{FOUR}", lambda r: between_extremes(r) == 3),
    (".HiddenSkyscraper~R1~~2", lambda r: first_hidden(r[::-1]) == 2),
    (".Skyscraper~R1~2", lambda r: len({*accumulate(r, max)} - {0}) == 2),
    (".RellikCage~4~R1C1~R1C2", lambda r: 4 not in (*r[:2], r[0] + r[1])),
    (".EqualityCage~R1C1~R1C2", lambda r: {*r[:2]} in ({0, 3}, {1, 4})),
    (f".Modular~4~{FOUR}", lambda r: len({d % 4 for d in r}) == 4),
    (".Cage~6~R1C1~R1C2~R1C1", lambda r: 2 * r[0] + r[1] == 6),
    (f".NFA~{EVEN_TOTAL}~_even~{THREE}", lambda r: sum(r[:3]) % 2 == 1),
]


@pytest.mark.parametrize(("text", "holds"), WITHOUT_A_KIND)
def test_a_type_without_a_kind_allows_just_what_it_should(text, holds):
    puzzle = loads(f".Shape~1x4~0-4.NoBoxes{text}")
    for row in permutations(range(5), 4):
        filled = dict(zip(puzzle.board.cells, row, strict=True))
        assert (not broken_rules(puzzle, filled)) == holds(row), row


def test_a_raw_grid_has_no_houses():
    assert [each.kind for each in loads(".Shape~2x2~4~Raw.V~R1C1~R1C2").declarations] == ["pair"]


def test_sections_all_apply():
    cell, digit = min(ENTRIES.items())
    puzzle = loads(f"Monday\n\n{line(GIVENS)}\n\n.AntiKing\n\n.~{cell}_{digit}")
    assert declares(puzzle, "anti-king") and puzzle.title == "Monday"
    assert puzzle.givens == GIVENS | {cell: digit}


def test_both_forms_of_a_killer():
    cells = [[f"r{row}c{col}" for col in range(1, 10)] for row in range(1, 10)]
    cages = [f"cage {'-'.join(row[:2])} total 10" for row in cells]
    cages += [f"cage {'-'.join(row[2:])} total 35" for row in cells]
    numbers = "".join(f"{2560 + row}:" * 2 + f"{35 * 256 + 9 + row}:" * 7 for row in range(9))
    for text in (">AZ<<<<<<" * 9, ">AZ<<<<<<\n" * 9, f"3x3::k:{numbers}"):
        assert declares(load(text), *cages)


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        (
            ".ConnectedValues~~1.ChaosCount~R1C1",
            UnsupportedError,
            "s ConnectedValues, ChaosCount are",
        ),
        (".Doppelganger", InvalidInputError, "digits 0 to n"),
        (".Or.~R1C1_1.ChaosArrow~R1C1.End", UnsupportedError, "rule ChaosArrow is"),
        (".Var~P~p~81.Arrow~VP1~R1C1", UnsupportedError, "Var with more than 40 cells"),
        (".Var~P.Arrow~VQ~R1C1", InvalidInputError, "no Var declares 'VQ'"),
        (f".Regex~{regex('(12')}~{THREE}", InvalidInputError, "never closed"),
        (f".SameValues~2~{THREE}", InvalidInputError, "3 cells do not make 2 equal sets"),
        (f".Thermos~{THREE}", UnsupportedError, "did you mean 'Thermo'"),
        (".Shape~4x4.Thermo~R1C1~R1C5", InvalidInputError, "Thermo: r1c5 is off"),
        (".Thermo~R10C1", InvalidInputError, "not a cell"),
        (".~R1C1_0", InvalidInputError, "from 1 to 9"),
        (".WhiteDot~R1C1~R2C2", InvalidInputError, "share an edge"),
        (".And.AntiKing", InvalidInputError, "no End"),
        (".Shape~6x6.Shape~4x4", InvalidInputError, "two different"),
        ("<" * 81, InvalidInputError, "lead to no total"),
        (f".Replicate~{'_' * 13}" * 9 + ".AntiKing" + ".End" * 9, InvalidInputError, "limit"),
    ],
)
def test_refusals(text, error, cause):
    with pytest.raises(error, match=cause):
        loads(text)
