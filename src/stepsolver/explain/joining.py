"""The steps of an idea as one argument: like steps go together, and each runs on to its use."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from stepsolver.constraints import Clue
from stepsolver.constraints.bits import is_single
from stepsolver.engine import Trace
from stepsolver.statements import Among, Form, Role, Somewhere, Statement
from stepsolver.statements.lines import EachWouldLeave, WouldLeave
from stepsolver.statements.sums import Spare
from stepsolver.techniques.families.singles import HiddenSingle


class Told(NamedTuple):
    """What is said for some steps."""

    positions: tuple[int, ...]
    statements: list[Statement]
    clues: tuple[Clue | None, ...]
    """For each, the one that it is about."""
    continues: bool
    """Some of its premises are in the sentence before."""

    @property
    def clue(self) -> Clue | None:
        return self.clues[0] if len(set(self.clues)) == 1 else None

    def is_akin(self, other: "Told") -> bool:
        """All are about clues of one kind."""
        kinds = {clue and clue.kind for clue in self.clues + other.clues}
        return len(kinds) == 1 and None not in kinds

    def merged(self, other: "Told", statements: list[Statement]) -> "Told":
        positions, clues = self.positions + other.positions, self.clues + other.clues
        return Told(positions, statements, clues, self.continues)

    @property
    def spoken(self) -> list[Statement]:
        return [each for each in self.statements if not each.silent]

    def with_role(self, role: Role) -> list[Statement]:
        return [each for each in self.spoken if each.role is role]


def with_digits(told: Told, digits: Mapping[int, int]) -> tuple[Told, set[int]]:
    """Concludes with the digits that cells are left, not with what they lose. Also returns those
    cells. Where cases are joined, what they agree on has to be said."""
    cases, conclusions = told.with_role(Role.SUPPOSED), told.with_role(Role.CONCLUDED)
    cells = {v for each in conclusions for v in each.claim.variables}
    is_a_list = any(isinstance(each.claim, Spare) for each in told.spoken)
    if not all(case.body and case.body[-1].is_absurd for case in cases):
        return told, set()
    if not all(isinstance(each.claim, Among) for each in conclusions):
        return told, set()
    if not is_a_list and not cells <= digits.keys():
        return told, set()
    kept, settled = [each for each in told.statements if each not in conclusions], {}
    for each in conclusions:
        claim = each.claim
        for v in (v for v in claim.variables if v in digits):
            settled[v] = each._replace(claim=Among((v,), 1 << digits[v], Form.LEFT))
        if rest := tuple(v for v in claim.variables if v not in digits):
            kept.append(each._replace(claim=replace(claim, variables=rest)))
    return told._replace(statements=[*kept, *settled.values()]), set(settled)


def run_on(run: list[Told], trace: Trace, users: Collection[int]) -> list[Told]:
    """ "Box 8's 3 is in row 7" needs no list of the cells that lose a 3, if all that comes of it is
    the place of a digit in the next breath. `users` are the steps of this idea that rest on the
    first of the run."""
    told, *following = run
    conclusions = told.with_role(Role.CONCLUDED)
    grounds = [each for each in told.spoken if each not in conclusions]
    if not grounds or not conclusions or not _pins_digits(grounds[-1]):
        return run
    is_plain = all(
        isinstance(each.claim, Among)
        and each.claim.form is not Form.LEFT
        and set(each.claim.variables).isdisjoint(grounds[-1].claim.variables)
        and all(c.clue.is_house for c in each.by)
        for each in conclusions
    )
    goes_on = bool(following) and following[0].positions[0] in users
    placing = following[0].positions if goes_on and _opens_with_places(following[0]) else ()
    if not is_plain or not all(at in placing or _is_hidden_single(trace, at) for at in users):
        return run
    if placing:
        opening, said = following[0].spoken[0], following[0].statements
        drawn = [s._replace(role=Role.DERIVED) if s is opening else s for s in said]
        following[0] = following[0]._replace(statements=drawn, continues=True)
    hushed = [s._replace(silent=True) if s in conclusions else s for s in told.statements]
    return [told._replace(statements=hushed), *following]


def is_sweeping(told: Told) -> bool:
    """It takes candidates from more cells than anyone would read the names of."""
    cells = {v for each in told.with_role(Role.CONCLUDED) for v in each.claim.variables}
    return len(cells) > 2


def _pins_digits(statement: Statement) -> bool:
    claim = statement.claim
    return isinstance(claim, Somewhere) or (isinstance(claim, Among) and claim.form is Form.SHARED)


def _opens_with_places(told: Told) -> bool:
    return bool(told.spoken) and isinstance(told.spoken[0].claim, Somewhere)


def _is_hidden_single(trace: Trace, at: int) -> bool:
    return isinstance(trace.steps[at].reason, HiddenSingle)


def joined(run: Sequence[Told], trace: Trace) -> Iterator[Told]:
    """Steps that say the same of other cells, or more of the same clue, are said as one."""
    current = run[0]
    for following in run[1:]:
        if both := _for_both_digits(current, following) or _for_both_cells(current, following):
            current = both
        elif _are_alike(current, following, trace):
            statements = sorted(
                [*current.statements, *following.statements], key=lambda s: s.role is Role.CONCLUDED
            )
            current = current.merged(following, statements)
        else:
            yield current
            current = following
    yield current


def _for_both_digits(first: Told, second: Told) -> Told | None:
    """ "Column 6's 8 and 9 are in r7–9c6", where two digits have the same places or effects."""
    claims, has_effects = [], len(first.spoken) == 2 and not first.with_role(Role.GIVEN)
    if len(first.spoken) != len(second.spoken) or any(first.clues + second.clues):
        return None
    for one, other in zip(first.spoken, second.spoken, strict=True):
        match one.claim, other.claim:
            case Somewhere(cells, a, home), Somewhere(more, b, its) if home == its and (
                cells == more or (home and has_effects)
            ):
                places = cells if cells == more else tuple(sorted({*cells, *more}))
                claims.append(one._replace(claim=Somewhere(places, a | b, home)))
            case Among(cells, a, Form.EXCLUDED), Among(same, b, Form.EXCLUDED) if cells == same:
                claims.append(one._replace(claim=Among(cells, a & b, Form.EXCLUDED)))
            case _:
                return None
        if one.by != other.by or one.role is not other.role:
            return None
    is_placing = bool(claims) and isinstance(claims[0].claim, Somewhere)
    return first.merged(second, claims) if is_placing else None


def _for_both_cells(first: Told, second: Told) -> Told | None:
    """ "4 in r1c2 or r1c3 would make two of its neighbours both 9", along a whisper."""
    cases, conclusions = list[WouldLeave](), list[Statement]()
    for told in (first, second):
        if len(told.spoken) < 2 or not all(map(_is_about_marks, told.spoken[1:])):
            return None
        reason, *rest = told.spoken
        if not isinstance(reason.claim, WouldLeave | EachWouldLeave) or told.with_role(Role.GIVEN):
            return None
        cases += [reason.claim] if isinstance(reason.claim, WouldLeave) else reason.claim.cases
        conclusions += rest
    is_alike = all(
        each.options == cases[0].options and len(each.variables) == 3 and not each.order
        for each in cases
    )
    if not is_alike or second.continues or not all(is_single(m) for _, m in cases[0].options):
        return None
    if not first.is_akin(second):
        return None
    claim = EachWouldLeave(tuple(dict.fromkeys(c.variables[0] for c in cases)), tuple(cases))
    reason = first.spoken[0]._replace(claim=claim, by=first.spoken[0].by + second.spoken[0].by)
    return first.merged(second, [reason, *conclusions])


def _are_alike(first: Told, second: Told, trace: Trace) -> bool:
    steps = [trace.steps[each.positions[0]] for each in (first, second)]
    spoken = [*first.spoken, *second.spoken]
    if steps[0].technique != steps[1].technique or not all(map(_is_about_marks, spoken)):
        return False
    if not first.is_akin(second):
        return False
    premises = first.with_role(Role.GIVEN), second.with_role(Role.GIVEN)
    conclusions = first.with_role(Role.CONCLUDED), second.with_role(Role.CONCLUDED)
    earlier, later = ({v for s in each for v in s.claim.variables} for each in conclusions)
    is_independent = set(first.positions).isdisjoint(trace.uses(second.positions[0]))
    if earlier & later:
        return False
    # Premises that are said for one step must not seem to be those of the other.
    if premises[1] and (
        first.continues or second.continues or not premises[0] or not is_independent
    ):
        return False
    if premises[0] and not premises[1] and is_independent and first.clue is not second.clue:
        return False
    is_parallel = _marks(*premises) <= 1 and _marks(*conclusions) == 1
    is_one_point = is_independent or _marks(*conclusions) == 1
    return is_parallel or (first.clue is second.clue and is_one_point)


def _is_about_marks(statement: Statement) -> bool:
    return type(statement.claim) is Among and statement.role in (Role.GIVEN, Role.CONCLUDED)


def _marks(*groups: Sequence[Statement]) -> int:
    """How many different things are said of their cells."""
    claims = (each.claim for group in groups for each in group)
    return len({(c.mask, c.form) for c in claims if isinstance(c, Among)})
