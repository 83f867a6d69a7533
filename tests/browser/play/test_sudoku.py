"""The board of a Sudoku: marks, colours, shading, selection, and its rules."""

import json
import re

import stepsolver
from tests.browser.play.player import expect
from tests.classics import BASIC, with_rules


def selection(player):
    cells = player.page.locator("#stage [aria-selected=true]")
    return set(cells.evaluate_all("all => all.map(each => each.dataset.cell)"))


def drawn(player, cell, kind):
    texts = player.page.locator(f"#stage [data-in={cell}] .{kind}")
    return "".join(texts.all_text_contents())


def centre(player, cell):
    box = player.cell(cell).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_cells_are_selected_together_and_take_marks_and_colours(player):
    page = player.page
    player.play(with_rules("anti-knight", givens="r1c2=9"))
    player.cell("r1c1").drag_to(player.cell("r3c3"))
    assert selection(player) == {"r1c1", "r2c2", "r3c3"}
    for cell in ("r2c2", "r1c2", "r6c6", "r4c5"):
        player.cell(cell).click(modifiers=["Shift"])
    player.keys("Shift+ArrowRight")
    assert selection(player) == {"r1c1", "r3c3", "r1c2", "r6c6", "r4c5", "r4c6"}

    player.keys("Shift+Digit1", "Shift+Digit2", "Control+2", "Control+3", "v", 4, "z")
    assert player.label("r1c2") == "r1c2, given 9, colour 4"
    assert (drawn(player, "r1c1", "corner"), drawn(player, "r1c1", "centre")) == ("12", "23")
    expect(page.locator("#stage [data-layer=colours] rect")).to_have_count(6)

    player.cell("r3c3").click()
    player.keys(2)
    notes = {cell: player.label(cell).split(", ")[1:3] for cell in ("r1c1", "r4c5", "r6c6")}
    cleared, kept = ["pencilled 3", "corner marks 1"], ["pencilled 2 3", "corner marks 1 2"]
    assert notes == {"r1c1": cleared, "r4c5": cleared, "r6c6": kept}  # a box, a knight's move
    player.keys("Control+z")
    assert drawn(player, "r4c5", "centre") == "23"
    player.keys("Control+a", "Delete")
    assert player.label("r4c5") == "r4c5, empty, corner marks 1 2, colour 4"


def test_a_finger_selects_by_dragging_and_shades(on_phone):
    page = on_phone.page
    on_phone.play("example/yin-yang")
    session = page.context.new_cdp_session(page)
    for kind, cells in [("Start", ["r1c1"]), ("Move", ["r1c2"]), ("Move", ["r1c3"]), ("End", [])]:
        points = [dict(zip("xy", centre(on_phone, cell), strict=True)) for cell in cells]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert selection(on_phone) == {"r1c1", "r1c2", "r1c3"}
    page.get_by_role("button", name="Shade", exact=True).click()
    page.get_by_role("button", name="shaded", exact=True).click()
    on_phone.cell("r1c3").click()
    page.get_by_role("button", name="unshaded").click()
    on_phone.reload()
    assert [on_phone.label(f"r1c{n}").split(", ")[-1] for n in (2, 3)] == ["shaded", "unshaded"]
    expect(page.locator("#stage .shaded")).to_have_count(2)


def test_the_rules_and_warnings_stand_beside_the_board(on_phone):
    page = on_phone.page
    grid = [[{} for _ in range(9)] for _ in range(9)]
    drawing = [{"lines": [["R1C1", "R1C2"]], "outlineC": "#123456", "width": 0.3}]
    text = {"size": 9, "grid": grid, "antiking": True, "disjointgroups": True, "line": drawing}
    with page.expect_response("**/api/puzzle") as response:
        on_phone.play(json.dumps(text))
    (warning, *_) = response.value.json()["warnings"]
    for words in ("anti-king", "disjoint groups"):
        on_phone.sees("#rules-global", words)
    on_phone.sees("#rules .warning", warning)
    expect(page.locator("#rules-global")).to_be_in_viewport(ratio=1)
    assert page.locator("#rules .rule").count() == 3
    page.click("#open-help")
    on_phone.sees("#own-rules", "king")
    assert "ivory" not in page.inner_text("#help")


def test_a_16_by_16_and_its_keys_fit_a_phone(on_phone):
    page = on_phone.page
    on_phone.play("\n".join(["16 " + ". " * 15, *[". " * 16] * 15]))
    for part in (
        "#stage [data-cell=r1c1].cell",
        "[data-cell=r16c16].cell",
        "[data-digit='16']",
        "#hint",
    ):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    on_phone.cell("r16c16").tap()
    small = on_phone.cell("r16c16").bounding_box()["width"]
    page.tap("#zoom")
    assert on_phone.cell("r16c16").bounding_box()["width"] > 2 * small
    expect(on_phone.cell("r16c16")).to_be_in_viewport(ratio=0.9)


def test_a_hint_checks_shading_and_corner_marks(player):
    solved = stepsolver.walkthrough(stepsolver.load("example/yin-yang"))
    shade = next(each for each in solved.structure if each.role == "shade")
    player.play("example/yin-yang", shading=f"{shade.cells[0]}-{int(shade.value != 'shaded')}")
    player.hint()
    player.sees("#lesson-title", "A mistake first")
    player.act()
    assert "shaded" not in player.label(shade.cells[0])

    first = stepsolver.walkthrough(stepsolver.load(BASIC)).grid[0]
    player.play(BASIC, corners=f"r1c1-{first[1]}")
    player.hint()
    player.sees("#lesson-title", "A mistake first")


def test_a_pasted_file_brings_its_position(player):
    digit = stepsolver.walkthrough(stepsolver.load(BASIC)).grid[0][0]
    rows = "\n".join(BASIC[at : at + 9] for at in range(0, 81, 9))
    player.open("")
    player.paste(f"[Puzzle]\n{rows}\n[State]\n{digit}{rows[1:]}\n")
    expect(player.cell("r1c1")).to_have_attribute("aria-label", re.compile(rf", {digit}\b"))
