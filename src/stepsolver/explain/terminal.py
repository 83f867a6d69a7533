"""Walkthroughs and boards for the terminal."""

import re
from io import StringIO

from rich.console import Console
from rich.text import Text

from stepsolver.explain.boards import board_before
from stepsolver.explain.english.words import printable
from stepsolver.explain.grid_text import WIDTH, StyledText
from stepsolver.explain.story import Passage, Story
from stepsolver.explain.structure import structure_lines
from stepsolver.explain.wrapping import wrapped

_STYLES = {
    "": "",
    "frame": "dim",
    "given": "bold",
    "digit": "cyan",
    "candidate": "dim",
    "mark": "bold yellow",
}


def print_board(console: Console, lines: list[list[StyledText]]) -> None:
    for line in lines:
        text = Text.assemble(*((piece, _STYLES[style]) for piece, style in line))
        text.rstrip()
        console.print(text, soft_wrap=True)


def print_story(console: Console, story: Story, boards: bool = False) -> None:
    """With `boards`, every passage comes with its position; on a terminal, the hardest may."""
    puzzle, trace, first = story.puzzle, story.trace, story.chapters[0]
    width = min(console.width, 100)

    def say(text: str, style: str = "", hang: int = 0) -> None:
        console.print(Text(wrapped(printable(text), width, hang), style), soft_wrap=True)

    say(story.title, "bold")
    console.print()
    for rule in story.rules:
        say(f"- {rule}", hang=2)
    console.print()
    if first.shows_start:
        print_board(console, board_before(first.puzzle, first.trace, 1))
        console.print()
    if lead := f"{story.break_in} {story.key}".strip():
        say(lead)
        console.print()
    for chapter, passage in ((c, p) for c in story.chapters for p in c.passages):
        if passage.part:
            if passage is not story.passages[0]:
                console.print()
            say(passage.part, "bold underline")
        shown = passage.steps[0] if boards else chapter.pictured(passage)
        if shown and shown.at and (boards or console.is_terminal):
            cells = shown.cells if len(passage.steps) == 1 or not boards else ()
            console.print()
            print_board(console, board_before(chapter.puzzle, chapter.trace, shown.at, cells, True))
        console.print(_passage(passage, width), soft_wrap=True)
    console.print()
    print_board(console, board_before(puzzle, trace, len(trace.steps), (), not trace.solved))
    console.print()
    for line in structure_lines(trace):
        say(line, hang=2)
    say(f"{story.outcome} {story.summary}".strip(), "bold")


def plain_text(story: Story) -> str:
    written = StringIO()
    print_story(Console(file=written, width=WIDTH, color_system=None), story)
    return written.getvalue()


def _passage(passage: Passage, width: int) -> Text:
    head = f"{passage.number}. {passage.heading}."
    lines = re.sub(r"\n(?! )", "\n ", f"{head} {passage.text}")
    text = Text(wrapped(lines, width, hang=4))
    text.stylize("bold", 0, len(head))
    return text
