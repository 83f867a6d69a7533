"""Rules that stand inside the parameters of another."""

from collections.abc import Iterator
from contextlib import contextmanager

from stepsolver.constraints import Builder
from stepsolver.errors import UnsupportedError
from stepsolver.puzzle import Board, Declaration
from stepsolver.rules.base import Rule
from stepsolver.rules.registry import rule_of


def inner_rule(written: object, board: Board) -> Rule:
    if not isinstance(written, dict) or not isinstance(written.get("kind"), str):
        raise ValueError('write a rule like {"kind":"thermo","cells":["r1c1","r1c2"]}')
    params = {name: value for name, value in written.items() if name != "kind"}
    rule = rule_of(Declaration(label="", kind=written["kind"], params=params), board)
    if rule.shared or rule.kind in ("bosanowa", "extra-cells"):
        raise UnsupportedError(f"{rule.kind} inside another rule is not supported")
    return rule


@contextmanager
def without_tricks(build: Builder) -> Iterator[None]:
    """What is compiled here reads plain digits, and publishes nothing for its kind's techniques."""
    clue = build.clue
    kept, clue.rule, build.values = (clue.rule, build.values), None, {}
    yield
    clue.rule, build.values = kept
