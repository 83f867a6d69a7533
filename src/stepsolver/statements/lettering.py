"""The letters that a reader has written in the grid. A digit gets one when a step first argues
about it as a whole, and keeps it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from stepsolver.constraints import Constraint, Model, Relation
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.statements.claims import Claim, Holds, Total
from stepsolver.statements.letters import (
    Called,
    Equal,
    InLetters,
    Lettered,
    LetterPlaces,
    SeesCopies,
    copies_by_cell,
    equalities,
    own_equalities,
)
from stepsolver.statements.painting import Painting
from stepsolver.statements.statement import Role, Statement, cited_by, every_statement

_ALPHABET = "ABCDEFGHJKLMNPQRS"
"""I and O look like digits, and T to Z are for totals."""


@dataclass(frozen=True)
class Lettering:
    model: Model
    found: tuple[Relation, ...] = ()
    """The equalities that steps have found."""
    letters: dict[int, str] = field(default_factory=dict)
    """By cell."""
    used: tuple[str, ...] = ()
    findings: frozenset[Constraint] = frozenset()
    """Those that were stated in letters, and are recalled so."""
    worthwhile: int = -1
    """The cells that may get a letter. For the others it is as quick to say that they are equal."""
    painting: Painting = field(default_factory=Painting)

    @property
    def links(self) -> tuple[Relation, ...]:
        return (*self.model.derived(own_equalities), *self.found)

    def copies(self, v: int) -> int:
        return copies_by_cell(self.links).get(v, 1 << v)

    def heard(
        self, told: Sequence[Statement], written: int
    ) -> tuple[tuple[Statement, ...], "Lettering"]:
        """A step with the letters and colours that it needs, and those that there are after it."""
        told, painting = self.painting.heard(told, self.model, written)
        now = self if painting is self.painting else replace(self, painting=painting)
        return now._lettered(told)

    def _lettered(self, told: Sequence[Statement]) -> tuple[tuple[Statement, ...], "Lettering"]:
        claims = [each.claim for each in told if isinstance(each.claim, LetterPlaces | InLetters)]
        concluded = (each.claim for each in told if each.role is Role.CONCLUDED)
        facts = [c for each in concluded if isinstance(each, Holds) for c in each.constraints]
        if not claims and not self.letters:
            return tuple(told), self._knowing(facts)
        cited = [c for each in every_statement(told) for c in cited_by(each)]
        now, said = self._knowing([c for each in told for c in cited_by(each)]), list[Statement]()
        subjects = [v for claim in claims for v in now._subjects(claim)]
        for v in subjects:
            if v not in now.letters and now.worthwhile >> v & 1:
                naming, now = now._naming(v)
                said.append(naming)
            elif v not in now.letters and (links := now._links_in(now.copies(v))):
                said.append(Statement(Role.NOTED, Equal(bits(now.copies(v))), links))
        subjects += (v for c in cited if c in now.findings for v in c.variables)
        subjects += (v for claim in claims if isinstance(claim, InLetters) for v in claim.variables)
        said += (each for statement in told for each in now._put(statement))
        sums = [fact for fact in facts if not isinstance(fact, Relation)]
        if now.letters.keys() & subjects:
            subjects += (v for fact in sums for v in fact.variables)
        called = now._called(said, subjects)
        if not any(isinstance(each.claim, Total) for each in told):
            plain = [each for each in said if now._only_compares(each)]
            called = replace(called, compared=tuple(v for s in plain for v in s.claim.variables))
            said = [each._replace(silent=True) if each in plain else each for each in said]
        if called.by_letter:
            now = replace(now, findings=now.findings | set(sums))
        heading = [Statement(Role.RULE, called, silent=True)] if called.variables else []
        return (*heading, *said), now._knowing(facts)

    def _subjects(self, claim: LetterPlaces | InLetters) -> Sequence[int]:
        """A lone cell that is found to match a digit with copies takes that digit's letter."""
        if isinstance(claim, InLetters):
            return claim.traded
        cell, (place, *more) = claim.cell, claim.variables
        is_lone = cell not in self.letters and self.copies(cell) == 1 << cell
        takes = place in self.letters or (is_lone and self.copies(place) != 1 << place)
        return [place] if takes and not more and cell not in self.letters else [cell]

    def _naming(self, v: int) -> tuple[Statement, "Lettering"]:
        cells, taken = self.copies(v), self.model.derived(_letters_of_clues)
        letter = next(each for each in _names() if each not in self.used and each not in taken)
        letters = self.letters | dict.fromkeys(bits(cells), letter)
        naming = Statement(Role.NOTED, Lettered(bits(cells), letter), self._links_in(cells))
        return naming, replace(self, letters=letters, used=(*self.used, letter))

    def _put(self, statement: Statement) -> list[Statement]:
        claim = statement.claim
        if isinstance(claim, SeesCopies):
            return [self._of_bare_cells(statement, claim)]
        if not isinstance(claim, LetterPlaces) or claim.variables[1:]:
            return [statement]
        bare = [v for v in (claim.cell, *claim.variables) if v not in self.letters]
        also = self.copies(bare[0]) ^ 1 << bare[0] if len(bare) == 1 else 0
        if not also:
            return [statement]
        links = Statement(Role.RULE, Holds.of(*self._links_in(also)), silent=True)
        return [links, statement._replace(claim=replace(claim, also=bits(also)))]

    def _links_in(self, cells: int) -> tuple[Relation, ...]:
        return tuple(link for link in self.links if mask_of(link.variables) & cells)

    def _of_bare_cells(self, statement: Statement, claim: SeesCopies) -> Statement:
        """That two letters see each other is looked up in the grid."""
        bare = [at for at, v in enumerate(claim.others) if v not in self.letters]
        if not bare:
            return statement._replace(silent=True)
        others, seen, links = zip(
            *((claim.others[at], claim.seen[at], claim.links[at]) for at in bare), strict=True
        )
        fewer = replace(claim, others=others, seen=seen, links=links)
        return statement._replace(claim=fewer, by=fewer.named())

    def _only_compares(self, statement: Statement) -> bool:
        """It says that some cells are equal, which their letters show."""
        claim, cited = statement.claim, cited_by(statement)
        is_recalled = statement.role in (Role.RULE, Role.NOTED) and not statement.silent
        if not is_recalled or not isinstance(claim, Holds) or not cited:
            return False
        return equalities(self.model, cited) == cited and self.letters.keys() >= {*claim.variables}

    def _called(self, said: Sequence[Statement], subjects: Sequence[int]) -> Called:
        spoken = {v for each in every_statement(said) for v in _cells_in(each.claim)}
        cells = sorted(spoken.union(subjects) & self.letters.keys())
        alone = {self.letters[v]: v for v in reversed(subjects) if v in self.letters}
        return Called(tuple(cells), tuple(map(self.letters.__getitem__, cells)), (*alone.values(),))

    def _knowing(self, constraints: Sequence[Constraint]) -> "Lettering":
        """Where two letters turn out to be one digit, the earlier is kept."""
        fresh = [c for c in equalities(self.model, constraints) if c not in self.links]
        if not fresh:
            return self
        now, letters = replace(self, found=(*self.found, *dict.fromkeys(fresh))), {**self.letters}
        for cells in (bits(now.copies(link.variables[0])) for link in fresh):
            if held := {letters[v] for v in cells if v in letters}:
                letters |= dict.fromkeys(cells, min(held, key=self.used.index))
        return replace(now, letters=letters)


def _cells_in(claim: Claim) -> tuple[int, ...]:
    if isinstance(claim, LetterPlaces):
        return claim.cell, *claim.home.variables
    return claim.variables


def _names() -> Iterator[str]:
    return (letter + "′" * primes for primes in count() for letter in _ALPHABET)


def _letters_of_clues(model: Model) -> set[str]:
    """A puzzle may have letters of its own, which stand for its clues' numbers."""
    return {each.name.rpartition(" ")[2] for each in model.variables[model.cell_count :]}
