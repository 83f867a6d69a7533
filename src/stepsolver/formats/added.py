"""What the user changes in a puzzle as it was read: declarations added, and fog lifted."""

import re

from stepsolver.errors import InvalidInputError
from stepsolver.formats.text import located, tidy
from stepsolver.puzzle import Puzzle

Rules = str | list[str] | tuple[str, ...] | None
"""Declarations in Open Rules syntax, with a line break or a semicolon between two."""

FOG_WARNING = "The puzzle has fog, which is ignored: steps may use clues that you cannot see yet."

_DECLARATION = re.compile(r'(?:"(?:[^"\\\n]|\\.)*+"|#.*+|[^;\n])++')


def with_rules(puzzle: Puzzle, rules: Rules, lift_fog: bool = False) -> Puzzle:
    if lift_fog and puzzle.fog:
        warnings = (*puzzle.warnings, FOG_WARNING)
        puzzle = puzzle.model_copy(update={"fog": None, "warnings": warnings})
    if not rules:
        return puzzle
    from stepsolver.formats.assembly import checked
    from stepsolver.formats.openrules.declarations import binding, read_lines
    from stepsolver.formats.openrules.functions import worked_out
    from stepsolver.formats.partial import with_added

    texts = rules if isinstance(rules, list | tuple) else [rules]
    if not all(isinstance(text, str) for text in texts):
        raise InvalidInputError('rules must be text, such as "anti-king; thermo r1c1-r1c2"')
    with located("the added rules"):
        declared = read_lines(enumerate(_DECLARATION.findall(tidy("\n".join(texts))), 1))
        binding(declared, puzzle.board)
        declared = [worked_out(each, puzzle.board) for each in declared]
        added = [d.model_copy(update={"line": None}) for d in declared if d.kind != "decoration"]
        declarations = checked([*puzzle.declarations, *added], puzzle.board)
    added = list(declarations[len(puzzle.declarations) :])
    return with_added(puzzle.model_copy(update={"declarations": declarations}), added)
