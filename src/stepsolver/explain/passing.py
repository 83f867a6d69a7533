"""A step's statements within an idea: what the reader can see, or has just read, goes unsaid."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from stepsolver.constraints import AllDifferent, Constraint, Model, Pointer, Relation, Sum
from stepsolver.constraints.bits import union
from stepsolver.engine import Trace
from stepsolver.explain.asides import without_asides
from stepsolver.statements import (
    Among,
    Blocked,
    Claim,
    Form,
    Holds,
    Role,
    Sees,
    Somewhere,
    Statement,
    Total,
    Ways,
    cited_by,
)
from stepsolver.statements.lines import WouldLeave
from stepsolver.statements.sums import Cancelled
from stepsolver.story.ideas import is_last_doubt

Heard = Sequence[Sequence[Claim]]
"""What each earlier step of the idea said."""

_IN_MIND = 2
"""The steps whose conclusions need no repeating."""


def in_passing(
    trace: Trace,
    at: int,
    whole: Sequence[Statement],
    heard: Heard,
    chores: Mapping[int, tuple[Constraint, int]],
) -> tuple[list[Statement], bool]:
    """Also whether it goes on from what was just `heard`.

    A rule that goes unsaid is named beside a later statement, as are the `chores` behind it:
    by variable, the clue's demand and the codes that it took.
    """
    if any(each.is_absurd or any(s.role is Role.INFERRED for s in each.body) for each in whole):
        return list(whole), False
    told, owed, continues = without_asides(trace, at, whole), dict(chores), False
    givens = (each for each in told if each.role is Role.GIVEN and not each.silent)
    spoken = {v for s in givens if not isinstance(s.claim, Blocked) for v in s.claim.variables}
    rules, sources, sights = list[Constraint](), list[Constraint](), list[Constraint]()
    for number, statement in enumerate(told):
        claim, role, silent = statement.claim, statement.role, statement.silent
        if isinstance(claim, Blocked):
            continue
        if role is Role.GIVEN:
            own = (v for v in claim.variables if not silent or v not in spoken)
            left = claim.leaves()
            behind = [owed.pop(v)[0] for v in own if v in owed and owed[v][1] & ~left.get(v, 0)]
            is_settled = bool(heard) and is_last_doubt(trace, at - 1)
            if not silent and (_was_said(claim, heard) or (is_settled and not behind)):
                silent, continues, behind = True, True, []
            elif is_settled and isinstance(claim, Among) and claim.form is Form.EXCLUDED:
                # What a chore took has yet to be named, but not the doubt that has just gone.
                just_gone = union(gone for _, gone in trace.steps[at - 1].removed)
                statement = statement._replace(claim=replace(claim, mask=claim.mask | just_gone))
            elif _is_written(claim, trace, at) and _is_followed(told[number + 1 :]):
                silent = True
            if silent:
                sources += behind
            else:
                statement = statement._replace(by=(*statement.by, *behind))
        elif silent:
            pass
        elif role is Role.RULE and isinstance(claim, Holds) and _is_evident(claim, trace, told):
            silent = True
            rules += claim.constraints
        elif _is_repeated(statement, heard):
            silent = continues = True
        elif type(claim) is Sees and _is_plain_sight(claim, statement.by, told, number):
            silent = True
            sights += (c for c in statement.by if not c.clue.is_house)
        elif role is not Role.RULE and not _is_recalled(statement):
            # Chores bear on where a digit lies, and what cells see bears on the conclusion.
            rest = [each for each in told[number + 1 :] if not each.silent]
            by = list(statement.by)
            if not claim.named() or not rest or isinstance(claim, Cancelled):
                by, rules = rules + by, []
            if isinstance(claim, Somewhere) or not any(type(s.claim) is Somewhere for s in rest):
                by, sources = by + sources, []
            if role is Role.CONCLUDED or not any(s.role is Role.CONCLUDED for s in rest):
                by, sights = by + sights, []
            statement = _naming(statement, by)
        told[number] = statement._replace(silent=silent)
    return (list(whole), False) if rules or sights else (told, continues)


def _naming(statement: Statement, by: Sequence[Constraint]) -> Statement:
    """A supposition rests on nothing, so the clues go with the first thing that comes of it."""
    body = list(statement.body)
    first = next((n for n, each in enumerate(body) if each.is_inference and not each.silent), None)
    if statement.role is not Role.SUPPOSED or first is None:
        return statement._replace(by=tuple(by))
    body[first] = body[first]._replace(by=tuple(dict.fromkeys((*by, *body[first].by))))
    return statement._replace(body=tuple(body))


def said_by(statements: Sequence[Statement]) -> list[Claim]:
    """What a reader still has in mind after these."""
    return [each.claim for each in statements if each.role is not Role.SUPPOSED and not each.body]


def _is_recalled(statement: Statement) -> bool:
    """A clue's name beside one cell's bound, or who sees whom, would claim to be its source."""
    claim = statement.claim
    is_one_bound = isinstance(claim, Total) and not claim.variables[1:]
    return statement.role is Role.NOTED and (is_one_bound or isinstance(claim, Sees))


def _is_repeated(statement: Statement, heard: Heard) -> bool:
    """A rule of this idea, or a total, a bound or a list of ways of the step before."""
    claim = statement.claim
    if statement.role is Role.RULE:
        # "That sum" has to be the last one.
        is_a_sum = any(isinstance(c, Sum) for c in cited_by(statement))
        return any(claim in said for said in (heard[-1:] if is_a_sum else heard))
    if isinstance(claim, Total) and not claim.variables[1:] and statement.role is Role.NOTED:
        return _was_said(claim, heard[-1:])
    if isinstance(claim, Somewhere) and claim.is_anywhere and claim.home and heard:
        return Holds.of(claim.home) in heard[-1]
    if isinstance(claim, Ways) and heard:
        earlier = (each for each in heard[-1] if isinstance(each, Ways))
        return any((each.slots, each.ways) == (claim.slots, claim.ways) for each in earlier)
    return isinstance(claim, Total) and bool(heard) and claim in heard[-1]


def _was_said(claim: Claim, heard: Heard) -> bool:
    """That cells make a pair, or that one is odd, is a point of its own until it is said so."""
    if not isinstance(claim, Among | Total) or not (wanted := claim.leaves()):
        return False
    form, recent = claim.form if isinstance(claim, Among) else None, heard[-_IN_MIND:]
    claims = [each for said in (recent[-1:] if form is Form.SHARED else recent) for each in said]
    if form is Form.PARITY:
        return claim in claims
    left: dict[int, int] = {}
    for v, mask in (pair for each in claims for pair in each.leaves().items()):
        left[v] = left.get(v, -1) & mask
    return all(v in left and not left[v] & ~mask for v, mask in wanted.items())


def _is_written(claim: Claim, trace: Trace, at: int) -> bool:
    return isinstance(claim, Among) and all(
        trace.written_at(v, at) is not None for v in claim.variables
    )


def _is_followed(rest: Sequence[Statement]) -> bool:
    return any(not each.silent and each.is_inference for each in rest)


def _is_evident(claim: Holds, trace: Trace, statements: Sequence[Statement]) -> bool:
    """Whoever knows the rules and looks at the clue knows this. Where cells are to cancel, it has
    to be said which of a clue's sums is meant."""
    clue, model = claim.constraints[0].clue, trace.model
    if clue.is_house:
        return True
    if clue.rule is None or not clue.cells:
        return False
    sums = [c for c in clue.constraints if isinstance(c, Sum)]
    cancels = any(isinstance(each.claim, Cancelled) for each in statements)
    return claim.record is not None or all(
        isinstance(c, Pointer | AllDifferent)
        or (bool(c.says) and "{" not in c.says)
        or (isinstance(c, Relation) and bool(c.op))
        or ([c] == sums and model.on_cells(c))
        or (isinstance(c, Sum) and not cancels and _is_plain(c, model))
        for c in claim.constraints
    )


def _is_plain(total: Sum, model: Model) -> bool:
    """It adds up digits, each once, to another digit or to its clue's total."""
    roles = {model.variables[v].role for v in total.variables}
    return {*total.coefficients} == {1, -1} and not total.low and roles <= {"digit", "total"}


def _is_plain_sight(
    claim: Sees, by: Sequence[Constraint], statements: Sequence[Statement], number: int
) -> bool:
    """Cells that share a house see each other. Any other rule is named beside the conclusion.

    That some cells all see each other is kept where it may be the point.
    """
    spoken = [each for each in statements[number + 1 :] if not each.silent]
    ahead = next((each for each in spoken if each.role is not Role.GIVEN), None)
    by_houses = all(c.clue.is_house for c in by)
    is_mutual = set(claim.variables) == set(claim.others)
    if ahead is None or not ahead.is_inference:
        return by_houses and not is_mutual
    if not is_mutual or isinstance(ahead.claim, WouldLeave):
        return True
    shared = (each.claim for each in statements[:number] if isinstance(each.claim, Among))
    is_a_set = any(each.form is Form.SHARED for each in shared)
    return is_a_set or (by_houses and ahead.role is Role.CONCLUDED)
