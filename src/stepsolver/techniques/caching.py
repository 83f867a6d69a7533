"""Results that a routine works out once for a solve and all its forks."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, TypeVarTuple

from stepsolver.constraints import Constraint, Model
from stepsolver.engine import State

T = TypeVar("T")
Key = TypeVarTuple("Key")

_MISSING: Any = object()


def per_solve(work: Callable[[State, *Key], T], most: int = 0) -> Callable[[State, *Key], T]:
    """Caches a function by its arguments after the state. But for the model, they must hold all
    that the result depends on. A finding made so stays one object, and can be known again.
    With `most`, it starts afresh once it holds more results than that."""

    class Results(dict[tuple[*Key], T]):
        pass

    def recall(state: State, *key: *Key) -> T:
        results = state.caches.get(Results) or state.cache(Results)
        found: T = results.get(key, _MISSING)
        if found is _MISSING:
            if 0 < most < len(results):
                results.clear()
            found = results[key] = work(state, *key)
        return found

    return recall


Read = Callable[[Model, Constraint], Iterable[T]]


def gathered(state: State, read: Read[T]) -> list[T]:
    """What `read` makes of each constraint of the clues, and then of each finding so far."""
    model = state.model
    return _of_clues(state, read) + [each for fact in state.facts for each in read(model, fact)]


@per_solve
def _of_clues(state: State, read: Read[T]) -> list[T]:
    return [each for c in state.model.constraints for each in read(state.model, c)]
