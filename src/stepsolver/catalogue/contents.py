"""The catalogue's pages, as written in `techniques/source/`."""

import tomllib
from dataclasses import dataclass
from typing import Any

from stepsolver.catalogue.source import check_version, source_text
from stepsolver.engine import TechniqueInfo
from stepsolver.engine.start import GIVENS, PEEK, REVEAL, SUPPOSITION
from stepsolver.techniques import catalogue


@dataclass(frozen=True)
class Entry:
    info: TechniqueInfo
    text: str
    also: tuple[str, ...] = ()
    """Other names that solvers use."""
    was: tuple[str, ...] = ()
    """The ids of techniques that are now part of this one. They still lead to it."""


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    introduction: str
    entries: tuple[Entry, ...]


def registered() -> dict[str, TechniqueInfo]:
    """By id, all that a step can give as its technique."""
    granted = GIVENS, SUPPOSITION, REVEAL, PEEK
    return {info.id: info for info in (*granted, *(info for info, _ in catalogue()))}


def written_pages() -> dict[str, dict[str, Any]]:
    """Each page's file, by name and in reading order."""
    contents = tomllib.loads(source_text("contents.toml"))
    check_version(contents, "contents.toml")
    return {name: tomllib.loads(source_text(f"{name}.toml")) for name in contents["pages"]}


def pages() -> list[Page]:
    """Every registered technique is on one: any that is not written up yet, on a last page."""
    unlisted, found = registered(), []
    for name, page in written_pages().items():
        entries = tuple(
            Entry(
                unlisted.pop(id),
                _unwrapped(entry["text"]),
                *(tuple(entry.get(names, ())) for names in ("also", "was")),
            )
            for id, entry in page["techniques"].items()
            if id in unlisted
        )
        found.append(Page(name, page["title"], _unwrapped(page["introduction"]), entries))
    if others := tuple(Entry(info, info.idea) for info in unlisted.values()):
        found.append(Page("others", "Other techniques", "", others))
    return found


def _unwrapped(text: str) -> str:
    return " ".join(text.split())
