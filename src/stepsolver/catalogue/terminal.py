"""The catalogue as lines for the terminal."""

from collections.abc import Iterator
from textwrap import fill

from stepsolver.catalogue.contents import Entry, Page
from stepsolver.catalogue.positions import StoredPosition
from stepsolver.catalogue.replay import replay
from stepsolver.explain.grid_text import WIDTH, as_text

_SAID_IN_FULL = ("value-modifier", "yin-yang", "negative")
"""Rules of the whole board, whose declarations add nothing to their plain words."""


def listing(pages: list[Page]) -> Iterator[str]:
    margin = max(len(entry.info.id) for page in pages for entry in page.entries) + 2
    for page in pages:
        yield page.title
        for info in (entry.info for entry in page.entries):
            yield f"  {info.id:<{margin}}{info.level!s:<8}{info.name}"
        yield ""
    yield "`stepsolver techniques ID` teaches one, with a worked position."


def lesson(page: Page, entry: Entry, position: StoredPosition | None) -> Iterator[str]:
    info = entry.info
    yield f"{info.name} ({info.id}), level {info.level}"
    if entry.also:
        yield _wrapped(f"Also called: {'; '.join(entry.also)}.")
    yield from ("", _wrapped(entry.text))
    if position:
        yield from _worked(info.id, position)
    if page.introduction:
        yield from ("", f"Background: {page.title}", "", _wrapped(page.introduction))


def _worked(id: str, position: StoredPosition) -> Iterator[str]:
    worked = replay(id, position)
    yield from ("", "Worked position", "")
    if worked.rules:
        yield from (_wrapped(f"- {rule}", "  ") for rule in worked.rules)
        drawn = (clue for clue in position.rules if clue.split()[0] not in _SAID_IN_FULL)
        yield from (_wrapped(f"    {_spaced(clue)}", "      ") for clue in drawn)
        yield ""
    yield from (as_text(worked.board()), "")
    if known := worked.known(marks=True):
        yield from (_wrapped(known), "")
    for step in worked.steps:
        head = f"{step.id}. {step.name}. " if len(worked.steps) > 1 else ""
        for line in f"{head}{step.text}".split("\n"):
            yield _wrapped(line, " " * (len(line) - len(line.lstrip()) + 3 * bool(head)))


def _spaced(clue: str) -> str:
    """A declaration with room to break its long lists."""
    return clue.replace('"', "").replace(",", ", ")


def _wrapped(text: str, indent: str = "") -> str:
    return fill(text, WIDTH, subsequent_indent=indent, break_on_hyphens=False)
