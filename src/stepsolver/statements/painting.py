"""The colours that a reader has put in the grid. Cells of one colour share a class of digits,
such as odd or high, before anyone knows which."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from stepsolver.constraints import Constraint, Model
from stepsolver.constraints.bits import mask_of
from stepsolver.statements.lines import Classed, InClasses
from stepsolver.statements.sameness import Coloured
from stepsolver.statements.statement import Role, Statement

COLOURS = ("blue", "orange", "green", "purple", "red", "teal", "pink", "brown", "olive", "grey")
_FEWEST_ON_A_LINE, _FEWEST_JOINED = 8, 4
"""Fewer cells are as quickly listed."""


class Colour(NamedTuple):
    name: str
    cells: tuple[int, ...]
    classes: tuple[int, ...]
    """The cells are all in one of these."""


@dataclass(frozen=True)
class Painting:
    colours: tuple[Colour, ...] = ()
    patterns: frozenset[tuple[int, ...]] = frozenset()
    """The classes that the reader has been told take turns along a line."""

    @property
    def by_cell(self) -> dict[int, str]:
        return {v: colour.name for colour in self.colours for v in colour.cells}

    def heard(
        self, told: Sequence[Statement], model: Model, written: int
    ) -> tuple[Sequence[Statement], "Painting"]:
        """A step in terms of colours, and the colours after it."""
        claims = (each.claim for each in told)
        claim = next((each for each in claims if isinstance(each, Classed | Coloured)), None)
        if claim is None:
            return told, self
        teams, classes = claim.teams, claim.classes
        now, grouping = self, next(each for each in told if each.claim is claim)
        is_known = all(self._colour_of(team, classes) for team in teams)
        is_line = isinstance(claim, Classed) and claim.take_turns(model)
        if is_line:
            now = replace(now, patterns=now.patterns | {classes})
        fewest = _FEWEST_ON_A_LINE if isinstance(claim, Classed) else _FEWEST_JOINED
        names = self._unused(written)[: len(teams)]
        is_bare = self.by_cell.keys().isdisjoint(claim.variables)
        is_plain = is_line or len(teams) == 1 or isinstance(claim, Coloured)
        said = grouping
        if is_bare and is_plain and len(claim.variables) >= fewest and len(names) == len(teams):
            kept = (colour for colour in self.colours if colour.name not in names)
            fresh = (Colour(name, team, classes) for name, team in zip(names, teams, strict=True))
            now = replace(now, colours=(*kept, *fresh))
            said = grouping._replace(claim=replace(claim, colours=names))
        elif (is_known and (is_line or len(teams) == 1)) or (is_line and classes in self.patterns):
            said = grouping._replace(silent=True)
        whole = [colour for colour in now.colours if (colour.cells in teams)]
        named = tuple((colour.name, colour.cells) for colour in whole if colour.classes == classes)
        by = grouping.by if said.silent else ()
        return [said if each is grouping else _by_colour(each, named, by) for each in told], now

    def _colour_of(self, cells: Sequence[int], classes: tuple[int, ...]) -> Colour | None:
        alike = (colour for colour in self.colours if colour.classes == classes)
        return next((colour for colour in alike if set(colour.cells).issuperset(cells)), None)

    def _unused(self, written: int) -> tuple[str, ...]:
        """A colour whose cells are all filled is free again, once the others have been used."""
        used = {colour.name: mask_of(colour.cells) & ~written for colour in self.colours}
        return (*(c for c in COLOURS if c not in used), *(c for c in used if not used[c]))


def _by_colour(
    statement: Statement, named: tuple[tuple[str, tuple[int, ...]], ...], by: tuple[Constraint, ...]
) -> Statement:
    """If what joins the cells goes unsaid, it is named `by` the statement that follows from it."""
    body = tuple(_by_colour(each, named, ()) for each in statement.body)
    if not isinstance(statement.claim, InClasses):
        return statement._replace(body=body)
    claim = replace(statement.claim, colours=named)
    cited = statement.by if statement.role is Role.SUPPOSED else (*statement.by, *by)
    return statement._replace(claim=claim, body=body, by=cited)
