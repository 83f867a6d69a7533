"""How much there is to read and whether it is true: default walkthroughs, and first hints.

python -m bench.reading everyday rare bosanowa atlas/3 atlas/4
"""

from collections import Counter

import click

import stepsolver
from bench.claims import false_claims
from bench.corpus import share, spread
from bench.puzzles import entries
from stepsolver.explain.ideas import count_words

LONG_IDEA = 90


@click.command()
@click.argument("sets", nargs=-1, required=True)
@click.option("--every", default=1, help="Take every Nth puzzle.")
@click.option("--only", multiple=True, help="Puzzles whose name has this in it.")
def main(sets: tuple[str, ...], every: int, only: tuple[str, ...]) -> None:
    """Report on the no-guess puzzles of SETS. Sets joined by + are taken as one."""
    for name in sets:
        chosen = [e for part in name.split("+") for e in entries(part) if e.verdict == "unique"]
        totals, held_out, hints, ideas, claims = [], [], [], [], Counter[str]()
        for entry in [e for e in chosen if not only or any(w in e.name for w in only)][::every]:
            result = stepsolver.walkthrough(puzzle := entry.load(), max_level="expert")
            if result.status != "solved" or result.level == "trial":
                continue
            for fault in false_claims(result, claims):
                click.echo(f"FAULT {entry.name}: {fault}")
            totals.append(count_words(result.render()))
            held_out += totals[-1:] * entry.held_out
            ideas += [count_words(idea.text) for idea in result.ideas]
            hints.append(count_words(stepsolver.hint(puzzle).text))
        click.echo(f"{name}: {len(totals)} no-guess")
        click.echo(f"  words a walkthrough: {spread(totals)}")
        click.echo(f"  the {len(held_out)} held out: {spread(held_out)}")
        click.echo(f"  words in the first hint, all its ideas: {spread(hints)}")
        short = sum(count <= LONG_IDEA for count in ideas)
        click.echo(f"  ideas of at most {LONG_IDEA} words: {share(short, len(ideas))}")
        click.echo(f"  claims checked in the words: {claims.total()} {dict(claims)}")


if __name__ == "__main__":
    main()
