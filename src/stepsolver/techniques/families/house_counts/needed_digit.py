"""A digit that a clue must have is worth noting: it then works as a house's digit does."""

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import State, Step
from stepsolver.techniques.facts import required
from stepsolver.techniques.families.clue_ways.limits import sources
from stepsolver.techniques.families.house_counts.counting import CLUE_NEEDS, needing
from stepsolver.techniques.fillings import Fillings, has_parts, live_fillings
from stepsolver.techniques.registry import technique

_MOST_PLACES_NOTED = 4


def needed_places(fillings: Fillings, digit: int) -> int:
    """Where a part has a digit that it cannot do without; else nowhere."""
    cells, alive = fillings.part.cells, fillings.alive
    if alive & ~fillings.having(cells)[digit]:
        return 0
    return mask_of(v for v in bits(cells) if fillings.within(v, 1 << digit) & alive)


@technique(CLUE_NEEDS.id, CLUE_NEEDS.name, CLUE_NEEDS.level, 40, CLUE_NEEDS.idea, when=has_parts)
def needed_digit(state: State, changed: int) -> Step | None:
    for fillings in live_fillings(state, changed):
        for digit in bits(state.model.symbols):
            places = needed_places(fillings, digit)
            if places & ~state.open or not 0 < places.bit_count() <= _MOST_PLACES_NOTED:
                continue
            elsewhere = state.places[digit] & ~places
            is_news = all(m & elsewhere for m, digits, _ in sources(state) if digits >> digit & 1)
            if is_news and (step := needing(state, fillings, required(bits(places), digit))):
                return step
    return None
