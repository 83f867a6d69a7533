"""Results that a routine works out once for a solve and all its forks."""

from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

from stepsolver.constraints import Constraint, Model
from stepsolver.engine import State

T = TypeVar("T")
Key = TypeVarTuple("Key")


def per_solve(work: Callable[[State, *Key], T], most: int = 0) -> Callable[[State, *Key], T]:
    """Caches a function by its arguments after the state. But for the model, they must hold all
    that the result depends on. A finding made so stays one object, and can be known again.
    With `most`, it starts afresh once it holds more results than that."""

    class Results(dict[tuple[*Key], T]):
        pass

    def recall(state: State, *key: *Key) -> T:
        results = state.cache(Results)
        if key not in results:
            if 0 < most < len(results):
                results.clear()
            results[key] = work(state, *key)
        return results[key]

    return recall


Read = Callable[[Model, Constraint], Iterable[T]]


def gathered(state: State, read: Read[T]) -> list[T]:
    """What `read` makes of each constraint of the clues, and then of each finding so far."""
    model = state.model
    return _of_clues(state, read) + [each for fact in state.facts for each in read(model, fact)]


@per_solve
def _of_clues(state: State, read: Read[T]) -> list[T]:
    return [each for c in state.model.constraints for each in read(state.model, c)]
