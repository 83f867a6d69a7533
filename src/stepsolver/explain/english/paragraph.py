"""A step's statements as sentences: premises, what follows from them, cases and the conclusion."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from string import ascii_uppercase

from stepsolver.constraints import AllDifferent, Clue, Count, Sum
from stepsolver.constraints.bits import bits
from stepsolver.explain.english.clauses import amongs, clause, placing, rule
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import a_digit, capitalised, clauses, listing
from stepsolver.statements import (
    Absurd,
    Among,
    Blocked,
    Claim,
    Either,
    Form,
    Holds,
    Link,
    Role,
    Sees,
    Somewhere,
    Statement,
    Total,
    Ways,
    cases_of_split,
    cited_by,
    every_statement,
)
from stepsolver.statements.bosanowa import AtTile
from stepsolver.statements.letters import Called, Lettered
from stepsolver.statements.sums import Cancelled, Spare
from stepsolver.statements.ways import is_pairing

_LETTERS = "TUWYZ"
"""V and X are clues."""
_PREMISES = (Role.RULE, Role.GIVEN, Role.NOTED)
_ROOM_FOR_AND, _ROOM_FOR_SO = 18, 26
"""A sentence takes one more clause while it stays within so many words."""
_INDENT = "  "

Group = list[Statement]
"""Statements that make one clause."""


def paragraph(statements: Sequence[Statement], voice: Voice, continuing: bool = False) -> str:
    """If `continuing`, some of its premises are in the sentence before."""
    writer = _Writer(voice)
    writer.continuing = continuing
    _take_letters(statements, voice)
    cited = (c for each in every_statement(statements) for c in cited_by(each))
    voice.last_listed = ()
    if not continuing and voice.model.houses:
        voice.shown = set()
    voice.sums = [c for c in cited if isinstance(c, Sum)]
    writer.lines[0] += _letters(statements, voice)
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


def _letters(statements: Sequence[Statement], voice: Voice) -> list[str]:
    """A total gets a letter if it is spoken of again and again. In an idea it keeps that letter,
    and needs none while it is "the total" of the clue in the title, outside any equation."""
    spoken = [each.claim for each in every_statement(statements) if not each.silent]
    mentions = Counter(v for claim in spoken for v in claim.variables)
    totals = [v for v in mentions if voice.model.variables[v].role == "total"]
    equations = (c for c in spoken if isinstance(c, Total | Holds) and c.variables[1:])
    terms = {v for claim in equations for v in claim.variables}
    if voice.terse:
        totals = [v for v in totals if v in terms or not voice.goes_by_role(v)]
    else:
        totals = [v for v in totals if mentions[v] > 1]
    fresh = (v for v in totals if v not in voice.short_names)
    letters = dict(zip(fresh, _LETTERS[len(voice.short_names) :], strict=False))
    meanings = [f"{letter} be {voice.name(v)}" for v, letter in letters.items()]
    voice.short_names |= letters
    voice.named |= {c.clue for c in voice.sums if not letters.keys().isdisjoint(c.variables)}
    return [f"Let {listing(meanings)}."] if meanings else []


def _take_letters(statements: Sequence[Statement], voice: Voice) -> None:
    """A digit that a step is about goes by its letter."""
    called = next((s.claim for s in statements if isinstance(s.claim, Called)), Called(()))
    voice.letters = dict(zip(called.variables, called.letters, strict=True))
    voice.lettered = {v: voice.letters[v] for v in called.by_letter}
    voice.lettered = voice.with_letters(called.compared)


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


class _Writer:
    """Keeps one sentence open, for the next clause to join if it fits."""

    def __init__(self, voice: Voice, supposing: bool = False) -> None:
        self.voice, self.supposing = voice, supposing
        self.lines: list[list[str]] = [[]]
        self.continuing = supposing
        self.sentence = ""
        self.last = ""
        """The last clause came in by "if", "then", "and" ("both" for a second), "but" or "so"."""
        self.is_working = False
        """The last clause was a sum at a tile, which has yet to be read as a number."""
        self.is_needed = False
        """The last clause said that a house needs a digit."""
        self.ways = 0
        self.listed: tuple[int, ...] = ()
        """The variables for which the open sentence has listed so many `ways`."""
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
            self.voice.doubtful = first.role is Role.DERIVED and breaks and ahead is rest[0]
            if first.role is Role.SUPPOSED:
                self.standing *= not self.sentence
                self._close()
                self.standing += not any(each.is_absurd for each in first.body)
                if cases:
                    self._listed_case(first, cases)
                else:
                    self._case(first)
            elif isinstance(first.claim, Absurd):
                self._absurd(first)
            elif first.role is Role.NOTED and first.claim.is_instruction:
                self._add(self._words(group), "so", None)
                self._close()
                self.last = "call" * isinstance(first.claim, Lettered)
            elif isinstance(first.claim, Spare):
                self._add(f"with {first.claim.room or 'nothing'} to spare", "spare", None)
            elif self.listed and (needed := _needed(first, self.listed)):
                self._place(first, needed)
            elif first.role in _PREMISES:
                objects = ahead is not None and ahead.claim == Absurd(())
                is_turn = self.last in ("so", "but") or rest[:1] == [ahead]
                self._premise(self._words(group), objects and is_turn)
            else:
                self._inference(group)
            self.is_working = isinstance(first.claim, AtTile) and bool(self.sentence)
            self.is_needed = isinstance(first.claim, Somewhere) and first.claim.is_anywhere

    # Sentences

    def _close(self) -> None:
        if self.sentence:
            self.lines[-1].append(f"{capitalised(self.sentence)}.")
        self.sentence, self.last, self.listed = "", "", ()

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

    def _place(self, statement: Statement, claim: Somewhere | Count) -> None:
        """Goes on from a list of ways."""
        is_anywhere = set(claim.variables) >= set(self.listed)
        if isinstance(claim, Count):
            first, *others = bits(claim.masks[0] & self.voice.model.symbols)
            words = listing([a_digit(first), *others], "or")
        else:
            words = placing(claim, self.voice, is_anywhere)
        words += self._causes(statement, claim.variables)
        joiner = (
            ", and "
            if self.last == "with"
            else ", each with "
            if is_anywhere and self.ways > 1
            else ", with "
        )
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
            self.supposing and self.is_working and isinstance(first.claim, Among)
        ):
            self._add(words, "so", ", so ")
        elif first.link or (self.supposing and self.last == "so"):
            self._add(words, "then", None, "then ")
        else:
            joins = self.last not in ("so", "with") and self._fits(words, _ROOM_FOR_SO)
            is_first = not self.sentence and not any(self.lines)
            opener = "" if (is_first and not self.continuing) or self.last == "call" else "so "
            self._add(words, "so", ", so " if joins else None, opener)
        if isinstance(first.claim, Ways):
            self.listed, self.ways = first.claim.variables, len(first.claim.ways)
        else:
            self.listed = ()
        is_choice = isinstance(first.claim, Either) and len(group) == 1 and not self.supposing
        self.standing = len(first.claim.variables) * is_choice
        if self.last == "then" and not first.link:
            self.last = "so"

    def _absurd(self, statement: Statement) -> None:
        voice, claim = self.voice, statement.claim
        broken = [c for c in statement.by if not c.clue.is_house and not c.clue.is_finding]
        words = clause(claim, voice)
        if broken and not claim.variables:
            words = f"breaks {voice.clues(broken)}"
        elif self.is_needed and not statement.by and not claim.variables:
            words = "has no place left"
        words += self._causes(statement)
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
        return words + self._causes(
            first._replace(by=tuple(c for s in group for c in s.by)), voice.shown
        )

    def _causes(self, statement: Statement, near: Iterable[int] = ()) -> str:
        """In brackets, what it follows by, unless that goes without saying."""
        claim, voice = statement.claim, self.voice
        is_fresh = not voice.terse or statement.link
        by = [
            c for c in statement.by if c.clue not in voice.named or (is_fresh and c.clue.is_house)
        ]
        by = [c for c in by if c.clue is not voice.heading and c not in claim.named()]
        names_another = any(not c.clue.is_house for c in by)
        if voice.terse and statement.role is Role.CONCLUDED and names_another:
            # Beside another clue's name, its own has to be given again.
            by = [c for c in statement.by if c in by or (c.clue.naming and not c.clue.is_house)]
        if isinstance(claim, Sees | Blocked):
            by = [c for c in by if not c.clue.is_house]
        if statement.link and not isinstance(claim, Ways):
            by = list(statement.by)
        if origin := statement.origin:
            had = voice.codes(claim.variables[0], origin.had, "and") if origin.had else ""
            source = f"all that the lines above leave of {had}" if had else "by the lines above"
            return f" ({'as supposed' if origin.supposed else source})"
        if voice.terse and not isinstance(claim, Cancelled):
            if isinstance(claim, Among) and not statement.link:
                by = [c for c in by if not c.clue.is_house] or by
            voice.named.update(c.clue for c in by if not c.clue.is_finding)
            return f" ({voice.tags(by, near)})" if by else ""
        houses = [c for c in by if c.clue.is_house and isinstance(c, AllDifferent)]
        others = [c for c in by if c not in houses]
        parts = [f"by {voice.clues(others, briefly=bool(statement.link))}"] if others else []
        if houses:
            lead = "" if statement.link or isinstance(claim, Holds) else "no repeat in "
            parts.append(lead + voice.clues(houses))
        return f" ({'; '.join(parts)})" if parts else ""
