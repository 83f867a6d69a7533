"""A walkthrough for a forum post."""

import re

from stepsolver.explain.boards import board_before
from stepsolver.explain.english.words import printable
from stepsolver.explain.grid_text import StyledText, as_text
from stepsolver.explain.story import Story
from stepsolver.explain.structure import structure_lines

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def markdown(story: Story) -> str:
    puzzle, trace = story.puzzle, story.trace
    blocks = [
        f"# {_plain(story.title)}",
        "\n".join(f"- {_plain(rule)}" for rule in story.rules),
        _fenced(board_before(puzzle, trace, 1)) if story.shows_start else "",
        _plain(f"{story.break_in} {story.key}".strip()),
        "## Steps" if story.passages else "",
    ]
    for passage in story.passages:
        blocks.append(passage.part and f"### {passage.part}")
        opening, *more = passage.text.split("\n")
        blocks.append(f"**{passage.number}. {_plain(passage.heading)}.** {_plain(opening)}")
        blocks.append("\n".join(map(_item, more)))
        if shown := story.pictured(passage):
            blocks.append(_fenced(board_before(puzzle, trace, shown.at, shown.cells, True)))
    blocks += [
        "## Result",
        _fenced(board_before(puzzle, trace, len(trace.steps), (), not trace.solved)),
        *map(_plain, structure_lines(trace)),
        _plain(f"{story.outcome} {story.summary}".strip()),
    ]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _item(line: str) -> str:
    depth = len(line) - len(line.lstrip())
    return f"{' ' * (depth - depth % 2)}- {_plain(line.strip().removeprefix('- '))}"


def _fenced(lines: list[list[StyledText]]) -> str:
    return f"```\n{as_text(lines)}\n```"


def _plain(text: str) -> str:
    """Text from a file must not become markup."""
    escaped = re.sub(r"[\\`*_\[\]{}#|~^$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(text))
    return re.sub("[&<>]", lambda match: _ENTITIES[match[0]], escaped)
