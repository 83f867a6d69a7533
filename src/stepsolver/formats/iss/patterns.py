"""The named types of ISS that have no kind here, as patterns under their usual names."""

from collections.abc import Hashable

from stepsolver.errors import InvalidInputError
from stepsolver.formats.assembly import names
from stepsolver.formats.iss.custom import add_pattern, language_of
from stepsolver.formats.iss.grid import Sheet
from stepsolver.formats.iss.items import Item, cells_of
from stepsolver.puzzle import Cell
from stepsolver.rules.own.language import Machine, any_path, without_repeats


def _add(sheet: Sheet, cells: list[Cell], machine: Machine, name: str, sentence: str) -> None:
    language = language_of(machine, len(cells), sheet.board.symbols)
    add_pattern(sheet, cells, language, name=name, sentence=sentence)


def modular(sheet: Sheet, cells: list[Cell], modulus: int) -> None:
    if modulus < 1:
        raise InvalidInputError(f"it cannot have the modulus {modulus}")
    words = {
        "name": f"mod-{modulus} line",
        "sentence": f"Any {modulus} cells in a row leave different remainders by {modulus}.",
    }
    for test, distances in (("!=", range(1, min(modulus, len(cells)))), ("==", [modulus])):
        if links := [names(p) for d in distances for p in zip(cells, cells[d:], strict=False)]:
            sheet.draft.add(
                "relation", None, links=links, where=f"(a-b) % {modulus} {test} 0", **words
            )


def rellik_cage(sheet: Sheet, item: Item) -> None:
    total, cells = item.number(0), list(dict.fromkeys(cells_of(item.args[1:], sheet.board)))

    def move(totals: frozenset[int], digit: int) -> Hashable | None:
        totals |= {digit, *(each + digit for each in totals)}
        return None if total in totals else totals

    sheet.differ(cells)
    machine = without_repeats(Machine(frozenset(), move))
    sentence = f"Its digits all differ, and no one or more of them add up to {total}."
    _add(sheet, cells, machine, f"{total} rellik cage", sentence)


def equality_cage(sheet: Sheet, cells: list[Cell]) -> None:
    symbols, half = sheet.board.symbols, len(sheet.board.symbols) // 2
    sides = dict.fromkeys(symbols[:half], -1) | dict.fromkeys(symbols[len(symbols) - half :], 1)

    def move(excess: tuple[int, int], digit: int) -> Hashable | None:
        return (excess[0] + sides[digit], excess[1] + (-1) ** digit) if digit in sides else None

    sheet.differ(cells)
    sentence = "It has as many low digits as high, as many odd as even, and no middle digit."
    _add(sheet, cells, Machine((0, 0), move, (0, 0).__eq__), "equality cage", sentence)


def lunchbox(sheet: Sheet, cells: list[Cell], total: int) -> None:
    """Each path supposes a least and a greatest digit, and counts those that it has met."""

    def moves(state: tuple[int, int, int, int], digit: int) -> list[tuple[int, int, int, int]]:
        low, high, met, filling = state
        if digit in (low, high):
            crust = (digit == low) + 2 * (digit == high)
            return [] if met & crust else [(low, high, met | crust, filling)]
        filling += digit if met in (1, 2) else 0
        return [(low, high, met, filling)] if low < digit < high and filling <= total else []

    symbols = sheet.board.symbols
    starts = [(a, b, 0, 0) for a in symbols for b in symbols if b - a >= len(cells) - 1]
    machine = any_path(starts, moves, lambda state: state[2:] == (3, total))
    sentence = f"The digits between its least and its greatest add up to {total}."
    _add(sheet, cells, machine, f"{total} lunchbox clue", sentence)


def hidden_skyscraper(sheet: Sheet, cells: list[Cell], hidden: int) -> None:
    found = sheet.board.symbols[-1] + 1

    def move(tallest: int, digit: int) -> int | None:
        if tallest == found or digit >= tallest:
            return max(tallest, digit)
        return found if digit == hidden else None

    sentence = f"The first digit that has a greater one before it is {hidden}."
    machine = Machine(0, move, found.__eq__)
    _add(sheet, cells, machine, f"{hidden} hidden-skyscraper clue", sentence)


def skyscraper(sheet: Sheet, cells: list[Cell], visible: int) -> None:
    def move(state: tuple[int, int], digit: int) -> tuple[int, int]:
        return max(state[0], digit), state[1] + (digit > state[0])

    sentence = f"Exactly {visible} of its digits are above 0 and greater than all before them."
    machine = Machine((0, 0), move, lambda state: state[1] == visible)
    _add(sheet, cells, machine, f"{visible} skyscraper clue", sentence)
