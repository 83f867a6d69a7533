"""The puzzles that ship with the product, by name."""

import os
from pathlib import Path

from stepsolver.errors import InvalidInputError
from stepsolver.formats.reading import loads
from stepsolver.formats.text import decode, quoted
from stepsolver.puzzle import Puzzle
from stepsolver.rules.registry import did_you_mean
from stepsolver.shipped import shipped_folder

_ENDINGS = (".rules.md", ".txt")


def _files() -> dict[str, str]:
    """Names are looked up here and never joined to a path, so none can leave the folder."""
    return {
        f"{group.name}/{file.removesuffix(ending)}": os.path.join(group, file)
        for group in shipped_folder("puzzles").iterdir()
        if group.is_dir()
        for file in os.listdir(group)
        for ending in _ENDINGS
        if file.endswith(ending)
    }


def shipped_names() -> list[str]:
    """Such as `example/zipper` and `atlas/2-17`, with numbers in their natural order."""
    return sorted(
        _files(),
        key=lambda name: [
            part.zfill(9) if part.isdigit() else part for part in name.replace("/", "-").split("-")
        ],
    )


def shipped_file(name: str) -> str | None:
    """An example also goes by its kind's other spellings, such as `example/xv`."""
    files = _files()
    folder, _, spelling = name.partition("/")
    if name in files or folder != "example":
        return files.get(name)
    from stepsolver.formats.openrules.spellings import other_names

    kinds = (each.removeprefix("example/") for each in files)
    return next((files[f"example/{kind}"] for kind in kinds if spelling in other_names(kind)), None)


def load_shipped(name: str) -> Puzzle:
    path = shipped_file(name)
    if path is None:
        raise InvalidInputError(f"no puzzle named {quoted(name)} ships with Stepsolver{near(name)}")
    return loads(decode(Path(path).read_bytes()), name)


def near(name: str) -> str:
    """A "did you mean", if a shipped name is close to this one."""
    known = shipped_names()
    return did_you_mean(f"example/{name}" if f"example/{name}" in known else name[:60], known)
