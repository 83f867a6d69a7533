"""Puzzles, positions and steps as SVG.

A cell is 100 units wide and r1c1's top left corner is the origin. Pictures use presentation
attributes alone, so they look the same in a file of their own and inside any page.
"""

from stepsolver.explain.pictures.overlay import (
    case_overlay,
    hint_overlay,
    overlay_key,
    step_overlay,
)
from stepsolver.explain.pictures.picture import Picture

__all__ = ["Picture", "case_overlay", "hint_overlay", "overlay_key", "step_overlay"]
