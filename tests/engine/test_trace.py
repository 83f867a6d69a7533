"""Nothing is removed silently, and every removal leads back to its step."""

from itertools import pairwise

import pytest

from bench.workload import WORKLOAD
from stepsolver import load
from stepsolver.constraints import FACT
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Budget, State
from stepsolver.solving.running import solve
from stepsolver.story.shortening import shortened


@pytest.fixture(scope="module", params=WORKLOAD)
def trace(request):
    return solve(load(WORKLOAD[request.param]))


def stated(step, model):
    """The (variable, code) pairs that a step says are impossible."""
    pairs = {(v, code) for v, gone in step.covered or step.removed for code in bits(gone)}
    for v, digit in step.placed:
        pairs |= {(v, other) for other in bits(model.domains[v]) if other != digit}
        pairs |= {(peer, digit) for peer in bits(model.peers[v])}
    return pairs


def candidates(masks):
    return {(v, code) for v, mask in enumerate(masks) for code in bits(mask)}


def test_each_step_changes_just_what_it_states(trace):
    positions = [*(step.before for step in trace.steps), trace.state.masks]
    assert positions[0] == trace.model.domains
    for step, (before, after) in zip(
        trace.steps, pairwise(map(candidates, positions)), strict=True
    ):
        assert after == before - stated(step, trace.model)
        assert after != before or step.placed or step.facts or step is trace.steps[0]


def test_every_missing_candidate_has_a_source_that_rules_it_out(trace):
    says = [stated(step, trace.model) for step in trace.steps]
    for at in range(1, len(trace.steps), 7):
        left = candidates(trace.steps[at].before)
        for v, code in candidates(trace.model.domains):
            source = trace.source(v, code, at)
            if (v, code) in left:
                assert source is None
            else:
                assert source < at
                assert (v, code) in says[source]


@pytest.mark.parametrize("shorten", [False, True])
def test_the_steps_that_a_step_uses_give_all_its_evidence(trace, shorten):
    trace = shortened(trace) if shorten else trace
    model = trace.model
    says = [stated(step, model) for step in trace.steps]
    assert trace.solved
    for at, step in enumerate(trace.steps):
        uses, evidence = trace.uses(at), step.evidence(model)
        assert all(used < at for used in uses)
        needed = {(v, code) for v, absent in evidence.absent.items() for code in bits(absent)}
        assert needed <= set().union(*(says[used] for used in uses))
        found = {fact for used in uses for fact in trace.steps[used].facts}
        assert {c for c in evidence.constraints if c.clue.kind == FACT} <= found


def test_the_masks_by_digit_mirror_those_by_cell(trace):
    model = trace.model
    state, written = State(model, Budget(0)), 0
    for step in trace.steps:
        state.apply(step)
        written |= mask_of(v for v, _ in step.placed)
        cells = state.masks[: model.cell_count]
        assert state.open == (1 << model.cell_count) - 1 - written
        for digit, places in enumerate(state.places):
            assert places == mask_of(v for v, mask in enumerate(cells) if mask >> digit & 1)
