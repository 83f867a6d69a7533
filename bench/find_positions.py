"""Looks for a worked position for each technique that has none.

Named techniques get a new position even if they have one. It solves our example puzzles, our
charts and random true clues, cuts each step's position down to what the step rests on, and stores
the shortest. Read what it finds: `stepsolver techniques ID`.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import count
from random import Random
from string import ascii_uppercase
from time import process_time

import click

from bench.example_recipes import RECIPES, Recipe, TidyDraw
from bench.example_setting import drawn, labelled
from bench.make_catalogue import store
from stepsolver.catalogue.positions import StoredPosition, stored_positions
from stepsolver.catalogue.replay import NoStepError, replay, steps_by
from stepsolver.catalogue.worked import conclusion, subjects
from stepsolver.constraints.bits import bits
from stepsolver.engine import Granted, Level, Solver, Step, Trace, supposition
from stepsolver.errors import StepsolverError
from stepsolver.formats import dumps, load_shipped, shipped_names
from stepsolver.formats.openrules.writer import declaration_text
from stepsolver.puzzle import Cell, Declaration, Puzzle, standard_board
from stepsolver.rules import Grid, rule_of
from stepsolver.solving.running import solve, start, written
from stepsolver.techniques import catalogue

WORK = 60_000
Answer = dict[Cell, int]


def random_grid(rng: Random, size: int) -> Grid:
    board = standard_board(size)
    while True:
        solver = start(_sudoku(size))
        while solver.run(Level.BASIC).state.open and not solver.state.broken:
            v = bits(solver.state.open)[0]
            digit = rng.choice(bits(solver.state.masks[v]))
            solver.take(supposition(solver.state.model, v, 1 << digit))
        if not solver.state.broken:
            return Grid(board, written(solver.trace()))


def _sudoku(size: int, *clues: Declaration) -> Puzzle:
    houses = Declaration(label="sudoku", kind="sudoku")
    return Puzzle(board=standard_board(size), declarations=(houses, *labelled(list(clues))))


@cache
def _shipped(name: str) -> tuple[Puzzle, Answer]:
    puzzle = load_shipped(name)
    return puzzle, written(solve(puzzle))


def draft(rng: Random, kinds: list[str]) -> tuple[Puzzle, Answer]:
    """A puzzle that need not have one answer, and an answer. `4`, `6` or `9` sets the size."""
    sizes = [int(kind) for kind in kinds if kind.isdigit()]
    kinds = [kind for kind in kinds if not kind.isdigit()]
    if kinds == ["bosanowa"]:
        small = [name for name in shipped_names() if name.startswith(("atlas/1-", "atlas/2-"))]
        return _shipped(rng.choice(small))
    recipes = {kind: RECIPES.get(kind, Recipe()) for kind in kinds}
    for kind, recipe in recipes.items():
        if recipe.fixed or kind in ("killer", "mixed-lines"):
            puzzle, answer = _shipped(f"example/{kind}")
            return puzzle.model_copy(update={"givens": {}}), answer
    size = sizes[0] if sizes else max((recipe.size for recipe in recipes.values()), default=9)
    grid, clues = random_grid(rng, size), []
    for kind, recipe in recipes.items():
        draw = TidyDraw(rng, grid, least=recipe.least)
        clues += drawn(kind, recipe, draw, lambda all: rule_of(all[-1], grid.board).holds(grid))
    return _sudoku(size, *clues), dict(grid.digit)


def moments(
    rng: Random, puzzle: Puzzle, answer: Answer, wanted: set[str], eager: bool
) -> Iterator[Trace]:
    """Traces that end in a wanted step. Where deductions stop, a true digit is given.

    If `eager`, a step counts even when an easier one of its level was there.
    """
    levels = {info.id: info.level for info, _ in catalogue() if info.id in wanted}
    solver = start(puzzle)
    state, model = solver.state, solver.state.model
    state.budget.limit = WORK
    while state.open and not state.broken and not state.budget.exhausted:
        ripe = state.open.bit_count() < 0.7 * model.cell_count
        step = solver.find(min(max(levels.values()), Level.EXPERT if ripe else Level.HARD))
        reached = step.technique.level if step else Level.EXPERT if ripe else Level.HARD
        for id in sorted(wanted) if eager else ():
            if levels[id] <= reached and (others := steps_by(id, solver)):
                yield _ending_in(others[0], solver)
        if step is None:
            v = rng.choice(bits(state.open))
            step = supposition(model, v, 1 << answer[model.board.cells[v]])
        elif step.technique.id in wanted:
            yield _ending_in(step, solver)
        solver.take(step)


def _ending_in(step: Step, solver: Solver) -> Trace:
    step.before = tuple(solver.state.masks)
    return Trace(solver.state, [*solver.steps, step])


def cut_down(puzzle: Puzzle, trace: Trace) -> Iterator[StoredPosition]:
    """Positions for the last step, barest first. Digits and marks stand in for earlier steps."""
    model, steps = trace.model, trace.steps
    kept, cited, digits, absent = {len(steps) - 1}, set(), {}, Counter()
    for at in range(len(steps) - 1, 0, -1):
        if at not in kept:
            continue
        for constraint in steps[at].evidence(model).constraints:
            cited.add(constraint.clue.label)
            kept.add(trace.origin(constraint, at))
        for source, v, codes in trace.grounds(at):
            if v >= model.cell_count:
                kept.add(source)
            elif (filled := trace.written_at(v, at)) is not None:
                digits[v] = dict(steps[filled].placed)[v]
            else:
                seen = {trace.witness(v, code, at): code for code in bits(codes)}
                digits |= {cell: code for cell, code in seen.items() if cell is not None}
                absent[v] |= codes
    before = [steps[at] for at in sorted(kept - {None})[:-1]]
    if any(isinstance(step.reason, Granted) for step in before):
        return
    clues = [each for each in puzzle.declarations if not _is_house(each)]
    needed = [c for c in clues if c.label in cited or rule_of(c, puzzle.board).shared]
    every_digit = {v: digit for step in steps[:-1] for v, digit in step.placed}
    every_mark = {v: ~mask for v, mask in enumerate(steps[-1].before[: model.cell_count])}
    unmarkable = [step for step in steps[1:-1] if max(step.changed, default=0) >= model.cell_count]
    for shown, gone, first in (
        (digits, absent, before),
        (every_digit, absent, before),
        (every_digit, every_mark, before),
        (every_digit, every_mark, [*before, *unmarkable]),
    ):
        yield StoredPosition(
            **_setting(puzzle, needed),
            digits=" ".join(f"{model.variables[v].name}={d}" for v, d in sorted(shown.items())),
            marks=" ".join(_marks(trace, shown, gone)),
            after=tuple(dict.fromkeys(step.technique.id for step in first)),
            concludes=conclusion(steps[-1], model),
        )


def _is_house(declaration: Declaration) -> bool:
    plain = declaration.label.partition("-")[0] in ("row", "column", "box")
    return declaration.kind in ("sudoku", "bosanowa") or (plain and declaration.kind == "unique")


def _setting(puzzle: Puzzle, rules: list[Declaration]) -> dict:
    board = puzzle.board
    if puzzle.is_bosanowa:
        return {"chart": dumps(puzzle.model_copy(update={"givens": {}, "title": ""}), "chart")}
    setting = {"size": board.rows, "rules": tuple(map(declaration_text, rules))}
    if board.regions != standard_board(board.rows).regions:
        rows = map(board.row, range(1, board.rows + 1) if board.regions else ())
        words = ("".join(ascii_uppercase[board.region_of[cell]] for cell in row) for row in rows)
        setting["regions"] = " ".join(words)
    return setting


def _marks(trace: Trace, digits: dict[int, int], absent: dict[int, int]) -> Iterator[str]:
    """Of the cells that lack more than the digits on the board take from them."""
    model = trace.model
    for v, gone in sorted(absent.items()):
        seen = {digit for cell, digit in digits.items() if model.peers[v] >> cell & 1}
        left = [digit for digit in bits(model.domains[v]) if digit not in seen]
        if v not in digits and any(gone >> digit & 1 for digit in left):
            marks = ",".join(str(digit) for digit in left if not gone >> digit & 1)
            yield f"{model.variables[v].name}={marks}"


def best_cut(puzzle: Puzzle, trace: Trace) -> tuple[float, StoredPosition] | None:
    """The barest position in which the step is found again, and how much there is to read."""
    id = trace.steps[-1].technique.id
    for position in cut_down(puzzle, trace):
        try:
            worked = replay(id, position)
        except NoStepError:
            continue
        if subjects(worked.concludes) & subjects(position.concludes):
            told = worked.steps
            clutter = sum(len(text.split()) for text in (position.digits, *position.rules))
            effort = sum(len(step.text.split()) + 15 for step in told) + clutter
            effort += 4 * len(position.marks.split()) + len(puzzle.board.cells) / 3
            used = tuple(each for each in position.after if each in {s.technique for s in told})
            for after in (used, position.after):
                final = position.model_copy(update={"concludes": worked.concludes, "after": after})
                with suppress(NoStepError):
                    if replay(id, final).concludes == final.concludes:
                        return effort, final
    return None


@click.command(help=__doc__)
@click.argument("ids", nargs=-1)
@click.option(
    "--kinds", multiple=True, help="Rule kinds to mix, such as cage,thermo,6. Repeatable."
)
@click.option("--seconds", default=20.0, help="CPU time to spend.")
@click.option("--tries", default=6, help="Positions to compare for each technique.")
@click.option("--seed", default=0)
@click.option("--eager", is_flag=True, help="Also take steps that an easier one would forestall.")
def main(ids, kinds, seconds, tries, seed, eager):
    wanted = set(ids) or {info.id for info, _ in catalogue()} - stored_positions().keys()
    examples = [name[8:] for name in shipped_names() if name.startswith("example/")]
    mixes = kinds or [name for name in examples if name not in ("classic", "sudoku")]
    best: dict[str, tuple[float, StoredPosition]] = {}
    tried, rng = Counter(), Random(seed)
    for turn in count():
        if process_time() > seconds or not wanted:
            break
        with suppress(StepsolverError):
            puzzle, answer = draft(rng, mixes[turn % len(mixes)].split(","))
            here = Counter()
            for trace in moments(rng, puzzle, answer, set(wanted), eager):
                id = trace.steps[-1].technique.id
                here[id] += 1
                if here[id] <= 2 and (found := best_cut(puzzle, trace)):
                    tried[id] += 1
                    best[id] = min(best.get(id, found), found, key=lambda each: each[0])
        wanted -= {id for id in tried if tried[id] >= tries}
    store(stored_positions() | {id: position for id, (_, position) in best.items()})
    click.echo(f"{turn} drafts gave {len(best)} positions.")
    click.echo(f"Still without: {' '.join(sorted(wanted - best.keys())) or 'none'}")


if __name__ == "__main__":
    main()
