"""Says a pattern in the plainest primitives that allow just its fillings.

A pattern is often a familiar thing in disguise: a rule on neighbours, a total, a count, or one of
those as its first digit directs. Then the usual techniques serve it, in their usual words.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import prod
from operator import add

from stepsolver.constraints import Automaton, Builder, Cases, ClueRecord, Constraint, Number, Table
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.errors import UnsupportedError
from stepsolver.rules.families.neighbourhoods import neighbour_rule
from stepsolver.rules.own.language import Language, Machine, by_total, by_windows
from stepsolver.rules.relations import Op, demand, distance, related
from stepsolver.rules.wording import either

Pairs = frozenset[tuple[int, ...]]

PARTNERS = "partners"
"""The `op` of a relation that is a setter's own."""
_MOST_ROWS = 3000
_MOST_PAIRS_SAID = 6
_MOST_SYMBOLS_IN_THREES = 16


@dataclass(eq=False, slots=True)
class Patterned(ClueRecord):
    """A rule on a whole line that is more than a rule on neighbours. A cell may be on it twice."""

    demand: Constraint
    language: Language
    is_worded: bool
    """The demand says the rule. Otherwise only its name tells what it is."""


def add_pattern(build: Builder, variables: Sequence[int], language: Language, says: str) -> None:
    """`says` is the setter's rule as a clause, if there is one."""
    if not language.count:
        build.impossible("no digits fit it")
    elif not (
        _add_plainly(build, variables, language, says)
        or _add_threes(build, variables, language, says)
        or _add_by_first_digit(build, variables, language, says)
    ):
        add_whole(build, variables, language, says)


def add_whole(build: Builder, variables: Sequence[int], language: Language, says: str) -> None:
    own, whole = tuple(variables), Table if language.count <= _MOST_ROWS else Automaton
    words = says or "its digits follow the setter's rule"
    with build.branch() as added:
        if whole is Table and len(set(own)) == len(own):
            build.add(Table(build.clue, own, tuple(language.rows(0, len(own))), says=words))
        else:
            build.automaton(own, *language.machine, words)
    build.add(added[0])
    build.publish(Patterned(build.clue, own, added[0], language, bool(says)))


def add_machine(
    build: Builder, variables: Sequence[int], machine: Machine, codes: Sequence[int], says: str
) -> None:
    """For a kind of ours, which must hold even where its fillings are too many to work on."""
    try:
        add_whole(build, variables, Language.of(machine, len(variables), codes), says)
    except UnsupportedError:
        build.automaton(variables, *machine, says)


def _add_plainly(build: Builder, variables: Sequence[int], language: Language, says: str) -> bool:
    if language.count == prod(mask.bit_count() for mask in language.digits):
        for v, mask in zip(variables, language.digits, strict=True):
            _allow(build, [v], mask)
        return True
    return _add_total(build, variables, language) or _add_pairs(build, variables, language, says)


def _allow(build: Builder, variables: Sequence[int], mask: int) -> None:
    if mask != build.symbols:
        where = "on it" if variables[1:] else "in {0}"
        build.allow(variables, mask, f"only {either(bits(mask))} can be {where}")


def _add_total(build: Builder, variables: Sequence[int], language: Language) -> bool:
    """The total of its digits, or the number of them that are of one sort."""
    symbols, totals = language.symbols, language.totals()
    if language.agrees_with(by_total(min(totals), max(totals)), symbols):
        _allow(build, variables, mask_of(symbols))
        build.sum([(v, 1) for v in variables], min(totals), max(totals))
        return True
    sorts: dict[tuple[int | None, ...], list[int]] = {}
    for digit in symbols:
        effect = tuple(moves.get(digit) for layer in language.layers for moves in layer)
        sorts.setdefault(effect, []).append(digit)
    counted = min(sorts.values(), key=len)
    counts = language.totals(counted.__contains__)
    low, high = min(counts), max(counts)
    if len(sorts) != 2 or not language.agrees_with(by_total(low, high, counted.count), symbols):
        return False
    _allow(build, variables, mask_of(symbols))
    build.count([(v, mask_of(counted)) for v in variables], low, high, "")
    return True


def _windows(language: Language, width: int) -> list[Pairs] | None:
    """By where it starts, what each stretch of a width allows, if that is the whole rule."""
    starts = range(len(language) - width + 1)
    allowed = [frozenset(language.rows(at, at + width)) for at in starts]
    machine = by_windows(width, lambda at, window: window in allowed[at])
    return allowed if allowed and language.agrees_with(machine, language.symbols) else None


