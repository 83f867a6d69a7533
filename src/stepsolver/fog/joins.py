"""When two stretches that enter one covered cell are one line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from stepsolver.fog.light import Cells
from stepsolver.fog.lines import ENDED, LOCAL, RISING, path_of, sort_of
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Rule

_SHARING = r"(?:overlap|intersect|share (?:\w+ )?cell)"
_DENIED = re.compile(rf"(?:not|n't|never|\bno)\b.{{0,50}}\b{_SHARING}")
_HEDGED = re.compile(r"\b(?:but|though|although|except|unless|necessarily)\b")


class Joins:
    """Just two lit cells send a line of one sort into the cell. The other reading is that two
    lines meet there, which the rules may allow or forbid. If they are silent, that is taken to
    happen only with lines that setters often branch, or run from a shared bulb or circle."""

    def __init__(self, lines: Sequence[Rule], board: Board, lit: Cells, prose: str) -> None:
        self._board, self._lit = board, lit
        self._sentences = [s for s in re.split(r"[.\n]", prose.lower()) if re.search(_SHARING, s)]
        self._entering: dict[tuple[str, Cell], set[Cell]] = {}
        for rule in lines:
            sort = repr(sort_of(rule, board))
            for step in pairwise(path_of(rule)):
                for near, cell in (step, step[::-1]):
                    if near in lit and cell not in lit and near.touches(cell):
                        self._entering.setdefault((sort, cell), set()).add(near)

    def of(self, rule: Rule) -> Cells:
        """The covered cells that a line is known to pass through."""
        path, sort, are_apart = path_of(rule), repr(sort_of(rule, self._board)), self._stated(rule)
        if are_apart is False or (are_apart is None and rule.kind in LOCAL | RISING | ENDED):
            return frozenset()
        joins = set[Cell]()
        for at in range(1, len(path) - 1):
            entering = self._entering.get((sort, path[at]), ())
            is_past_its_bulb = self._lit.union(joins).issuperset(path[:at])
            may_be_a_bulb = rule.kind == "arrow" and not are_apart and not is_past_its_bulb
            if (
                len(entering) == 2
                and entering == {path[at - 1], path[at + 1]}
                and not may_be_a_bulb
            ):
                joins.add(path[at])
        return frozenset(joins)

    def _stated(self, rule: Rule) -> bool | None:
        """Whether the rules keep such lines apart, if they say."""
        noun = "arrow" if rule.kind == "arrow" else "thermo" if rule.kind in RISING else "line"
        about = [each for each in self._sentences if noun in each]
        return all(_DENIED.search(s) and not _HEDGED.search(s) for s in about) if about else None
