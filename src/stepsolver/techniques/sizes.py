"""How large a step may be and still be checked by eye."""

MOST_CASES = 12
"""The cases or digit combinations that one step's text may list."""
