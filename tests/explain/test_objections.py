"""A case that ends on "but it is 5" says where the 5 came from, unless the board shows it."""

import pytest

from stepsolver.constraints.bits import mask_of
from stepsolver.explain.english.paragraph import paragraph
from stepsolver.explain.english.voice import Voice
from stepsolver.statements import Among, Form, Inferred, Reader, Role, Statement
from tests.techniques.pencilled import pencilled

FIVE, ELSEWHERE = Among((0,), 1 << 5), Among((80,), 1 << 1)


def without(*digits):
    return Among((0,), ~mask_of(digits), Form.EXCLUDED)


def line(claim):
    return Statement(Role.INFERRED, Inferred((), "", 0), body=(Statement(Role.CONCLUDED, claim),))


def case(supposed, *lines):
    return Statement(Role.SUPPOSED, supposed, body=lines)


def told(marks, split):
    state = pencilled(marks).state
    statements, _ = Reader(state.model, state.masks).hear([split])
    return paragraph(statements, Voice(state.model))


@pytest.mark.parametrize(
    ("marks", "supposed", "earlier", "ending"),
    [
        ("r1c1=358", FIVE, [], "it is 5 (as supposed)."),
        ("r1c1=358", ELSEWHERE, [FIVE], "it is 5 (by the lines above)."),
        (
            "r1c1=358",
            ELSEWHERE,
            [without(3), without(8)],
            "it is 5 (all that the lines above leave of 3, 5 and 8).",
        ),
        ("r1c1=35", without(3), [], "it is 5 (all that the lines above leave of 3 and 5)."),
        ("r1c1=5", ELSEWHERE, [], "it is 5."),
    ],
)
def test_an_objection_names_its_origin(marks, supposed, earlier, ending):
    text = told(marks, case(supposed, *map(line, earlier), line(without(5))))
    assert f"r1c1 is not 5, but {ending}" in text


def test_an_origin_may_lie_in_an_outer_case():
    inner = case(ELSEWHERE, line(without(5)))
    verdict = Statement(Role.CONCLUDED, Among((80,), ~(1 << 1), Form.EXCLUDED))
    nested = Statement(Role.INFERRED, Inferred((), "", 0), body=(inner, verdict))
    assert "but it is 5 (as supposed)" in told("r1c1=358", case(FIVE, nested))
