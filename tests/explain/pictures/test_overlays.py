import pytest

from stepsolver.explain.pictures import Picture, case_overlay, overlay_key, step_overlay
from tests.classics import EXPERT, HARD
from tests.explain.pictures.reading import marked, parsed
from tests.explain.pictures.solves import walkthrough_by_splits, walkthrough_of


def parts(result):
    return Picture(result._story.puzzle), result._story.trace, result


@pytest.mark.parametrize("source", [HARD, EXPERT, "example/cage", "example/thermo", "atlas/2-3"])
def test_each_step_is_marked_as_it_is_told(source):
    picture, trace, result = parts(walkthrough_of(source))
    for step in result.steps[1:]:
        root = parsed(step_overlay(picture, trace, [step.at]))
        assert marked(root, "placed") == {(each.cell, str(each.digit)) for each in step.placed}
        told = {(each.cell, str(digit)) for each in step.removed for digit in each.digits}
        assert marked(root, "removed") <= told
        assert step.placed or marked(root, "removed") == told
        for cell, digit in marked(root, "premise"):
            v = list(map(str, trace.model.board.cells)).index(cell)
            assert trace.steps[step.at].before[v] >> int(digit) & 1


def test_a_chain_has_an_arc_for_each_link():
    picture, trace, result = parts(walkthrough_of(EXPERT))
    step = next(step for step in result.steps if step.inferences > 2 and not step.split)
    overlay = step_overlay(picture, trace, [step.at])
    chain = trace.steps[step.at].reason
    for name, links in (("strong", chain.strong), ("weak", chain.joints())):
        arcs = parsed(overlay).find(f".//path[@class='{name}']").get("d").count("Q")
        assert arcs == len(links)
    assert "if not this, then that" in [entry.text for entry in overlay_key(overlay)]


def test_a_pattern_on_one_digit_picks_out_no_other():
    picture, trace, result = parts(walkthrough_of(EXPERT))
    patterns = [step for step in result.steps if step.technique == "locked-candidates"]
    assert patterns
    for step in patterns:
        premises = marked(parsed(step_overlay(picture, trace, [step.at])), "premise")
        assert {int(digit) for _, digit in premises} == set(step.removed[0].digits)


def test_a_case_shows_the_digits_that_follow_in_it():
    picture, trace, result = parts(walkthrough_by_splits())
    step = next(step for step in result.steps if step.split)
    cells = trace.model.board.cells
    for case, branch in enumerate(trace.steps[step.at].branches):
        root = parsed(case_overlay(picture, trace, step.at, case))
        follow = {(str(cells[v]), str(d)) for inner in branch.steps for v, d in inner.placed}
        assert follow < marked(root, "supposed")
        assert (str(cells[branch.variable]), "if") in marked(root, "order")
