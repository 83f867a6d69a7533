"""Whether constraints can be met, and by which fillings."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import product
from math import prod

from stepsolver.constraints import AllDifferent, Allowed, Constraint, Count, Model, Relation, Sum
from stepsolver.constraints.bits import bits
from stepsolver.proof.limits import Effort, Searcher, cp_sat
from stepsolver.proof.parity import forced_to_zero

Masks = Sequence[int] | Mapping[int, int]

FEW_FILLINGS = 300
"""Up to this many, trying them all is quicker than a call to CP-SAT."""
_MOST_SHAPES = 20_000

_by_shape: dict[Hashable, bool] = {}


def answers(
    model: Model,
    masks: Sequence[int],
    limit: int = 2,
    effort: Effort | None = None,
    other_than: Sequence[int] | None = None,
    search: Searcher = cp_sat,
) -> list[tuple[int, ...]]:
    """Up to `limit` fillings of all the variables within `masks`, no two with the same digits.

    Raises OutOfEffortError when the effort is spent.
    """
    if not all(masks) or not all(masks[v] & 1 for v in model.derived(forced_to_zero)):
        return []
    first = plainest_first(model)
    going = search(model.constraints, dict(enumerate(masks)), (), effort, hasty=True, first=first)
    if other_than is not None:
        going.exclude(range(model.cell_count), dict(enumerate(other_than)))
    found: list[tuple[int, ...]] = []
    while len(found) < limit and (codes := going.find()) is not None:
        found.append(tuple(codes[v] for v in range(len(masks))))
        going.exclude(range(model.cell_count), codes)
    return found


def plainest_first(model: Model) -> list[int]:
    """Joined regions are rare among all fillings, but the plainest ones suit a loose draft."""
    return [v for v, variable in enumerate(model.variables) if variable.role == "region"]


def satisfiable(
    model: Model,
    constraints: Iterable[Constraint],
    masks: Masks,
    *,
    ways: Sequence[Constraint] | None = None,
    effort: Effort | None = None,
    search: Searcher = cp_sat,
) -> bool:
    """Whether some filling within `masks` meets all the constraints, and one of `ways` if given.

    A variable that a mapping leaves out may take its whole domain. A few fillings are tried in
    turn, which spares loading CP-SAT.
    """
    known = masks if isinstance(masks, Mapping) else dict(enumerate(masks))
    if not all(known.values()) or (ways is not None and not ways):
        return False
    demands, ways = list(constraints), ways or ()
    if len(ways) == 1:
        demands, ways = [*demands, *ways], ()
    scope = {v: known.get(v, model.domains[v]) for c in (*demands, *ways) for v in c.variables}
    for demand in demands:
        if isinstance(demand, Allowed):
            scope.update((v, scope[v] & demand.mask) for v in demand.variables)
    demands = [demand for demand in demands if not isinstance(demand, Allowed)]
    if not all(scope.values()):
        return False
    if not demands and not ways:
        return True
    scope = {v: scope[v] for c in (*demands, *ways) for v in c.variables}
    # An answer from memory costs no effort, so what is left would depend on earlier puzzles.
    shape = _shape(demands, ways, scope) if effort is None else None
    if shape is not None and shape in _by_shape:
        return _by_shape[shape]
    if prod(mask.bit_count() for mask in scope.values()) <= FEW_FILLINGS:
        found = _by_trying_all(demands, ways, scope)
    else:
        found = search(demands, scope, ways, effort).find() is not None
    if shape is not None:
        if len(_by_shape) >= _MOST_SHAPES:
            _by_shape.clear()
        _by_shape[shape] = found
    return found


def _by_trying_all(
    demands: Sequence[Constraint], ways: Sequence[Constraint], scope: Mapping[int, int]
) -> bool:
    for row in product(*map(bits, scope.values())):
        codes = dict(zip(scope, row, strict=True))
        if all(c.accepts(codes) for c in demands) and (
            not ways or any(way.accepts(codes) for way in ways)
        ):
            return True
    return False


def _shape(
    demands: Sequence[Constraint], ways: Sequence[Constraint], scope: Mapping[int, int]
) -> Hashable | None:
    """The question without its variables' names, if it is a small one of a common sort."""
    if len(demands) > 3:
        return None
    place = {v: i for i, v in enumerate(sorted(scope, key=scope.__getitem__))}
    parts: list[Hashable] = [len(demands), tuple(sorted(scope.values()))]
    for c in (*demands, *ways):
        places = tuple(place[v] for v in c.variables)
        match c:
            case AllDifferent():
                parts.append((AllDifferent, tuple(sorted(places))))
            case Allowed():
                parts.append((Allowed, places, c.mask))
            case Sum():
                parts.append((Sum, places, c.coefficients, c.low, c.high))
            case Count():
                parts.append(
                    (Count, tuple(sorted(zip(places, c.masks, strict=True))), c.low, c.high)
                )
            case Relation():
                parts.append((Relation, places, c.forward))
            case _:
                return None
    return tuple(parts)
