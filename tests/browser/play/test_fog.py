import stepsolver
from tests.browser.play.player import answer, expect
from tests.fog.test_peeks import UNFAIR

FOG = "example/fog"


def in_fog(player):
    return player.page.locator("#stage .cell[aria-label*='in fog']")


def test_the_fog_follows_the_right_digits(on_phone):
    page, replies = on_phone.page, []
    page.on("response", lambda response: response.request.post_data and replies.append(response))
    on_phone.play(FOG)
    expect(in_fog(on_phone)).to_have_count(72)
    with page.expect_response("**/api/light"):
        on_phone.enter({"r9c9": answer(FOG)["r9c9"] % 9 + 1})
    expect(in_fog(on_phone)).to_have_count(72)
    assert not any("thermo" in reply.text() for reply in replies)

    on_phone.enter({"r9c9": answer(FOG)["r9c9"]})
    expect(in_fog(on_phone)).to_have_count(68)
    on_phone.sees("#inspected", "thermo from r9c9")
    on_phone.reload()
    expect(in_fog(on_phone)).to_have_count(68)
    on_phone.keys("Control+z")
    expect(in_fog(on_phone)).to_have_count(72)


def test_a_peek_waits_to_be_asked_for(player):
    player.play(stepsolver.dumps(UNFAIR))
    player.hint()
    player.sees("#lesson-text", "Nothing that you can see leads on")
    assert not player.page.locator("#stage [data-clue]").count()
    player.act()
    expect(player.page.locator("#stage [data-clue]").first).to_be_attached()
    player.keys("Escape")
    expect(player.page.locator("#stage [data-clue]")).to_have_count(0)


def test_the_walkthrough_page_lifts_the_fog(page, tmp_path):
    (file := tmp_path / "fog.html").write_text(
        stepsolver.walkthrough(stepsolver.load(FOG)).render("html"), encoding="utf-8"
    )
    page.goto(file.as_uri())
    description = page.locator("#board desc")
    expect(description).to_contain_text("Fog covers 72 cells")
    assert "thermo" not in page.inner_text(".legend")
    page.get_by_role("link", name="The fog lifts").first.click()
    expect(description).to_contain_text("Fog covers 67 cells")
    page.keyboard.press("End")
    expect(description).not_to_contain_text("Fog")
    assert "thermo" in page.inner_text(".legend")
