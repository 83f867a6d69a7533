import stepsolver
from tests.browser.play.player import CHART, Player, answer, expect, route

TILES = set(map(str, stepsolver.load(CHART).board.cells))


def test_a_chart_is_solved_by_keyboard(player):
    player.open("")
    player.keys("Tab", "Enter")
    player.sees("#title", stepsolver.load(CHART).title)
    for cell, digit in answer(CHART).items():
        assert player.page.is_hidden("#results")
        player.keys(*(f"Arrow{way}" for way in route(TILES, player.selected, cell)), digit)
    player.sees("#results", "Chart cleared")
    player.keys("Escape")
    player.sees(".card:focus", "✓")


def test_a_chart_is_solved_by_touch_on_a_phone(phone, address):
    player = Player(phone, address)
    player.open("atlas/4-40")
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert phone.evaluate(size) == [360, 740]
    phone.get_by_label("Back to the atlas").tap()
    phone.get_by_role("link", name="Dusk").tap()
    phone.locator(f".card[href='#/{CHART}']").tap()
    first = next(iter(answer(CHART)))
    player.cell(first).tap()
    for held in ("9", "empty"):
        phone.tap("[data-digit='9']")
        assert player.label(first).split(", ")[1] == held
    for cell, digit in answer(CHART).items():
        player.cell(cell).tap()
        phone.tap(f"[data-digit='{digit}']")
    player.sees("#results", "Chart cleared")
    for control in ("#claim button", "#next", "#walk", "#replay"):
        expect(phone.locator(control)).to_be_in_viewport(ratio=1)


def test_editing_and_the_live_equation(player):
    page = player.page
    player.paste("bosanowa\n- . -\n- 4 -")
    player.sees("#inspector", "r1c1")
    player.keys("ArrowRight")
    assert player.selected == "r1c3"  # across the hole

    player.keys("ArrowDown", 9, "ArrowLeft", 1)
    assert player.label("r2c2") == "r2c2, given 4, equation does not agree"
    assert page.locator("#stage .near").evaluate_all("all => all.map(e => e.dataset.cell)") == [
        "r2c1",
        "r2c3",
    ]
    player.sees("#inspector", "The gaps already make 5, more than 4.")
    player.sees("#stage [data-cell=r2c2] .badge", "≠")

    def holds_after(*keys):
        player.keys(*keys)
        return player.label("r2c3").split(", ")[1]

    assert holds_after("ArrowRight", 9) == "empty"
    assert holds_after(3, "Backspace") == "empty"
    assert holds_after("Control+z") == "3"
    assert holds_after("Shift+Meta+z") == "empty"
    assert holds_after("Shift+Digit7", "p", 2, 5, 5, "p") == "pencilled 2 7"
    assert holds_after(6, 6) == "pencilled 2 7"
    assert holds_after("r") == "empty"
    assert holds_after("Control+z") == "pencilled 2 7"

    player.enter({"r1c1": 1, "r2c1": 1, "r1c3": 1, "r2c3": 1})
    assert page.is_hidden("#results")
    assert holds_after(2) == "2"  # a full, wrong chart stays editable


def test_numbers_above_nine_are_typed(player):
    player.paste("bosanowa 1-99\n- 24 -")
    player.sees("#inspector", "r1c1")
    player.keys(1, 2)
    assert player.label("r1c1") == "r1c1, 12, equation agrees"
    player.keys("Control+z")
    assert player.label("r1c1") == "r1c1, empty"
    player.keys("Control+y", "ArrowRight", "ArrowRight", 1, 2)
    player.sees("#results", "Chart cleared")


def test_the_help_panel_has_a_worked_line_and_keeps_the_keys(player):
    page = player.page
    player.open()
    player.keys("?", 5)
    page.get_by_role("button", name="Enter 2").click()
    player.sees("#worked-text", "the middle 4 equals 2 + 2")
    expect(page.locator("#worked-line [data-state=agrees]")).to_have_count(3)
    player.keys("Escape")
    expect(page.locator("#help")).to_be_hidden()
    assert page.is_visible("#table")
    assert player.record()["entries"] == {}
