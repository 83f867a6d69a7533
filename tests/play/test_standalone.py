"""The solver as a browser runs it, without OR-Tools."""

import json
import subprocess
import sys
from random import Random

import pytest

import stepsolver
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.formats import shipped_names
from stepsolver.play import standalone
from stepsolver.play.standalone import search
from stepsolver.proof.search import Search as CpSat
from stepsolver.rules import compile_puzzle
from tests.classics import EXPERT
from tests.play.serving import answer_of
from tests.processes import ENVIRONMENT

EXAMPLES = [name for name in shipped_names() if name.startswith("example/")]


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_small_search_agrees_with_cp_sat(name):
    puzzle = stepsolver.load(name)
    model = compile_puzzle(puzzle)
    masks = dict(enumerate(model.domains))
    masks |= {model.index[cell]: 1 << digit for cell, digit in puzzle.givens.items()}
    small = search.Search(model.constraints, masks)
    found = small.find()
    assert all(constraint.accepts(found) for constraint in model.constraints)
    small.exclude(range(model.cell_count), found)
    assert small.find() is None

    # One clue alone has many fillings, and a few candidates a variable may leave it none.
    random, clue = Random(name), model.clues[-1]
    for _ in range(3):
        few = {v: mask_of(random.choices(bits(model.domains[v]), k=3)) for v in clue.variables}
        verdicts = {kind(clue.constraints, few).find() is None for kind in (search.Search, CpSat)}
        assert len(verdicts) == 1


def test_a_mistake_that_only_search_finds_needs_no_or_tools():
    cell, digit = list(answer_of(EXPERT).items())[-1]
    body = json.dumps({"puzzle": EXPERT, "entries": {cell: digit % 9 + 1}, "detail": "nudge"})
    script = f"""import sys
sys.modules["ortools"] = None
from stepsolver.play import standalone
standalone.search.MOST_WORK, most = 0, standalone.search.MOST_WORK
print(standalone.answer("hint", {body!r}))
standalone.search.MOST_WORK = most
print(standalone.answer("hint", {body!r}))"""
    printed = subprocess.check_output([sys.executable, "-c", script], env=ENVIRONMENT, text=True)
    too_long, found = map(json.loads, printed.splitlines())
    assert "longer search" in too_long["error"]
    assert (found["status"], found["cells"]) == ("mistake", [cell])


def test_bad_input_is_told_its_cause():
    assert (
        "row 2"
        in json.loads(standalone.answer("hint", '{"puzzle": "bosanowa\\n- 4\\n-"}'))["error"]
    )