def _add_pairs(build: Builder, variables: Sequence[int], language: Language, says: str) -> bool:
    """What a cell is kept to is said first, so that the rest is often a familiar relation."""
    if not (windows := _windows(language, 2)):
        return False
    for v, mask in zip(variables, language.digits, strict=True):
        _allow(build, [v], mask)
    every = set(product(build.board.symbols, repeat=2))
    for at, pairs in enumerate(windows):
        possible = set(product(*map(bits, language.digits[at : at + 2])))
        plainer = (each for each in _familiar(build.board.symbols) if each & possible == pairs)
        if pairs != possible:
            wide = next(plainer, pairs | (every - possible))
            add_pair(build, variables[at], variables[at + 1], wide, says)
    return True


def add_pair(build: Builder, first: int, second: int, pairs: Pairs, says: str) -> None:
    symbols = build.board.symbols

    def test(a: Number, b: Number) -> bool:
        return (a, b) in pairs

    if len(pairs) < len(symbols) ** 2:
        words = pair_words(pairs, symbols) or says or "{0} and {1} must be partners"
        build.relation(first, second, test, words, PARTNERS)


@lru_cache(maxsize=4)
def _familiar(symbols: tuple[int, ...]) -> dict[Pairs, str]:
    gaps = range(1, len(symbols))
    ops: list[tuple[Op, int | None]] = [("less", None), ("ratio", 2), ("ratio", 3)]
    ops += [*(("difference", gap) for gap in gaps), *(("at-least", gap) for gap in gaps[1:])]
    ops += (("sum", total) for total in range(3, 2 * max(symbols)))
    every, found = list(product(symbols, repeat=2)), dict[Pairs, str]()
    for holding, (op, value) in product((True, False), ops):
        pairs = frozenset(pair for pair in every if related(op, value, *pair) == holding)
        found.setdefault(pairs, words := demand(op, value, holding))
        found.setdefault(frozenset(pair[::-1] for pair in pairs), words.format("{1}", "{0}"))
    return found


def pair_words(pairs: Pairs, symbols: tuple[int, ...]) -> str:
    """What a relation allows, as a constraint's `says`. Empty if that takes a table."""
    if words := _familiar(symbols).get(pairs):
        return words
    every = set(product(symbols, repeat=2))
    for verb, measure in (("differ by", distance), ("add up to", add)):
        amounts = sorted({measure(*pair) for pair in pairs})
        is_exact = pairs == {pair for pair in every if measure(*pair) in amounts}
        if is_exact and 0 < len(amounts) <= _MOST_PAIRS_SAID:
            return f"{{0}} and {{1}} {verb} {either(amounts)}"
    either_way = all(pair[::-1] in pairs for pair in pairs)
    for verb, listed in (("are", pairs), ("are not", every - pairs)):
        said = _run_together([pair for pair in listed if not either_way or pair[0] <= pair[1]])
        if 0 < len(said) <= _MOST_PAIRS_SAID:
            return f"{{0}} and {{1}} {verb} {either(said)}{' either way round' * either_way}"
    return ""


def _run_together(rows: Collection[tuple[int, ...]]) -> list[str]:
    return ["-".join(map(str, row)) for row in sorted(rows)]


def _add_threes(build: Builder, variables: Sequence[int], language: Language, says: str) -> bool:
    if len(build.board.symbols) > _MOST_SYMBOLS_IN_THREES:
        return False
    for at, rows in enumerate(windows := _windows(language, 3) or []):
        with neighbour_rule(build):
            words = says or "{0}, {1} and {2} follow the setter's rule"
            build.table(variables[at : at + 3], lambda *row, rows=rows: row in rows, words)
    return bool(windows)


def _add_by_first_digit(
    build: Builder, variables: Sequence[int], language: Language, says: str
) -> bool:
    first, branches = variables[0], dict[int, list[Constraint]]()
    for digit in bits(language.digits[0]):
        with build.branch() as branches[digit]:
            if not _add_plainly(build, variables[1:], language.after(digit), says):
                return False
    for digit in bits(build.symbols & ~language.digits[0]):
        with build.branch() as branches[digit]:
            build.impossible("no digits fit it")
    _allow(build, [first], language.digits[0])
    with build.noting(Cases) as added:
        build.cases(first, branches, says or "{0} sets what the other cells must hold")
    build.publish(Patterned(build.clue, tuple(variables), added[0], language, bool(says)))
    return True
