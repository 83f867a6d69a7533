"""A puzzle and position in the address, from Share or from the bookmarklet."""

import json
from html import escape

import pytest

import stepsolver
from tests.browser.play.hosting import hosting
from tests.browser.play.player import CHART, Player, answer, expect, written

THERMO = stepsolver.load("example/thermo")

# As on SudokuPad, these are names of the script and not properties of the window.
STAND_IN = """<!doctype html><a href="{bookmarklet}">Bookmark</a><script>
const Framework = {{ app: {{ puzzle: {{ cells: {cells} }} }} }};
const getPuzzleId = () => "short";
const PuzzleLoader = {{ fetchPuzzle: async (id) => ({{ short: {payload} }})[id] }};
</script>"""


def test_a_shared_address_opens_in_another_browser(player, new_page):
    player.play(stepsolver.dumps(THERMO, "open-rules"))
    player.keys(3, "ArrowDown", "Control+1", "Control+4", "Shift+Digit5", "Control+Shift+Digit7")
    labels = {cell: player.label(cell) for cell in ("r1c2", "r2c2")}
    player.page.get_by_role("button", name="Share").click()
    expect(player.page.locator("#share")).to_be_visible()
    friend = Player(new_page(), player.address)
    friend.page.goto(player.page.input_value("#share-address"))
    friend.sees("#title", THERMO.title)
    assert {cell: friend.label(cell) for cell in labels} == labels
    assert labels["r2c2"] == "r2c2, pencilled 1 4, corner marks 5, colour 7"


def test_a_shared_position_can_be_undone_and_wins_no_best(player):
    first, *others = answer(CHART).items()
    player.open()
    player.enter(dict([first]))
    player.play(CHART, entries=written(dict(others)) + ".r9c9-1.junk", marks="r1c1-77")
    player.sees("#notice", "Undo")
    player.keys("Control+z")
    assert player.record()["entries"] == dict([first])
    player.enter(dict(others))
    player.sees("#results", "Chart cleared")
    assert player.page.is_hidden("#claim")


def test_an_address_that_cannot_be_read_keeps_its_text(player):
    player.play("bosanowa\n- 4\n-")
    player.sees("#paste-error", "row 2")
    expect(player.page.locator("#paste-text")).to_have_value("bosanowa\n- 4\n-")


@pytest.mark.parametrize("margin", [0, 2])
def test_the_bookmarklet_brings_a_game_from_sudokupad(player, tmp_path, margin):
    notes = {str(cell): {"given": str(digit)} for cell, digit in THERMO.givens.items()}
    notes["r1c2"] = {"value": "3", "colours": ["4"]}
    notes["r2c2"] = {"candidates": ["1", "4"], "pencilmarks": ["5"]}
    cells = [
        {"row": row, "col": col, "candidates": [], "pencilmarks": [], "colours": []}
        | notes.get(f"r{row + 1 - margin}c{col + 1 - margin}", {})
        for row in range(6 + margin)
        for col in range(6 + margin)
    ]
    payload = "fpuzzles" + stepsolver.dumps(THERMO, "fpuzzles").strip().partition("load=")[2]
    player.open("")
    bookmarklet = escape(player.page.get_attribute("#bookmarklet", "href"))
    page = STAND_IN.format(
        bookmarklet=bookmarklet, cells=json.dumps(cells), payload=json.dumps(payload)
    )
    (tmp_path / "index.html").write_text(page)
    with hosting(tmp_path) as stand_in:
        player.page.goto(stand_in)
        with player.page.context.expect_page() as tab:
            player.page.click("a")
        ours = Player(tab.value, player.address)
        ours.sees("#title", THERMO.title)
    assert ours.label("r1c2") == "r1c2, 3, colour 4"
    assert ours.label("r2c2") == "r2c2, pencilled 1 4, corner marks 5"
    assert player.page.url == stand_in
