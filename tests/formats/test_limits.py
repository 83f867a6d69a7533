import json

import pytest

from stepsolver.errors import InvalidInputError
from stepsolver.formats import load, loads
from stepsolver.formats.links.lzstring import pack
from tests.formats.samples import sudokumaker


def file(front="", rules="sudoku 9x9"):
    return f"---\nformat: open-rules\n{front}\n---\n```rules\n{rules}\n```"


def bomb():
    """After one letter, each code names the entry being made: a letter longer than the last."""
    bits = "00" + f"{ord('a'):08b}"[::-1] + "".join(f"{code:b}"[::-1] for code in range(4, 60_000))
    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    return "".join(alphabet[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))


LAUGHS = "".join(f"  - &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20))
TOO_MUCH = {
    "text": lambda: "1" * 1_000_001,
    "grid lines": lambda: "123\n" * 200_000,
    "link": lambda: f"https://f-puzzles.com/?load={'A' * 300_000}",
    "unpacked": lambda: f"https://f-puzzles.com/?load={bomb()}",
    "board": lambda: file("board: {rows: 100000, cols: 100000, symbols: [1]}"),
    "symbol": lambda: file("board: {rows: 1, cols: 1, symbols: [10000000000]}"),
    "aliases": lambda: file(f"flags:\n  - &a0 [x]\n{LAUGHS}"),
    "yaml nesting": lambda: file(f"flags: {'[' * 500}"),
    "json nesting": lambda: file(rules=f"cage cells {'[' * 100_000}"),
    "packed nesting": lambda: "fpuzzles" + pack('{"grid":' + "[" * 50 + "]" * 50 + "}"),
    "declarations": lambda: file(rules="sudoku 9x9\n" + "anti-king\n" * 5_000),
    "path": lambda: file(rules=f"sudoku 9x9\nthermo r1c1{'-r1c1' * 150_000}"),
    "number": lambda: file(rules="sudoku 9x9\ncage r1c1 total 1e300"),
    "chart range": lambda: "bosanowa 1-1000000000\n- -",
    "chart size": lambda: "bosanowa\n" + "- " * 400_000,
    "puzz.link size": lambda: "https://puzz.link/p?bosanowa/99999/99999/0",
    "f-puzzles size": lambda: '{"size": 99999, "grid": []}',
    "sudokumaker digits": lambda: json.dumps(sudokumaker(maxDigit=10**12)),
    "sudokumaker clues": lambda: json.dumps(sudokumaker(*[{"type": 14}] * 9_000)),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_past_a_limit(name):
    with pytest.raises(InvalidInputError, match="past the limit"):
        loads(TOO_MUCH[name]())


def test_a_huge_file_is_not_read_whole(tmp_path):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(1 << 32)
    with pytest.raises(InvalidInputError, match="size of the file"):
        load(tmp_path / "huge")


def test_the_widest_chart_loads():
    chart = loads("bosanowa 1-999\n" + ("- " * 63 + "999\n") * 64)
    assert (len(chart.board.cells), len(chart.board.symbols)) == (64 * 64, 999)
