"""The claims about totals and matching digits mean what their words say."""

import pytest

from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.statements.sameness import Coloured, OnlyThese, SameDigits
from stepsolver.statements.sums import Cancelled, OddOrEven, Spare
from tests.techniques.families.clue_positions import sudoku

MODEL = sudoku()
ROW, BOX = (next(h for h in MODEL.houses if h.clue.name == name) for name in ("row 1", "box 1"))
DIGITS, ODD, LOW = 0b1111111110, 0b1010101010, 0b1110

CLAIMS = [
    (
        Cancelled((0, 1), (1, -1), 4, 4, (45, -41)),
        "taking 41 from 45 leaves r1c1 = r1c2+4",
        (5, 1),
        (1, 5),
    ),
    (Spare((0, 1), (1, 1), 3, 2), "there is 2 to spare", (1, 4), (2, 4)),
    (
        OddOrEven((0, 1, 2, 3), ((0, 1), (2, 3)), True),
        "r1c1+r1c2 and r1c3+r1c4 are each odd",
        (1, 2, 4, 7),
        (1, 2, 3, 7),
    ),
    (
        Coloured((0, 1, 2), ((0, 2), (1,)), (ODD, DIGITS ^ ODD)),
        "r1c1 and r1c3 have one parity, and r1c2 the other",
        (2, 1, 4),
        (2, 1, 3),
    ),
    (
        Coloured((0, 1), ((0, 1),), (LOW, DIGITS ^ LOW)),
        "are each at most 3, or none of them is",
        (4, 9),
        (3, 4),
    ),
    (OnlyThese((0,), (0, 1, 2), LOW), "only r1c1 can be 1, 2 or 3", (1, 4, 5), (4, 5, 1)),
    (
        SameDigits((0, 1), (2, 3), (ROW, BOX), 1),
        "r1c1 and r1c2 hold the same digits as r1c3 and r1c4",
        (1, 4, 4, 1),
        (1, 4, 2, 3),
    ),
]


@pytest.mark.parametrize(("claim", "words", "meets", "fails"), CLAIMS)
def test_words_and_meaning(claim, words, meets, fails):
    assert words in clause(claim, Voice(MODEL))
    assert all(c.accepts(meets) for c in claim.meaning(MODEL))
    assert not all(c.accepts(fails) for c in claim.meaning(MODEL))
