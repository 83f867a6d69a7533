"""The ways to fill a small clue, as bits: what it still allows, what it needs, and why."""

from stepsolver.techniques.fillings.pieces import Piece, has_pieces, live_views, pieces_of
from stepsolver.techniques.fillings.sight import Sight
from stepsolver.techniques.fillings.view import MOST_CASES, View, Way

__all__ = ["MOST_CASES", "Piece", "Sight", "View", "Way", "has_pieces", "live_views", "pieces_of"]
