"""Real files and links, where they lie beside the checkout."""

import csv
from contextlib import suppress

import pytest

from bench import iss
from stepsolver.errors import UnsupportedError
from stepsolver.formats import dumps, load, loads
from stepsolver.formats.links.lzstring import pack, unpack
from stepsolver.rules import Grid, rule_of
from tests.formats.samples import essence
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared


def table(path):
    with (SHARED / path).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def accepts(puzzle, digits):
    grid = Grid(puzzle.board, dict(zip(puzzle.board.cells, map(int, digits), strict=True)))
    holds = all(rule_of(each, puzzle.board).holds(grid) for each in puzzle.declarations)
    return holds and puzzle.givens.items() <= grid.digit.items()


@pytest.mark.parametrize("folder", ["everyday", "rare", "newspaper", "bosanowa"])
def test_files_survive_each_format_that_takes_them(folder):
    for row in table(f"puzzles/{folder}/answers.tsv"):
        puzzle = load(SHARED / "puzzles" / folder / row["file"])
        for format in (
            ("open-rules", "chart", "puzzlink") if puzzle.is_bosanowa else ("open-rules",)
        ):
            assert essence(loads(dumps(puzzle, format))) == essence(puzzle), row["file"]
        if row["verdict"] == "unique" and folder == "everyday":
            with suppress(UnsupportedError):
                again = loads(dumps(puzzle, "fpuzzles"))
                assert accepts(again, row["answer"].replace("/", " ").split()), row["file"]


def test_fpuzzles_links_accept_their_answers():
    for row in table("formats/fpuzzles.tsv"):
        answer = row["solution"].split(",") if "," in row["solution"] else row["solution"]
        assert accepts(load(f"https://f-puzzles.com/?load={row['payload']}"), answer), row["name"]
        assert pack(unpack(row["payload"])).rstrip("=") == row["payload"].rstrip("=")


def test_sudokumaker_links_accept_their_answers_or_have_custom_code():
    *plain, first_custom, second_custom = table("formats/sudokumaker.tsv")
    for row in plain:
        assert accepts(load(row["link"]), row["solution"]), row["name"]
    for row in (first_custom, second_custom):
        with pytest.raises(UnsupportedError, match="custom code"):
            load(row["link"])


@pytest.mark.parametrize("name", ["featured", "examples"])
def test_iss_strings_accept_their_answers_or_are_refused_by_name(name):
    results = {iss.outcome(text, answer, 0)[0] for _, _, text, answer in iss.strings(name)}
    assert results == {"accepts the answer", "unsupported"}
