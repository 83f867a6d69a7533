"""A fixed set of our own puzzles, for the suites and for the count of work."""

from tests import classics

CLASSICS = {
    "basic": classics.BASIC,
    "medium": classics.MEDIUM,
    "hard": classics.HARD,
    "expert": classics.EXPERT,
}
_CHART = """bosanowa
- . . - - -
4 - - - . 4
4 - - - - -
. . . 2 . .
"""
_EXAMPLES = ("killer", "mixed-lines", "arrow", "kropki", "sandwich")

WORKLOAD = {
    **{f"{level} classic": line for level, line in CLASSICS.items()},
    "chart": _CHART,
    **{name: f"example/{name}" for name in _EXAMPLES},
}
"""By name, what `stepsolver.load` takes."""
