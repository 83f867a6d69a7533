"""Hints and verdicts where the fog is not fair, and what a player's digits light."""

from click.testing import CliRunner

import stepsolver
from stepsolver.cli import main
from stepsolver.puzzle import Cell, Fog, FogTrigger

FAIR = stepsolver.load("example/fog")
# The answer is 1234 / 3412 / 2143 / 4321.
SMALL = """---
board: {rows: 4, cols: 4, symbols: [1, 2, 3, 4], regions: %s}
givens: %s
fog: %s
---
```rules
%s
```"""
BOXES = [[f"r{r + dr}c{c + dc}" for dr in (0, 1) for dc in (0, 1)] for r in (1, 3) for c in (1, 3)]
LINES = [[f"r{a}c{b}" for b in range(1, 5)] for a in range(1, 5)]
HOUSES = [f"unique {'-'.join(each)}" for each in (*BOXES, *LINES, *zip(*LINES, strict=True))]


def small(givens, fog, *rules):
    return stepsolver.loads(SMALL % (BOXES, givens, fog, "\n".join([*HOUSES, *rules])))


UNFAIR = small("r1c1=1 r1c2=2", "{initiallyLit: [r1c1, r1c2]}", "up: thermo r4c4-r4c3-r4c2-r4c1")
COVERED_GIVENS = "r1c1=1 r1c2=2 r1c3=3 r1c4=4 r2c1=3 r3c1=2 r3c3=4 r4c4=1"


def test_a_hint_says_that_it_peeks_before_it_does():
    for detail in ("nudge", "technique", "reason", "answer"):
        hint = stepsolver.hint(UNFAIR, detail=detail)
        assert hint.peeks and hint.text.startswith("Nothing that you can see leads on. This hint")
    assert all(step.peeks for step in hint.steps)
    assert "thermo" in hint.text and "up" in hint.steps[0].rules


def test_a_walkthrough_marks_the_steps_that_peek():
    result = stepsolver.walkthrough(UNFAIR, check=True)
    marked = [step for step in result.steps if step.peeks]
    assert result.unproved == []
    assert (marked[0].technique, marked[0].rules) == ("peek", ["up"])
    assert len(marked) < len(result.steps) / 2
    assert "under the fog." in result.render().splitlines()[-1]


def test_verify_keeps_its_verdict_and_judges_the_fog():
    fair = stepsolver.verify(FAIR).to_json()
    assert (fair["verdict"], fair["fog"]["fair"]) == ("no-guess", True)
    assert "first_peek" not in fair["fog"]
    unfair, lifted = stepsolver.verify(UNFAIR), stepsolver.verify(UNFAIR, lift_fog=True)
    assert (unfair.verdict, unfair.steps, lifted.fog) == (lifted.verdict, lifted.steps, None)
    peek = unfair.fog.first_peek
    assert not unfair.fog.fair and peek.proved
    assert [(each.label, each.name) for each in peek.needs] == [("up", "the thermo from r4c4")]
    assert peek.grid[0] == [1, 2, None, None] and len(peek.fogged) == 14


def test_the_setter_is_shown_the_position(tmp_path):
    (file := tmp_path / "unfair.rules.md").write_text(stepsolver.dumps(UNFAIR))
    printed = " ".join(CliRunner().invoke(main, ["verify", str(file)]).output.split())
    assert "not fair" in printed and "the thermo from r4c4" in printed and "░" in printed
    assert "fog is" not in CliRunner().invoke(main, ["verify", str(file), "--lift-fog"]).output


def test_a_wrong_digit_lights_nothing_and_its_fault_names_nothing_covered():
    hint = stepsolver.hint(FAIR, entries="r1c1=5")
    assert (hint.status, hint.cells, hint.peeks) == ("mistake", ["r1c1"], True)
    assert (
        "whisper" not in hint.text
        and "whisper" not in stepsolver.check(FAIR, entries="r1c1=5").text
    )
    assert "whisper" in stepsolver.check(FAIR, entries="r1c1=5", lift_fog=True).text
    assert len(hint._sight.fogged) == 72
    assert stepsolver.hint(FAIR, entries="r5c5=7").peeks is False


def test_a_question_about_a_covered_cell_is_marked():
    far = stepsolver.hint(FAIR, why_not="r1c1=5")
    assert far.peeks and far.text.startswith("Nothing that you can see rules 5 out of r1c1 yet.")
    assert stepsolver.hint(FAIR, why_not="r5c5=9").peeks is False
    assert stepsolver.hint(FAIR, cell="r5c5").peeks is False


def test_a_covered_given_is_worked_out_like_any_other_cell():
    puzzle = small(COVERED_GIVENS, "{initiallyLit: [r1c1, r1c2, r1c3]}")
    hint = stepsolver.hint(puzzle, cell="r1c4")
    assert (hint.placed.digit, hint.peeks) == (4, False)
    typed = stepsolver.hint(puzzle, entries="r1c4=4")
    assert len(typed._sight.fogged) == 12
    assert typed.peeks and "covered given" in typed.text
    wrong = stepsolver.hint(puzzle, entries="r4c4=2")
    assert wrong.status == "mistake" and " 1" not in wrong.text
    assert stepsolver.walkthrough(puzzle).status == "solved"


def test_a_trigger_lights_only_when_all_its_cells_are_typed():
    trigger = FogTrigger(cells={Cell(1, 1), Cell(1, 4)}, lights=set(UNFAIR.board.cells))
    lit = {Cell(1, 1), Cell(1, 2), Cell(1, 3)}
    puzzle = small(COVERED_GIVENS, "{}").model_copy(
        update={"fog": Fog(lit=lit, triggers=[trigger])}
    )
    hint = stepsolver.hint(puzzle, entries="r1c4=4")
    assert (hint.placed.cell, hint.peeks, len(hint._sight.fogged)) == ("r1c1", False, 13)
    assert not stepsolver.hint(puzzle, entries="r1c4=4 r1c1=1")._sight.fogged
    result = stepsolver.walkthrough(puzzle)
    assert result.status == "solved" and not any(step.peeks for step in result.steps)
    assert "Type the given in r1c1 over itself" in result.render()


def test_a_puzzle_with_no_answer_is_never_solved():
    givens = "r1c1=1 r1c2=2 r1c3=3 r2c1=3 r2c3=1 r3c1=2 r3c2=1 r3c3=4"
    lit = ", ".join(each[:4] for each in givens.split())
    puzzle = small(givens, f"{{initiallyLit: [{lit}], links: []}}", "kropki r4c1-r4c2 black")
    result = stepsolver.walkthrough(puzzle)
    assert result.status == "contradiction" and "dot" not in result.render()
    full = stepsolver.check(puzzle, entries=result.grid)
    assert (full.status, full.broken) == ("broken", [])
    assert stepsolver.hint(puzzle, entries=result.grid).status == "stuck"
