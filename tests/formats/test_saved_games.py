"""Files and links that carry a player's position, and grids that come with a puzzle."""

import pytest

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import each_source, load, loads, read_position
from stepsolver.puzzle import Cell, Position
from tests.formats.games import (
    ANSWER,
    CANDIDATES,
    ENTRIES,
    GIVENS,
    SAVED,
    WITHOUT_MARKS,
    line,
    opensudoku,
    pencilled,
    rows,
)
from tests.formats.samples import declares

MARKS = {cell: digits for cell, digits in CANDIDATES.items() if cell not in GIVENS | ENTRIES}


def test_the_sample_has_a_lone_mark_that_is_no_digit():
    assert any(len(digits) == 1 for digits in MARKS.values())


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_game_keeps_givens_and_position_apart(name, tmp_path):
    (tmp_path / "game").write_text(SAVED[name])
    (source,) = each_source([tmp_path / "game"])
    for puzzle in (loads(SAVED[name]), source.load()):
        assert puzzle.givens == GIVENS and declares(puzzle) and not puzzle.may_lack_rules
        marks = {} if name in WITHOUT_MARKS else MARKS
        assert puzzle.position == Position(entries=ENTRIES, marks=marks)
        assert "2 digits" in puzzle.warnings[0]


def test_hodoku_lists_the_candidates_that_were_deleted():
    puzzle = loads(f":0300:2:{'.' * 81}:211 911:511::")
    assert puzzle.position.marks == {Cell(1, 1): {1, 3, 4, 5, 6, 7, 8}}


def test_an_sdx_file_without_entries_is_told_by_its_name():
    text = pencilled(CANDIDATES)
    assert loads(text).position is None and loads(text, "a.sdx").position.marks == MARKS


def test_opensudoku_has_corner_notes_from_version_4():
    cells = ["0|5|2|1|", *["0|0|0|1|"] * 80]
    position = loads(opensudoku("version: 4&#10;" + "".join(cells))).position
    assert (position.corner, position.marks) == ({Cell(1, 1): {1, 3}}, {Cell(1, 1): {2}})


def test_the_games_of_a_file_are_named_by_number(tmp_path):
    path = tmp_path / "games.opensudoku"
    path.write_text(opensudoku(line(GIVENS, "0"), "123", line(ENTRIES, "0")))
    first, broken, last = each_source([tmp_path])
    assert (first.load().givens, last.source) == (GIVENS, f"{path}:3")
    assert load(f"{path}:3").givens == ENTRIES
    for refused, cause in (
        (broken.load, "81 digits"),
        (lambda: load(path), "3 puzzles"),
        (lambda: load(f"{path}:4"), "no puzzle of this number"),
    ):
        with pytest.raises(InvalidInputError, match=cause):
            refused()


def test_a_list_of_hodoku_lines(tmp_path):
    (tmp_path / "library.txt").write_text(f"# mine\n{SAVED['hodoku']}\n{SAVED['hodoku']}\n")
    assert [each.load().position.entries for each in each_source([tmp_path])] == [ENTRIES] * 2


@pytest.mark.parametrize(
    "text",
    [
        f"{rows(GIVENS)}\nSolution:\n{rows(ANSWER)}",
        f"Puzzle\n{rows(GIVENS)}\n{rows(ANSWER)}",
        f"Answer\n{rows(ANSWER)}Puzzle\n{rows(GIVENS)}",
        f"{rows(GIVENS)}{line(ANSWER)}\n",
        f"{line(GIVENS)}\nSolution: {line(ANSWER)}\n",
        f"{line(ANSWER)},{line(GIVENS)}\n",
        f"[Puzzle]\n{rows(GIVENS)}[Solution]\n{rows(ANSWER)}",
    ],
)
def test_an_answer_with_its_puzzle(text, tmp_path):
    (tmp_path / "a.txt").write_text(text)
    (source,) = each_source([tmp_path])
    puzzle = source.load()
    assert (puzzle.givens, puzzle.stored_solution, puzzle.position) == (GIVENS, ANSWER, None)
    assert not puzzle.may_lack_rules and not puzzle.title


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        (rows(GIVENS) + rows(ENTRIES), InvalidInputError, "line 10: a second grid"),
        (f"[Puzzle]\n{rows(GIVENS)}[State]\n{'1' * 81}", InvalidInputError, "is given as"),
        (f":0000:x:{line(GIVENS)[1:]}:::", InvalidInputError, "this has 80"),
        (f":0000:x:{line(GIVENS)}:21::", InvalidInputError, "deleted candidate"),
        (SAVED["s9b"][:-1], InvalidInputError, "cut short"),
        (SAVED["pzprv3"][:-30], InvalidInputError, "cut short"),
        (opensudoku("version: 9 0|"), UnsupportedError, "version 9"),
        (opensudoku("1")[:-5], InvalidInputError, "broken OpenSudoku XML"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><opensudoku/>', InvalidInputError, "entities"),
    ],
)
def test_what_does_not_fit_is_refused(text, error, cause):
    with pytest.raises(error, match=cause):
        loads(text)


def test_what_the_user_passes_comes_first():
    puzzle = loads(SAVED["s9b"])
    cell = min(MARKS)
    assert read_position(puzzle) == puzzle.position
    assert read_position(puzzle, "") == Position()
    assert read_position(puzzle, {cell: 4}) == Position(entries={cell: 4})
    assert read_position(puzzle, marks={cell: [4]}) == Position(entries=ENTRIES, marks={cell: {4}})


def test_a_grid_of_candidates_as_marks_and_a_state_as_entries():
    puzzle = loads(line(GIVENS))
    assert read_position(puzzle, marks=pencilled(CANDIDATES)) == Position(
        entries=ENTRIES, marks=MARKS
    )
    assert read_position(puzzle, "", pencilled(CANDIDATES)).entries == {}
    assert read_position(puzzle, SAVED["sdk"]).entries == ENTRIES


def test_a_wrong_digit_in_an_sdx_file_does_not_unseat_the_given_that_it_repeats():
    cell = min(ENTRIES)
    digit = next(digit for given, digit in GIVENS.items() if given.col == cell.col)
    puzzle = loads(pencilled(CANDIDATES | {cell: {digit}}, ENTRIES))
    assert (puzzle.givens, puzzle.position.entries[cell]) == (GIVENS, digit)
