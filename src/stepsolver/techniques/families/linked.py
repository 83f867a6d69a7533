"""Clues that share cells, read as one clue: then all that holds for a clue holds for them."""

from stepsolver.engine import Level, State, Step
from stepsolver.techniques.families.clue_ways.one_clue import banning, listing_ways, starving
from stepsolver.techniques.families.clue_ways.two_clues import rivalries, settle
from stepsolver.techniques.families.house_counts.counting import IN_A_HOUSE, count_in, single_houses
from stepsolver.techniques.fillings import Fillings, has_parts, live_fillings
from stepsolver.techniques.fillings.compounds import compounds_of
from stepsolver.techniques.fillings.parts import live
from stepsolver.techniques.registry import technique


def _linked_fillings(state: State) -> list[Fillings]:
    return list(live(state, compounds_of(state)))


@technique(
    "linked-clues",
    "Linked clues",
    Level.HARD,
    82,
    "Clues that share cells can be read as one, with few ways to fill it.",
    when=has_parts,
)
def linked_clues(state: State, changed: int) -> Step | None:
    unfinished = _linked_fillings(state)
    return (
        banning(state, unfinished)
        or starving(state, compounds_of(state))
        or settle(state, rivalries(state, compounds_of(state), True, changed))
        or settle(state, rivalries(state, compounds_of(state), False, changed))
    )


@IN_A_HOUSE(84)
def house_count_with_links(state: State, changed: int) -> Step | None:
    unfinished = [*live_fillings(state), *(f for f in _linked_fillings(state) if f.options)]
    return count_in(state, changed, single_houses(state), unfinished, False)


@technique(
    "enumeration",
    "Enumeration",
    Level.HARD,
    99,
    "List the few ways that are left to fill a clue, and see what none of them uses.",
    when=has_parts,
)
def enumeration(state: State, changed: int) -> Step | None:
    return listing_ways(state, live_fillings(state, changed)) or listing_ways(
        state, _linked_fillings(state)
    )
