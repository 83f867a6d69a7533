"""A walkthrough for a forum post."""

import re
from collections.abc import Callable
from functools import partial

from stepsolver.explain.boards import board_before
from stepsolver.explain.english.words import printable
from stepsolver.explain.grid_text import StyledText, as_text
from stepsolver.explain.story import Passage, Story
from stepsolver.explain.structure import structure_lines
from stepsolver.techniques.families.singles import SINGLES

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def markdown(story: Story, save: Callable[[str, str], str] | None = None) -> str:
    """With `save`, which keeps a named SVG and gives its address, pictures replace the boards."""
    boards = [_Drawn(each, save) if save else _Typed(each) for each in story.chapters]
    blocks = [
        f"# {_plain(story.title)}",
        "\n".join(f"- {_plain(rule)}" for rule in story.rules),
        boards[0].start(),
        _plain(f"{story.break_in} {story.key}".strip()),
        "## Steps" if story.passages else "",
    ]
    passages = ((n, each) for n, c in enumerate(story.chapters) for each in c.passages)
    for chapter, passage in passages:
        blocks.append(passage.part and f"### {passage.part}")
        opening, *more = passage.text.split("\n")
        blocks.append(f"**{passage.number}. {_plain(passage.heading)}.** {_plain(opening)}")
        blocks.append("\n".join(map(_item, more)))
        blocks.append(boards[chapter].of(passage))
    blocks += [
        "## Result",
        boards[-1].end(),
        *map(_plain, structure_lines(story.trace)),
        _plain(f"{story.outcome} {story.summary}".strip()),
    ]
    return "\n\n".join(block for block in blocks if block) + "\n"


class _Typed:
    def __init__(self, story: Story) -> None:
        self._story, self._board = story, partial(board_before, story.puzzle, story.trace)

    def start(self) -> str:
        return _fenced(self._board(1)) if self._story.shows_start else ""

    def of(self, passage: Passage) -> str:
        shown = self._story.pictured(passage)
        return _fenced(self._board(shown.at, shown.cells, True)) if shown else ""

    def end(self) -> str:
        trace = self._story.trace
        return _fenced(self._board(len(trace.steps), (), not trace.solved))


class _Drawn:
    def __init__(self, story: Story, save: Callable[[str, str], str]) -> None:
        from stepsolver.explain.pictures.stills import Stills

        self._story, self._stills, self._save = story, Stills(story), save

    def start(self) -> str:
        return f"![The puzzle]({self._save('start', self._stills.start())})"

    def of(self, passage: Passage) -> str:
        """Singles need none."""
        if all(step.technique in ("givens", *SINGLES) for step in passage.steps):
            return ""
        noun = "idea" if self._story.folded else "step"
        address = self._save(f"{noun}-{passage.number}", self._stills.of(passage))
        return f"![The board at {noun} {passage.number}]({address})"

    def end(self) -> str:
        return f"![The board at the end]({self._save('end', self._stills.end())})"


def _item(line: str) -> str:
    depth = len(line) - len(line.lstrip())
    return f"{' ' * (depth - depth % 2)}- {_plain(line.strip().removeprefix('- '))}"


def _fenced(lines: list[list[StyledText]]) -> str:
    return f"```\n{as_text(lines)}\n```"


def _plain(text: str) -> str:
    """Text from a file must not become markup."""
    escaped = re.sub(r"[\\`*_\[\]{}#|~^$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(text))
    return re.sub("[&<>]", lambda match: _ENTITIES[match[0]], escaped)
