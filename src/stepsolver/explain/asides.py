"""The statements that a proof needs and a reader with the grid in front of them does not."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from stepsolver.constraints import Model
from stepsolver.constraints.bits import is_single, union
from stepsolver.engine import Trace
from stepsolver.statements import (
    Among,
    Claim,
    Form,
    Role,
    Sees,
    Somewhere,
    Statement,
    Total,
    Ways,
)
from stepsolver.statements.sums import Spare
from stepsolver.statements.ways import is_pairing


def without_asides(trace: Trace, at: int, statements: Sequence[Statement]) -> list[Statement]:
    """The same statements, with more of them silent."""
    told = _without_own_ends(_without_recital(trace, at, statements), trace.model)
    told = _without_idle_spare(_without_loose_ends(_placed_once(told, trace.model)))
    return [_without_settled_totals(s, trace.steps[at].before, trace.model) for s in told]


def _without_settled_totals(statement: Statement, masks: Sequence[int], model: Model) -> Statement:
    """A list of ways need not end each one with a total that is known, or supposed."""
    claim = statement.claim
    if statement.role is Role.SUPPOSED and isinstance(claim, Among):
        supposed = claim.leaves()
        masks = [mask & supposed.get(v, -1) for v, mask in enumerate(masks)]
    if isinstance(claim, Ways) and claim.slots[1:]:
        (total, *more) = claim.slots[-1]
        if not more and model.variables[total].role == "total" and is_single(masks[total]):
            cells = tuple(v for v in claim.variables if v != total)
            ways = tuple(way[:-1] for way in claim.ways)
            claim = replace(claim, variables=cells, slots=claim.slots[:-1], ways=ways)
    body = tuple(_without_settled_totals(each, masks, model) for each in statement.body)
    return statement._replace(claim=claim, body=body)


def _without_recital(trace: Trace, at: int, statements: Sequence[Statement]) -> list[Statement]:
    """A list of ways or a worked total needs no recital of the digits that each of its cells sees
    on the board, nor of those that it goes on to find elsewhere. A pairing of two cells, or a list
    that has been given before, needs none at all."""
    claims = [each.claim for each in statements if each.is_inference and not each.silent]
    if not any(isinstance(c, Ways) or (isinstance(c, Total) and c.working) for c in claims):
        return list(statements)

    def is_open(v: int) -> bool:
        return v < trace.model.cell_count and trace.written_at(v, at) is None

    givens = [
        each
        for each in statements
        if each.role is Role.GIVEN and not each.silent and isinstance(each.claim, Among)
        if all(map(is_open, each.claim.variables))
    ]
    is_recital = len({mask for each in givens for mask in each.claim.leaves().values()}) > 1
    places = [claim for claim in claims if isinstance(claim, Somewhere)]
    paired = {v for c in claims if isinstance(c, Ways) and is_pairing(c) for v in c.variables}

    reader = trace.steps[at].reader
    for ways in (claim for claim in claims if isinstance(claim, Ways)):
        if reader and (listed := reader.listings.get(ways.slots)) and listed.ways == ways.ways:
            paired.update(ways.variables)

    def is_aside(v: int, mask: int) -> bool:
        gone = trace.model.domains[v] & ~mask
        gone &= ~union(claim.digits for claim in places if v not in claim.variables)
        return v in paired or gone == (trace.seen(v, gone, at) if is_recital else 0)

    asides = [s for s in givens if all(is_aside(*pair) for pair in s.claim.leaves().items())]
    return [each._replace(silent=True) if each in asides else each for each in statements]


def _without_own_ends(told: list[Statement], model: Model) -> list[Statement]:
    """Beside a worked total, it goes without saying that a cell is at most 9, or at least 1."""

    def is_idle(claim: Claim) -> bool:
        if not isinstance(claim, Total) or claim.coefficients != (1,):
            return False
        (v,) = claim.variables
        return v < model.cell_count and not model.domains[v] & ~claim.leaves().get(v, 0)

    if not any(isinstance(s.claim, Total) and s.claim.working[1:] and not s.silent for s in told):
        return told
    return [
        s._replace(silent=True) if s.role is Role.NOTED and is_idle(s.claim) else s for s in told
    ]


def _placed_once(statements: Sequence[Statement], model: Model) -> list[Statement]:
    """A digit is written in once, which takes it from the cells in sight. And once it is among
    some cells, it is not said to be among more."""
    written: dict[int, int] = {}
    claims = (each.claim for each in statements if each.is_inference and not each.silent)
    places = [claim for claim in claims if isinstance(claim, Somewhere) and claim.home is None]
    told: list[Statement] = []
    for each in statements:
        claim = each.claim
        if each.role is Role.CONCLUDED and isinstance(claim, Among) and written:
            if all(_is_done(v, claim.mask, written, model) for v in claim.variables):
                each = each._replace(silent=True)
        elif each.is_inference and not each.silent:
            if isinstance(claim, Somewhere) and claim.leaves() == _agreed(told, claim.variables):
                each = each._replace(claim=Among(claim.variables, claim.digits, Form.LISTED))
            elif isinstance(claim, Somewhere) and claim.home is None:
                known = union(p.digits for p in places if {*p.variables} < {*claim.variables})
                fewer = replace(claim, digits=claim.digits & ~known)
                each = each._replace(claim=fewer) if fewer.digits else each._replace(silent=True)
            if _writes_digits(claim):
                left = claim.leaves().items()
                written |= {v: m for v, m in left if v < model.cell_count and is_single(m)}
        told.append(each)
    return told


def _agreed(told: Sequence[Statement], cells: tuple[int, ...]) -> dict[int, int] | None:
    """The candidates that a list of ways has left one cell."""
    lists = (each.claim.leaves() for each in told if isinstance(each.claim, Ways) and not cells[1:])
    return next(({cells[0]: left[cells[0]]} for left in lists if cells[0] in left), None)


def _writes_digits(claim: Claim) -> bool:
    """Where it leaves a cell one digit, its words say so as a conclusion would."""
    if isinstance(claim, Ways):
        return is_pairing(claim) and len(claim.ways) == 1
    return isinstance(claim, Total) or (isinstance(claim, Somewhere) and claim.home is None)


def _is_done(v: int, mask: int, written: Mapping[int, int], model: Model) -> bool:
    in_sight = union(digit for w, digit in written.items() if model.peers[v] >> w & 1)
    return written.get(v) == mask or not model.domains[v] & ~mask & ~in_sight


def _without_loose_ends(told: list[Statement]) -> list[Statement]:
    """If a list of ways is all the news, there is no need to say where its digits lie."""
    spoken = [each for each in told if not each.silent]
    if any(each.role is Role.CONCLUDED for each in spoken):
        return told
    has_ways = any(isinstance(each.claim, Ways) for each in spoken)
    return [s._replace(silent=True) if has_ways and _leads_nowhere(s) else s for s in told]


def _without_idle_spare(told: list[Statement]) -> list[Statement]:
    """If the only news is of the one term on a side, the other side's bound is enough."""
    news = {v for s in told if s.role is Role.CONCLUDED and not s.silent for v in s.claim.variables}
    own = [s for s in told if isinstance(s.claim, Total) and set(s.claim.variables) == news]
    if len(news) != 1 or not own or not any(isinstance(each.claim, Spare) for each in told):
        return told
    return [s._replace(silent=True) if s in own or isinstance(s.claim, Spare) else s for s in told]


def _leads_nowhere(statement: Statement) -> bool:
    claim = statement.claim
    is_a_place = isinstance(claim, Somewhere) and statement.role is Role.DERIVED
    return type(claim) is Sees or (is_a_place and not claim.leaves())
