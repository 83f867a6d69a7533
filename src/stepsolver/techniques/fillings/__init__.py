"""The ways to fill a small clue, as bits: what it still allows, what it needs, and why."""

from stepsolver.techniques.fillings.pieces import Piece, has_pieces, live_views, pieces_of
from stepsolver.techniques.fillings.sight import Sight
from stepsolver.techniques.fillings.view import View, Way

__all__ = ["Piece", "Sight", "View", "Way", "has_pieces", "live_views", "pieces_of"]
