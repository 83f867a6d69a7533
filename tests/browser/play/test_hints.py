import stepsolver
from tests.browser.play.player import CHART, answer, expect


def test_a_chart_is_solved_by_hints_alone(player):
    page, requests = player.page, []
    page.on("request", lambda request: "/api/" in request.url and requests.append(request))
    player.open()
    for rung in ("nudge", "technique", "reason"):
        player.hint()
        player.sees("#lesson-title", rung.title())
        assert page.locator("#stage .cell.subject").count()
        assert requests[-1].post_data_json["detail"] == rung
        assert "placed" not in requests[-1].response().json()
    while player.hint() != "All told":
        pass
    player.hint()
    assert requests[-1].post_data_json["detail"] == "reason"
    assert not page.locator("#stage .offered").count()
    player.act()
    cell = page.get_attribute("#stage .offered", "data-cell")
    assert f"must be {answer(CHART)[cell]}" in player.label(cell)
    player.act()
    for _ in range(len(answer(CHART)) - 1):
        player.take_digit()
    player.sees("#results-time", "with hints")
    assert page.is_hidden("#claim")
    assert {request.url.rpartition("/")[2] for request in requests} == {"atlas", "hint"}

    player.walk_through()
    assert "empty" in player.label(cell)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save page").click()
    assert stepsolver.load(CHART).title in download.value.path().read_text(encoding="utf-8")
    player.keys("Escape", "Escape")
    player.sees(".card:focus", "with hints")


def test_a_mistake_comes_first(player):
    player.open()
    cell, digit = next(iter(answer(CHART).items()))
    player.enter({cell: digit % 9 + 1})
    assert player.hint() == "Why?"
    player.sees("#lesson-text", f"{cell} is wrong")
    assert "mistake" in player.label(cell)
    assert player.hint() == "All told"
    player.sees("#lesson-action", "Remove")
    player.act()
    assert player.label(cell) == f"{cell}, empty"
    player.keys(f"Shift+Digit{digit % 9 + 1}")
    player.hint()
    player.sees("#lesson-text", "pencil marks")


def test_a_pasted_variant_is_played_with_hints(player):
    page, entries = player.page, dict(answer("example/thermo"))
    player.paste(stepsolver.dumps(stepsolver.load("example/thermo"), "open-rules"))
    expect(page.locator("#stage svg [data-clue]").first).to_be_attached()
    player.hint()
    assert page.locator("#stage rect.subject").count()
    player.take_digit()
    cell = player.selected
    player.sees("#stage [data-layer=digits]", str(entries.pop(cell)))

    player.reload()
    last, digit = entries.popitem()
    player.enter(entries | {last: 1 if digit > 1 else 2})
    assert "repeated" in player.label(last)
    player.sees("#lesson", "Not yet")
    player.enter({last: digit})
    player.sees("#results", "Puzzle solved")
    player.sees("#results-time", "with hints")


def test_failures_are_explained_and_play_goes_on(player):
    page = player.page
    player.paste("bosanowa\n- 4\n-")
    player.sees("#paste-error", "Line 3: row 2 has")
    page.fill("#paste-text", CHART)
    page.click("#paste-play")
    player.sees("#place", "Dusk")
    page.context.set_offline(True)
    assert player.hint() == "Hint"
    player.sees("#lesson-text", "does not answer")
    player.solve()
    assert player.record()["first"]["hinted"] is False
