"""Which cells share a class of digits and which do not, from links of either sort."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations

from stepsolver.constraints import Constraint, Model, Relation
from stepsolver.constraints.bits import bits, lowest, mask_of
from stepsolver.engine import State
from stepsolver.rules.classes import class_masks
from stepsolver.statements import Argument
from stepsolver.statements.sameness import OtherClasses, SameClass
from stepsolver.techniques.families.colours.links import sum_links
from stepsolver.techniques.families.lines.patterns import patterns
from stepsolver.techniques.families.lines.ties import from_relations
from stepsolver.techniques.limits import support

Classes = tuple[int, ...]


@dataclass(eq=False, slots=True)
class Match:
    """Two cells are in one class, or are not."""

    first: int
    second: int
    same: bool
    sources: tuple[Constraint, ...]
    premises: tuple[tuple[int, int], ...] = ()
    """(variable, mask that it is known to be within)."""


def _stated(model: Model, relations: tuple[Relation, ...]) -> dict[Classes, list[Match]]:
    """Two cells of a line's pattern are matched at a glance, however far apart."""
    found: dict[Classes, list[Match]] = {}
    for sort in ("parity", "entropy", "mod3"):
        classes = tuple(sorted(class_masks(model.board, sort), key=lambda each: each & -each))
        if not classes or not all(classes):
            continue
        matches = found[classes] = []
        for line in (each for each in patterns(model, relations) if each.classes == classes):
            team = {v: at for at, cells in enumerate(line.teams) for v in cells}
            pairs = combinations(team, 2)
            matches += (Match(v, w, team[v] == team[w], line.relations) for v, w in pairs)
        for c in (c for c in relations if not c.bookkeeping):
            reach = {each: support(c.forward, each) for each in classes}
            for same in (True, False):
                if not any(reach[each] & (~each if same else each) for each in classes):
                    matches.append(Match(c.variables[0], c.variables[1], same, (c,)))
    return found


class Teams:
    """With two classes, matches are followed any distance. With three, what differs from a cell
    that differs from a third may be anything."""

    def __init__(self, classes: Classes, matches: Iterable[Match]) -> None:
        self.classes = classes
        self._at: dict[int, list[Match]] = {}
        for match in matches:
            for v in (match.first, match.second):
                self._at.setdefault(v, []).append(match)
        self.cells = mask_of(self._at)
        self._routes = cache(self._routes_from)
        self.alike = cache(partial(self._side, same=True))
        self.unlike = cache(partial(self._side, same=False))

    def _routes_from(self, start: int) -> dict[int, tuple[bool, tuple[Match, ...]]]:
        found: dict[int, tuple[bool, tuple[Match, ...]]] = {start: (True, ())}
        for v in (queue := [start]):
            same, route = found[v]
            for match in self._at.get(v, ()):
                other = match.first + match.second - v
                if other not in found and (same or match.same or len(self.classes) == 2):
                    found[other] = same == match.same, (*route, match)
                    queue.append(other)
        return found

    def _side(self, v: int, same: bool) -> int:
        return mask_of(w for w, (is_same, _) in self._routes(v).items() if is_same == same)

    def joining(self, cells: int) -> list[Match]:
        """Why some cells are all alike, or all differ."""
        first = lowest(cells)
        pairs = combinations(bits(cells), 2)
        needed = (pair for pair in pairs if pair[0] == first or self.unlike(first) & cells)
        return list(dict.fromkeys(match for v, w in needed for match in self._routes(v)[w][1]))

    def state(self, say: Argument, cells: int) -> None:
        if matches := self.joining(cells):
            for v, mask in (premise for match in matches for premise in match.premises):
                say.given([v], mask)
            claim = OtherClasses if self.unlike(lowest(cells)) & cells else SameClass
            say.note(claim(bits(cells), self.classes), *(c for m in matches for c in m.sources))


def teams_of(state: State) -> Iterator[Teams]:
    """For each way to sort the digits, of the cells whose class is open."""
    for classes, stated in from_relations(state, _stated).items():
        every = range(state.model.cell_count)
        cells = mask_of(v for v in every if all(state.masks[v] & ~each for each in classes))
        found = [each for each in stated if cells >> each.first & cells >> each.second & 1]
        for link in sum_links(state, cells) if len(classes) == 2 else ():
            same = not link.opposite
            found.append(Match(link.first, link.second, same, (link.source,), link.premises))
        if found:
            yield Teams(classes, found)
