"""Classics from other sites, jigsaws, and text that only looks like a classic."""

import re
from string import ascii_letters, digits

import pytest

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import each_source, load, loads
from stepsolver.puzzle import Cell
from tests.formats.games import ANSWER, GIVENS, line, rows
from tests.formats.samples import declares, grid, link, pasted, sudokumaker

ZEROS = line(GIVENS, "0")
ALPHABET = digits + ascii_letters.swapcase()
RUNS = re.sub(r"\d0{0,5}", lambda run: ALPHABET[int(run[0][0]) + 10 * len(run[0]) - 10], ZEROS)
SKIPS = re.sub("0+", lambda run: chr(ord("f") + len(run[0])), ZEROS)


@pytest.mark.parametrize(
    "text",
    [
        f"https://www.sudokuwiki.org/sudoku.htm?bd={ZEROS}",
        f"https://sudokuexchange.com/play/?s={ZEROS}&d=3",
        f"https://sudokuexchange.com/play/?d=3&s={RUNS}",
        f"https://sudoku.coach/en/play/{ZEROS}",
        f"https://app.crackingthecryptic.com/sudoku/classic{RUNS}",
        f"https://puzz.link/p?sudoku/9/9/{SKIPS}",
        f"Stuck on {ZEROS}.",
        f"2031-01-02 12:30:45 {ZEROS} {{hard}}",
        f"...Hard one <again>\n{ZEROS}",
        f"[Puzzle]\n{rows(GIVENS)}[PencilMarks]\n" + ",,,,,,,,\n" * 9,
        f"{rows(GIVENS)}\n7.2/1.2/1.2\n",
        f"{rows(GIVENS)}2031-01-02\n",
        f"{line(GIVENS)}\n{rows(GIVENS)}",
    ],
)
def test_a_plain_classic(text):
    puzzle = load(text)
    assert puzzle.givens == GIVENS and declares(puzzle)
    assert not (puzzle.may_lack_rules or puzzle.position or puzzle.warnings)


def test_sudoku_x_keeps_its_diagonals():
    puzzle = loads(f"https://www.sudokuwiki.org/SudokuX.aspx?bd={ZEROS}")
    assert declares(puzzle, 'diagonal direction "main"', 'diagonal direction "anti"')


def test_a_space_may_split_an_escape_of_a_link():
    titles = (f"Title {number}" for number in range(99))
    whole = next(each for name in titles if "+" in (each := link(sudokumaker(name=name))))
    assert loads(whole.replace("+", "% 2B")).title == loads(whole).title


LAYOUT = "AAABCABBCCDBCDDD"
FOUR = "1....2....3....4"


@pytest.mark.parametrize(
    "text",
    [
        f"{FOUR} {LAYOUT}",
        FOUR + LAYOUT.translate(str.maketrans("ABCD", "0123")),
        f"{FOUR}\n{LAYOUT.translate(str.maketrans('ABCD', '1234'))}\n",
        "1...\n.2..\n..3.\n...4\n\nRegions:\nA A A B\nC A B B\nC C D B\nC D D D\n",
    ],
)
def test_a_jigsaw(text, tmp_path):
    (tmp_path / "a.txt").write_text(text)
    (source,) = each_source([tmp_path])
    puzzle = source.load()
    assert puzzle.givens == {Cell(n, n): n for n in range(1, 5)} and not puzzle.stored_solution
    assert "".join("ABCD"[puzzle.board.region_of[c]] for c in puzzle.board.cells) == LAYOUT


def test_a_jigsaw_of_a_size_without_boxes():
    puzzle = loads(f"5{'.' * 24} aaabbaacbbccccbdddeeddeee")
    assert (puzzle.givens, len(puzzle.board.regions)) == ({Cell(1, 1): 5}, 5)


TABS = pasted(grid(), "", "\t")


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        (TABS.strip(), InvalidInputError, "row 1 has lost"),
        ("\n".join(row.strip() for row in TABS.splitlines()), InvalidInputError, "row 1 has lost"),
        (f"x = {{cages: [], grid: '{line(ANSWER)}'}}", InvalidInputError, "some other format"),
        (f'<puzzle>\n<grid cells="{ZEROS}"/>\n</puzzle>', InvalidInputError, "some other format"),
        (f"{'cage 12 r1c1 r1c2; ' * 20} {ZEROS}", InvalidInputError, "some other format"),
        (f"name: A\ncages: none\nsolution: {line(ANSWER)}", InvalidInputError, "is an answer"),
        (f"<!DOCTYPE html>\n<p>{ZEROS}</p>", InvalidInputError, "a web page"),
        ("https://example.org/penpa-edit/#m=solve&p=7Vb", UnsupportedError, "Penpa"),
        ("SCv7_32_f2e6aji91r", UnsupportedError, "Sudoku Coach"),
        (f"https://www.sudokuwiki.org/jigsaw.aspx?shape=3&bd={ZEROS}", UnsupportedError, "Wiki"),
    ],
)
def test_what_is_no_classic_is_refused(text, error, cause):
    with pytest.raises(error, match=cause):
        loads(text)


@pytest.mark.parametrize(
    ("start", "name"),
    [(b"%PDF-1.7\n", "PDF"), (b"PK\x03\x04", "spreadsheet"), (b"\xff\xd8\xff\xe0", "picture")],
)
def test_a_file_that_is_not_text_is_named(start, name, tmp_path):
    (tmp_path / "a").write_bytes(start + ZEROS.encode())
    with pytest.raises(InvalidInputError, match=name):
        load(tmp_path / "a")
