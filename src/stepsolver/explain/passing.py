"""A step's statements within an idea: what the reader can see, or has just read, goes unsaid."""

from collections.abc import Mapping, Sequence

from stepsolver.constraints import AllDifferent, Constraint, Pointer, Relation, Sum
from stepsolver.engine import Trace
from stepsolver.statements import Among, Blocked, Claim, Holds, Role, Sees, Statement, Total


def in_passing(
    trace: Trace,
    at: int,
    statements: Sequence[Statement],
    just_said: Sequence[Claim],
    chores: Mapping[int, tuple[Constraint, int]],
) -> tuple[list[Statement], bool]:
    """Also whether it goes on from what was `just_said`.

    A rule that goes unsaid is named beside the next statement, as are the `chores` behind it:
    by variable, the clue's demand and the codes that it took.
    """
    if any(
        each.is_absurd or any(s.role is Role.INFERRED for s in each.body) for each in statements
    ):
        return list(statements), False
    owed = dict(chores)
    givens = (each for each in statements if each.role is Role.GIVEN and not each.silent)
    claims = (each.claim for each in givens if not isinstance(each.claim, Blocked))
    spoken = {v for claim in claims for v in claim.variables}
    told: list[Statement] = []
    continues = False
    to_name: list[Constraint] = []
    for number, statement in enumerate(statements):
        claim, role = statement.claim, statement.role
        if isinstance(claim, Blocked):
            pass
        elif role is Role.GIVEN:
            own = (v for v in claim.variables if not statement.silent or v not in spoken)
            left = claim.leaves()
            sources = [owed.pop(v)[0] for v in own if v in owed and owed[v][1] & ~left.get(v, 0)]
            if not statement.silent and _was_said(claim, just_said):
                statement, continues = statement._replace(silent=True), True
            elif _is_written(claim, trace, at) and _is_followed(statements[number + 1 :]):
                statement = statement._replace(silent=True)
            if statement.silent:
                to_name += sources
            else:
                statement = statement._replace(by=(*statement.by, *sources))
        elif statement.silent:
            pass
        elif claim in just_said and (role is Role.RULE or isinstance(claim, Total)):
            statement, continues = statement._replace(silent=True), True
        elif role is Role.RULE and isinstance(claim, Holds) and _is_evident(claim, trace):
            statement = statement._replace(silent=True)
            to_name += claim.constraints
        elif isinstance(claim, Sees) and _is_plain_sight(statement, statements[number + 1 :]):
            statement = statement._replace(silent=True)
        elif to_name and role is not Role.RULE and not _is_recalled(statement):
            statement, to_name = statement._replace(by=(*to_name, *statement.by)), []
        told.append(statement)
    return (list(statements), False) if to_name else (told, continues)


def _is_recalled(statement: Statement) -> bool:
    """A clue's name beside one cell's bound, or who sees whom, would claim to be its source."""
    claim = statement.claim
    is_one_bound = isinstance(claim, Total) and not claim.variables[1:]
    return statement.role is Role.NOTED and (is_one_bound or isinstance(claim, Sees))


def said_by(statements: Sequence[Statement]) -> list[Claim]:
    """What a reader still has in mind after these."""
    return [each.claim for each in statements if each.role is not Role.SUPPOSED and not each.body]


def _was_said(claim: Claim, just_said: Sequence[Claim]) -> bool:
    if not isinstance(claim, Among):
        return False
    left = dict.fromkeys(claim.variables, -1)
    for v, mask in (
        pair for each in just_said for pair in each.leaves().items() if pair[0] in left
    ):
        left[v] &= mask
    return all(mask != -1 and not mask & ~claim.mask for mask in left.values())


def _is_written(claim: Claim, trace: Trace, at: int) -> bool:
    return isinstance(claim, Among) and all(
        trace.written_at(v, at) is not None for v in claim.variables
    )


def _is_followed(rest: Sequence[Statement]) -> bool:
    return any(not each.silent and each.is_inference for each in rest)


def _is_evident(claim: Holds, trace: Trace) -> bool:
    """Whoever knows the rules and looks at the clue knows this."""
    clue, model = claim.constraints[0].clue, trace.model
    if clue.is_house:
        return True
    if clue.rule is None or not clue.cells:
        return False
    sums = [c for c in clue.constraints if isinstance(c, Sum)]
    return claim.record is not None or all(
        isinstance(c, Pointer | AllDifferent)
        or (isinstance(c, Relation) and bool(c.op))
        or ([c] == sums and model.on_cells(c))
        for c in claim.constraints
    )


def _is_plain_sight(statement: Statement, rest: Sequence[Statement]) -> bool:
    """Cells that share a house see each other, and the conclusion is about to name them."""
    ahead = next((each for each in rest if not each.silent), None)
    concludes = ahead is not None and ahead.role is Role.CONCLUDED
    return concludes and all(c.clue.is_house for c in statement.by)
