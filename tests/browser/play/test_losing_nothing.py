"""Slips of the hand, second tabs and slow work never cost a player anything."""

import pytest

import stepsolver
from tests.browser.play.player import CHART, answer, expect, written

THERMO = "example/thermo"
LARGE = "atlas/4-1"


def link(name):
    return stepsolver.dumps(stepsolver.load(name), "fpuzzles")


def all_but_last(name):
    *others, last = answer(name).items()
    return dict(others), last


def first_tap(page, selector):
    """Returns the place, and a function that taps it again as if so many seconds later."""
    box = page.locator(selector).bounding_box()
    at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    session, now = page.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000

    def tap(seconds):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": now + seconds}
            session.send("Input.dispatchMouseEvent", event | at)

    tap(0)
    return at, tap


def test_pasted_games_are_kept_in_a_list_by_what_they_are(player):
    page = player.page
    (cell, digit), *_ = answer(THERMO).items()
    player.paste(link(THERMO))
    player.sees("#title", "Thermo")
    player.enter({cell: digit})
    player.keys("Escape")
    page.get_by_role("button", name="Paste a puzzle").click()
    page.locator("#paste-text").focus()
    page.keyboard.insert_text(link("example/arrow"))
    page.click("#paste-play")
    player.sees("#title", "Arrow")

    player.paste(stepsolver.dumps(stepsolver.load(THERMO), "open-rules"))
    player.sees("#title", "Thermo")
    assert player.holds(cell) == str(digit)
    player.paste("hello")
    player.sees("#paste-error", "link")
    expect(page.locator(".game")).to_contain_text(["1 entered", "0 entered"])
    page.get_by_role("button", name="Forget").last.click()
    page.get_by_role("button", name="For good?").press("Enter")
    page.click(".game")
    player.sees("#title", "Thermo")
    assert player.holds(cell) == str(digit)


def test_tabs_stay_in_step(player):
    other = player.in_new_tab()
    player.open(LARGE)
    other.open(LARGE)
    *twenty, (last, digit) = list(answer(LARGE).items())[:21]
    player.enter(dict(twenty))
    other.sees(f"#stage [data-cell={twenty[-1][0]}] .digit", str(twenty[-1][1]))
    other.enter({last: digit})
    player.sees(f"#stage [data-cell={last}] .digit", str(digit))
    assert player.record(LARGE)["entries"] == dict(twenty) | {last: digit}

    player.enter(dict(list(answer(LARGE).items())[21:]))
    other.sees("#results-time", player.page.text_content("#results-time"))
    assert player.record(LARGE)["first"]["unbroken"]
    other.page.click("#replay")
    player.sees("#clock-kind", "Practice")


def test_a_new_player_in_another_tab_gets_a_fresh_clock(player):
    player.page.clock.install()
    player.open()
    player.keys(9)
    player.page.clock.fast_forward("30:00")
    player.sees("#clock", "30:")
    other = player.in_new_tab()
    other.open("")
    other.page.get_by_role("button", name="New player").click()
    other.page.click("#hand-over")
    expect(player.page.locator("#undo")).to_have_attribute("aria-disabled", "true")
    player.solve()
    player.page.click("#claim-button")
    assert player.record()["best"]["ms"] < 30 * 60_000


def test_letters_after_a_clear_are_a_name_which_can_be_changed(player):
    page = player.page
    player.open()
    player.solve()
    expect(page.locator("#claim-name")).to_have_value("")
    page.keyboard.type("Maria\n")
    player.sees("#best", "by Maria")
    page.keyboard.type("Rhea\n")
    player.sees("#best", "by Rhea")
    player.walk_through()
    player.keys("]", "r", "Escape")
    assert player.record()["entries"] == answer(CHART)
    page.click("#walk")
    player.sees("#step-count", "2 of")


