"""A fixed set of our own puzzles."""

from tests import classics

CLASSICS = {
    "basic": classics.BASIC,
    "medium": classics.MEDIUM,
    "hard": classics.HARD,
    "expert": classics.EXPERT,
}
