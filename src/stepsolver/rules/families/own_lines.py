"""Lines that hold a setter's own rule: on two cells at a time, or on the whole line."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, ValidationInfo, model_validator

from stepsolver.constraints import Builder, ClueName
from stepsolver.errors import UnsupportedError
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid
from stepsolver.rules.own.formulas import formula
from stepsolver.rules.own.language import Language, Machine, any_path, by_windows
from stepsolver.rules.own.named import Named
from stepsolver.rules.own.primitives import Pairs, add_pair, add_pattern, pair_words
from stepsolver.rules.own.regex import matching
from stepsolver.rules.params import Bool, Digit, Int, OneCell, Path, PathOrEmpty, board_of
from stepsolver.rules.paths import open_piece, steps
from stepsolver.rules.wording import either

MOST_SYMBOLS = 36
MOST_CELLS = 256
_MOVE = re.compile(r"([0-9]{1,3}(?:,[0-9]{1,3})*+)>([0-9]{1,6})")


def refusal(name: str, size: str) -> UnsupportedError:
    return UnsupportedError(f"the rule {name!r} is too large to work out {size}")


class OwnRelation(Named):
    """A setter's own rule on two cells. Each digit `a` on the line and the next one `b` are one of
    `pairs`, or pass the test `where`. With `among "all"` so does every digit with each later one.
    `links` lists pairs of cells in place of a path. Steps call the clue by its `name`, and the
    rules give its `sentence`."""

    kind: ClassVar[str] = "relation"
    syntax: ClassVar[str] = (
        'relation r1c1-r1c2-r1c3 where "a == 3*b or b == 3*a" name "triple line"'
    )
    noun: ClassVar[str] = "relation line"

    cells: PathOrEmpty = ()
    links: tuple[tuple[OneCell, OneCell], ...] = ()
    pairs: tuple[tuple[Digit, Digit], ...] | None = None
    where: str | None = None
    among: Literal["neighbours", "all"] = "neighbours"
    loop: Bool = False

    @model_validator(mode="after")
    def _check(self, info: ValidationInfo) -> Self:
        if (self.pairs is None) == (self.where is None):
            raise ValueError("give either 'pairs' or 'where'")
        if bool(self.cells) == bool(self.links):
            raise ValueError("give either a path or 'links'")
        if self.where is not None and formula(self.where).width > 2:
            raise ValueError("its test reads a and b only; a pattern can read more cells")
        if len(board_of(info).symbols) > MOST_SYMBOLS or len(self.cells) > MOST_CELLS:
            size = f"past {MOST_SYMBOLS} symbols or {MOST_CELLS} cells"
            raise refusal(self.called or self.kind, size)
        return self

    def allowed(self, board: Board) -> Pairs:
        if self.where is None:
            return frozenset(self.pairs or ())
        return frozenset(filter(formula(self.where).holds, product(board.symbols, repeat=2)))

    def bound(self) -> list[tuple[Cell, Cell]]:
        if self.among == "all":
            return [*self.links, *combinations(self.cells, 2)]
        return [*self.links, *steps(self.cells, self.loop)]

    def holds(self, grid: Grid) -> bool:
        allowed = self.allowed(grid.board)
        return all(tuple(grid.digits(pair)) in allowed for pair in self.bound())

    def compile(self, build: Builder) -> None:
        allowed, name = self.allowed(build.board), build.clue.name
        for pair in self.bound():
            if self.links:
                open_piece(build, name, pair)
            add_pair(build, build.digit(pair[0]), build.digit(pair[1]), allowed, self.clause)

    def naming(self, board: Board) -> ClueName | None:
        if len(self.cells) == 2:
            return ClueName(self.sort, "between", f"{self.cells[0]} and {self.cells[1]}")
        return None if self.links else super().naming(board)

    def name(self, board: Board) -> str:
        return f"the {self.called or self.kind} rule" if self.links else super().name(board)

    def plain_statement(self, board: Board) -> str:
        allowed = self.allowed(board)
        start = f"Under {self.name(board)}" if self.links else f"On {self.a_sort}"
        other = "any later one" if self.among == "all" else "the next"
        other = "the one linked to it" if self.links else other
        if words := pair_words(allowed, board.symbols):
            return f"{start}, {words.format('each digit', other)}."
        partners = {a: [b for b in board.symbols if (a, b) in allowed] for a in board.symbols}
        table = "; ".join(f"{a} with {either(each)}" for a, each in partners.items())
        return f"{start}, each digit and {other} must be partners: {table}."


class _Source(NamedTuple):
    regex: str | None
    where: str | None
    automaton: tuple[str, ...] | None
    accepting: tuple[int, ...]


class Pattern(Named):
    """A setter's own rule on a whole line, in one of three forms. `regex` must match all its
    digits. `where` is a test that every few cells in a row must pass, as a, b, c and d.
    `automaton` lists the moves of each state from state 0, as "1,3>2 4>0" for digits and the states
    that they lead to, and the line must end in one of `accepting`. Steps call the clue by its
    `name`, and the rules give its `sentence`."""

    kind: ClassVar[str] = "pattern"
    syntax: ClassVar[str] = (
        'pattern r1c1-r1c2-r1c3-r1c4 regex "[135]*[246]*" name "odds-first line"'
    )
    noun: ClassVar[str] = "pattern line"

    cells: Path
    regex: Annotated[str, Field(max_length=2000)] | None = None
    where: str | None = None
    automaton: tuple[str, ...] | None = None
    accepting: tuple[Int, ...] = ()

    @model_validator(mode="after")
    def _check(self, info: ValidationInfo) -> Self:
        if [self.regex, self.where, self.automaton].count(None) != 2:
            raise ValueError("give one of 'regex', 'where' and 'automaton'")
        if (self.automaton is None) == ("accepting" in self.model_fields_set):
            raise ValueError("'automaton' and 'accepting' go together")
        if len(board_of(info).symbols) > MOST_SYMBOLS or len(self.cells) > MOST_CELLS:
            size = f"past {MOST_SYMBOLS} symbols or {MOST_CELLS} cells"
            raise refusal(self.called or self.kind, size)
        try:
            self.language(board_of(info))
        except UnsupportedError:
            raise refusal(self.called or self.kind, f"on {len(self.cells)} cells") from None
        return self

    def language(self, board: Board) -> Language:
        source = _Source(self.regex, self.where, self.automaton, self.accepting)
        return _language(source, len(self.cells), board.symbols)

    def holds(self, grid: Grid) -> bool:
        return self.language(grid.board).machine.passes(grid.digits(self.cells))

    def compile(self, build: Builder) -> None:
        add_pattern(build, build.digits(self.cells), self.language(build.board), self._says())

    def _says(self) -> str:
        if self.sentence or self.automaton is not None:
            return self.clause
        if self.where is not None:
            return f"cells in a row, as a, b and so on, have {' '.join(self.where.split())}"
        regex = "".join((self.regex or "").split())
        return f"its digits match “{regex.replace('{', '{{').replace('}', '}}')}”"

    def plain_statement(self, board: Board) -> str:
        says = self._says().format().removeprefix("its ")
        return f"On {self.a_sort}, {says or 'the digits follow a rule that the setter gives'}."


@lru_cache(maxsize=256)
def _language(source: _Source, length: int, symbols: tuple[int, ...]) -> Language:
    if source.regex is not None:
        machine = matching(source.regex, symbols)
    elif source.where is not None:
        test = formula(source.where)
        machine = by_windows(test.width, lambda _, window: test.holds(window))
    else:
        machine = _listed(source.automaton or (), source.accepting, symbols)
    return Language.of(machine, length, symbols)


def _listed(
    states: tuple[str, ...], accepting: tuple[int, ...], symbols: tuple[int, ...]
) -> Machine:
    moves: dict[tuple[int, int], list[int]] = {}
    for state, text in enumerate(states):
        for digit, after in _moves(text):
            if digit not in symbols:
                raise ValueError(f"{digit} is not one of the board's symbols")
            moves.setdefault((state, digit), []).append(after)
    for state in (*accepting, *(after for each in moves.values() for after in each)):
        if not 0 <= state < len(states):
            raise ValueError(f"its automaton has no state {state}")
    return any_path([0], lambda *key: moves.get(key, ()), set(accepting).__contains__)


def _moves(text: str) -> Iterator[tuple[int, int]]:
    for word in text.split():
        if not (move := _MOVE.fullmatch(word)):
            raise ValueError(f"{word!r} is no move such as 1,3>2")
        yield from ((int(digit), int(move[2])) for digit in move[1].split(","))


def as_automaton(language: Language) -> dict[str, object]:
    """The parameters of a pattern that allows just these fillings."""
    states: list[str] = []
    for layer in language.layers:
        first = len(states) + len(layer)
        for moves in layer:
            digits = {to: [str(d) for d in moves if moves[d] == to] for to in moves.values()}
            states.append(" ".join(f"{','.join(ds)}>{first + to}" for to, ds in digits.items()))
    return {"automaton": [*states, ""], "accepting": [len(states)] if language.count else []}
