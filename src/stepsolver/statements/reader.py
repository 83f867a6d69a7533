"""What the reader knows, and an argument as it is put to them.

What was said stays known: no option is offered that they have seen ruled out, and nothing is
concluded that they hold. And what a step says is what it does: its effect is read off its
statements, whether or not a later step needs all of it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from stepsolver.constraints import Constraint, Model
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of, union
from stepsolver.statements.claims import Absurd, Among, Blocked, Claim, Form, Holds, Sees
from stepsolver.statements.evidence import Effect
from stepsolver.statements.forms import length, plainest
from stepsolver.statements.lettering import Lettering
from stepsolver.statements.statement import Origin, Role, Statement, cases_of_split
from stepsolver.statements.ways import Ways

FEW_MARKS = (2, 3, 4)


class Reader:
    __slots__ = (
        "in_passing",
        "last_places",
        "lettering",
        "listings",
        "masks",
        "model",
        "outer",
        "pencilled",
        "supposed",
        "written",
    )

    def __init__(self, model: Model, masks: Sequence[int], written: int = 0) -> None:
        self.model = model
        self.masks = list(masks)
        self.written = written
        """The cells that have a digit written in, as a mask."""
        self.pencilled: dict[int, int] = {}
        """By variable, what conclusions have left, whatever has come in sight of it since."""
        self.listings: dict[tuple[tuple[int, ...], ...], Ways] = {}
        """By slots, the ways that were last listed for them."""
        self.last_places: tuple[tuple[int, ...], tuple[int, ...]] = (), ()
        """The cells of the last claim as argued, and as told. What sees the first sees these."""
        self.outer: Reader | None = None
        """Inside a case of a split, what was known before it."""
        self.supposed: dict[int, int] = {}
        """By variable, what the open cases suppose."""
        self.in_passing = False
        """Inside a case that takes no whole steps, and so is told in one sentence."""
        self.lettering = Lettering(model)

    def copy(self) -> "Reader":
        twin = Reader.__new__(Reader)
        twin.model, twin.masks, twin.written = self.model, self.masks[:], self.written
        twin.last_places, twin.in_passing = ((), ()), False
        twin.listings, twin.outer, twin.pencilled = self.listings, self.outer, self.pencilled
        twin.supposed, twin.lettering = self.supposed, self.lettering
        return twin

    def take(self, effect: Effect) -> None:
        masks = self.masks
        for v, gone in effect.removed:
            masks[v] &= ~gone
        for v, digit in effect.placed:
            masks[v] &= 1 << digit
            self.written |= 1 << v
            for peer in bits(self.model.peers[v]):
                masks[peer] &= ~(1 << digit)

    def hear(self, argued: Sequence[Statement]) -> tuple[tuple[Statement, ...], Effect]:
        """A step as it is told to this reader, who then knows its effect."""
        told: list[Statement] = []
        before, after = self.masks, self.masks[:]
        placed: dict[int, int] = {}
        for statement in (each for whole in argued for each in self._retold(whole, after, placed)):
            told.append(statement)
            if statement.is_absurd:
                break
            if statement.is_inference and (clash := self._learn(statement.claim, after, placed)):
                told += clash
                break
        broken = any(statement.is_absurd for statement in told)
        if told and told[-1].claim == Absurd(()):
            self._trace_objections(told)
        concluded = (s.claim for s in told if s.role is Role.CONCLUDED)
        facts = tuple(c for each in concluded if isinstance(each, Holds) for c in each.constraints)
        spoken_of = {v for each in told if each.is_inference for v in each.claim.leaves()}
        lost = ((v, before[v] & ~after[v]) for v in sorted(spoken_of - placed.keys()))
        removed = tuple((v, gone) for v, gone in lost if gone)
        effect = Effect(removed, tuple(placed.items()), facts, broken)
        self.take(effect)
        self.pencilled = marks = dict(self.pencilled)
        for whole in (each for each in argued if each.role is Role.CONCLUDED):
            for v, mask in whole.claim.leaves().items():
                marks[v] = marks.get(v, self.model.domains[v]) & mask
        said = _said_once(told)
        if self.outer is None:
            said, self.lettering = self.lettering.heard(said, self.written)
        return said, effect

    def _trace_objections(self, told: list[Statement]) -> None:
        """The givens that a contradiction ends on say where they are from, unless the board."""
        for at in reversed(range(len(told) - 1)):
            given = told[at]
            if given.role is not Role.GIVEN:
                break
            if isinstance(given.claim, Among) and len(given.claim.variables) == 1:
                told[at] = given._replace(origin=self._origin(given.claim))

    def _origin(self, claim: Among) -> Origin | None:
        (v,), earlier = claim.variables, self.outer
        denied = self.model.domains[v] & ~claim.mask
        while earlier and not earlier.masks[v] & denied:
            earlier = earlier.outer
        if earlier is None:
            return None
        if not self.supposed.get(v, -1) & denied:
            return Origin(supposed=True)
        was_said = self.written >> v & 1 or not self.pencilled.get(v, -1) & denied
        is_list = claim.form in (None, Form.LISTED)
        return Origin(had=earlier.masks[v] if is_list and not was_said else 0)

    def _learn(self, claim: Claim, after: list[int], placed: dict[int, int]) -> list[Statement]:
        """Narrows `after`. If the board goes against the claim, returns the statements of that."""
        leaves = claim.leaves()
        for v, mask in leaves.items():
            if not mask & self.model.domains[v]:
                return [Statement(Role.DERIVED, Absurd(()))]
            if not after[v] & mask:
                had = self._given(Statement(Role.GIVEN, Among((v,), self.masks[v])))
                return [*had, Statement(Role.DERIVED, Absurd(() if self.masks[v] else (v,)))]
        for v, mask in leaves.items():
            after[v] &= mask
            if self._places(v, mask):
                placed[v] = lowest(after[v])
        if isinstance(claim, Ways):
            self.listings = {**self.listings, claim.slots: claim}
        return []

    def _places(self, v: int, mask: int) -> bool:
        is_open = v < self.model.cell_count and not self.written >> v & 1
        return is_open and is_single(mask & self.model.domains[v])

    def _retold(
        self, statement: Statement, after: list[int], placed: dict[int, int]
    ) -> Iterator[Statement]:
        """A statement of the step itself, outside any case."""
        claim = statement.claim
        if not statement.is_inference or not isinstance(claim, Among):
            yield from self._put(statement)
            return
        concludes = statement.role is Role.CONCLUDED
        news = [v for v in claim.variables if after[v] & ~claim.mask and after[v] & claim.mask]
        is_shared = concludes and len(news) > 1 and claim.form is not Form.BOUND
        if is_shared and (together := self._together(news, claim.mask)):
            yield from self._recalled(news, ~(together.mask ^ claim.mask))
            yield statement._replace(claim=together)
            claim = replace(claim, variables=tuple(v for v in claim.variables if v not in news))
        for v in claim.variables:
            own = statement._replace(claim=replace(claim, variables=(v,)))
            places = self._places(v, claim.mask)
            if not self.masks[v] & ~claim.mask and not places:
                yield from self._given(Statement(Role.GIVEN, own.claim, silent=concludes))
            elif concludes and not after[v] & ~claim.mask and (v in placed or not places):
                # A list of ways has said as much. A digit is still named.
                yield own._replace(silent=own.silent or not places)
            elif self.masks[v] & claim.mask:
                yield from self._formed(own, v, claim.mask, news=concludes)
            elif claim.form is Form.EXCLUDED:
                yield own._replace(claim=Among((v,), ~self.masks[v] | claim.mask, claim.form))
            else:
                yield from self._formed(own, v, claim.mask)

    def _put(self, statement: Statement) -> Iterator[Statement]:
        """A statement that changes nothing by itself, less what the board has ruled out."""
        role, claim = statement.role, statement.claim
        if role is Role.GIVEN:
            yield from self._given(statement)
        elif role is Role.SUPPOSED:
            yield from self._case(statement)
        elif (sets := Ways.of_sets(claim)) and sets.within(self.masks) != sets:
            yield statement._replace(silent=True)
            role = Role.NOTED if role is Role.RULE else role
            yield from self._narrowed(Statement(role, sets, silent=statement.silent))
        elif role is Role.RULE:
            yield statement
        elif isinstance(claim, Among) and self._wants_form(claim):
            for v in claim.variables:
                yield from self._formed(statement, v, claim.mask)
        else:
            yield from self._narrowed(statement)

    def _formed(
        self, statement: Statement, v: int, mask: int, news: bool = False
    ) -> Iterator[Statement]:
        variable, left = self.model.variables[v], self.masks[v]
        numeric = variable.labels is None and variable.numbers is None
        settles = statement.role is Role.GIVEN or v >= self.model.cell_count or self.in_passing
        if not left & mask:
            left = variable.domain
        # An argument that ends in a bound is checked by that bound, not by what it happens to take.
        is_bound = isinstance(statement.claim, Among) and statement.claim.form is Form.BOUND
        said, form = plainest(mask, left, variable.domain, numeric, news, settles, is_bound)
        if statement.role is not Role.GIVEN and said != mask & variable.domain:
            yield self._recalled([v], ~(said ^ mask))[0]
        yield statement._replace(claim=Among((v,), said, form))

    def _together(self, variables: list[int], mask: int) -> Among | None:
        """One denial for them all, if that is shorter than to say what each is left with."""
        variable, masks = self.model.variables[variables[0]], self.masks
        is_numeric = variable.labels is None and variable.numbers is None
        each = {
            plainest(mask, masks[v], variable.domain, is_numeric, True, False) for v in variables
        }
        gone = mask_of(code for v in variables for code in bits(masks[v] & ~mask))
        if len(each) > 1 and length(gone) <= 3 * len(each):
            return Among(tuple(variables), variable.domain & ~gone, Form.EXCLUDED)
        return None

    def _recalled(self, variables: Iterable[int], mask: int = 0) -> list[Statement]:
        """The board's candidates, or as much of them as keeps variables within a mask."""
        claims = (Among((v,), mask | self.masks[v], Form.LISTED) for v in variables)
        return [Statement(Role.GIVEN, claim, silent=True) for claim in claims]

    def _given(self, statement: Statement) -> Iterator[Statement]:
        claim, masks = statement.claim, self.masks
        if isinstance(claim, Blocked):
            yield from self._witnessed(claim)
        elif not isinstance(claim, Among) or statement.silent:
            yield statement
        elif claim.form is Form.SHARED:
            union = mask_of(code for v in claim.variables for code in bits(masks[v]))
            yield statement._replace(claim=replace(claim, mask=claim.mask & union or claim.mask))
        else:
            for v in claim.variables:
                if not masks[v] or masks[v] & ~claim.mask:
                    own = Among((v,), claim.mask, claim.form or Form.LISTED)
                    yield statement._replace(claim=own, silent=not masks[v])
                elif is_single(masks[v]) or claim.form in (None, Form.LISTED):
                    said = masks[v] if is_single(masks[v]) else claim.mask
                    (told,) = self._formed(statement, v, said)
                    if (told.claim.leaves()[v] ^ claim.mask) & self.model.domains[v]:
                        # In a contradiction, what comes next may hold only for the weaker one.
                        yield Statement(Role.GIVEN, Among((v,), claim.mask), silent=True)
                    yield told
                else:
                    yield statement._replace(claim=replace(claim, variables=(v,)))

    def _narrowed(self, statement: Statement) -> Iterator[Statement]:
        claim = statement.claim
        if isinstance(claim, Ways) and (earlier := self.listings.get(claim.slots)):
            still = tuple(way for way in claim.ways if way in earlier.ways)
            if len(still) < len(claim.within(self.masks).ways):
                yield Statement(Role.RULE, earlier, silent=True)
                claim = replace(claim, ways=still)
        fewer = claim.within(self.masks)
        if fewer != claim:
            masks, domains = self.masks[:], self.model.domains
            for v in sorted(claim.variables, key=lambda v: -masks[v].bit_count()):
                masks[v] = domains[v]
                if claim.within(masks) != fewer:
                    masks[v] = self.masks[v]
                    # A missing place shows at a glance; a missing combination does not.
                    given = Among((v,), masks[v])
                    silent = not isinstance(claim, Ways)
                    yield from self._given(Statement(Role.GIVEN, given, silent=silent))
        if isinstance(claim, Sees) and set(claim.others) == set(self.last_places[0]):
            fewer = replace(claim, others=self.last_places[1])
        self.last_places = claim.variables, fewer.variables
        yield statement._replace(claim=fewer)

    def _case(self, case: Statement) -> Iterator[Statement]:
        if not case.claim.is_possible(self.masks):
            yield from self._recalled(case.claim.variables)
            return
        outside, self.in_passing = self.in_passing, not cases_of_split([case])
        *recalled, opening = self._supposition(case)
        inner, body = self, list[Statement]()
        if any(each.role is Role.INFERRED for each in case.body):
            inner = self.copy()
            inner.outer, inner.supposed = self, self.supposed | case.claim.leaves()
            inner.hear([Statement(Role.DERIVED, case.claim)])
        for statement in case.body:
            if statement.role is Role.INFERRED:
                told, effect = inner.hear(statement.body)
                body += [statement._replace(body=told)] if any(effect) else []
            elif inner is self and statement.role is not Role.GIVEN:
                # What the board adds is as true outside the case, and reads better before it.
                for each in self._put(statement):
                    (recalled if each.role is Role.GIVEN else body).append(each)
            else:
                body += inner._put(statement)
            if body and body[-1].is_absurd:
                break
        self.in_passing = outside
        yield from recalled
        yield opening._replace(body=tuple(body))

    def _supposition(self, case: Statement) -> list[Statement]:
        claim = case.claim
        if isinstance(claim, Among) and len(claim.variables) == 1 and self._wants_form(claim):
            return list(self._formed(case, claim.variables[0], claim.mask))
        return [case]

    def _wants_form(self, claim: Among) -> bool:
        """It has none, or it denies a row of digits where the few that are left would do."""
        if self.in_passing and claim.form is Form.EXCLUDED and len(claim.variables) == 1:
            (v,) = claim.variables
            denied = self.model.domains[v] & ~claim.mask
            return bool(self.masks[v] & claim.mask) and not is_single(denied)
        return claim.form is None

    def _witnessed(self, claim: Blocked) -> Iterator[Statement]:
        """Points at the written digits. Inside a case, only at those that the case has written."""
        model, masks, outer = self.model, self.masks, self.outer
        fresh = self.written & ~outer.written if outer else self.written
        yield Statement(
            Role.GIVEN, Among(claim.variables, ~claim.digits, Form.EXCLUDED), silent=True
        )
        marks = 0 if outer or claim.variables[1:] else self._marks(claim.variables[0])
        if is_single(marks & ~claim.digits) and marks.bit_count() in FEW_MARKS:
            yield Statement(Role.GIVEN, Among(claim.variables, marks, Form.LISTED))
            claim = replace(claim, digits=claim.digits & marks)
        seen: dict[int, dict[int, int]] = {}
        for v in claim.variables:
            wanted = claim.digits & (outer.masks[v] if outer else -1)
            if not self.written >> v & 1 or (len(claim.variables) == 1 and not masks[v]):
                copies = (w for w in bits(model.peers[v] & fresh) if masks[w] & wanted)
                seen[v] = {masks[w]: w for w in copies}
        for v in claim.variables if outer else ():
            if outer and self.written >> v & 1 and outer.masks[v] & claim.digits and masks[v]:
                yield Statement(Role.GIVEN, Among((v,), masks[v], Form.LISTED))
        alike: dict[int, list[int]] = {}
        for v, copies_seen in seen.items():
            shown = sum(copies_seen)
            if outer is None and (rest := claim.digits & model.domains[v] & ~shown):
                alike.setdefault(~rest, []).append(v)
            elif outer and shown and (model.domains[v] & ~claim.digits).bit_count() <= 1:
                yield Statement(Role.GIVEN, Among((v,), shown | masks[v], Form.LISTED))
            if shown:
                alike.setdefault(shown, []).append(v)
        for digits, cells in sorted(alike.items(), reverse=True):
            if digits < 0:
                yield Statement(Role.GIVEN, Among(tuple(cells), digits, Form.EXCLUDED))
            else:
                pairs = [(v, w) for v in cells for w in seen[v].values()]
                witnesses = tuple(sorted({w for _, w in pairs}))
                yield Statement(
                    Role.GIVEN, Blocked(tuple(cells), digits, witnesses), self._sight(pairs)
                )

    def _marks(self, v: int) -> int:
        """What a reader may still have pencilled in a cell: also digits that it now sees."""
        in_sight = union(self.masks[w] for w in bits(self.model.peers[v] & self.written))
        return self.pencilled.get(v, 0) & (self.masks[v] | in_sight)

    def _sight(self, pairs: Iterable[tuple[int, int]]) -> tuple[Constraint, ...]:
        return tuple(dict.fromkeys(self.model.why_sees(v, w) for v, w in pairs))


def _said_once(told: list[Statement]) -> tuple[Statement, ...]:
    """Where a variable's candidates are given twice, the narrower are said, in the first place."""
    first: dict[tuple[int, ...], int] = {}
    for at, later in enumerate(told):
        claim = later.claim
        if later.role is Role.GIVEN and not later.silent and isinstance(claim, Among):
            earlier = told[there := first.setdefault(claim.variables, at)]
            if there < at and not claim.mask & ~earlier.claim.leaves()[claim.variables[0]]:
                told[there], told[at] = later, earlier._replace(silent=True)
    return tuple(told)
