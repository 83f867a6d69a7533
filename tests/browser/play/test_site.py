"""The static site, with the solver under Pyodide."""

from urllib.parse import quote

import stepsolver
from tests.browser.play.hosting import SUBFOLDER, hosting
from tests.browser.play.player import CHART, Player, answer, expect
from tests.classics import TWO_ANSWERS

VARIANT = "example/thermo"
SLOW = 240_000


def finish_by_hints(player, name, entries=()):
    player.enter(dict(entries))
    for _ in range(len(answer(name)) - len(entries)):
        player.take_digit()
    player.sees("#results-time", "with hints")


def test_puzzles_are_finished_by_hints_from_a_subfolder_and_then_offline(page, site):
    page.set_default_timeout(SLOW)
    with hosting(site) as root:
        player, held = Player(page, f"{root}{quote(SUBFOLDER)}/"), []
        page.route("**/worker.js", lambda route: held.append(route), times=1)
        player.open("atlas/1-2")
        player.solve("atlas/1-2")
        player.sees("#loading", "Loading the solver")
        held[0].continue_()
        player.open()
        finish_by_hints(player, CHART)
        player.play(stepsolver.dumps(stepsolver.load(VARIANT), "fpuzzles"))
        finish_by_hints(player, VARIANT)
        player.keys("Escape")
        page.locator("#offline").wait_for()
    page.close()

    player = player.in_new_tab()
    page = player.page
    page.set_default_timeout(SLOW)
    player.open("atlas/1-3")
    finish_by_hints(player, "atlas/1-3")
    player.play("example/arrow")
    finish_by_hints(player, "example/arrow", list(answer("example/arrow").items())[8:])
    page.click("#walk")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save page").click()
    assert "<svg" in download.value.path().read_text(encoding="utf-8")

    player.play(TWO_ANSWERS)
    player.hint()
    while page.text_content("#lesson-title") != "No hint":
        player.act()
        player.act()
        player.hint()
    player.sees("#lesson-text", "more than one answer")  # counted without OR-Tools


# A worker that is stuck in its first question, as Python is in a long search.
STUCK_WORKER = """
onmessage = ({ data }) => {
  while (JSON.parse(data.body).detail === "nudge" && !JSON.parse(data.body).entries.r1c1);
  postMessage({ reply: JSON.stringify({ status: "stuck", text: "From a fresh worker." }) });
};
postMessage({ ready: true });
"""


def test_a_hint_can_be_cancelled_and_a_solver_that_fails_to_load_says_so(new_page, site):
    page = new_page(service_workers="block")
    with hosting(site) as root:
        player = Player(page, f"{root}{quote(SUBFOLDER)}/")
        page.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(status=404))
        player.open()
        player.hint()
        player.sees("#lesson-text", "pyodide.asm.wasm gave status 404")
        stuck = {"body": STUCK_WORKER, "content_type": "text/javascript"}
        page.context.route("**/worker.js", lambda route: route.fulfill(**stuck))
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#loading")).to_be_hidden()
        player.cell("r1c2").click()
        player.keys("Shift+Digit4")
        assert player.holds("r1c2") == "pencilled 4"
        page.get_by_role("button", name="Cancel").click()
        player.sees("#lesson-text", "Cancelled")
        player.enter({"r1c1": 1})
        player.hint()
        player.sees("#lesson-text", "From a fresh worker")
