"""What the engine needs to know of a technique."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from stepsolver.constraints import ClueRecord, Constraint, Model
from stepsolver.engine.step import Step, TechniqueInfo


@dataclass(frozen=True, slots=True, eq=False)
class Technique:
    """`find` returns one step that changes something, or None. It is called in one of three ways.

    A type in `on` is matched exactly, not by its subclasses.

    - `on` holds constraint types: `find(state, constraint)`, for each such constraint or fact,
      and again whenever one of its variables changes.
    - `on` holds types of record: `find(state, record)`, likewise, for each that a clue publishes.
    - `on` is empty: `find(state, changed)`, with the mask of the variables that changed, or that
      a new fact speaks of, since it last found nothing. With `looks_ahead`, it gets the solver in
      place of the state, to fork.
    """

    info: TechniqueInfo
    find: Callable[[Any, Any], Step | None]
    on: tuple[type[Constraint] | type[ClueRecord], ...] = ()
    where: Callable[[Any], bool] | None = None
    """Picks the constraints or records that it is for, once and for all."""
    when: Callable[[Model], bool] | None = None
    """Whether it can be of any use on a model."""
    looks_ahead: bool = False
    assumes_unique: bool = False
    skips_swept: bool = False
    """It has nothing to add to the constraints that placements enforce."""
