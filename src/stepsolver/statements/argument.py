"""What a reason uses to say itself in statements."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from stepsolver.constraints import ClueRecord, Constraint, Model
from stepsolver.constraints.bits import is_single, mask_of
from stepsolver.statements.claims import (
    Absurd,
    Among,
    Blocked,
    Claim,
    Either,
    Form,
    Holds,
    Inferred,
    Sees,
    Somewhere,
    Total,
    Unique,
)
from stepsolver.statements.evidence import Effect, Evidence
from stepsolver.statements.statement import Link, Role, Statement


class Argument:
    """Collects statements in reading order. Each joins the case that is open."""

    def __init__(
        self, model: Model, before: Sequence[int], effect: Effect, evidence: Evidence
    ) -> None:
        self.model = model
        self.evidence = evidence
        """The reason's own, if it has any."""
        self.cited = Evidence()
        """What the statements so far take from outside the step."""
        self._before, self._effect = before, effect
        self._said: list[Statement] = []
        self._is_split = False

    # What is known

    def known(self, v: int) -> int:
        """The candidates that the evidence leaves."""
        return self.evidence.known(self.model, v)

    @property
    def masks(self) -> list[int]:
        """`known`, for every variable."""
        return [self.known(v) for v in range(len(self.model.variables))]

    def rule(
        self, *constraints: Constraint, record: ClueRecord | None = None, silent: bool = False
    ) -> None:
        """Demands of one clue, some houses, or a finding. `silent` if they only define a name."""
        self.cited.cite(*constraints)
        self._said.append(
            Statement(Role.RULE, Holds.of(*constraints, record=record), silent=silent)
        )

    def assume(self, unique: Unique) -> None:
        """An appeal to there being one answer."""
        self._said.append(Statement(Role.RULE, unique))

    def given(
        self, variables: Iterable[int], mask: int, form: Form | None = None, silent: bool = False
    ) -> None:
        """The board has each variable within the mask."""
        domains = self.model.domains
        if narrowed := tuple(v for v in variables if domains[v] & ~mask):
            self._give(Among(narrowed, mask, form), silent)

    def premises(self, variables: Iterable[int] | None = None, silent: bool = False) -> None:
        """What the evidence knows of these variables, or of all, unless it has been said."""
        absent, said = self.evidence.absent, self.cited.absent
        for v in list(absent) if variables is None else variables:
            if absent.get(v, 0) & ~said.get(v, 0):
                # To have said what a filled cell is not is to have said enough.
                enough = v in said and is_single(self.known(v))
                self.given([v], self.known(v), silent=silent or enough)

    def blocked(self, cells: Iterable[int], digits: int) -> None:
        """As `given`, for digits that the reader is to be shown in sight of the cells."""
        if listed := tuple(cells):
            self._give(Blocked(listed, digits), False)

    # What follows

    def note(self, claim: Claim, *by: Constraint) -> None:
        """An observation that stands by itself, as a premise does."""
        self._infer(Role.NOTED, claim, by)

    def so(self, claim: Claim, *by: Constraint, link: Link | None = None) -> None:
        self._infer(Role.DERIVED, claim, by, link)

    def places(self, home: Constraint, digits: int, cells: Iterable[int]) -> None:
        """A house or a clue needs the digits, and has no other cells for them."""
        kept = tuple(cells)
        self.given((v for v in dict.fromkeys(home.variables) if v not in kept), ~digits, None, True)
        self.note(Somewhere(kept, digits, home), home)

    def sees(self, cells: Iterable[int], others: Iterable[int], silent: bool = False) -> None:
        """Each of the cells sees each of the others. The two may be the same."""
        claim = Sees(tuple(cells), tuple(others))
        self.note(claim, *self.model.separating(mask_of(claim.variables), mask_of(claim.others)))
        self._said[-1] = self._said[-1]._replace(silent=silent)

    def one_has(self, digit: int, holders: Sequence[int], onlookers: Iterable[int]) -> None:
        """It follows that one of the holders is the digit (a mask). The onlookers see them all."""
        self.so(Either(tuple(holders), (digit,) * len(holders)))
        self.sees(onlookers, holders)

    def beyond(self, v: int, low: int | None, high: int | None, *by: Constraint) -> None:
        """A variable would have to be within bounds that it has no code for."""
        self.so(Total.of([(v, 1)], low, high), *by)
        self.impossible()

    def impossible(self, *by: Constraint, emptied: int | None = None) -> None:
        self.so(Absurd(() if emptied is None else (emptied,)), *by)

    @contextmanager
    def suppose(self, claim: Claim, link: Link | None = None) -> Iterator[None]:
        """What is said inside holds in this case. State its rules before it."""
        outer, self._said = self._said, []
        yield
        outer.append(Statement(Role.SUPPOSED, claim, body=tuple(self._said), link=link))
        self._said = outer

    @contextmanager
    def silently(self) -> Iterator[None]:
        first = len(self._said)
        yield
        self._said[first:] = (each._replace(silent=True) for each in self._said[first:])

    def step(self, technique: str, level: int, statements: Sequence[Statement]) -> None:
        """A whole step of a case. It brings its own premises."""
        self._is_split = True
        heading = Inferred((), technique, level)
        self._said.append(Statement(Role.INFERRED, heading, body=tuple(statements)))

    def conclude(
        self,
        *by: Constraint,
        allowed: Mapping[int, int] | None = None,
        silent: bool = False,
        form: Form | None = None,
    ) -> None:
        """What the step does. `allowed` is what the argument itself leaves to changed variables.

        "r1c1 is at most 4" is plainer than the removals that happen to be used, and is then done.
        It is `silent` if the statement before it has said all of it in other words.
        """
        removed, placed, facts, broken = self._effect
        if self._said and self._said[-1].is_absurd:
            return
        first = len(self._said)
        if broken:
            self.impossible(*by)
        for v, digit in placed:
            self._infer(Role.CONCLUDED, Among((v,), 1 << digit), by)
        alike: dict[tuple[int, int, Form | None], list[int]] = {}
        for v, gone in removed:
            domain = self.model.domains[v]
            left = (allowed or {}).get(v, 0) & domain
            key = (domain, left, form) if left else (domain, domain & ~gone, Form.EXCLUDED)
            alike.setdefault(key, []).append(v)
        for (_, mask, its_form), variables in alike.items():
            self._infer(Role.CONCLUDED, Among(tuple(variables), mask, its_form), by)
        if facts:
            self._infer(Role.CONCLUDED, Holds.of(*facts), by)
        if silent and not broken:
            self._said[first:] = (each._replace(silent=True) for each in self._said[first:])

    def finished(self) -> tuple[Statement, ...]:
        """With the evidence that has gone unsaid."""
        said, self._said = self._said, []
        if not self._is_split:
            by_clue: dict[object, list[Constraint]] = {}
            for c in self.evidence.constraints:
                if c not in self.cited.constraints:
                    source = c if c.clue.is_finding else c.clue.is_house or c.clue
                    by_clue.setdefault(source, []).append(c)
            for constraints in by_clue.values():
                self.rule(*constraints)
            self.premises()
        at = next((i for i, s in enumerate(said) if s.role not in (Role.RULE, Role.GIVEN)), 0)
        return (*said[:at], *self._said, *said[at:])

    def _give(self, claim: Claim, silent: bool) -> None:
        for v, mask in claim.leaves().items():
            self.cited.lacks(v, self.model.domains[v] & ~mask & ~self._before[v])
        self._said.append(Statement(Role.GIVEN, claim, silent=silent))

    def _infer(
        self, role: Role, claim: Claim, by: Sequence[Constraint], link: Link | None = None
    ) -> None:
        self.cited.cite(*by)
        self._said.append(Statement(role, claim, tuple(dict.fromkeys(by)), link=link))
