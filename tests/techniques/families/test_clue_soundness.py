"""Random lines and sums on random candidates: each step is true, proved and told."""

import pytest

from stepsolver.techniques import catalogue
from tests.techniques.families.random_clues import prove_steps

FAMILIES = ("clue_ways", "house_counts", "linked", "twins", "colours", "clue_wings")
TECHNIQUES = [info.id for info, family in catalogue() if family in FAMILIES]
RESTS_ON = {
    "clue-needs": ("house-count",),
    "house-count": ("clue-needs",),
    "houses-count": ("clue-needs",),
    "remaining-combinations": ("dead-combination", "clue-needs", "house-count"),
}


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_steps_are_true_proved_and_told(technique):
    assert prove_steps(technique, 25, RESTS_ON.get(technique, ()), sums=4, lines=7) >= 10
