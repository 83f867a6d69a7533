"""The text of the made files in techniques/ and explain/, by path from the project's root."""

import re
from collections.abc import Iterator, Mapping
from textwrap import fill

from stepsolver import load, walkthrough
from stepsolver.catalogue.contents import Entry, Page, pages
from stepsolver.catalogue.worked import Worked
from stepsolver.explain.pictures import Picture

SHOWPIECES = {
    "bosanowa": "A Bosanowa chart",
    "classic": "A classic Sudoku",
    "killer": "A killer Sudoku",
    "mixed-lines": "A Sudoku with several kinds of line",
}
PIXELS_PER_CELL = 52

_MADE = "<!-- Made by `python -m bench.make_catalogue`. Edits here are lost. -->"
_INDEX = """\
# Techniques

Every step that Stepsolver takes is one of these. Each has its idea, its
[level](../docs/levels.md) and a worked position, with the step in Stepsolver's own words.
`stepsolver techniques ID` prints the same in a terminal.

A worked position is cut down to what its step needs, so it may have many answers and easier steps
elsewhere. r2c5 is row 2, column 5, and boxes are numbered in reading order. Candidates are shown
only where they matter: those that the step uses are ringed in blue, and those that it removes are
struck out in red. In a chain, a solid link is strong and a dashed one weak."""
_UPKEEP = """\
## Changing the catalogue

The pages and pictures are made from `source/`, which has the prose in a TOML file for each page and
the positions in `positions.yaml`. Tests replay and prove every position, and fail if a technique
lacks an entry or a page is out of date.

| To | Run |
|---|---|
| Remake the pages, and the walkthroughs in `../explain/` | `python -m bench.make_catalogue` |
| Also store what each position now concludes | `python -m bench.make_catalogue --accept` |
| Find a position among random clues | `python -m bench.find_positions ID --kinds cage,thermo` |

A position can also be written by hand, with these fields:

| Field | Holds |
|---|---|
| `size` | The Sudoku's size, if not 9 |
| `regions` | If not the usual boxes: a letter for each cell, a word for each row |
| `rules` | Open Rules declarations |
| `chart` | A Bosanowa chart's text, in place of those three |
| `digits`, `marks` | As `--entries` and `--marks` take them |
| `hidden` | What is known besides digits, such as `shade r1c1: shaded` |
| `after` | Techniques that may go first, to find a total, a gap or the like |
| `concludes` | What the step places (`r1c1 = 5`), removes (`r1c2 - 3 4`) or finds |"""


def catalogue_files(worked: Mapping[str, Worked]) -> dict[str, str]:
    every = pages()
    files = {"techniques/README.md": _document(_index(every))}
    for page in every:
        files[f"techniques/{page.name}.md"] = _document(_page(page, worked))
    return files | {f"techniques/pictures/{id}.svg": f"{w.picture()}\n" for id, w in worked.items()}


def walkthrough_files() -> dict[str, str]:
    files, rows = {}, ["| Walkthrough | Puzzle | Level | Steps |", "|---|---|---|---|"]
    for name, what in SHOWPIECES.items():
        puzzle = load(f"example/{name}")
        solved = walkthrough(puzzle)
        files[f"explain/{name}.md"] = solved.render("markdown")
        files[f"explain/pictures/{name}.svg"] = f"{Picture(puzzle).svg(legend=True)}\n"
        links = f"[{what}]({name}.md) | [`example/{name}`](pictures/{name}.svg)"
        rows.append(f"| {links} | {solved.level} | {len(solved.steps)} |")
    blocks = [
        "# Walkthroughs",
        "Whole solves, as Stepsolver prints them. Read each beside its puzzle's picture.",
        "\n".join(rows),
        "    stepsolver walkthrough example/killer --format markdown",
        "`--format html` draws each step on the board. [The catalogue](../techniques/README.md)\n"
        "teaches the techniques that the steps name.",
    ]
    return files | {"explain/README.md": _document(iter(blocks))}


def _document(blocks: Iterator[str]) -> str:
    return "\n\n".join([_MADE, *filter(None, blocks)]) + "\n"


def _index(every: list[Page]) -> Iterator[str]:
    yield _INDEX
    rows = ["| Page | Techniques |", "|---|---|"]
    for page in every:
        links = (f"[{e.info.name}]({page.name}.md#{e.info.id})" for e in page.entries)
        rows.append(f"| **[{page.title}]({page.name}.md)** | {', '.join(links)} |")
    yield "\n".join(rows)
    yield _UPKEEP


def _page(page: Page, worked: Mapping[str, Worked]) -> Iterator[str]:
    yield f"# {page.title}"
    yield _wrapped(f"{page.introduction} [All techniques](README.md).")
    rows = ["| Technique | Level | In short |", "|---|---|---|"]
    for info in (entry.info for entry in page.entries):
        rows.append(f"| [{info.name}](#{info.id}) | {info.level} | {info.idea} |")
    yield "\n".join(rows)
    for entry in page.entries:
        yield from _entry(entry, worked.get(entry.info.id))


def _entry(entry: Entry, worked: Worked | None) -> Iterator[str]:
    info = entry.info
    also = f" Also called: {'; '.join(entry.also)}." if entry.also else ""
    yield f'<a id="{info.id}"></a>'
    yield f"## {info.name}"
    yield _wrapped(f"`{info.id}`, level {info.level}.{also}")
    yield _wrapped(entry.text)
    if worked is None:
        return
    width = PIXELS_PER_CELL * (worked.puzzle.board.cols + 1)
    yield f'<img src="pictures/{info.id}.svg" width="{width}" alt="{info.name}: the position">'
    if worked.rules:
        yield _wrapped(f"Rules here: {' '.join(worked.rules)}")
    yield _wrapped(worked.known(marks=False))
    yield "\n".join(f"> {line}".rstrip() for line in _steps(worked))


def _steps(worked: Worked) -> Iterator[str]:
    for step in worked.steps:
        opening, *more = step.text.split("\n")
        if step.id > 1:
            yield ""
        head = f"**{step.id}. {step.name}.** " if len(worked.steps) > 1 else ""
        yield from _wrapped(head + opening).split("\n")
        for line in more:
            indent = " " * (len(line) - len(line.lstrip()))
            yield f"{indent}- {line.strip().removeprefix('- ')}"


def _wrapped(text: str) -> str:
    """No line may begin like an item of a list."""
    glued = re.sub(r" (?=(?:\d+[.)]|[-+*>])(?: |$))", "\0", text)
    return fill(glued, 98, break_on_hyphens=False, break_long_words=False).replace("\0", " ")
