"""The shipped puzzles, as the page lists them."""

from functools import cache
from itertools import groupby
from typing import Any

from stepsolver.api.results import FORMAT_VERSION
from stepsolver.formats import load_shipped, shipped_names
from stepsolver.play.boards import outline


@cache
def atlas() -> dict[str, Any]:
    names = shipped_names()
    charts = [name for name in names if name.startswith("atlas/")]
    return {
        "version": FORMAT_VERSION,
        "warnings": [],
        "shelves": [
            [{"name": name, **outline(load_shipped(name))} for name in shelf]
            for _, shelf in groupby(charts, key=lambda name: name.partition("-")[0])
        ],
        "examples": [name for name in names if name.startswith("example/")],
    }
