"""The real puzzles kept beside the checkout, with their listed answers."""

import csv
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench import drawings
from bench.shared import SHARED
from stepsolver import loads
from stepsolver.formats import load
from stepsolver.formats.library import shipped_names
from stepsolver.puzzle import Puzzle


@dataclass(frozen=True)
class Entry:
    name: str
    source: str
    verdict: str
    answer: tuple[int, ...]
    """The digits of the cells that exist, in reading order. Empty unless the verdict is unique."""
    rating: float | None = None

    @property
    def held_out(self) -> bool:
        """A quarter of each set, picked by name, is not looked at while techniques are built."""
        return zlib.crc32(self.name.encode()) % 4 == 0

    def load(self) -> Puzzle:
        """With any fog lifted."""
        return load(self.source).model_copy(update={"fog": None})


class Drawing(Entry):
    """Its source has no stored answer, and its rating is the length of its video in seconds."""

    @property
    def held_out(self) -> bool:
        return drawings.is_aside(self.name)

    def load(self) -> Puzzle:
        """With any fog lifted."""
        return loads(self.source).model_copy(update={"fog": None})


def entries(name: str) -> Iterator[Entry]:
    """A folder, by path or by its name in the shared puzzles; `classic` or `classic:7-8.4`;
    `featured`, or those of them with `invented` rules or only `named` ones; the `standard` drawings
    that are read to their answer; or the shipped puzzles whose names begin so, such as `atlas/3`,
    for which no answer is listed."""
    if name == "standard":
        for record, source, answer in drawings.read_exactly():
            yield Drawing(record["id"], source, "unique", answer, record["video_seconds"])
        return
    if name.startswith("classic"):
        low, _, high = (name.partition(":")[2] or "0-99").partition("-")
        for number, row in enumerate(_rows(SHARED / "puzzles" / "classic.tsv"), 1):
            if float(low) <= (rating := float(row["rating"])) <= float(high):
                answer = tuple(map(int, row["solution"]))
                yield Entry(f"classic-{number}", row["puzzle"], "unique", answer, rating)
        return
    if name in ("featured", "invented", "named"):
        for row in _rows(SHARED / "puzzles" / "featured.tsv"):
            if name == "featured" or (row["invented"] == "yes") == (name == "invented"):
                answer = tuple(map(int, row["answer"].replace("/", " ").split()))
                yield Entry(row["title"], row["iss"], "unique", answer)
        return
    if name.startswith(("atlas", "example")):
        for shipped in shipped_names():
            if shipped.startswith(name):
                yield Entry(shipped, shipped, "unique", ())
        return
    folder = Path(name) if (Path(name) / "answers.tsv").exists() else SHARED / "puzzles" / name
    for row in _rows(folder / "answers.tsv"):
        answer = tuple(int(word) for word in (row["answer"] or "").split() if word.isdigit())
        yield Entry(row["file"], str(folder / row["file"]), row["verdict"], answer)


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))
