"""Where the catalogue's source files are."""

from collections.abc import Mapping
from pathlib import Path

from stepsolver.errors import InvalidInputError
from stepsolver.shipped import shipped_folder

VERSION = 1


def source_path(name: str) -> Path:
    return shipped_folder("techniques") / "source" / name


def source_text(name: str) -> str:
    return source_path(name).read_text(encoding="utf-8")


def check_version(stored: Mapping[str, object], name: str) -> None:
    if (version := stored.get("version")) != VERSION:
        raise InvalidInputError(f"this Stepsolver reads version {VERSION}, not {version}", name)
