"""`stepsolver techniques`: the catalogue, in the terminal."""

import re

import click

from stepsolver.catalogue.contents import Entry, Page, pages
from stepsolver.catalogue.positions import stored_positions
from stepsolver.catalogue.terminal import lesson, listing
from stepsolver.errors import InvalidInputError
from stepsolver.formats.text import quoted
from stepsolver.rules.registry import did_you_mean


@click.command()
@click.argument("id", required=False)
def techniques(id: str | None) -> None:
    """List the techniques, or teach one with a worked position.

    ID is as the list gives it. A name will do too, such as "naked pair" or "Y-wing".
    """
    if id is None:
        lines = listing(pages())
    else:
        page, entry = _named(id)
        lines = lesson(page, entry, stored_positions().get(entry.info.id))
    click.echo("\n".join(lines))


def _named(name: str) -> tuple[Page, Entry]:
    every = [(page, entry) for page in pages() for entry in page.entries]
    # An id outranks a name, and a name outranks what else a technique is called.
    known = {
        _slug(other): (page, entry) for page, entry in every for other in entry.also + entry.was
    }
    known |= {_slug(entry.info.name): (page, entry) for page, entry in every}
    known |= {entry.info.id: (page, entry) for page, entry in every}
    if _slug(name) not in known:
        guess = did_you_mean(_slug(name[:60]), list(known))
        raise InvalidInputError(
            f"there is no technique {quoted(name)}{guess}; `stepsolver techniques` lists them"
        )
    return known[_slug(name)]


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower()))
