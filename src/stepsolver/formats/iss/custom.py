"""ISS's custom pairs and automata, where they accept exactly what a kind of ours accepts."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise, product
from math import prod
from typing import NamedTuple
from urllib.parse import unquote

from stepsolver.errors import UnsupportedError
from stepsolver.formats.assembly import declare
from stepsolver.formats.iss.automata import Automaton, decode, language
from stepsolver.formats.iss.grid import Sheet
from stepsolver.formats.iss.items import Item, cells_of, set_bits
from stepsolver.formats.iss.sums import add_sum
from stepsolver.formats.text import one_line, quoted
from stepsolver.puzzle import Board, Cell
from stepsolver.rules import rule_of
from stepsolver.rules.base import Grid

Table = frozenset[tuple[int, int]]
"""The digits that may follow each other."""


class _Known(NamedTuple):
    kind: str
    params: dict[str, object]
    negated: bool = False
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
    yield from (dot._replace(negated=True) for dot in dots)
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
        table = frozenset(pair for pair, grid in grids.items() if rule.holds(grid) != known.negated)
        tables.setdefault(table, known)
    return tables


def _lists(sheet: Sheet, item: Item) -> Iterator[tuple[str, list[Cell]]]:
    """Each list of cells, with the words that name its rule in a refusal."""
    called, listed = "", list[str]()
    for arg in (*item.args[1:], ""):
        if arg and not arg.startswith("_"):
            listed.append(arg)
            continue
        if "-" in listed:
            raise UnsupportedError(f"{called} in segments".strip())
        if listed:
            yield called, cells_of(tuple(listed), sheet.board)
        listed = []
        if arg:
            called = quoted(one_line(unquote(arg[1:]))) if arg[1:] else ""


def pairs(sheet: Sheet, item: Item) -> None:
    symbols, key = sheet.board.symbols, item.arg(0)
    if item.type.startswith("Binary"):
        key = key.translate(str.maketrans("-_", "_-"))
    every = list(product(symbols, symbols))
    table = frozenset(every[at] for at in set_bits(key[: len(every)]) if at < len(every))
    add = _add_for_all_pairs if item.type.endswith("X") else _add_steps
    for called, cells in _lists(sheet, item):
        if len(cells) > 1 and not add(sheet, cells, table):
            raise UnsupportedError(called)


def _add_steps(sheet: Sheet, cells: list[Cell], table: Table) -> bool:
    """Whether the table is a known one. If so, it is declared along the cells."""
    tables = _tables(sheet.board.symbols)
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
    if not are_apart and (table & twins or any(a == b for a, b in pairwise(cells))):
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
    return all(_add_steps(sheet, list(pair), table) for pair in combinations(cells, 2))


def _declare(sheet: Sheet, cells: list[Cell], known: _Known) -> None:
    cells = cells[::-1] if known.backwards else cells
    add = sheet.draft.deny if known.negated else sheet.draft.add
    if known.kind not in ("pair", "kropki", "cage"):
        add(known.kind, cells, **known.params)
        return
    for step in pairwise(cells):
        if step[0] == step[1]:
            raise UnsupportedError("that pairs a cell with itself")
        add(known.kind, step, **known.params)


def automaton(sheet: Sheet, item: Item) -> None:
    decoded = decode(item.arg(0))
    for called, cells in _lists(sheet, item):
        if not _add_automaton(sheet, cells, decoded):
            raise UnsupportedError(called)


def _add_automaton(sheet: Sheet, cells: list[Cell], decoded: Automaton) -> bool:
    """A rule that accepts all that the automaton does, and no more in number, is the same rule."""
    symbols = sheet.board.symbols
    accepted = language(decoded, len(cells), symbols)
    if not accepted.size:
        return False
    if accepted.size == prod(map(len, accepted.digits)):
        for cell, digits in zip(cells, accepted.digits, strict=True):
            sheet.allow(cell, digits)
        return True
    for table, known in _tables(symbols).items():
        if accepted.steps <= table and _walks(table, len(cells), symbols) == accepted.size:
            _declare(sheet, cells, known)
            return True
    total = min(accepted.totals)
    if len(accepted.totals) == 1 and _sums(total, len(cells), symbols) == accepted.size:
        add_sum(sheet, Counter(cells), total)
        return True
    return len(cells) == 2 and _add_steps(sheet, cells, frozenset(accepted.steps))


def _walks(table: Table, length: int, symbols: tuple[int, ...]) -> int:
    ways = Counter(symbols)
    for _ in range(length - 1):
        ways, before = Counter(), ways
        for first, second in table:
            ways[second] += before[first]
    return ways.total()


def _sums(total: int, length: int, symbols: tuple[int, ...]) -> int:
    ways = Counter([0])
    for _ in range(length):
        ways, before = Counter(), ways
        for so_far, digit in product(before, symbols):
            ways[so_far + digit] += before[so_far]
    return ways[total]
