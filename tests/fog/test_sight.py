"""What the visible part of a clue proves, and what it leaves open."""

from functools import cache
from random import Random

import pytest

import stepsolver
from stepsolver.constraints.bits import lowest
from stepsolver.engine import Level
from stepsolver.explain.pictures import Picture
from stepsolver.fog.glimpse import Glimpse
from stepsolver.fog.news import news
from stepsolver.fog.sight import seen
from stepsolver.formats import load_shipped
from stepsolver.proof import satisfiable
from stepsolver.puzzle import parse_cell
from stepsolver.rules import compile_puzzle, kinds, rule_of
from stepsolver.solving.running import start


def sight(rules, lit, prose=""):
    front = f"fog: {{initiallyLit: [{', '.join(lit.split())}]}}"
    puzzle = stepsolver.loads(f"---\n{front}\n---\n{prose}\n```rules\nsudoku 9x9\n{rules}\n```")
    return seen(puzzle, puzzle.fog.lit)


def allows(visible, digits):
    model = compile_puzzle(visible)
    masks = {model.index[parse_cell(each[:4])]: 1 << int(each[5]) for each in digits.split()}
    own = [c for c in model.constraints if not c.clue.is_house]
    return satisfiable(model, own, masks)


ARROW, CAGE = 'arrow r1c2-r1c3-r1c4 bulb ["r1c1"]', "cage r1c1-r1c2-r1c3-r1c4 total 14"
POCKET = "r1c1 r2c1 r2c2 r2c3 r2c4 r1c4"
"""Lights all round r1c2 and r1c3."""
SUMS = 'region-sum r1c2-r1c3-r1c4-r1c5-r1c6 segments [["r1c2","r1c3"],["r1c4","r1c5","r1c6"]]'
NEGATIVE = 'negative relations [{"op":"sum","value":5}] except [["r9c1","r9c2"]]'


@pytest.mark.parametrize(
    ("rules", "lit", "possible", "impossible"),
    [
        ("kropki r1c1-r1c2 black", "r1c1", "r1c1=3 r1c2=6", "r1c1=3 r1c2=4"),
        ("quadruple r1c1-r1c2-r2c1-r2c2 digits [1,2,3,4]", "r2c2", "r1c1=1", "r1c1=5"),
        ("whispers r1c1-r1c2-r1c3 gap 5", "r1c1", "r1c2=9 r1c3=8", "r1c1=7 r1c2=9"),
        ("thermo r1c1-r1c2-r1c3-r1c4", "r1c1", "r1c1=8", "r1c1=3 r1c2=2"),
        ("thermo r1c1-r1c2-r1c3-r1c4", "r1c4", "r1c3=1", "r1c3=5 r1c4=4"),
        ("thermo r1c1-r1c2-r1c3-r1c4", "r1c2", "r1c1=3 r1c2=2 r1c3=1", "r1c1=3 r1c2=2 r1c3=4"),
        (ARROW, "r1c1 r1c2", "r1c1=3 r1c2=1 r1c3=2", "r1c1=3 r1c2=2 r1c3=2"),
        (ARROW, "r1c3 r1c4", "r1c2=9 r1c3=4 r1c4=5", "r1c3=5 r1c4=6"),
        ('arrow r1c2-r1c3 bulb ["r1c1"]', POCKET, "r1c1=9 r1c2=2 r1c3=7", "r1c1=9 r1c2=2 r1c3=3"),
        ("renban r1c1-r1c2-r1c3", "r1c1", "r1c1=1 r1c2=9", "r1c1=4 r1c2=4"),
        ("renban r1c1-r1c2-r1c3", POCKET, "r1c1=1 r1c2=3 r1c3=2", "r1c1=1 r1c2=3 r1c3=4"),
        ("palindrome r1c1-r1c2-r1c3", POCKET, "r1c1=1 r1c2=3 r1c3=1", "r1c1=1 r1c2=3 r1c3=4"),
        (SUMS, "r1c2 r1c3", "r1c2=1 r1c3=2 r1c4=3", "r1c2=1 r1c3=2 r1c4=4"),
        ('between r1c2-r1c3 ends ["r1c1","r1c4"]', "r1c1 r1c2", "r1c3=9", "r1c1=5 r1c2=4 r1c3=6"),
        (CAGE, "r1c1", "r1c1=5 r1c2=9", "r1c1=6 r1c2=9"),
        ("cage r1c1-r1c2-r1c3 total 7", "r1c1", "r1c1=1 r1c2=2", "r1c1=2 r1c2=3"),
        (CAGE, "r1c3", "r1c2=7 r1c3=8 r1c4=9", "r1c2=7 r1c4=7"),
        ("cage r1c1-r1c2-r1c3 total 20", POCKET, "r1c1=3", "r1c1=2"),
        ("cage r1c1-r1c2-r2c1-r2c2 total 10", "r1c1", "r2c2=4", "r2c2=5"),
        ("equality-cage r1c1-r1c2-r1c3-r1c4", "r1c4", "r1c3=1 r1c4=3", "r1c3=5"),
        (NEGATIVE, "r1c1", "r1c2=1 r1c3=4", "r1c1=1 r1c2=4"),
        ('parity-cells r1c1-r5c5 parity "even"', "r1c1", "r5c5=1", "r1c1=1"),
        ('extremum r1c1-r5c5 type "max" exhaustive false', "r1c1", "r5c5=1", "r1c1=1"),
        ("counting-circles r1c1-r2c4-r9c9", "r1c1 r2c4", "r1c1=7 r2c4=8", "r1c1=1 r2c4=1"),
        ("little-killer r2c1-r1c2 sum 4", "r9c9", "r2c1=1", "r2c1=4"),
    ],
)
def test_what_a_part_proves(rules, lit, possible, impossible):
    visible = sight(rules, lit)
    assert allows(visible, possible)
    assert not allows(visible, impossible)


