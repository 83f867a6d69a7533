"""How much there is to read and whether it is true: default walkthroughs, and hints to the end.

python -m bench.reading everyday --hints
"""

from collections import Counter
from statistics import median

import click

import stepsolver
from bench.claims import false_claims
from bench.puzzles import Entry, entries


def words(text: str) -> int:
    """Whatever stands between spaces, outside the drawn boards."""
    return sum(len(line.split()) for line in text.splitlines() if not set(line) & set("│─"))


def hint_sizes(entry: Entry) -> list[int] | None:
    """The steps of each hint, taking every placement and asking again. None if that gets stuck."""
    puzzle, placed, sizes = entry.load(), dict[str, int](), []
    while (hint := stepsolver.hint(puzzle, entries=placed)).status == "hint":
        placed[hint.placed.cell] = hint.placed.digit
        sizes.append(len(hint.steps))
    return sizes if hint.status == "solved" else None


@click.command()
@click.argument("sets", nargs=-1, required=True)
@click.option("--every", default=1, help="Take every Nth puzzle.")
@click.option("--max-level", default="expert", show_default=True)
@click.option("--hints", is_flag=True, help="Also follow hints through each finished puzzle.")
def main(sets: tuple[str, ...], every: int, max_level: str, hints: bool) -> None:
    """Report on the puzzles of SETS that are finished at the level."""
    for name in sets:
        with_boards = []
        totals, steps, chains, spent, claims = [], [], [], Counter[str](), Counter[str]()
        for entry in [entry for entry in entries(name) if entry.answer][::every]:
            result = stepsolver.walkthrough(entry.load(), max_level=max_level)
            if result.status != "solved":
                continue
            for fault in false_claims(result, claims):
                click.echo(f"FAULT {entry.name}: {fault}")
            if result.level == "trial":
                continue
            totals.append(words(printed := result.render()))
            with_boards.append(len(printed.split()))
            steps += [words(step.text) for step in result.steps]
            for passage in result._story.passages:
                spent[passage.steps[0].technique] += words(f"{passage.heading} {passage.text}") + 1
            if hints:
                chains.append(hint_sizes(entry))
                if chains[-1] is None:
                    click.echo(f"FAULT {entry.name}: hints do not finish it")
        click.echo(f"{name}: {len(totals)} finished")
        click.echo(f"  words a walkthrough: median {median(totals):.0f}, most {max(totals)}")
        click.echo(f"  with the boards' digits and frames: median {median(with_boards):.0f}")
        click.echo(f"  steps of at most 60 words: {sum(n <= 60 for n in steps) / len(steps):.1%}")
        shares = (f"{what} {count / sum(totals):.0%}" for what, count in spent.most_common(16))
        click.echo(f"  where the words go: {', '.join(shares)}")
        click.echo(f"  claims checked: {claims.total()} {dict(claims)}")
        if followed := [chain for chain in chains if chain]:
            every_hint = median(size for chain in followed for size in chain)
            first = median(chain[0] for chain in followed)
            click.echo(f"  finished by hints alone: {len(followed)}")
            click.echo(f"  steps a hint: median {every_hint}; first hints only: median {first}")


if __name__ == "__main__":
    main()
