"""Reads one item. The alternatives of an `Or` are items in their turn."""

from typing import Any

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.iss.clues import READERS, WITHOUT_A_KIND
from stepsolver.formats.iss.grid import SETTINGS, Sheet
from stepsolver.formats.iss.items import Item, flattened
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.text import quoted
from stepsolver.rules.families.one_of import MOST_OPTIONS
from stepsolver.rules.registry import did_you_mean

_Option = list[dict[str, Any]]


def read_item(sheet: Sheet, item: Item) -> None:
    """The cause of a refusal is the type's name, with a few words on the form that is refused."""
    if item.type == "Or":
        _choice(sheet, item)
    elif item.type in READERS:
        try:
            READERS[item.type](sheet, item)
        except UnsupportedError as error:
            raise UnsupportedError(" ".join([item.type, *error.cause.split()])) from None
        except InvalidInputError as error:
            raise InvalidInputError(f"{item.type}: {error.cause}") from None
    elif item.type in WITHOUT_A_KIND:
        raise UnsupportedError(item.type)
    else:
        known = [*READERS, "Doppelganger", *SETTINGS, *WITHOUT_A_KIND]
        raise UnsupportedError(quoted(item.type) + did_you_mean(item.type[:60], known))


def _choice(sheet: Sheet, block: Item) -> None:
    if len(block.inner) > MOST_OPTIONS:
        raise UnsupportedError(f"Or with more than {MOST_OPTIONS} alternatives")
    options = [inner_rules(sheet, each) for each in block.inner]
    if _is_ring(options):
        sheet.draft.add(**options[0][0], loop=True)
    elif all(options):
        sheet.draft.add("one-of", options=options)


def inner_rules(sheet: Sheet, alternative: Item) -> _Option:
    """What an item declares, in the form that one rule takes inside another."""
    whole, sheet.draft = sheet.draft, Draft(sheet.board)
    try:
        for item in flattened([alternative], sheet.board):
            if item.type in (*SETTINGS, "ChaosConstruction", "Doppelganger"):
                raise InvalidInputError(f"{item.type} cannot stand inside Or")
            read_item(sheet, item)
        for cell, digit in sheet.draft.givens.items():
            sheet.draft.add("allowed-digits", [cell], digits=[digit])
        return [{"kind": each.kind, **each.params} for each in sheet.draft.declarations]
    finally:
        sheet.draft = whole


def _is_ring(options: list[_Option]) -> bool:
    """They are one ten-line, started at each of its cells in turn."""
    if not options or len(options[0]) != 1 or options[0][0]["kind"] != "ten-line":
        return False
    line = options[0][0]
    cells = line["cells"]
    turns = [[line | {"cells": cells[at:] + cells[:at]}] for at in range(len(cells))]
    is_each_turn = all(turn in options for turn in turns) and all(o in turns for o in options)
    return "loop" not in line and is_each_turn
