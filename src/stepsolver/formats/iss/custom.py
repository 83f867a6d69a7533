"""ISS's custom constraints: as a kind of ours if they accept just what it does, and else as a
relation or a pattern under the setter's name."""

from base64 import urlsafe_b64decode
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise, product
from math import prod
from typing import NamedTuple
from urllib.parse import unquote

from stepsolver.constraints.bits import bits
from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.assembly import declare
from stepsolver.formats.iss.automata import decode
from stepsolver.formats.iss.grid import Sheet
from stepsolver.formats.iss.items import Item, cells_of, set_bits, sixes
from stepsolver.formats.iss.sums import add_sum
from stepsolver.formats.text import one_line, quoted
from stepsolver.puzzle import Board, Cell
from stepsolver.rules import rule_of
from stepsolver.rules.base import Grid
from stepsolver.rules.families.own_lines import MOST_CELLS, as_automaton
from stepsolver.rules.families.pieced_lines import in_pieces
from stepsolver.rules.own.language import (
    Language,
    Machine,
    by_total,
    by_windows,
    too_large,
    without_repeats,
)
from stepsolver.rules.own.regex import matching

Table = frozenset[tuple[int, ...]]
"""The digits that may follow each other."""

_LARGEST_PIECE = 45
_LARGEST_SANDWICH = 9


class _Known(NamedTuple):
    kind: str
    params: dict[str, object]
    backwards: bool = False


def _candidates(symbols: tuple[int, ...]) -> Iterator[_Known]:
    """Where two of them agree, the earlier is the more usual name."""
    gaps = range(1, len(symbols))
    for backwards in (False, True):
        yield from (_Known(kind, {}, backwards=backwards) for kind in ("thermo", "slow-thermo"))
    yield from (_Known(kind, {}) for kind in ("cage", "clone", "parity"))
    yield from (_Known("same-class", {"classes": each}) for each in ("parity", "mod3", "entropy"))
    dots = [_Known("kropki", {"colour": colour}) for colour in ("white", "black")]
    values = [
        *product(("difference", "ratio"), gaps[1:]),
        *product(["sum"], range(3, 2 * max(symbols))),
    ]
    dots += [_Known("pair", {"relation": {"op": op, "value": value}}) for op, value in values]
    dots += [_Known("pair", {"relation": {"op": op}}) for op in ("multiple", "shift")]
    yield from (
        _Known(kind, {"gap": gap}) for kind in ("whispers", "close-whispers") for gap in gaps
    )
    yield from dots
    yield _Known("primality", {})


@lru_cache(maxsize=4)
def _tables(symbols: tuple[int, ...]) -> dict[Table, _Known]:
    """Each kind's own definition says what it accepts."""
    board = Board(rows=1, cols=2, symbols=symbols)
    tables: dict[Table, _Known] = {}
    for known in _candidates(symbols):
        cells = board.cells[:: -1 if known.backwards else 1]
        rule = rule_of(declare(known.kind, cells, **known.params), board)
        grids = {
            p: Grid(board, dict(zip(board.cells, p, strict=True)))
            for p in product(symbols, symbols)
        }
        table = frozenset(pair for pair, grid in grids.items() if rule.holds(grid))
        tables.setdefault(table, known)
    return tables


def _lists(item: Item) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each list of cells, with the setter's name for its rule."""
    called, listed = "", list[str]()
    for arg in (*item.args[1:], ""):
        if arg and not arg.startswith("_"):
            listed.append(arg)
            continue
        if listed:
            yield called, tuple(listed)
        listed = []
        if arg:
            called = one_line(unquote(arg[1:]))[: limits.NAME_CHARACTERS]


def _named(called: str) -> dict[str, object]:
    return {"name": called} if called else {}


