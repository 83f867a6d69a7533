"""Walkthroughs that the picture tests and the browser tests share."""

from functools import cache
from unittest.mock import patch

import stepsolver
from stepsolver.techniques import techniques_of
from tests.classics import EXPERT


@cache
def walkthrough_of(source):
    return stepsolver.walkthrough(stepsolver.load(source))


@cache
def walkthrough_by_splits():
    """Denied its patterns and chains, the solver has to split cases."""
    techniques = techniques_of("singles", "splits")
    with patch("stepsolver.solving.running.all_techniques", return_value=techniques):
        return stepsolver.walkthrough(stepsolver.load(EXPERT))
