"""Options and output that the commands share."""

import json
from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import wraps
from typing import Any, TypeVar

import click

from stepsolver.api.options import LEVELS
from stepsolver.api.results import Result
from stepsolver.explain.english.words import printable
from stepsolver.formats import Loading

F = TypeVar("F", bound=Callable[..., Any])

entries_option = click.option(
    "--entries", help='Your digits: "r1c1=5 r2c3=7", a whole grid, or a file of one.'
)
timeout_option = click.option(
    "--timeout", type=float, metavar="SECONDS", help="Give up after so long."
)
assume_unique_option = click.option(
    "--assume-unique", is_flag=True, help="Allow techniques that assume there is one answer."
)


_LOADING_OPTIONS = (
    click.option(
        "--rules",
        metavar="TEXT",
        multiple=True,
        help='Declarations to add to what was read: "anti-king; thermo r1c1-r1c2-r1c3".',
    ),
    click.option("--fetch", is_flag=True, help="Look up a short link on its server."),
    click.option("--lift-fog", is_flag=True, help="Use every clue, also those under the fog."),
)


def loading_options(command: Callable[..., None]) -> Callable[..., None]:
    """For a command that takes PUZZLE: an option for each field of its argument `loading`."""

    @wraps(command)
    def gathered(**options: Any) -> None:
        loading = Loading(**{field.name: options.pop(field.name) for field in fields(Loading)})
        command(loading=loading, **options)

    for option in reversed(_LOADING_OPTIONS):
        option(gathered)
    return gathered


def max_level_option(default: str) -> Callable[[F], F]:
    return click.option(
        "--max-level",
        type=click.Choice(LEVELS),
        default=default,
        show_default=True,
        help="The hardest kind of step to use.",
    )


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {printable(warning)}", err=True)


def print_json(result: Result) -> None:
    click.echo(json.dumps(result.to_json()))
