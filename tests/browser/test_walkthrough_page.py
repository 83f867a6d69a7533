import pytest

import stepsolver
from tests.classics import EXPERT, REPEATED, TWO_ANSWERS
from tests.explain.pictures.solves import walkthrough_by_splits, walkthrough_of

WRITING = """nodes => nodes.map(node => {
    const [row, column] = ["y", "x"].map(a => Math.floor(node.getAttribute(a) / 100) + 1);
    return `r${row}c${column}=${node.textContent}`;
})"""


@pytest.fixture
def visit(tmp_path):
    def opened(page, result, anchor=""):
        file = tmp_path / "walkthrough.html"
        file.write_text(result.render("html"), encoding="utf-8")
        page.goto(file.as_uri() + anchor)

    return opened


def current(page):
    return page.locator("[aria-current]").get_attribute("id")


def writing(page, *layers):
    selector = ",".join(f"#board [data-layer={name}] text" for name in layers)
    return set(page.eval_on_selector_all(selector, WRITING))


def whole_grid(result):
    rows = enumerate(result.grid, 1)
    return {f"r{r}c{c}={d}" for r, row in rows for c, d in enumerate(row, 1) if d is not None}


def test_buttons_and_keys_step_through_and_nothing_is_fetched(page, visit):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    result = walkthrough_of("example/cage")
    visit(page, result)
    anchors = page.eval_on_selector_all(".text > ol > li", "all => all.map(each => each.id)")
    assert len(anchors) == len(result._story.passages)
    page.keyboard.press("ArrowLeft")
    assert current(page) == "start"
    page.get_by_role("button", name="Next").click()
    page.keyboard.press("ArrowRight")
    assert current(page) == anchors[1]
    assert (
        result._story.passages[1].text.split("\n")[0] in page.get_by_role("status").text_content()
    )
    page.get_by_role("button", name="Back").click()
    assert current(page) == anchors[0]
    for _ in range(len(anchors) + 1):
        page.keyboard.press("ArrowRight")
    assert current(page) == "result"
    assert writing(page, "givens", "digits") == whole_grid(result)
    page.keyboard.press("Home")
    assert not writing(page, "digits", "marks", "overlay")
    page.get_by_role("slider").fill("3")
    assert current(page) == anchors[2]
    assert len(requests) == 1


def test_a_chain_is_drawn_over_the_candidates_that_it_starts_from(page, visit):
    result = walkthrough_of(EXPERT)
    step = next(step for step in result.steps if step.inferences > 2 and not step.split)
    visit(page, result, f"#step-{step.id}")
    trace = result._story.trace
    state = trace.replayed(trace.steps[: step.at]).state
    filled = {each.cell for each in step.placed}
    assert writing(page, "marks") == {
        f"{cell}={digit}"
        for v, cell in enumerate(trace.model.board.cells)
        for digit in range(1, 10)
        if state.open >> v & state.masks[v] >> digit & 1 and str(cell) not in filled
    }
    assert page.locator("#board .strong").is_visible()
    assert page.locator("#board .removed, #board .placed").is_visible()
    page.get_by_label("Show candidates").uncheck()
    assert not writing(page, "marks")


def test_a_link_leads_into_a_folded_run_and_the_browser_comes_back(page, visit):
    result = walkthrough_of(EXPERT)
    runs = [passage.steps for passage in result._story.passages]
    folded = {step.id for run in runs if len(run) > 1 for step in run}
    step = next(run[0] for run in runs if len(run) == 1 and folded & set(run[0].uses))
    earlier = min(folded & set(step.uses))
    visit(page, result)
    page.locator(f"#step-{step.id} .uses").get_by_role(
        "link", name=str(earlier), exact=True
    ).click()
    page.locator(f"#step-{earlier}[aria-current]").wait_for()
    page.go_back()
    page.locator(f"#step-{step.id}[aria-current]").wait_for()
    assert page.url.endswith(f"#step-{step.id}")


def test_a_case_of_a_split_can_be_shown_and_put_away(page, visit):
    result = walkthrough_by_splits()
    step = next(step for step in result.steps if step.split)
    visit(page, result, f"#step-{step.id}")
    whole = page.inner_html("#board [data-layer=overlay]")
    case = page.locator(f"#step-{step.id} .cases button").first
    case.click()
    assert case.get_attribute("aria-pressed") == "true"
    assert page.inner_html("#board [data-layer=overlay]") != whole
    case.click()
    assert page.inner_html("#board [data-layer=overlay]") == whole


def test_on_a_phone_the_board_and_the_step_are_both_in_view(phone, visit):
    visit(phone, walkthrough_of("example/cage"))
    for _ in range(6):
        phone.get_by_role("button", name="Next").tap()
        board, controls, words = (
            phone.locator(selector).bounding_box()
            for selector in ("#board", "nav", "[aria-current] > :first-child")
        )
        assert board["y"] >= 0 and board["width"] > 320
        assert (
            controls["y"] + controls["height"] <= words["y"] < phone.viewport_size["height"] - 200
        )
    assert phone.evaluate("document.documentElement.scrollWidth") == phone.viewport_size["width"]


def test_without_scripts_every_step_and_the_answer_can_be_read(new_page, visit):
    page, result = new_page(java_script_enabled=False), walkthrough_of("example/thermo")
    visit(page, result)
    text = " ".join(page.inner_text("body").split())
    assert all(" ".join(passage.text.split()) in text for passage in result._story.passages)
    assert page.locator("#result svg").is_visible()
    assert page.get_by_role("button", name="Next").count() == 0


@pytest.mark.parametrize("source", [TWO_ANSWERS, REPEATED, "atlas/2-3", "example/value-modifier"])
def test_any_solve_ends_on_its_outcome(page, visit, source):
    result = walkthrough_of(source)
    visit(page, result)
    page.keyboard.press("End")
    assert result.message in page.inner_text("#result")
    assert writing(page, "givens", "digits") == whole_grid(result)
    found = page.locator("#board [data-layer=findings] > *").count()
    assert found or not result.structure


def test_a_title_is_shown_and_not_run(page, visit):
    title = '</title><img src=x onerror="document.body.remove()">' + "long" * 80
    puzzle = stepsolver.load("example/thermo").model_copy(update={"title": title})
    visit(page, stepsolver.walkthrough(puzzle))
    assert page.title() == page.inner_text("h1") == title
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_the_page_shows_the_warnings(page, visit):
    warned = stepsolver.load("atlas/1-1").model_copy(
        update={"warnings": ("A <b>line</b> is unread.",)}
    )
    visit(page, stepsolver.walkthrough(warned))
    assert "A <b>line</b> is unread." in page.inner_text("#start")
