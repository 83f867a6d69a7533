import json
import random
from textwrap import fill
from urllib.parse import quote

import pytest

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import dumps, load, loads
from stepsolver.formats.links.lzstring import pack, unpack
from stepsolver.puzzle import Cell
from tests.formats.samples import declares, essence, fpuzzles, link

PAIR = ["R1C1", "R1C2"]
LINE = [{"lines": [["R1C1", "R1C2", "R1C3", "R1C4"]]}]
LOOP = [{"lines": [["R1C3", "R1C4", "R2C4", "R2C3", "R1C3"]]}]
PATH, ROUND = "r1c1-r1c2-r1c3-r1c4", "r1c3-r1c4-r2c4-r2c3"
INNER = "r1c2-r1c3 ends r1c1-r1c4"
ROW = "-".join(f"r2c{col}" for col in range(1, 10))
UP = "-".join(f"r{row}c3" for row in range(9, 0, -1))


def negative(op, values, marked='[["r1c1","r1c2"]]'):
    return (
        f"negative relations {json.dumps([{'op': op, 'value': v} for v in values])} except {marked}"
    )


CLUES = [
    ({"diagonal+": True, "antiking": False}, ['diagonal direction "anti"']),
    ({"diagonal-": True, "antiknight": True}, ['diagonal direction "main"', "anti-knight"]),
    ({"killercage": [{"cells": PAIR, "value": "7"}]}, ["cage r1c1-r1c2 total 7"]),
    (
        {"extraregion": [{"cells": PAIR}], "xv": [{"cells": PAIR}], "ratio": None},
        ["unique r1c1-r1c2"],
    ),
    ({"arrow": [{"cells": PAIR, "lines": [["R1C2", "R2C2"]]}]}, ["arrow r2c2 bulb r1c1-r1c2"]),
    ({"thermometer": LINE, "palindrome": LINE}, [f"thermo {PATH}", f"palindrome {PATH}"]),
    ({"betweenline": LINE, "doublearrow": LINE}, [f"between {INNER}", f"double-arrow {INNER}"]),
    ({"lockout": LINE, "zipperline": LINE}, [f"lockout {INNER} gap 4", f"zipper {PATH}"]),
    ({"slowthermometer": LINE, "modularline": LINE}, [f"slow-thermo {PATH}", f"modular {PATH}"]),
    ({"renban": LOOP, "nabner": LOOP}, [f"renban {ROUND}", f"nabner {ROUND} distinct true"]),
    ({"whispers": LOOP}, [f"whispers {ROUND} gap 5 loop true"]),
    ({"whispers": [LINE[0] | {"value": "4"}]}, [f"whispers {PATH} gap 4"]),
    ({"entropicline": LINE}, [f"entropic {PATH}"]),
    (
        {"regionsumline": LOOP},
        [f'region-sum {ROUND} segments [["r2c3","r1c3"],["r1c4","r2c4"]] loop true'],
    ),
    ({"difference": [{"cells": PAIR, "value": "3"}]}, ["pair r1c1-r1c2 difference 3"]),
    (
        {"ratio": [{"cells": PAIR}], "nonconsecutive": True, "negative": ["ratio"]},
        ["kropki r1c1-r1c2 black", negative("difference", [1]), negative("ratio", [2])],
    ),
    (
        {"xv": [{"cells": PAIR, "value": "V"}], "negative": ["xv"]},
        ["pair r1c1-r1c2 sum 5", negative("sum", [5, 10])],
    ),
    ({"odd": [{"cell": "R1C1"}]}, ['parity-cells r1c1 parity "odd"']),
    (
        {"minimum": [{"cell": name} for name in PAIR]},
        ['extremum r1c1-r1c2 type "min" exhaustive false'],
    ),
    (
        {"clone": [{"cells": PAIR, "cloneCells": ["R5C5", "R5C6"]}]},
        ["clone r1c1-r5c5", "clone r1c2-r5c6"],
    ),
    (
        {"quadruple": [{"cells": [*PAIR, "R2C1", "R2C2"], "values": [3, 4]}]},
        ["quadruple r1c1-r1c2-r2c1-r2c2 digits [3,4]"],
    ),
    (
        {"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "9"}]},
        ["little-killer r1c2-r2c1 sum 9"],
    ),
    (
        {"sandwichsum": [{"cell": "R2C0", "value": "0"}, {"cell": "R0C1"}]},
        [f"sandwich {ROW} sum 0"],
    ),
    ({"xsum": [{"cell": "R10C3", "value": "20"}]}, [f"x-sum {UP} sum 20"]),
    ({"skyscraper": [{"cell": "R10C3", "value": "2"}]}, [f"skyscraper {UP} visible 2"]),
    ({"rowindexer": [{"cells": PAIR}]}, ['index r1c1-r1c2 axis "row"']),
    ({"boxindexer": [{"cells": PAIR}]}, ['index r1c1-r1c2 axis "box"']),
    ({"cells": {(1, 1): {"givenPencilMarks": [2, 1]}}}, ["allowed-digits r1c1 digits [1,2]"]),
]


@pytest.mark.parametrize(("keys", "lines"), CLUES)
def test_clues_are_read_and_written(keys, lines):
    puzzle = loads(json.dumps(fpuzzles(**keys)))
    assert declares(puzzle, *lines)
    assert not puzzle.warnings and not puzzle.may_lack_rules
    again = loads(dumps(puzzle, "fpuzzles"))
    assert not again.warnings
    assert "extraregion" in keys or declares(again, *lines)


def test_regions_and_disjoint_groups():
    moved = {(2, 2): {"region": 1}, (2, 3): {"region": 0}, (4, 4): {"region": None}}
    regions = loads(json.dumps(fpuzzles(4, moved))).board.regions
    assert regions[0] == (Cell(1, 1), Cell(1, 2), Cell(2, 1), Cell(2, 3))
    assert len(regions[3]) == 3
    groups = loads(json.dumps(fpuzzles(4, disjointgroups=True))).declarations[1:]
    assert groups[3].params["cells"] == ["r2c2", "r2c4", "r4c2", "r4c4"]


def test_progress_is_not_given():
    puzzle = loads(link(fpuzzles(4, {(1, 1): {"value": 1, "given": True}, (1, 2): {"value": 2}})))
    assert (puzzle.givens, puzzle.stored_solution) == ({Cell(1, 1): 1}, None)
    assert "not givens" in puzzle.warnings[0]


@pytest.mark.parametrize(
    "keys",
    [
        {"solution": [1, 2, 3, 4] * 4},
        {"solution": "1234" * 4},
        {"cage": [{"value": f"solution: {'1234' * 4}"}]},
        {"cells": {(r, c): {"value": c} for r in range(1, 5) for c in range(1, 5)}},
    ],
)
def test_stored_answers(keys):
    puzzle = loads(link(fpuzzles(4, **keys)))
    assert list(puzzle.stored_solution.values()) == [1, 2, 3, 4] * 4
    assert not puzzle.givens and not puzzle.warnings


@pytest.mark.parametrize(
    "keys",
    [
        {"line": LINE},
        {"line": [LINE[0] | {"fromConstraint": "Renban"}]},
        {"line": [LOOP[0] | {"isNewConstraint": True}], "renban": LINE},
        {"text": [{"cells": PAIR, "value": ">"}]},
        {"killercage": [{"cells": PAIR, "value": "<10"}]},
        {"cells": {(1, 1): {"c": "#FF0000"}}},
    ],
)
def test_cosmetics_warn_and_show_the_rules(keys):
    puzzle = loads(link(fpuzzles(ruleset="Grey lines are odd.", **keys)))
    assert "may be missing" in puzzle.warnings[0] and "Grey lines are odd." in puzzle.warnings[0]


def test_a_fog_cage_is_no_cage():
    puzzle = loads(link(fpuzzles(killercage=[{"cells": PAIR, "value": "FOW"}])))
    assert declares(puzzle) and puzzle.fog and not puzzle.warnings


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ({"antiqueen": True}, "antiqueen"),
        ({"thermometers": LINE}, "did you mean 'thermometer'"),
        ({"renban": [LINE[0] | {"step": 2}]}, "step"),
        ({"negative": ["quadruple"]}, "quadruple"),
        ({"cells": {(1, 1): {"doubled": True}}}, "doubled"),
    ],
)
def test_an_unknown_key_is_refused(keys, name):
    with pytest.raises(UnsupportedError, match=name):
        loads(link(fpuzzles(**keys)))


