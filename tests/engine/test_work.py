"""Counted work must not grow unnoticed."""

import json

from bench.work import STORED, calls_in, grown
from stepsolver.constraints.bits import lowest
from tests.engine.fresh import output_of


def test_no_count_has_grown_by_a_tenth():
    stored, found = json.loads(STORED.read_text()), json.loads(output_of("-m", "bench.work"))
    advice = "if the change is meant, run: python -m bench.work --store"
    assert (found["version"], list(found["counts"])) == (stored["version"], list(stored["counts"]))
    assert all(all(counts.values()) for counts in found["counts"].values())
    assert grown(stored["counts"], found["counts"]) == [], advice


def test_growth_by_a_tenth_is_reported_and_less_is_not():
    stored = {"chart": {"budget": 1000, "calls": 1000}}
    found = {"chart": {"budget": 1100, "calls": 1099}}
    assert grown(stored, found) == ["chart, budget: 1,100 against 1,000"]


def test_only_the_products_calls_are_counted():
    assert calls_in(lambda: [json.dumps(lowest(mask)) for mask in (1, 2, 3)]) == 3
