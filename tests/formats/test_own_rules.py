"""Rules that a setter defines, in a file or by a function."""

import re
from itertools import product
from pathlib import Path

import pytest

import stepsolver
from stepsolver import InvalidInputError, UnsupportedError, define_rule, dumps, load, loads
from stepsolver.constraints import Automaton
from stepsolver.formats.openrules.functions import PYTHON_RULES
from stepsolver.rules import compile_puzzle, statements
from stepsolver.rules.evaluate import broken_rules
from stepsolver.rules.own.primitives import Patterned
from stepsolver.rules.own.regex import matching

MANUAL = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
NEW_KINDS = (
    *("relation", "pattern", "one-of", "weighted-sum", "equal-sets", "distinct-count"),
    *("ten-line", "same-difference", "split-pea", "japanese-sums", "full-rank", "extra-cells"),
)
PATH = "r1c1-r1c2-r1c3-r1c4"


@pytest.fixture(autouse=True)
def _forget_rules():
    yield
    PYTHON_RULES.clear()


def on_a_row(rule, definition=""):
    board = "---\nboard: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}\n---\n"
    return loads(f"{board}```custom-rules\n{definition}\n```\n```rules\n{rule}\n```\n")


def allows_just(puzzle, holds):
    again = loads(dumps(puzzle))
    for row in product((1, 2, 3, 4), repeat=4):
        filled = dict(zip(puzzle.board.cells, row, strict=True))
        assert (not broken_rules(again, filled)) == holds(*row), row


def test_the_manual_adds_a_rule_in_ten_lines(capsys):
    example = re.search(r"```python\n(.*?)\n```\n", MANUAL, re.S)[1]
    assert len(example.splitlines()) <= 10
    exec(example, {})
    assert capsys.readouterr().out == re.search(r"```text\n(.*?)```", MANUAL, re.S)[1]


def test_the_manuals_file_needs_no_guess():
    puzzle = loads(re.search(r"````markdown\n(.*?)````", MANUAL, re.S)[1])
    assert stepsolver.verify(puzzle).verdict == "no-guess"
    assert "double-or-half line" in " ".join(statements(puzzle))


@pytest.mark.parametrize(
    ("says", "holds"),
    [
        (
            "relation: a < b or a == 2*b",
            lambda *r: all(r[i] < r[i + 1] or r[i] == 2 * r[i + 1] for i in range(3)),
        ),
        ("relation: a != b\n  among: all", lambda *r: len(set(r)) == 4),
        (
            "pairs: 1-2 2>3 3>1",
            lambda *r: all("".join(map(str, r[i : i + 2])) in "121 231" for i in range(3)),
        ),
        ('pattern: "[12]+4?3*"', lambda *r: bool(re.fullmatch("[12]+4?3*", "".join(map(str, r))))),
        ("window: (a + c) / 2 == b", lambda a, b, c, d: a + c == 2 * b and b + d == 2 * c),
    ],
)
def test_a_file_defines_a_rule(says, holds):
    puzzle = on_a_row(f"#mine {PATH}", f"- id: mine\n  definition: It is mine.\n  {says}")
    allows_just(puzzle, holds)
    assert statements(puzzle) == ["It is mine."]


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        (
            lambda digits: digits[0] * digits[1] == sum(digits[2:]),
            lambda a, b, c, d: a * b == c + d,
        ),
        (lambda *digits: max(digits) == digits[2], lambda *r: max(r) == r[2]),
        (lambda a, b: a % b, lambda a, b, c, d: bool(a % b and b % c and c % d)),
        (lambda a, b, c: a + b > 2 * c, lambda a, b, c, d: a + b > 2 * c and b + c > 2 * d),
    ],
)
def test_a_function_defines_a_rule(test, holds):
    define_rule("My rule", "It is my rule.", test)
    puzzle = on_a_row(f"my-rule {PATH}")
    PYTHON_RULES.clear()
    allows_just(puzzle, holds)


def test_a_defined_rule_can_be_added_to_a_puzzle():
    define_rule("ones", "All are 1.", lambda digits: set(digits) == {1})
    assert stepsolver.verify(load("example/thermo"), rules=f"ones {PATH}").verdict == "no-solution"


@pytest.mark.parametrize(
    ("rule", "definition", "error", "cause"),
    [
        ("#x r1c1", "- id: x\n  maths: D(c) > 1", UnsupportedError, "custom rule #x is not"),
        ("#x r1c1", "- id: x\n  relation: a<b\n  amongst: all", InvalidInputError, "'among'"),
        ("#x r1c1", "- id: x\n  pattern: [12]", InvalidInputError, "in quotes"),
        ("#x r1c1 size 2", "- id: x\n  relation: a<b", InvalidInputError, "no parameter 'size'"),
        ('relation r1c1 where "__import__(a) == 1"', "", InvalidInputError, "is not supported"),
        ('relation r1c1 where "a ** b > 1"', "", InvalidInputError, "is not supported"),
        ('relation r1c1 where "a + b"', "", InvalidInputError, "not true or false"),
        ('relation r1c1 where "a < c"', "", InvalidInputError, "a and b only"),
        ('pattern r1c1 regex "7"', "", InvalidInputError, "7 is not one of"),
        ('pattern r1c1 automaton ["1>1"] accepting [0]', "", InvalidInputError, "no state 1"),
        ('one-of options [[{"kind":"thermos"}]]', "", UnsupportedError, "'thermos'"),
        ("weighted-sum r1c1 weights [1,2] total 3", "", InvalidInputError, "2 weights for 1"),
    ],
)
def test_a_bad_rule_is_refused(rule, definition, error, cause):
    with pytest.raises(error, match=cause):
        on_a_row(rule, definition)


def test_a_function_is_refused_by_name():
    with pytest.raises(InvalidInputError, match="already a rule kind 'thermo'"):
        define_rule("thermo", "Mine.", max)
    define_rule("faulty", "Mine.", lambda digits: digits[9])
    with pytest.raises(InvalidInputError, match="'faulty' fails on"):
        on_a_row(f"faulty {PATH}")
    row = "-".join(f"r1c{col}" for col in range(1, 8))
    with pytest.raises(UnsupportedError, match="'faulty' is too large to work out on 7 cells"):
        loads(f"```rules\nsudoku 9x9\nfaulty {row}\n```")


@pytest.mark.parametrize(
    "text",
    ["(12*)?", "(1|)+2{2,}", "[^2]{1,3}(3|21)*", "(1?2?){2}3", "((1|2)*3){0,2}", "1{0}.[1-2]?"],
)
def test_a_regex_matches_as_pythons_does(text):
    machine = matching(text, (1, 2, 3))
    for digits in (row for size in range(6) for row in product((1, 2, 3), repeat=size)):
        assert machine.passes(digits) == bool(re.fullmatch(text, "".join(map(str, digits))))


@pytest.mark.parametrize("kind", NEW_KINDS)
def test_only_open_rules_holds_a_new_kind(kind):
    puzzle = load(f"example/{kind}")
    again = loads(dumps(puzzle))
    assert [d.params for d in again.declarations] == [d.params for d in puzzle.declarations]
    for other in ("fpuzzles", "line"):
        with pytest.raises(UnsupportedError, match=kind):
            dumps(puzzle, other)


def test_a_loop_too_long_to_work_out_still_binds():
    cells = "-".join(f"r{row}c{col}" for row in (1, 2, 3) for col in range(1, 10))
    model = compile_puzzle(loads(f"```rules\nsudoku 9x9\nten-line {cells} total 27 loop true\n```"))
    assert any(isinstance(each, Automaton) for each in model.constraints)
    assert not model.records(Patterned)
