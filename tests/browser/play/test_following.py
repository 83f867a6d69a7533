"""A hint or a walkthrough can be followed from the screen."""

import re

import pytest

from stepsolver.explain.page.changes import changes
from stepsolver.explain.pictures import Picture
from stepsolver.play import drawings
from tests.browser.play.player import answer, expect, written
from tests.classics import EXPERT
from tests.explain.pictures.solves import walkthrough_by_splits, walkthrough_of

# Turns to the end, and reports what each idea has on the screen.
EVERY_STEP = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const home = (node) => node.closest("[data-in], [data-cell]").dataset;
  const steps = [];
  for (let more = true; more; ) {
    const found = {};
    for (const node of all("#stage .found")) {
      (found[home(node).in ?? home(node).cell] ??= []).push(Number(node.textContent));
    }
    const pixels = (node) =>
      parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1);
    const { x, y, width, height } = document.getElementById("stage").getBoundingClientRect();
    steps.push({
      found,
      smallest: Math.min(99, ...all("#stage .found").map(pixels)),
      frame: [x, y, width, height, document.querySelector("#stage .board").offsetWidth].join(),
      marked: all("#stage .cell:is(.subject, .leaned, .target)").map((node) => node.dataset.cell),
      targets: all("#stage .cell.target").map((node) => node.dataset.cell),
      named: all("#lesson-text .named").map((node) => node.textContent),
      struck: all("#stage .removed > text").length,
    });
    more = document.getElementById("step-on").ariaDisabled === "false";
    document.getElementById("step-on").click();
  }
  return steps;
}"""


def solver_candidates(result, pages):
    """After each idea, by cell, what the solver itself has left."""
    story, board, after = result._story, {}, []
    for changed in changes(Picture(story.puzzle), story.trace)["cells"]:
        after.append(board := board | changed)
    return [after[result.steps[max(page["steps"]) - 1].at] for page in pages]


@pytest.mark.parametrize("name", ["atlas/4-12", "example/killer", "example/little-killer"])
def test_the_board_shows_what_each_idea_concludes_and_carries_it_on(on_phone, name):
    on_phone.play(name, entries=written(answer(name)))
    reply = on_phone.walk_through()
    screens, narrowed = on_phone.page.evaluate(EVERY_STEP), set()
    for idea, screen, left in zip(
        reply["pages"],
        screens,
        solver_candidates(walkthrough_of(name), reply["pages"]),
        strict=True,
    ):
        steps = [step for step in reply["steps"] if step["id"] in idea["steps"]]
        steps = [step for step in steps if step["technique"] != "givens"]
        removals = [each for step in steps for each in step["removed"]]
        own = {each["cell"] for step in steps if not step["placed"] for each in step["removed"]}
        narrowed |= own
        assert own <= set(screen["targets"])
        still_open = {cell for cell in narrowed if isinstance(left[cell], list)}
        assert {c: screen["found"][c] for c in still_open} == {c: left[c] for c in still_open}
        assert screen["named"] == re.findall(r"\br\d+c\d+\b", idea["text"])
        assert set(screen["named"]) <= set(screen["marked"])
        assert screen["struck"] <= sum(len(removal["digits"]) for removal in removals)
        assert screen["smallest"] >= 9
    assert narrowed
    assert len({screen["frame"] for screen in screens}) == 1


def test_a_player_can_select_pencil_and_close_during_a_hint(on_phone):
    page = on_phone.page
    on_phone.play("example/mixed-lines", entries=written({"r7c8": 9, "r8c8": 3, "r9c7": 8}))
    board = page.locator("#stage .board").bounding_box()
    on_phone.reach_reason()
    cell = page.get_attribute("#stage .cell.target", "data-cell")
    page.tap("#step-on")
    on_phone.sees("#step-count", "2 of")
    named = page.locator("#lesson-text .named").first
    named.tap()
    assert on_phone.selected == named.text_content()

    found = page.locator(f"#stage [data-in={cell}] .found").all_text_contents()
    on_phone.cell(cell).tap()
    page.tap("#pencil")
    for digit in (1, 9):
        page.tap(f"[data-digit='{digit}']")
    shown = page.locator(f"#stage [data-layer=marks] [data-in={cell}] text").all_text_contents()
    assert found and set(shown) == {*found, "1", "9"}
    expect(page.locator(f"#stage [data-layer=underlines] [data-in={cell}] path")).to_have_count(2)
    expect(on_phone.cell(cell).locator(".face")).to_have_css("outline-style", "solid")

    page.tap("#lesson-close")
    expect(page.locator("#stage .found")).to_have_count(0)
    page.get_by_role("button", name="Resume").tap()
    on_phone.sees("#step-count", "2 of")
    assert page.locator("#stage .board").bounding_box() == board


def test_a_board_too_small_for_candidates_is_enlarged_round_each_step(on_phone):
    page = on_phone.page
    page.set_viewport_size({"width": 720, "height": 300})
    on_phone.play("example/mixed-lines")
    on_phone.reach_reason()
    expect(page.locator("#zoom")).to_have_attribute("aria-pressed", "true")
    for target in page.locator("#stage .cell.target").all():
        expect(target).to_be_in_viewport(ratio=0.95)
    assert 9 <= min(screen["smallest"] for screen in page.evaluate(EVERY_STEP)) < 10


def test_long_words_show_that_they_scroll_and_the_big_button_reads_on(on_phone):
    page = on_phone.page
    reply = {"status": "hint", "text": "Look here. " * 60, "look": ["r1c1"]}
    page.route("**/api/hint", lambda route: route.fulfill(json=reply))
    on_phone.open()
    assert on_phone.hint() == "Read on"
    expect(page.locator("#lesson-body")).to_have_class(re.compile("more"))
    while page.text_content("#hint-label") == "Read on":
        on_phone.hint()
        # The label follows the scroll by a frame.
        page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
        on_phone.sees("#lesson-title", "Nudge")
    expect(page.locator("#lesson-body")).not_to_have_class(re.compile("more"))


def test_each_case_of_a_split_can_be_shown(player):
    page, result = player.page, walkthrough_by_splits()
    reply = result.to_json() | drawings.of_walkthrough(result)
    at, cases = next((n, each["cases"]) for n, each in enumerate(reply["pages"]) if each["cases"])
    page.route("**/api/walkthrough", lambda route: route.fulfill(json=reply))
    player.play(EXPERT, entries=written(answer(EXPERT)))
    player.walk_through()
    player.keys(*"]" * at)
    page.get_by_role("button", name=cases[0]["label"]).click()
    assert cases[0]["supposed"]
    for cell, digit in cases[0]["supposed"].items():
        assert f"would be {digit}" in player.label(cell)
