"""What to send back to a setter, beyond the verdict. Running out of work never costs that."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from stepsolver.api.verify.allowance import Allowance
from stepsolver.api.verify.ambiguity import settling_givens
from stepsolver.api.verify.clashing import clash_of
from stepsolver.api.verify.deciding import MULTIPLE, NEEDS_GUESS, NO_GUESS, Decision
from stepsolver.api.verify.difficulty import hardest
from stepsolver.api.verify.looseness import loose_area
from stepsolver.api.verify.offers import saving_clues, settling_clues
from stepsolver.api.verify.result import key_step
from stepsolver.api.verify.stalling import saving_given, stall_of, way_on
from stepsolver.errors import OutOfTimeError
from stepsolver.explain.steps import Placement
from stepsolver.proof import OutOfEffortError
from stepsolver.solving.policy import Digits
from stepsolver.watching import stage

_NEARLY_SETTLED = 6
"""A draft that takes more givens than this has too many answers to list."""

Fields = dict[str, Any]
"""Some of a `Verification`'s."""


@contextmanager
def if_affordable(what: str, warnings: list[str]) -> Iterator[None]:
    try:
        with stage(f"Looking for {what}"):
            yield
    except OutOfEffortError:
        warnings.append(f"The search for {what} ran out of work.")
    except OutOfTimeError:
        warnings.append(f"The time limit ran out in the search for {what}.")


def advice_on(
    decision: Decision, allowance: Allowance, intended: Digits | None, warnings: list[str]
) -> Fields:
    """`intended` is an answer that came with the file and meets the rules."""
    if decision.verdict == NO_GUESS:
        return _on_no_guess(decision)
    if decision.verdict == NEEDS_GUESS:
        return _on_needs_guess(decision, allowance, warnings)
    if decision.verdict == MULTIPLE:
        return _on_multiple(decision, allowance, intended, warnings)
    return {"clash": clash_of(decision, allowance)}


def _on_no_guess(decision: Decision) -> Fields:
    shown = decision.shown
    used = Counter(step.technique.id for step in shown.steps[1:])
    return {
        "techniques": dict(used.most_common()),
        "hardest_step": key_step(shown, hardest(shown)) if used else None,
    }


def _on_needs_guess(decision: Decision, allowance: Allowance, warnings: list[str]) -> Fields:
    found: Fields = {"stall": stall_of(decision)}
    with if_affordable("a step that goes on", warnings):
        if way := way_on(decision, allowance):
            found["next_step"] = key_step(*way)
    with if_affordable("a given that spares the guess", warnings):
        cell = saving_given(decision, allowance)
        found["add_givens"] = _givens(decision, decision.answers[0], [] if cell is None else [cell])
    if not decision.puzzle.is_bosanowa:
        with if_affordable("a clue that spares the guess", warnings):
            found["add_clues"] = saving_clues(decision, allowance)
    return found


def _on_multiple(
    decision: Decision, allowance: Allowance, intended: Digits | None, warnings: list[str]
) -> Fields:
    found: Fields = {"stall": stall_of(decision)}
    target = intended or decision.answers[0]
    with if_affordable("an area that nothing holds", warnings):
        found["loose_area"] = loose_area(decision, target, allowance)
    with if_affordable("givens that leave one answer", warnings):
        cells = settling_givens(decision, target, allowance)
        found["add_givens"] = _givens(decision, target, cells)
        if len(cells) <= _NEARLY_SETTLED and not decision.puzzle.is_bosanowa:
            with if_affordable("clues that leave one answer", warnings):
                found["add_clues"] = settling_clues(decision, intended, allowance)
    return found


def _givens(decision: Decision, answer: Digits, cells: Iterable[int]) -> list[Placement]:
    return [Placement(decision.model.variables[v].name, answer[v]) for v in cells]
