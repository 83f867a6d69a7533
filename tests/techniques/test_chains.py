"""Chains: the exact deduction, proved, with every link in the text."""

import pytest

from stepsolver.engine import Level
from tests.techniques.pencilled import deduce, losing, pencilled, search

XY_CHAIN = "r1c1=12 r1c5=23 r5c5=34 r5c9=41"


@pytest.mark.parametrize(
    ("search_id", "id", "position", "removed"),
    [
        ("aic", "xy-chain", {"marks": XY_CHAIN}, losing(1, "r1c9 r5c1")),
        (
            "aic",
            "x-chain",
            {"places": "5 r1: r1c1 r1c4; 5 r4: r4c4 r4c7; 5 r7: r7c7 r7c2"},
            losing(5, "r2c2 r3c2 r8c1 r9c1"),
        ),
        (
            "aic",
            "aic",
            {"marks": "r1c5=12", "places": "1 c1: r1c1 r5c1; 2 r5: r5c5 r5c9"},
            "r5c9=1",
        ),
        (
            "als-chain",
            "als-xz",
            {"marks": "r1c1=12 r5c1=134 r5c2=34 r5c5=234"},
            "r1c5=2",
        ),
        (
            "als-chain",
            "als-xy-wing",
            {"marks": "r1c1=12 r2c2=167 r2c5=67 r2c9=367 r5c1=245 r5c4=45 r5c8=345"},
            losing(3, "r1c8 r2c8 r3c8 r4c9 r5c9 r6c9"),
        ),
    ],
)
def test_chain(search_id, id, position, removed):
    assert deduce(pencilled(**position), search_id)[:2] == (id, removed)


def test_the_text_gives_every_link():
    solver = pencilled(XY_CHAIN)
    text = deduce(solver, "aic")[2]
    assert solver.steps[-1].inferences == 7
    assert text == (
        "If r1c1 is not 1, then it is 2. Then r1c5 is not 2 (row 1), so it is 3. "
        "Then r5c5 is not 3 (column 5), so it is 4. Then r5c9 is not 4 (row 5), so it is 1. "
        "So r1c1 or r5c9 is 1. r1c9 and r5c1 see both, so they are not 1."
    )


def test_a_loop_makes_its_weak_links_strong():
    id, removed, text = deduce(pencilled("r1c1=12 r1c5=23 r5c5=34 r5c1=41"), "aic")
    assert id == "continuous-loop"
    assert {"r1c9=2", "r9c5=3", "r5c9=4", "r9c1=1"} <= set(removed.split())
    assert "If r1c1 is 1, every link runs the other way round the loop." in text
    assert "r1c1 or r1c5 is 2; r1c5 or r5c5 is 3" in text


def test_a_doubly_linked_pair_of_sets_locks_their_other_digits():
    id, removed, _ = deduce(pencilled("r1c1=1234 r1c2=1234 r1c9=12 r2c3=34"), "als-chain")
    assert id == "doubly-linked-als"
    assert {"r1c5=12", "r3c3=34", "r1c3=1234"} <= set(removed.split())


@pytest.mark.parametrize(
    ("rules", "marks", "removed", "clue"),
    [
        ("kropki r3c3-r3c4 black", "r3c3=13 r3c4=26 r7c4=61", "r7c3=1", "black dot"),
        ("cage r3c3-r3c4 total 10", "r3c3=17 r3c4=39 r7c4=31", "r7c3=1", "10 cage"),
        ("cage r3c3-r3c4-r3c5 total 16", "r3c3=18 r3c4=29 r3c5=67", "r3c5=7", "r3c4 is 2 or 9"),
    ],
)
def test_links_come_from_clues(rules, marks, removed, clue):
    found = deduce(pencilled(marks, rules=rules), "aic")
    assert found[:2] == ("clue-chain", removed)
    assert clue in found[2]


@pytest.mark.parametrize(("cells", "found"), [(8, True), (9, False)])
def test_a_chain_has_at_most_sixteen_links(cells, found):
    path = ["r1c1", "r1c4", "r4c4", "r4c7", "r7c7", "r7c2", "r5c2", "r5c5", "r8c5"][:cells]
    digits = [*range(1, cells + 1), 1]
    marks = " ".join(f"{cell}={digits[i]}{digits[i + 1]}" for i, cell in enumerate(path))
    step = search(pencilled(marks), "aic")
    assert bool(step) == found
    assert not step or (step.inferences, step.technique.level) == (15, Level.EXPERT)


def test_the_shorter_of_two_chains_is_taken():
    solver = pencilled(XY_CHAIN + " r8c2=67 r8c7=78 r3c7=86")
    assert deduce(solver, "aic")[1] == "r3c2=6"


def test_a_cage_carries_a_chain_by_its_combinations():
    solver = pencilled("r3c9=14 r2c2=35", rules="cage r3c1-r3c2-r3c3 total 9")
    solver.run(Level.BASIC)
    _, removed, text = deduce(solver, "combination-chain")
    assert removed == losing(14, "r3c4 r3c5 r3c6 r3c7 r3c8")
    assert "are not 1, then the 9 cage at r3c1 is 2+3+4, so r3c1, r3c2 or r3c3 is 4" in text


def test_a_spent_budget_ends_the_search():
    solver = pencilled(XY_CHAIN)
    solver.state.budget.limit = 0
    assert search(solver, "aic") is None


@pytest.mark.parametrize(
    ("marks", "opening"),
    [
        ("", "If r5c6 is not 7, then r3c4 is not 7 (by the palindrome)"),
        ("r5c6=12345678", "If r5c6 is not 7, then it is 1 to 6 or 8. Then r3c4 is not 7"),
    ],
)
def test_a_link_within_one_cell_does_not_repeat_what_is_denied(marks, opening):
    solver = pencilled(marks, "7 r3: r3c4 r3c1; 7 c2: r1c2 r6c2", "palindrome r3c4-r4c5-r5c6")
    assert deduce(solver, "clue-wing")[2].startswith(opening)
