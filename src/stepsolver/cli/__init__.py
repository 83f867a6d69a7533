"""The commands. Each lives in the module of its name, which is imported when it is called."""

import errno
import gc
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from stepsolver.cli.streams import discard_output, spell_out_the_unprintable
from stepsolver.errors import OutOfTimeError, StepsolverError

COMMANDS = (
    "hint",
    "walkthrough",
    "verify",
    "candidates",
    "check",
    "read",
    "techniques",
    "rules",
    "convert",
    "generate",
    "play",
    "site",
)

INTERRUPTED = 130
_ALLOCATIONS_PER_COLLECTION = 100_000
_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


class _Commands(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """As a program of its own. Imports and solves make many objects and little garbage."""
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        try:
            return super().__call__(*args, **kwargs)
        except OSError as error:
            if error.errno not in _WRITE_ERRORS:
                raise
            discard_output()
            cause = str(error.strerror).lower()
            with suppress(OSError):
                click.echo(f"Error: cannot write the output: {cause}", err=True)
            sys.exit(2)
        finally:
            gc.freeze()  # or Python would look through them all once more as it exits

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except StepsolverError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(1 if isinstance(error, OutOfTimeError) else 2)
        except BrokenPipeError:
            discard_output()
            ctx.exit(1)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=_Commands)
@click.version_option(package_name="stepsolver")
def main() -> None:
    """Solve Bosanowa and variant Sudoku as a person does, with a reason for every step.

    PUZZLE is a file, - for standard input, a link, a line of digits, or the name of a puzzle that
    ships with Stepsolver, such as example/thermo or atlas/1-1.
    """
    spell_out_the_unprintable()
