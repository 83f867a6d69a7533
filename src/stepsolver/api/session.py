"""A player's calls. Each function asks one question of a new `Session`."""

from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from stepsolver.api.hint import DETAILS, Detail, Hint, ladder
from stepsolver.api.options import level_of, one_of
from stepsolver.api.partial import as_read, is_partial
from stepsolver.api.questions import NEXT_DIGIT, Question, read_question
from stepsolver.api.working import working
from stepsolver.formats import Rules, read_position, with_rules
from stepsolver.formats.partial import without_spoilers
from stepsolver.formats.position import Entries, Marks
from stepsolver.formats.stored import for_player
from stepsolver.proof import Searcher
from stepsolver.puzzle import Position, Puzzle
from stepsolver.rules import compile_puzzle
from stepsolver.solving.foresight import Foresight
from stepsolver.watching import Signal, check_in

if TYPE_CHECKING:
    from stepsolver.api.check import Check
    from stepsolver.api.walkthrough import Walkthrough

T = TypeVar("T")

_MOST_KEPT = 16


class Session:
    """One puzzle and what has been worked out about it. It takes one call at a time.

    Its methods answer as the functions of their names do.
    """

    def __init__(self, puzzle: Puzzle, *, rules: Rules = None, lift_fog: bool = False) -> None:
        self.puzzle = without_spoilers(for_player(with_rules(puzzle, rules, lift_fog)))
        self._known = Foresight(self.puzzle, compile_puzzle(self.puzzle))
        self._kept: dict[Hashable, Any] = {}

    @classmethod
    def _searching_by(cls, search: Searcher, puzzle: Puzzle) -> "Session":
        """For a browser, which has no CP-SAT."""
        session = cls(puzzle)
        session._known = Foresight(session.puzzle, session._known.model, search)
        return session

    def hint(
        self,
        *,
        entries: Entries = None,
        marks: Marks = None,
        corner: Marks = None,
        known: str | None = None,
        idea: int | str = "all",
        cell: str | None = None,
        why_not: str | None = None,
        available: bool = False,
        detail: Detail | None = None,
        max_level: str = "trial",
        assume_unique: bool = False,
        timeout: float | None = None,
        cancel: Signal | None = None,
    ) -> Hint:
        """Another `detail` or `idea` from the same position solves nothing again."""
        with working(timeout, cancel):
            position = read_position(self.puzzle, entries, marks, corner, known)
            question = read_question(self.puzzle, position, idea, cell, why_not, available)
            return self._hint_at(position, question, detail, max_level, assume_unique)

    def _hint_at(
        self,
        position: Position,
        question: Question = NEXT_DIGIT,
        detail: str | None = None,
        max_level: str = "trial",
        assume_unique: bool = False,
    ) -> Hint:
        """For the command and the page, which read the position themselves."""
        if detail is not None:
            one_of("detail", detail, DETAILS)
        asked = question.about, level_of(max_level), assume_unique and not is_partial(self.puzzle)
        climb = ladder
        if self.puzzle.fog:
            from stepsolver.api.fog.hint import ladder_in_fog as climb
        rung = self._once(climb, position, *asked)
        return as_read(rung(detail, question.idea), self.puzzle, assume_unique)

    def walkthrough(
        self,
        *,
        entries: Entries = None,
        full: bool = False,
        max_level: str = "trial",
        check: bool = False,
        assume_unique: bool = False,
        timeout: float | None = None,
        cancel: Signal | None = None,
    ) -> "Walkthrough":
        if self.puzzle.fog:
            from stepsolver.api.fog.walkthrough import walk_through_fog as walk_through
        else:
            from stepsolver.api.walkthrough import walk_through

        asked = level_of(max_level), assume_unique and not is_partial(self.puzzle), full, check
        with working(timeout, cancel):
            result = self._once(walk_through, read_position(self.puzzle, entries), *asked)
        return as_read(result, self.puzzle, assume_unique)

    def check(self, *, entries: Entries = None) -> "Check":
        if self.puzzle.fog:
            from stepsolver.api.fog.looking import check_in_fog as check_entries
        else:
            from stepsolver.api.check import check_entries

        position = read_position(self.puzzle, entries)
        return as_read(check_entries(self._known, position), self.puzzle)

    def _sight_at(self, position: Position) -> Puzzle:
        """For the page: what can be seen of a fog puzzle."""
        from stepsolver.api.fog.looking import in_sight, light_of

        return in_sight(self._known, light_of(self._known, position)).puzzle

    def _once(self, work: Callable[..., T], position: Position, *options: Hashable) -> T:
        check_in()
        notes: tuple[Mapping[Any, Any], ...]
        notes = position.entries, position.marks, position.corner, position.known
        key = work, options, *(frozenset(each.items()) for each in notes)
        found: T = self._kept.pop(key, None) or work(self._known, position, *options)
        self._kept[key] = found
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return found


def hint(
    puzzle: Puzzle,
    *,
    entries: Entries = None,
    marks: Marks = None,
    corner: Marks = None,
    known: str | None = None,
    idea: int | str = "all",
    cell: str | None = None,
    why_not: str | None = None,
    available: bool = False,
    detail: Detail | None = None,
    max_level: str = "trial",
    assume_unique: bool = False,
    rules: Rules = None,
    lift_fog: bool = False,
    timeout: float | None = None,
    cancel: Signal | None = None,
) -> Hint:
    """The cheapest argument found for a next placement, or else the mistakes in the position.

    With a `detail`, the result holds only what that detail may reveal. Without one, `text` is that
    of `reason`, and `steps`, `ideas` and `placed` are complete. With an `idea`, `text` is just that
    one. `cell` asks for that cell's digit, `why_not` ("r4c5=6") why a digit cannot go in a cell,
    and `available` for the cells that can be filled now.

    Raises OutOfTimeError after `timeout` seconds, and CancelledError once `cancel` is set.
    """
    with working(timeout, cancel):
        return Session(puzzle, rules=rules, lift_fog=lift_fog).hint(
            entries=entries,
            marks=marks,
            corner=corner,
            known=known,
            idea=idea,
            cell=cell,
            why_not=why_not,
            available=available,
            detail=detail,
            max_level=max_level,
            assume_unique=assume_unique,
        )


def walkthrough(
    puzzle: Puzzle,
    *,
    entries: Entries = None,
    full: bool = False,
    max_level: str = "trial",
    check: bool = False,
    assume_unique: bool = False,
    rules: Rules = None,
    lift_fog: bool = False,
    timeout: float | None = None,
    cancel: Signal | None = None,
) -> "Walkthrough":
    """Every step from the givens and `entries`. Unless `full`, only what a placement rests on.

    Raises OutOfTimeError after `timeout` seconds, and CancelledError once `cancel` is set.
    """
    with working(timeout, cancel):
        return Session(puzzle, rules=rules, lift_fog=lift_fog).walkthrough(
            entries=entries,
            full=full,
            max_level=max_level,
            check=check,
            assume_unique=assume_unique,
        )


def check(
    puzzle: Puzzle, *, entries: Entries = None, rules: Rules = None, lift_fog: bool = False
) -> "Check":
    """The rules that cannot be completed, each by itself, from the givens and the entries.

    An entry may be wrong and break no rule yet; `hint` finds those.
    """
    return Session(puzzle, rules=rules, lift_fog=lift_fog).check(entries=entries)
