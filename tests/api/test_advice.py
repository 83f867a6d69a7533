"""Clues that mend a draft, and areas that nothing holds."""

import pytest

from stepsolver import load, loads, verify
from stepsolver.formats import with_rules
from tests.api.test_verify import storing
from tests.classics import BASIC, HARD, TWO_ANSWERS

FIRST_ROW = "1234" + "." * 12


@pytest.mark.parametrize(
    ("text", "level"), [(TWO_ANSWERS, "expert"), (FIRST_ROW, "expert"), (HARD, "medium")]
)
def test_each_offer_does_what_it_says(text, level):
    puzzle = loads(text)
    offers = verify(puzzle, max_level=level).add_clues
    assert len(offers) >= 2
    for offer in offers:
        mended = verify(puzzle, rules=offer.rules, max_level=level, advice="none")
        assert mended.verdict == ("no-guess" if offer.effect == "no-guess" else "needs-guess")


def test_offers_lead_to_the_stored_answer():
    puzzle = loads(FIRST_ROW)
    for rows in verify(puzzle).solutions:
        offers = verify(storing(puzzle, rows)).add_clues
        assert offers
        assert all(verify(puzzle, rules=offer.rules).solution == rows for offer in offers)


def test_no_cage_is_laid_over_another():
    puzzle = with_rules(loads(FIRST_ROW), "cage r2c1-r2c2-r2c3-r2c4 total 10")
    cages = [offer for offer in verify(puzzle).add_clues if "cage" in offer.rules]
    assert cages
    assert not any(cell.startswith("r2") for offer in cages for cell in offer.cells)


def test_a_chart_is_offered_no_dots():
    assert verify(load("bosanowa 1-12\n- - -\n")).add_clues is None


def test_a_bare_band_is_named():
    digits = "".join(str(digit) for row in verify(loads(BASIC)).solution[:6] for digit in row)
    puzzle = loads(digits + "." * 27)
    assert verify(puzzle).loose_area.text.startswith("Boxes 7, 8 and 9 hold no given")
    area = verify(puzzle, rules="renban r7c1-r8c1").loose_area
    assert area is None or "r7c1" not in area.cells


def test_a_bare_house_that_the_rest_settles_is_not_loose():
    result = verify(loads("1..4" + "." * 4 + ".1...3.."))
    assert result.verdict == "multiple"
    assert result.loose_area is None