DATA = fpuzzles(title="Größe 😀", thermometer=LINE, ruleset=" ".join(map(str, range(150))))
PAYLOAD = pack(json.dumps(DATA, ensure_ascii=False, separators=(",", ":")))


@pytest.mark.parametrize(
    "text",
    [
        PAYLOAD,
        f"f-puzzles.com/?load={PAYLOAD.rstrip('=')}",
        f"https://sudokupad.app/fpuzzles{PAYLOAD}?setting-nogrid=1",
        f"https://sudokupad.app/sudoku/fpuz{quote(PAYLOAD, safe='')}#top",
        f"https://app.crackingthecryptic.com/?puzzleid=fpuzzles{quote(quote(PAYLOAD))}&x=1",
        f"<https://f-puzzles.com/?load={PAYLOAD.replace('+', ' ')}>",
        fill(f"https://f-puzzles.com/?load={quote(PAYLOAD)}", 25, break_on_hyphens=False),
        fill(
            f"https://f-puzzles.com/?load={PAYLOAD}",
            70,
            initial_indent="> ",
            subsequent_indent="> ",
        ),
        f"My new one:\nhttps://f-puzzles.com/?load={PAYLOAD}\n\nEnjoy!",
        f"Try this one: https://f-puzzles.com/?load={PAYLOAD} and tell me",
    ],
    ids=range(10),
)
def test_links_as_they_arrive(text):
    assert "+" in PAYLOAD
    puzzle = load(text)
    assert essence(puzzle) == essence(loads(json.dumps(DATA)))
    assert puzzle.title == "Größe 😀"


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        (f"https://f-puzzles.com/?load={PAYLOAD[:-20]}", InvalidInputError, "cut short"),
        ("https://f-puzzles.com/?id=abcd1234", InvalidInputError, "nothing is fetched.*long link"),
        ("https://sudokupad.app/ctc1234567", InvalidInputError, "nothing is fetched.*long link"),
        ("sudokupad.app/someone/a-title", InvalidInputError, "nothing is fetched.*long link"),
        ("https://tinyurl.com/abcd1234", InvalidInputError, "nothing is fetched.*long link"),
        (f"{link(DATA)}\n{link(DATA)}", InvalidInputError, "several links"),
    ],
    ids=range(6),
)
def test_links_without_a_whole_puzzle(text, error, cause):
    with pytest.raises(error, match=cause):
        load(text)