def pairs(sheet: Sheet, item: Item) -> None:
    symbols, key = sheet.board.symbols, item.arg(0)
    if item.type.startswith("Binary"):
        key = key.translate(str.maketrans("-_", "_-"))
    every = list(product(symbols, symbols))
    table = frozenset(every[at] for at in set_bits(key[: len(every)]) if at < len(every))
    for called, listed in _lists(item):
        cells = cells_of(listed, sheet.board)
        is_all = item.type.endswith("X") and len(cells) > 2
        if cells[1:] and not (_add_for_all_pairs if is_all else _add_steps)(sheet, cells, table):
            _add_relation(
                sheet, cells, table, **_named(called), **{"among": "all"} if is_all else {}
            )


def _add_relation(sheet: Sheet, cells: list[Cell], table: Table, **params: object) -> None:
    sheet.draft.add("relation", cells, pairs=sorted(map(list, table)), **params)


def _add_steps(sheet: Sheet, cells: list[Cell], table: Table) -> bool:
    """Whether the table is a known one. If so, it is declared along the cells."""
    tables = _tables(sheet.board.symbols)
    if any(a == b for a, b in pairwise(cells)):
        return False
    if table in tables:
        _declare(sheet, cells, tables[table])
        return True
    firsts, seconds = {first for first, _ in table}, {second for _, second in table}
    if table and len(table) == len(firsts) * len(seconds):
        for first, second in pairwise(cells):
            sheet.allow(first, firsts)
            sheet.allow(second, seconds)
        return True
    # It may differ from a known one only in what it says of equal digits.
    twins = {(digit, digit) for digit in sheet.board.symbols}
    are_apart = all(sheet.see_each_other(*step) for step in pairwise(cells))
    if not are_apart and table & twins:
        return False
    known = next((each for other, each in tables.items() if other - twins == table - twins), None)
    if known:
        _declare(sheet, cells, known)
        for step in pairwise(cells):
            sheet.differ(step)
    return known is not None


def _add_for_all_pairs(sheet: Sheet, cells: list[Cell], table: Table) -> bool:
    symbols = sheet.board.symbols

    def with_gaps(gaps: set[int]) -> Table:
        return frozenset((a, b) for a in symbols for b in symbols if abs(a - b) in gaps)

    wide = set(range(2, len(symbols)))
    whole = {
        with_gaps(wide): _Known("nabner", {"distinct": True}),
        with_gaps({0, *wide}): _Known("nabner", {}),
        with_gaps(set(range(1, len(cells)))): _Known("renban", {}),
    }
    known = whole.get(table) or _tables(symbols).get(table)
    is_whole = table in whole or (known and known.kind in ("clone", "same-class", "cage"))
    if known and is_whole and len(set(cells)) == len(cells):
        sheet.draft.add(known.kind, cells, **known.params)
        return True
    return False


def _declare(sheet: Sheet, cells: list[Cell], known: _Known) -> None:
    cells = cells[::-1] if known.backwards else cells
    add = sheet.draft.add
    if known.kind not in ("pair", "kropki", "cage"):
        add(known.kind, cells, **known.params)
        return
    for step in pairwise(cells):
        add(known.kind, step, **known.params)


def automaton(sheet: Sheet, item: Item) -> None:
    decoded, symbols = decode(item.arg(0)), sheet.board.symbols
    known: dict[tuple[int, ...], Language] = {}
    for called, listed in _lists(item):
        cells = cells_of(tuple(arg for arg in listed if arg != "-"), sheet.board)
        marks = [at for at, arg in enumerate(listed) if arg == "-"]
        breaks = [at - before for before, at in enumerate(marks)]
        try:
            if (shape := (len(cells), *breaks)) not in known:
                known[shape] = language_of(decoded.machine(symbols, breaks), len(cells), symbols)
            add_pattern(sheet, cells, known[shape], **_named(called))
        except UnsupportedError as error:
            raise UnsupportedError(f"{quoted(called) if called else ''} {error.cause}") from None


def regex(sheet: Sheet, item: Item) -> None:
    text, symbols = item.arg(0), sheet.board.symbols
    try:
        if "%" not in text and sixes(text.rstrip("=")):
            text = urlsafe_b64decode(text + "==").decode()
        text = "".join((unquote(text) if "%" in item.arg(0) else text).split())
        matching(text, symbols)
    except ValueError as error:
        raise InvalidInputError(f"{quoted(text)} is no pattern: {error}") from None
    for _, listed in _lists(item):
        cells = cells_of(listed, sheet.board)
        language = language_of(matching(text, symbols), len(cells), symbols)
        if len(text) > limits.NAME_CHARACTERS:
            add_pattern(sheet, cells, language)
        elif not _add_known(sheet, cells, language):
            sheet.draft.add("pattern", cells, regex=text)


