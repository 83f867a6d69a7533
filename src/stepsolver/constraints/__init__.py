"""The primitives that all rules are made of, and the model that holds them."""

from stepsolver.constraints.builder import Builder
from stepsolver.constraints.model import Model
from stepsolver.constraints.primitives import (
    AllDifferent,
    Allowed,
    Automaton,
    Cases,
    Combinations,
    Connected,
    Constraint,
    Count,
    Distance,
    Impossible,
    Pointer,
    Predicate,
    Relation,
    Sum,
    Table,
    WeightedSum,
)
from stepsolver.constraints.variable import FACT, HOUSE_KINDS, Clue, Number, Variable

__all__ = [
    "FACT",
    "HOUSE_KINDS",
    "AllDifferent",
    "Allowed",
    "Automaton",
    "Builder",
    "Cases",
    "Clue",
    "Combinations",
    "Connected",
    "Constraint",
    "Count",
    "Distance",
    "Impossible",
    "Model",
    "Number",
    "Pointer",
    "Predicate",
    "Relation",
    "Sum",
    "Table",
    "Variable",
    "WeightedSum",
]