def test_packing_is_undone():
    rng = random.Random(1)
    for length in range(200):
        text = "".join(rng.choices("aab{é€😀"[: 1 + length % 7], k=length))
        assert unpack(pack(text)) == text


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ({"killercage": [{"cells": PAIR, "value": "0"}]}, "cage r1c1-r1c2"),
        ({"killercage": [{"cells": PAIR, "value": "A: 10"}]}, "cage r1c1-r1c2"),
        ({"cage": [{"value": "antiknight: true"}, {"value": "antiking: false"}]}, "anti-knight"),
        ({"metadata": {"antiking": True, "title": "A"}}, "anti-king"),
        ({"cells": {(1, 2): {"parity": "Odd"}}}, 'parity-cells r1c2 parity "odd"'),
    ],
)
def test_rules_in_unusual_places(keys, line):
    assert declares(loads(json.dumps(fpuzzles(**keys))), line)


@pytest.mark.parametrize(
    ("size", "groups"), [(8, [[1, 2, 3], [4, 5], [6, 7, 8]]), (4, [[1], [2, 3], [4]])]
)
def test_entropic_groups_where_3_does_not_divide_the_digits(size, groups):
    puzzle = loads(link(fpuzzles(size, entropicline=[{"lines": [["R1C1", "R1C2", "R1C3"]]}])))
    assert [each.params["digits"] for each in puzzle.declarations[1:]] == groups


@pytest.mark.parametrize("name", ["thermo", "kropki", "allowed-digits", "absent-digits", "unique"])
def test_the_rules_text_of_a_written_link_is_understood(name):
    assert not loads(dumps(load(f"example/{name}"), "fpuzzles")).warnings