def language_of(machine: Machine, length: int, symbols: tuple[int, ...]) -> Language:
    if length > MOST_CELLS:
        raise too_large()
    return Language.of(machine, length, symbols)


def add_pattern(sheet: Sheet, cells: list[Cell], language: Language, **words: object) -> None:
    if _add_known(sheet, cells, language):
        return
    table = frozenset(language.rows(0, 2)) if cells[1:] else frozenset()
    if table and language.agrees_with(_stepping(table), sheet.board.symbols):
        _add_relation(sheet, cells, table, **words)
    else:
        sheet.draft.add("pattern", cells, **words, **as_automaton(language))


def _stepping(table: Table) -> Machine:
    return by_windows(2, lambda _, pair: pair in table)


def _add_known(sheet: Sheet, cells: list[Cell], language: Language) -> bool:
    symbols, length = sheet.board.symbols, len(cells)
    if not language.count:
        return False
    if language.count == prod(mask.bit_count() for mask in language.digits):
        for cell, digits in zip(cells, language.digits, strict=True):
            sheet.allow(cell, set(bits(digits)))
        return True
    steps = frozenset(row for at in range(length - 1) for row in language.rows(at, at + 2))
    for table in _tables(symbols):
        if steps <= table and language.agrees_with(_stepping(table), symbols):
            return _add_steps(sheet, cells, table)
    totals = language.totals()
    if language.agrees_with(by_total(min(totals), min(totals)), symbols):
        add_sum(sheet, Counter(cells), min(totals))
        return True
    for piece in range(2, _LARGEST_PIECE + 1):
        is_likely = not any(total % piece for total in totals)
        if is_likely and language.agrees_with(in_pieces(piece), symbols):
            sheet.draft.add("ten-line", cells, **({} if piece == 10 else {"total": piece}))
            return True
    if length > 2 and language.agrees_with(by_windows(3, _has_one_gap), symbols):
        sheet.draft.add("same-difference", cells)
        return True
    if length == len(symbols) and all(sheet.see_each_other(*two) for two in combinations(cells, 2)):
        return _add_sandwich(sheet, cells, language)
    return length == 2 and _add_steps(sheet, cells, steps)


def _add_sandwich(sheet: Sheet, house: list[Cell], language: Language) -> bool:
    """On a house it need only agree with a sandwich where no digit repeats."""
    symbols = sheet.board.symbols
    if len(symbols) > _LARGEST_SANDWICH:
        return False
    try:
        distinct = Language.of(without_repeats(language.machine), len(house), symbols)
    except UnsupportedError:
        return False
    samples = [distinct.filling(n * distinct.count // 7) for n in range(7) if distinct.count]
    for crusts in combinations(symbols, 2):
        ends = (sorted(map(row.index, crusts)) for row in samples)
        totals = {sum(row[i + 1 : j]) for row, (i, j) in zip(samples, ends, strict=True)}
        if len(totals) == 1 and distinct.agrees_with(_sandwich(crusts, min(totals)), symbols):
            unusual = {} if crusts == (symbols[0], symbols[-1]) else {"crusts": list(crusts)}
            sheet.draft.add("sandwich", house, sum=min(totals), **unusual)
            return True
    return False


def _sandwich(crusts: tuple[int, int], total: int) -> Machine:
    def move(state: tuple[int, int], digit: int) -> tuple[int, int]:
        met, filling = state
        return (met + 1, filling) if digit in crusts else (met, filling + digit * (met == 1))

    return without_repeats(Machine((0, 0), move, (2, total).__eq__))


def _has_one_gap(_: int, three: tuple[int, ...]) -> bool:
    return abs(three[0] - three[1]) == abs(three[1] - three[2])
