"""Where deductions stop on real puzzles: the tool for building techniques.

python -m bench.stalls everyday --max-level hard
python -m bench.stalls everyday --only NAME --steps
"""

import time
from collections import Counter

import click

from bench.puzzles import Entry, entries
from stepsolver.engine import Level, Trace
from stepsolver.errors import StepsolverError
from stepsolver.explain.telling import step_text
from stepsolver.solving.running import solve
from stepsolver.story.shortening import trimmed


def wrong_step(trace: Trace, entry: Entry) -> int | None:
    """The first step that loses a true digit."""
    answer = entry.answer
    for at, step in enumerate(trace.steps if answer else ()):
        removes = any(v < len(answer) and gone >> answer[v] & 1 for v, gone in step.removed)
        if removes or step.broken or any(answer[v] != digit for v, digit in step.placed):
            return at
    return None


def _candidates(trace: Trace) -> str:
    model, rows = trace.model, {}
    for v, cell in enumerate(model.board.cells):
        digits = [str(d) for d in model.board.symbols if trace.state.masks[v] >> d & 1]
        rows.setdefault(cell.row, []).append(("," * (model.symbols >= 1 << 10)).join(digits))
    return "\n".join(" ".join(f"{cell:<9}" for cell in row) for row in rows.values())


@click.command()
@click.argument("sets", nargs=-1, required=True)
@click.option("--max-level", type=click.Choice([str(level) for level in Level]), default="hard")
@click.option("--only", multiple=True, help="Puzzles whose name has this in it, or with this kind.")
@click.option("--every", default=1, help="Take every Nth puzzle.")
@click.option("--steps", is_flag=True, help="Print the steps, and the candidates at a stall.")
@click.option("--say", multiple=True, help="Print the steps of this technique.")
def main(
    sets: tuple[str, ...],
    max_level: str,
    only: tuple[str, ...],
    every: int,
    steps: bool,
    say: tuple[str, ...],
) -> None:
    """Solve the puzzles of SETS that have one answer and are not held out."""
    for name in sets:
        finished, used = Counter[str](), Counter[str]()
        chosen = [e for e in entries(name) if e.answer and not e.held_out][::every]
        for entry in chosen:
            try:
                puzzle = entry.load()
                kinds = {declaration.kind for declaration in puzzle.declarations}
                if only and not any(word in entry.name or word in kinds for word in only):
                    continue
                began = time.process_time()
                trace = solve(puzzle, Level[max_level.upper()])
            except StepsolverError:
                finished["unread"] += 1
                continue
            seconds = time.process_time() - began
            if (at := wrong_step(trace, entry)) is not None:
                click.echo(f"WRONG {entry.name}: {trace.steps[at].technique.id}")
                click.echo(f"  {step_text(trace, at)}")
                continue
            shown = trimmed(trace) if trace.solved else trace
            used.update(step.technique.id for step in shown.steps)
            finished[str(shown.level) if trace.solved else "stalled"] += 1
            for at, step in enumerate(shown.steps):
                if steps or step.technique.id in say:
                    click.echo(f"{at}. [{step.technique.id}] {step_text(shown, at)}")
            if not trace.solved or seconds > 3:
                left = trace.state.open.bit_count()
                click.echo(f"{entry.name}: {left} open, {seconds:.1f}s, {' '.join(sorted(kinds))}")
            if steps and not trace.solved:
                click.echo(_candidates(trace))
        click.echo(f"{name}: {dict(sorted(finished.items()))}\n{dict(used.most_common())}")


if __name__ == "__main__":
    main()