@pytest.mark.parametrize(
    ("rules", "prose", "are_joined"),
    [
        ("renban r1c1-r1c2-r1c3", "", True),
        ("renban r1c1-r1c2-r1c3", "Lines do not branch, but may overlap.", False),
        ("renban r1c1-r1c2-r1c3\nrenban r2c2-r1c2", "Lines do not overlap.", False),
        ("entropic r1c1-r1c2-r1c3", "", False),
        ("entropic r1c1-r1c2-r1c3", "Lines do not overlap.", True),
    ],
)
def test_two_stretches_that_enter_one_cell(rules, prose, are_joined):
    assert allows(sight(rules, "r1c1 r1c3 r2c2", prose), "r1c1=4 r1c3=4") != are_joined


def test_each_mark_is_news_once():
    rules = 'extremum r1c1-r5c5 type "max" exhaustive false'
    found = news(sight(rules, "r1c1"), sight(rules, "r1c1 r5c5"))
    assert [each.name for each in found.clues] == ["the maximum at r5c5"]


def test_arrows_that_part_under_the_fog_are_one():
    fork = f'{ARROW}\narrow r1c2-r2c2 bulb ["r1c1"]'
    assert sight(fork, "r1c1").declarations == sight(ARROW, "r1c1").declarations


def test_a_file_cannot_bring_a_ready_made_rule():
    with pytest.raises(stepsolver.InvalidInputError, match="no parameter 'made'"):
        sight('thermo r1c1-r1c2 made {"cells":["r1c1"]}', "r1c1")


def test_every_kind_that_is_drawn_has_been_thought_of():
    """A new kind joins a table of `fog/`, or this list of those that count only when whole."""
    only_whole = {"cage-pair", "clone", "greek-carpet", "magic-square", "n-mate", "vault"}
    only_whole |= {"distinct-count", "equal-sets", "one-of", "pattern", "relation", "weighted-sum"}
    found = set()
    for kind in kinds().keys() - {"bosanowa"}:
        puzzle = load_shipped(f"example/{kind}")
        for own in (each for each in puzzle.declarations if each.kind == kind):
            alone = puzzle.model_copy(update={"declarations": (own,)})
            lit = frozenset(rule_of(own, puzzle.board).drawn_cells()[:1])
            parts = (each.params.get("made") for each in seen(alone, lit).declarations)
            found.update(kind for part in parts if type(part) is Glimpse)
    assert found == only_whole


SLOW_OR_CHART = ("bosanowa", "constructed-regions")


@cache
def answer_to(kind):
    solver = start(load_shipped(f"example/{kind}"))
    assert solver.run(Level.EXPERT).solved
    return {v: 1 << lowest(solver.state.masks[v]) for v in range(solver.state.model.cell_count)}


@pytest.mark.parametrize("kind", [kind for kind in kinds() if kind not in SLOW_OR_CHART])
def test_the_answer_meets_every_sight_of_it(kind):
    puzzle, rng = load_shipped(f"example/{kind}"), Random(kind)
    for share in (0.4, 0.8):
        visible = seen(puzzle, frozenset(c for c in puzzle.board.cells if rng.random() < share))
        model = compile_puzzle(visible)
        for clue in (clue for clue in model.clues if not clue.is_house):
            assert satisfiable(model, clue.constraints, answer_to(kind)), clue.name
        assert 'data-layer="fog"' in Picture(visible).svg() or not visible.fogged
