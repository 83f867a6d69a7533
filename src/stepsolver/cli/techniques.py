"""`stepsolver techniques`: the techniques, and the idea of each."""

import click

from stepsolver.engine.start import GIVENS, SUPPOSITION
from stepsolver.errors import InvalidInputError
from stepsolver.formats.text import quoted
from stepsolver.rules.registry import did_you_mean
from stepsolver.techniques import catalogue


@click.command()
@click.argument("id", required=False)
def techniques(id: str | None) -> None:
    """List the techniques, or explain the one with this ID."""
    listed = [(GIVENS, "start"), (SUPPOSITION, "start"), *catalogue()]
    known = {info.id: info for info, _ in listed}
    if id is None:
        for family in dict.fromkeys(family for _, family in listed):
            click.echo(family)
            for info in (info for info, its in listed if its == family):
                click.echo(f"  {info.id:<28}{info.level!s:<8}{info.name}")
    elif found := known.get(id.lower()):
        click.echo(f"{found.name} ({found.id}, {found.level})\n\n{found.idea}")
    else:
        guess = did_you_mean(id[:60].lower(), list(known))
        raise InvalidInputError(
            f"there is no technique {quoted(id)}{guess}; `stepsolver techniques` lists them"
        )
