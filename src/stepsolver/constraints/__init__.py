"""The primitives that all rules are made of, and the model that holds them."""

from stepsolver.constraints.builder import Builder
from stepsolver.constraints.clue import FACT, FINDING, HOUSE_KINDS, Clue, ClueName, ClueRecord
from stepsolver.constraints.model import Model
from stepsolver.constraints.primitives import (
    AllDifferent,
    Allowed,
    AnyOf,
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
    any_of,
)
from stepsolver.constraints.variable import Number, Variable

__all__ = [
    "FACT",
    "FINDING",
    "HOUSE_KINDS",
    "AllDifferent",
    "Allowed",
    "AnyOf",
    "Automaton",
    "Builder",
    "Cases",
    "Clue",
    "ClueName",
    "ClueRecord",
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
    "any_of",
]