def test_undo_survives_leaving_and_reloading(player):
    entries, _ = all_but_last(CHART)
    player.open()
    player.enter(entries)
    player.keys("r", "Escape")
    player.open()
    player.reload()
    assert player.record()["entries"] == {}
    player.keys("Control+z")
    assert player.record()["entries"] == entries


def test_a_second_tap_never_lands_on_the_next_screen(on_phone):
    page = on_phone.page
    entries, (cell, digit) = all_but_last(CHART)
    under = "({ x, y }) => document.elementFromPoint(x, y).closest('button, a')?.id"
    on_phone.open("")
    card = ".card[href='#/atlas/1-9']"
    page.eval_on_selector(
        card,
        "e => scrollBy(0, e.getBoundingClientRect().y + e.offsetHeight / 2 - innerHeight + 28)",
    )
    at, tap = first_tap(page, card)
    on_phone.sees("#place", "Dusk · 9")
    assert page.evaluate(under, at) == "hint"
    tap(0.2)
    assert page.is_hidden("#lesson")
    tap(1)
    expect(page.locator("#lesson")).to_be_visible()

    on_phone.open()
    on_phone.enter(entries)
    on_phone.cell(cell).focus()
    at, tap = first_tap(page, f"[data-digit='{digit}']")
    on_phone.sees("#results", "Chart cleared")
    assert page.evaluate(under, at)
    tap(0.2)
    assert page.evaluate("document.activeElement.id") == "results-title"
    assert (on_phone.record()["best"], on_phone.record()["entries"]) == (None, answer(CHART))


def test_back_closes_a_panel_and_then_leaves(player):
    page = player.page
    player.open("")
    page.click("#continue")
    for close in (page.go_back, lambda: player.keys("Escape")):
        page.click("#open-help")
        player.sees("#help", "How to play")
        close()
        page.wait_for_function("() => !document.querySelector('dialog[open]') && !history.state")
    player.solve()
    player.sees("#results-note", "uninterrupted")
    page.go_back()
    player.sees("#tally", "1 of 160")


def test_a_slow_check_shows_progress_and_can_be_tried_again(player):
    page, held = player.page, []
    entries, (cell, digit) = all_but_last(THERMO)
    page.clock.install()
    page.route("**/api/check", lambda route: held.append(route), times=1)
    player.play(THERMO, entries=written(entries))
    with page.expect_request("**/api/check"):
        player.enter({cell: digit})
    expect(page.locator("#lesson-progress")).to_be_visible()
    page.clock.fast_forward("30:00")
    held[0].fulfill(status=422, json={"error": "this takes more than the time limit"})
    player.sees("#lesson-text", "time limit")
    page.get_by_role("button", name="Try again").click()
    player.sees("#results", "Puzzle solved")
    assert player.record(page.url.partition("#/")[2])["first"]["ms"] < 30 * 60_000


def test_the_atlas_opens_where_the_player_left_off(player):
    player.open("atlas/3-7")
    player.page.goto(player.address)
    player.sees("#shelves [aria-current=page]", "Midnight")
    player.sees("#continue", "Continue Midnight · 7")


@pytest.mark.parametrize(
    ("five", "shifted_seven", "undo", "hint"),
    [("(", "7", ("z", "KeyW"), ("h", "KeyH")), ("5", "?", ("я", "KeyZ"), ("р", "KeyH"))],
    ids=["azerty", "cyrillic"],
)
def test_shortcuts_work_on_other_layouts(player, five, shifted_seven, undo, hint):
    def press(key, code, **held):
        player.page.dispatch_event(":focus", "keydown", {"key": key, "code": code, **held})
        return player.holds(player.selected)

    player.open()
    assert press(shifted_seven, "Digit7", shiftKey=True) == "pencilled 7"
    assert press("[", "Digit5", modifierAltGraph=True) == "pencilled 7"
    assert press(five, "Digit5") == "5"
    assert press(*undo, ctrlKey=True) == "pencilled 7"
    press(*hint)
    expect(player.page.locator("#lesson")).to_be_visible()
