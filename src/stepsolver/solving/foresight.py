"""What can be known of a puzzle's answer, to judge a player's entries by. No step rests on it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from stepsolver.constraints import Model
from stepsolver.constraints.bits import lowest
from stepsolver.engine import Level, Trace
from stepsolver.errors import OutOfEffortError
from stepsolver.puzzle import Cell, Position, Puzzle
from stepsolver.solving.policy import QUICK_COUNT
from stepsolver.solving.running import noted, run, start


@dataclass
class Foresight:
    deduced: Trace
    """From the givens, as far as steps below `expert` go."""
    answer: tuple[int, ...] = ()
    """One answer, if one has been found."""
    has_none: bool = False

    def answer_with(self, kept: dict[int, int], effort: float | None = None) -> tuple[int, ...]:
        """An answer that keeps some variables within masks. Empty if there is none."""
        if self.answer and all(mask >> self.answer[v] & 1 for v, mask in kept.items()):
            return self.answer
        masks = [mask & kept.get(v, -1) for v, mask in enumerate(self.deduced.state.masks)]
        if self.has_none or not all(masks):
            return ()
        from stepsolver.proof import Effort, answers

        limit = None if effort is None else Effort(effort)
        found = next(iter(answers(self.deduced.model, masks, 1, effort=limit)), ())
        self.answer, self.has_none = found or self.answer, not (found or kept)
        return found


@dataclass(frozen=True)
class Review:
    wrong: tuple[Cell, ...] = ()
    """Cells whose entry, or all of whose marks, no answer has."""
    misread: tuple[Cell, ...] = ()
    """Cells whose shading, doubling or border is wrong."""
    clashing: tuple[Cell, ...] = ()
    """Cells that each fit some answer, but fit none together."""
    answer: tuple[int, ...] = ()


def foresight(puzzle: Puzzle, model: Model) -> Foresight:
    """A player asks about one puzzle many times, so it is kept."""
    kept = _kept(model, frozenset(puzzle.givens.items()))
    if not kept:
        for first_look in (True, False):
            trace = run(start(puzzle, model=model, first_look=first_look), Level.HARD)
            if trace.solved or trace.state.broken:
                break
        answer = tuple(map(lowest, trace.state.masks)) if trace.solved else ()
        kept.append(Foresight(trace, answer, trace.state.broken))
        with suppress(OutOfEffortError):
            kept[0].answer_with({}, QUICK_COUNT)
    return kept[0]


@lru_cache(maxsize=4)
def _kept(model: Model, givens: frozenset[tuple[Cell, int]]) -> list[Foresight]:
    return []


def review(position: Position, known: Foresight) -> Review:
    """Afterwards `known.has_none` may have come to light."""
    model, masks = known.deduced.model, known.deduced.state.masks
    claims = noted(position, model)
    claims |= {model.index[cell]: 1 << digit for cell, digit in position.entries.items()}
    is_deduced = not any(masks[v] & ~mask for v, mask in claims.items())
    if is_deduced or known.answer_with(claims) or not (answer := known.answer_with({})):
        return Review()

    def cells(variables: list[int]) -> tuple[Cell, ...]:
        return tuple(sorted({cell for v in variables for cell in model.variables[v].cells}))

    doubtful = [v for v, mask in claims.items() if not mask >> answer[v] & 1]
    if wrong := [v for v in doubtful if not known.answer_with({v: claims[v]})]:
        hidden = [v for v in wrong if v >= model.cell_count]
        return Review(cells([v for v in wrong if v not in hidden]), cells(hidden), answer=answer)
    for v in list(claims):
        rest = {other: mask for other, mask in claims.items() if other != v}
        if not known.answer_with(rest):
            claims = rest
    return Review(clashing=cells(list(claims)))
