"""A step's statements as sentences: premises, what follows from them, cases and the conclusion."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from string import ascii_uppercase

from stepsolver.constraints import Clue, Count, Sum
from stepsolver.constraints.bits import bits
from stepsolver.explain.english.causes import causes
from stepsolver.explain.english.clauses import amongs, clause, placing, rule
from stepsolver.explain.english.unknowns import name_totals, take_letters
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import a_digit, capitalised, clauses, listing
from stepsolver.statements import (
    Absurd,
    Among,
    Claim,
    Either,
    Form,
    Holds,
    Link,
    Role,
    Somewhere,
    Statement,
    Total,
    Ways,
    cases_of_split,
    cited_by,
    every_statement,
)
from stepsolver.statements.bosanowa import AtTile
from stepsolver.statements.letters import Lettered
from stepsolver.statements.outside import Makes
from stepsolver.statements.sums import Spare
from stepsolver.statements.ways import is_pairing

_PREMISES = (Role.RULE, Role.GIVEN, Role.NOTED)
_ROOM_FOR_AND, _ROOM_FOR_SO = 18, 26
"""A sentence takes one more clause while it stays within so many words."""
_INDENT = "  "
_PLAINLY_ABSURD = Statement(Role.DERIVED, Absurd(()))

Group = list[Statement]
"""Statements that make one clause."""


def paragraph(statements: Sequence[Statement], voice: Voice, continuing: bool = False) -> str:
    """If `continuing`, some of its premises are in the sentence before."""
    writer = _Writer(voice)
    writer.continuing = continuing
    take_letters(statements, voice)
    cited = (c for each in every_statement(statements) for c in cited_by(each))
    voice.last_listed = ()
    if not continuing and voice.model.houses:
        voice.shown = set()
    voice.sums = [c for c in cited if isinstance(c, Sum)]
    writer.lines[0] += name_totals(statements, voice)
    writer.write(statements)
    return writer.text()


def plain_argument(premises: Sequence[Claim], conclusion: Claim, voice: Voice) -> str:
    """As `paragraph`, for claims that are a clause each and need no cause in brackets."""
    writer = _Writer(voice)
    for claim in premises:
        voice.current = ()
        writer._premise(clause(claim, voice), objects=False)
        voice.previous = voice.current
    words = clause(conclusion, voice)
    writer._add(words, "so", ", so " if writer._fits(words, _ROOM_FOR_SO) else None, "so ")
    return writer.text()


def case_letter(case: int) -> str:
    return ascii_uppercase[case % len(ascii_uppercase)]


def sole_clue(statements: Sequence[Statement]) -> Clue | None:
    """The one drawn clue that a step is about, if it binds as the rules put it."""
    if any(each.is_absurd for each in statements):
        return None
    cited = (c for each in every_statement(statements) for c in cited_by(each))
    clues = {c.clue for c in cited if not c.clue.is_house and not c.clue.is_finding}
    clue = clues.pop() if len(clues) == 1 else None
    return clue if clue and clue.rule is not None and clue.cells else None


def _groups(statements: Sequence[Statement]) -> Iterator[Group]:
    def kind(statement: Statement) -> object:
        claim = statement.claim
        if statement.role is Role.RULE and type(claim) is Holds and not claim.record:
            clue = claim.constraints[0].clue
            return object() if clue.is_finding else clue.is_house or clue
        is_plain = statement.role is not Role.SUPPOSED and not (statement.link or statement.origin)
        if is_plain and isinstance(statement.claim, Among | Either):
            return statement.role, type(statement.claim)
        return statement.role if statement.role is Role.CONCLUDED else object()

    spoken = (each for each in statements if not each.silent)
    return (list(group) for _, group in groupby(spoken, kind))


def _needed(statement: Statement, listed: tuple[int, ...]) -> Somewhere | Count | None:
    """What it says that each of some ways has: digits in some cells, or one of a set in any."""
    match statement.claim:
        case Somewhere(cells, _, None) if statement.role is Role.DERIVED and cells[1:]:
            return statement.claim if set(cells) <= set(listed) else None
        case Holds(cells, (Count(low=1) as count,)) if statement.role is Role.CONCLUDED:
            is_plain = len(set(count.masks)) == 1 and count.high >= len(cells)
            return count if is_plain and set(cells) == set(listed) else None
    return None


def _goes_without_saying(case: Statement) -> bool:
    """All that the case comes to is what it supposes: "if r1c1=2, then r1c1 is not 3"."""
    claim, spoken = case.claim, [each.claim for each in case.body if not each.silent]
    if not isinstance(claim, Among) or claim.variables[1:] or case.link or not spoken:
        return False
    return all(
        isinstance(c, Among) and c.variables == claim.variables and not claim.mask & ~c.mask
        for c in spoken
    )


def _excess(claim: Claim) -> str:
    """How a worked total misses, if that is what breaks a case."""
    if isinstance(claim, Makes) and claim.digits:
        return "too little" if claim.most else "too much"
    if isinstance(claim, Total) and claim.working[1:] and claim.low != claim.high:
        return "too little" if claim.low is None else "too much"
    return ""


class _Writer:
    """Keeps one sentence open, for the next clause to join if it fits."""

    def __init__(self, voice: Voice, supposing: bool = False) -> None:
        self.voice, self.supposing = voice, supposing
        self.lines: list[list[str]] = [[]]
        self.continuing = supposing
        self.sentence = ""
        self.last = ""
        """The last clause came in by "if", "then", "and" ("both" for a second), "but" or "so"."""
        self.said: Claim | None = None
        """That of the last clause, while its sentence is open."""
        self.listed: Ways | None = None
        """The ways that the open sentence has listed, while more can be said of them."""
        self.standing = 0
        """The cases that did not break, or the options of an either-or, that were last told."""

    def text(self) -> str:
        self._close()
        return "\n".join(" ".join(line) for line in self.lines if line)

    def write(self, statements: Sequence[Statement]) -> None:
        groups = list(_groups(statements))
        cases = cases_of_split(statements)
        for at, group in enumerate(groups):
            first, rest = group[0], [each[0] for each in groups[at + 1 :]]
            ahead = next((each for each in rest if each.role not in _PREMISES), None)
            follows = groups[at + 1] if rest and rest[0].is_inference else []
            self.voice.upcoming = tuple(v for each in follows for v in each.claim.variables)
            breaks = ahead is not None and isinstance(ahead.claim, Absurd)
            is_last = first.role is Role.DERIVED and breaks and ahead is rest[0]
            is_judged = is_last and self.supposing and rest[0] == _PLAINLY_ABSURD
            excess = _excess(first.claim) if is_judged else ""
            self.voice.doubtful = is_last and not excess
            if first.role is Role.SUPPOSED:
                self.standing *= not self.sentence
                self._close()
                self.standing += not any(each.is_absurd for each in first.body)
                if cases:
                    self._listed_case(first, cases)
                elif not _goes_without_saying(first):
                    self._case(first)
            elif isinstance(first.claim, Absurd):
                self._absurd(first)
            elif first.role is Role.NOTED and first.claim.is_instruction:
                self._add(self._words(group), "so", None)
                self._close()
                self.last = "call" * isinstance(first.claim, Lettered)
            elif isinstance(first.claim, Spare):
                self._add(f"with {first.claim.room or 'nothing'} to spare", "spare", None)
            elif self.listed and (needed := _needed(first, self.listed.variables)):
                self._place(first, needed, self.listed)
            elif first.role in _PREMISES:
                objects = ahead is not None and ahead.claim == Absurd(())
                is_turn = self.last in ("so", "but") or rest[:1] == [ahead]
                self._premise(self._words(group), objects and is_turn)
            else:
                self._inference(group)
            if excess:
                self.sentence, self.voice.has_failed = f"{self.sentence}, {excess}", True
            self.said = first.claim if self.sentence else None

    # Sentences

    def _close(self) -> None:
        if self.sentence:
            self.lines[-1].append(f"{capitalised(self.sentence)}.")
        self.sentence, self.last, self.listed = "", "", None

    def _add(self, words: str, how: str, joiner: str | None, opener: str = "") -> None:
        """Joins the open sentence, or with no `joiner` opens the next."""
        if joiner is None or not self.sentence:
            self._close()
            self.sentence = opener + words
        else:
            self.sentence += joiner + words
        self.last = how

    def _fits(self, words: str, room: int) -> bool:
        return self.sentence.count(" ") + words.count(" ") + 2 <= room

    def _premise(self, words: str, objects: bool) -> None:
        self.standing *= not self.sentence
        if not words:
            return
        if objects and self.last == "but":
            self._add(words, "but", ", and ")
        elif objects and (self.sentence or self.lines[-1]):
            self._add(
                words, "but", ", but " if self._fits(words, _ROOM_FOR_SO + 4) else None, "but "
            )
        elif self.last == "if":
            self._add(words, "and", ", ")
        else:
            joins = self.last == "and" and self._fits(words, _ROOM_FOR_AND)
            self._add(words, "both" if joins else "and", ", and " if joins else None)

    def _place(self, statement: Statement, claim: Somewhere | Count, listed: Ways) -> None:
        """Goes on from a list of ways."""
        is_anywhere = set(claim.variables) >= set(listed.variables)
        if isinstance(claim, Count):
            first, *others = bits(claim.masks[0] & self.voice.model.symbols)
            words = listing([a_digit(first), *others], "or")
        else:
            words = placing(claim, self.voice, is_anywhere)
        words += causes(statement, self.voice, claim.variables)
        lead = ", each with " if is_anywhere and listed.ways[1:] else ", with "
        joiner = ", and " if self.last == "with" else lead
        self.sentence, self.last = self.sentence + joiner + words, "with"
        self.voice.previous, self.voice.shown = (), set(claim.variables)

    def _inference(self, group: Group) -> None:
        first, words = group[0], self._words(group)
        is_left = all(isinstance(s.claim, Among) and s.claim.form is Form.LEFT for s in group)
        if self.last == "spare":
            self._add(words, "so", ", ")
        elif is_left and (self.sentence or any(self.lines) or self.continuing):
            joins = self._fits(words, _ROOM_FOR_SO + 4)
            self._add(words, "so", ", leaving " if joins else None, "that leaves ")
        elif isinstance(first.claim, Ways) and is_pairing(first.claim) and self.sentence:
            self._add(words, "so", ", and ")
        elif self.standing > 1:
            self._add(words, "so", None, "either way, " if self.standing == 2 else "in each case, ")
        elif self.last == "if":
            self._add(words, "then", ", then ")
        elif (first.link is Link.STRONG and self.last == "then") or (
            self.supposing and isinstance(self.said, AtTile) and isinstance(first.claim, Among)
        ):
            self._add(words, "so", ", so ")
        elif first.link or (self.supposing and self.last == "so"):
            self._add(words, "then", None, "then ")
        else:
            joins = self.last not in ("so", "with") and self._fits(words, _ROOM_FOR_SO)
            is_first = not self.sentence and not any(self.lines)
            opener = "" if (is_first and not self.continuing) or self.last == "call" else "so "
            self._add(words, "so", ", so " if joins else None, opener)
        self.listed = first.claim if isinstance(first.claim, Ways) else None
        is_choice = isinstance(first.claim, Either) and len(group) == 1 and not self.supposing
        self.standing = len(first.claim.variables) * is_choice
        if self.last == "then" and not first.link:
            self.last = "so"

    def _absurd(self, statement: Statement) -> None:
        voice, claim = self.voice, statement.claim
        broken = [c for c in statement.by if not c.clue.is_house and not c.clue.is_finding]
        words = clause(claim, voice)
        if broken and not claim.variables:
            clue, *others = {c.clue for c in broken}
            is_theirs = not others and len(clue.cells) == 2 and voice.shown == {*clue.variables}
            words = f"breaks {voice.it_or(clue) if is_theirs else voice.clues(broken)}"
        elif isinstance(self.said, Somewhere) and statement == _PLAINLY_ABSURD:
            words = "has no place left" if self.said.is_anywhere else words
        words += causes(statement, voice)
        if (self.last == "but" or voice.has_failed) and self.supposing and not statement.by:
            return
        joins = self.last != "but" and self.sentence
        self._add(words, "so", ", which " if joins else None, "that ")

    def _case(self, case: Statement) -> None:
        inner = _Writer(self.voice, supposing=True)
        self.voice.previous = ()
        inner._add(inner._words([case]), "if", None, "if ")
        if case.link is Link.MIRRORED:
            inner.sentence += ", every link runs the other way round the loop"
        else:
            inner.write(case.body)
        self.lines[-1].append(inner.text())
        self.voice.previous = ()

    def _listed_case(self, case: Statement, cases: Sequence[Statement]) -> None:
        """A case of a split: a line for each step in it."""
        self.voice.previous = ()
        at = next(at for at, each in enumerate(cases) if each is case)
        lead = f"Case {case_letter(at)}: suppose" if len(cases) > 1 else "Suppose"
        self.lines.append([f"{lead} that {self._words([case])}."])
        steps = [each.body for each in case.body if each.role is Role.INFERRED]
        for body in (*steps, [each for each in case.body if each.role is not Role.INFERRED]):
            self.voice.previous, self.voice.named = (), set()
            inner = _Writer(self.voice)
            inner.write(body)
            if text := inner.text():
                self.lines.append([f"{_INDENT}- " + f"\n{_INDENT * 2}".join(text.splitlines())])
        self.voice.previous = ()
        self.lines.append([])

    # Clauses

    def _words(self, group: Group) -> str:
        voice, first = self.voice, group[0]
        voice.current, voice.has_failed = (), False
        if first.role is Role.RULE:
            demands = [c for each in group for c in cited_by(each)]
            words = rule(Holds.of(*demands) if group[1:] else first.claim, voice)
        elif isinstance(first.claim, Among):
            # What one cell of a letter loses they all do, so the letter is given beside it.
            plain, voice.lettered = voice.lettered, voice.with_letters(voice.letters)
            words = amongs([each.claim for each in group if isinstance(each.claim, Among)], voice)
            voice.lettered = plain
        else:
            words = clauses([clause(each.claim, voice) for each in group])
        voice.previous, voice.shown = voice.current, {v for s in group for v in s.claim.variables}
        whole = first._replace(by=tuple(c for s in group for c in s.by))
        return words + causes(whole, voice, voice.shown)
