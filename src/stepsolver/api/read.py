"""How a puzzle was understood."""

from dataclasses import dataclass

from stepsolver.api.results import Result
from stepsolver.formats import Rules, with_rules
from stepsolver.formats.assembly import MAY_BE_MISSING
from stepsolver.formats.openrules.writer import declaration_text
from stepsolver.formats.partial import without_spoilers
from stepsolver.formats.stored import for_player
from stepsolver.puzzle import Declaration, Puzzle, Reading, ReadRule, Unread
from stepsolver.rules import rule_of

ONLY_VISIBLE = "Clues that the fog covers at the start are not listed. Lift the fog to list them."


@dataclass(frozen=True)
class RuleRead:
    label: str
    kind: str
    name: str
    declaration: str
    """As Open Rules and `--rules` spell it."""
    basis: str
    sentence: str | None
    shapes: list[str]


@dataclass(frozen=True)
class LeftOver:
    why: str
    sentence: str | None
    shapes: list[str]
    rules: list[str]
    changes_clues: bool


@dataclass(frozen=True, kw_only=True)
class Read(Result):
    rules: list[RuleRead]
    unread: list[LeftOver]
    complete: bool


def read(puzzle: Puzzle, *, rules: Rules = None, lift_fog: bool = False) -> Read:
    """Each rule with the sentence and the shapes that it came from, and what is left over.

    Of a fog puzzle it lists the clues that are whole in sight at the start.
    """
    puzzle = without_spoilers(for_player(with_rules(puzzle, rules, lift_fog)))
    reading = puzzle.reading or _as_declared(puzzle)
    origins = {each.label: each for each in reading.rules}
    declarations, warnings = puzzle.declarations, list(puzzle.warnings)
    if puzzle.fog:
        from stepsolver.fog.sight import seen

        visible = seen(puzzle, puzzle.fog.lit).declarations
        declarations = tuple(each for each in declarations if each in visible)
        warnings.append(ONLY_VISIBLE)
    return Read(
        rules=[_rule(each, origins.get(each.label), puzzle) for each in declarations],
        unread=[
            LeftOver(e.why, e.sentence or None, list(e.shapes), list(e.rules), e.changes_clues)
            for e in reading.unread
        ],
        complete=reading.complete,
        warnings=warnings,
    )


def _as_declared(puzzle: Puzzle) -> Reading:
    """Open Rules, whose declarations have lines, says itself that its prose does not bind."""
    unread = [Unread(why="noted", sentence=w) for w in puzzle.warnings if MAY_BE_MISSING in w]
    if puzzle.prose and not any(each.line for each in puzzle.declarations):
        unread.append(Unread(why="not understood", sentence=puzzle.prose))
    return Reading(unread=tuple(unread))


def _rule(declaration: Declaration, origin: ReadRule | None, puzzle: Puzzle) -> RuleRead:
    origin = origin or ReadRule(label=declaration.label, basis="declared")
    return RuleRead(
        label=declaration.label,
        kind=declaration.kind,
        name=rule_of(declaration, puzzle.board).name(puzzle.board),
        declaration=declaration_text(declaration)
        if declaration.kind != "sudoku" or len(puzzle.board.cells) == 81
        else "sudoku",
        basis=origin.basis,
        sentence=origin.sentence or None,
        shapes=list(origin.shapes),
    )
