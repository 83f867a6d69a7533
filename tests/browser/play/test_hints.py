import stepsolver
from tests.browser.play.player import CHART, answer, expect


def climb(player):
    """Presses Hint until it has entered a digit."""
    while (label := player.hint()) != "Hint":
        assert label.split()[0] in ("Technique", "Reason", "Answer", "Enter")


def test_a_chart_is_solved_by_hints_alone(player):
    page, requests = player.page, []
    page.on("request", lambda request: "/api/" in request.url and requests.append(request))
    player.open()
    for rung in ("nudge", "technique", "reason"):
        player.hint()
        player.sees("#rungs [aria-current]", rung)
        assert page.locator("#stage .cell.hinted").count()
        assert not page.locator("#stage .offered").count()
        assert requests[-1].post_data_json["detail"] == rung
        assert "placed" not in requests[-1].response().json()
    player.hint()
    cell = page.get_attribute("#stage .offered", "data-cell")
    assert f"must be {answer(CHART)[cell]}" in player.label(cell)
    for _ in answer(CHART):
        climb(player)
    player.sees("#results-time", "with hints")
    assert page.is_hidden("#claim")
    assert {request.url.rpartition("/")[2] for request in requests} == {"atlas", "hint"}

    page.click("#walk")
    player.sees("#step-count", "Step 1 of")
    assert "empty" in player.label(cell)
    with page.expect_download() as download:
        page.click("#save-page")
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
    assert [player.hint(), player.hint()] == ["Remove", "Hint"]
    assert player.label(cell) == f"{cell}, empty"
    player.keys(f"Shift+Digit{digit % 9 + 1}")
    assert player.hint() == "Remove"
    player.sees("#lesson-text", "pencil marks")


def test_a_pasted_variant_is_played_with_hints(player):
    page, entries = player.page, dict(answer("example/thermo"))
    player.paste(stepsolver.dumps(stepsolver.load("example/thermo"), "open-rules"))
    expect(page.locator("#stage svg [data-clue]").first).to_be_attached()
    player.hint()
    assert page.locator("#stage [data-layer=overlay] .look").count()
    climb(player)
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
