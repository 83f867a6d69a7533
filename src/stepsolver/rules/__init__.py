"""What each rule kind means: its parameters, `holds()` and its primitives."""

from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.compile import compile_puzzle
from stepsolver.rules.naming import statements
from stepsolver.rules.registry import kinds, rule_of

__all__ = ["Grid", "Rule", "compile_puzzle", "kinds", "rule_of", "statements"]
