"""What a list of ways agrees on, and how such a list is put."""

import pytest

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Reason, Step
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.statements import Ways
from stepsolver.techniques.fillings import Agreement
from tests.techniques.families.clue_positions import sudoku

EIGHT = Ways.of([(0, 1, 2)], [((1, 2, 5),), ((1, 3, 4),)])


def agreement(*own):
    model = sudoku()
    return Agreement(EIGHT, [*map(mask_of, own), *model.domains[len(own) :]], model)


def test_unused_and_required_digits():
    agreed = agreement()
    assert bits(agreed.allowed[0]) == (1, 2, 3, 4, 5)
    assert bits(agreed.places(1)) == (0, 1, 2)
    assert agreed.places(2) == 0
    assert agreed.shows(Step(Reason(), ((8, 1 << 1),)))
    assert not agreed.shows(Step(Reason(), ((8, 1 << 2),)))


def test_an_only_place():
    assert bits(agreement((2, 3, 4, 5), (2, 3, 4, 5)).allowed[2]) == (1,)


def test_a_dead_way_is_left_out():
    assert bits(agreement((3, 4)).allowed[1]) == (1, 3, 4)
    assert agreement((6, 7)).shows(Step(Reason(), broken=True))


@pytest.mark.parametrize(
    ("rule", "slots", "ways", "words"),
    [
        ("cage r1c1-r1c2 total 5", [(0, 1)], [[(1, 4)], [(2, 3)]], "cage at r1c1 is 1+4 or 2+3"),
        ('arrow r1c2-r1c3 bulb ["r1c1"]', [(0,), (1, 2)], [[(3,), (1, 2)]], "r1c1 is 1+2=3"),
        ("thermo r1c1-r1c2-r1c3", [(0,), (1,)], [[(1,), (2,)]], "r1c1-r1c2 is 1-2"),
        ("thermo r1c1-r1c2-r1c3", [(0, 1)], [[(1, 2)]], "r1c1 and r1c2 hold 1-2 in some order"),
        (
            "cage r1c1-r1c2-r1c3 total 8",
            [(0,), (1, 2)],
            [[(1,), (2, 5)], [(3,), (1, 4)]],
            "r1c1 and r1c2+r1c3 are 1 and 2+5; or 3 and 1+4",
        ),
        ("cage r1c1-r1c2 total 5", [(0, 1)], [], "the 5 cage at r1c1 cannot be filled"),
    ],
)
def test_the_words_tell_an_order_from_a_set(rule, slots, ways, words):
    model = sudoku(rule)
    claim = Ways.of(slots, map(tuple, ways), model.clues[-1].constraints)
    assert clause(claim, Voice(model)).endswith(words)
