"""The ways to fill a small clue, as bits: what it still allows, what it needs, and why."""

from stepsolver.techniques.fillings.agreement import Agreement, ListedWays
from stepsolver.techniques.fillings.knowledge import Knowledge
from stepsolver.techniques.fillings.parts import has_parts, live_fillings, parts_of
from stepsolver.techniques.fillings.remaining import CluePart, Combination, Fillings

__all__ = [
    "Agreement",
    "CluePart",
    "Combination",
    "Fillings",
    "Knowledge",
    "ListedWays",
    "has_parts",
    "live_fillings",
    "parts_of",
]
