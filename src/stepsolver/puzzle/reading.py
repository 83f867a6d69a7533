"""How a drawing and its prose were understood, and what was left over."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from stepsolver.puzzle.cell import Cell


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class ReadRule(_Frozen):
    """Where one declaration came from."""

    label: str
    basis: Literal["stated", "declared", "guessed", "added"]
    """The prose, a field of the file, a likeness or a custom, or the user."""
    sentence: str = ""
    shapes: tuple[str, ...] = ()


class Unread(_Frozen):
    """A sentence or some shapes that no rule accounts for, or that a rule only guesses at."""

    why: Literal["not understood", "guessed", "nothing drawn", "unexplained", "broken", "noted"]
    """`broken` is by the stored answer. `noted` is an oddity in a field of the file."""
    sentence: str = ""
    shapes: tuple[str, ...] = ()
    cells: frozenset[Cell] = frozenset()
    rules: tuple[str, ...] = ()
    """The names of the rules that were guessed, or dropped."""
    changes_clues: bool = False
    """It may change what the rules that were read mean."""


class Reading(_Frozen):
    rules: tuple[ReadRule, ...] = ()
    unread: tuple[Unread, ...] = ()

    @property
    def complete(self) -> bool:
        return not self.unread


class FogTrigger(_Frozen):
    """`lights` are lit while all of `cells` hold their right digits. With no cells, never."""

    cells: frozenset[Cell]
    lights: frozenset[Cell]


class Fog(_Frozen):
    lit: frozenset[Cell] = frozenset()
    """From the start. Some may lie in the margin of a drawing."""
    triggers: tuple[FogTrigger, ...] | None = None
    """Without them, a right digit lights the 3×3 cells around it."""
