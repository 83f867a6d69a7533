import pytest

from tests.browser.play.player import CHART, answer, expect, route
from tests.browser.play.test_controls import TILES

BUTTONS = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start"]
BUTTONS += ["LS", "RS", "Up", "Down", "Left", "Right"]

# Each poll takes the next state from a queue, so no press is missed or repeated on a slow machine.
GAMEPAD = """
const queue = [];
navigator.getGamepads = () => {
  const { button, axes = [0, 0, 0, 0], done } = queue.shift() ?? {};
  done?.();
  const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: at === button }));
  return [null, { axes, buttons }];
};
window.hold = (state) => new Promise((done) => queue.push(state, { done }));
"""


@pytest.fixture
def press(player):
    player.page.add_init_script(GAMEPAD)

    def press(*names):
        for name in names:
            player.page.evaluate("button => hold({ button })", BUTTONS.index(name))

    return press


def cursor(player):
    return player.page.locator(":focus")


def steer(player, press, selector):
    """Moves the cursor to a control as a player would: to its row, and then along."""
    target = player.page.locator(selector)
    for _ in range(12):
        if target.and_(cursor(player)).count():
            return
        here, there = cursor(player).bounding_box(), target.bounding_box()
        if there["y"] >= here["y"] + here["height"]:
            press("Down")
        elif here["y"] >= there["y"] + there["height"]:
            press("Up")
        else:
            press("Right" if there["x"] > here["x"] else "Left")
    raise AssertionError(f"the cursor does not reach {selector}")


def choose(press, digit):
    """The cursor starts on 1, in two rows of five."""
    press("A", *["Down"] * (digit > 5), *["Right"] * ((digit - 1) % 5), "A")


def test_a_chart_is_solved_and_claimed_by_gamepad(player, press):
    player.open("")
    press("Down", "A")
    expect(cursor(player)).to_have_attribute("role", "gridcell")
    first = player.selected
    choose(press, 8)
    for button, held in [("X", "empty"), ("LB", "8"), ("RB", "empty")]:
        press(button)
        assert player.label(first).split(", ")[1] == held
    for cell, digit in answer(CHART).items():
        press(*route(TILES, player.selected, cell))
        choose(press, digit)
    player.sees("#results", "Chart cleared")

    steer(player, press, "#claim-name")
    press("Y", "Y", "X", "RB", "Right")
    expect(cursor(player)).to_have_css("outline-style", "solid")
    press("A")
    player.sees("#best", "by B")
    steer(player, press, "#walk")
    press("A")
    player.sees("#step-count", "1 of")
    press("A")
    player.sees("#step-count", "2 of")
    press("B", "B")
    player.sees(".card:focus", "by B")


def test_a_gamepad_reaches_every_panel(player, press):
    page = player.page
    player.open("")
    press("Down", "Right", "A")
    player.sees("dialog[open] h2", "How to play")
    page.evaluate("hold({ axes: [0, 0, 0, 1] })")
    assert page.evaluate("document.querySelector('#help .scrolls').scrollTop") > 0
    press("B")
    steer(player, press, "[data-opens=player]")
    press("A")
    player.sees("dialog[open] h2", "New player")
    press("B")
    steer(player, press, "[data-opens=paste]")
    press("A")
    player.sees("dialog[open] h2", "Paste a puzzle")
    steer(player, press, "#paste summary:text('variant')")
    press("A", "Down", "A")
    expect(cursor(player)).to_have_attribute("role", "gridcell")

    start = player.selected
    page.evaluate("hold({ axes: [0.1, 0.9, 0, 0] })")
    assert player.selected != start
    press("Y")
    player.sees("#lesson-title", "Nudge")
    press("RS")
    player.sees("#lesson-title", "Answer")
    press("B", "Start")
    player.sees("#own-rules", "The rules of this puzzle")
    press("B", "B")
    player.sees("#tally", "0 of 160")
