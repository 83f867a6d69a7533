"""Puzzle to model."""

from stepsolver.constraints import Builder, Clue, Model
from stepsolver.errors import UnsupportedError
from stepsolver.puzzle import Puzzle
from stepsolver.rules.families.houses import add_house
from stepsolver.rules.registry import rule_of


def compile_puzzle(puzzle: Puzzle) -> Model:
    board = puzzle.board
    build = Builder(board)
    rules = [(declaration, rule_of(declaration, board)) for declaration in puzzle.declarations]
    for number, house in enumerate(board.houses, 1):
        build.clues.append(Clue(f"house-{number}", "region", "", house))
        add_house(build, house)
    for declaration, rule in sorted(rules, key=lambda pair: not pair[1].shared):
        label = declaration.label
        clue = Clue(label, rule.kind, rule.name(board), rule.drawn_cells(), label)
        build.clues.append(clue)
        if declaration.negated or declaration.condition:
            raise UnsupportedError("not, if and unless are not supported", line=declaration.line)
        if not (rule.reads_values and build.values):
            clue.rule = rule
        rule.compile(build)
    return build.finish()
