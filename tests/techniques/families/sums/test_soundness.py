"""Random sums on random candidates: every step, whole or trimmed, is true, proved and told."""

import pytest

from stepsolver.techniques import catalogue
from tests.techniques.families.random_clues import prove_steps

TECHNIQUES = [info.id for info, family in catalogue() if family == "sums"]


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_steps_are_true_proved_and_told(technique):
    lines = 12 if technique in ("sum-algebra", "tied-sum") else 0
    assert prove_steps(technique, sums=9, lines=lines, irregular="leftovers" in technique) >= 10
