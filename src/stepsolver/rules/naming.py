"""What the clues of a puzzle are called, and its rules in plain words."""

from collections.abc import Sequence

from stepsolver.constraints import ClueName
from stepsolver.puzzle import Board, Cell, Declaration, Puzzle
from stepsolver.rules.base import Rule
from stepsolver.rules.registry import rule_of
from stepsolver.rules.wording import every, no_repeats_in

MOST_NAMED = 3
_HOUSES = ("row", "column", "box", "region")

_TESTS = {
    ("distinct", True): "its digits all differ",
    ("distinct", False): "it repeats a digit",
    ("connected", True): "its cells are connected",
    ("connected", False): "its cells are not connected",
    ("uniform", True): "its cells are all one colour",
    ("uniform", False): "it has cells of both colours",
}


def distinct_names(rules: Sequence[Rule], board: Board) -> list[str | ClueName]:
    """Each rule's name. Where clues on different cells share one, it says how they differ."""
    names = [rule.naming(board) or rule.name(board) for rule in rules]
    drawn = [rule.drawn_cells() for rule in rules]
    namesakes: dict[str | ClueName, list[tuple[Cell, ...]]] = {}
    for name, cells in zip(names, drawn, strict=True):
        namesakes.setdefault(name, []).append(cells)
    return [
        _set_apart(name, cells, [other for other in namesakes[name] if other != cells])
        for name, cells in zip(names, drawn, strict=True)
    ]


def _set_apart(
    name: str | ClueName, cells: tuple[Cell, ...], others: list[tuple[Cell, ...]]
) -> str | ClueName:
    if not others or not cells:
        return name
    if all(other[-1:] != cells[-1:] for other in others):
        starts = isinstance(name, ClueName) and name[1:3] == ("from", str(cells[0]))
        more = f"{'to' if starts else 'that reaches'} {cells[-1]}"
    else:
        own = [cell for cell in cells if not any(cell in other for other in others)]
        more = f"through {own[0] if own else '-'.join(map(str, cells))}"
    if isinstance(name, ClueName):
        return name._replace(place=f"{name.place} {more}")
    return f"{name} {more}"


def false_name(name: str) -> str:
    return f"the false {name[4:]}" if name.startswith("the ") else f"the false rule of {name}"


def statements(puzzle: Puzzle) -> list[str]:
    """The rules in plain words, each said once."""
    board = puzzle.board
    rules = [rule_of(declaration, board) for declaration in puzzle.declarations]
    subjects: dict[str, dict[str, list[str]]] = {}
    for declaration, rule, name in zip(
        puzzle.declarations, rules, distinct_names(rules, board), strict=True
    ):
        if statement := rule.statement(board):
            standings = subjects.setdefault(statement, {})
            standings.setdefault(_standing(declaration), []).append(str(name))
    said = ["No digit repeats in a marked region."] if board.houses else []
    said += (" ".join([rule, *_exceptions(standings)]) for rule, standings in subjects.items())
    alone = {no_repeats_in([kind]): kind for kind in _HOUSES}
    if kinds := [kind for sentence, kind in alone.items() if sentence in said]:
        return [no_repeats_in(kinds), *(sentence for sentence in said if sentence not in alone)]
    return said


def _standing(declaration: Declaration) -> str:
    """How a rule binds, if not simply as written."""
    verdict = "false" if declaration.negated else "true"
    if condition := declaration.condition:
        return f"{verdict} when {_TESTS[condition.test, condition.expected]}"
    return verdict if declaration.negated else ""


def _exceptions(standings: dict[str, list[str]]) -> list[str]:
    """A sentence for each set of clues that do not bind as written."""
    by_clues: dict[tuple[str, ...], list[str]] = {}
    for standing, names in standings.items():
        by_clues.setdefault(tuple(names), []).append(standing)
    return [
        f"For {'each such clue' if len(by_clues) == 1 and names[1:] else _some(list(names))}, "
        f"that is {', and '.join(filter(None, ways))}."
        for names, ways in by_clues.items()
        if any(ways)
    ]


def _some(names: list[str]) -> str:
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more like them"]
    return names[0] if len(names) == 1 else f"each of {every(names)}"
