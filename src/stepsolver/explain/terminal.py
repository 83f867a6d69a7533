"""Walkthroughs and boards for the terminal."""

from io import StringIO
from textwrap import fill

from rich.console import Console
from rich.text import Text

from stepsolver.explain.boards import board_before
from stepsolver.explain.grid_text import WIDTH, Piece
from stepsolver.explain.story import Passage, Story
from stepsolver.explain.structure import structure_lines
from stepsolver.explain.words import printable

_STYLES = {
    "": "",
    "frame": "dim",
    "given": "bold",
    "digit": "cyan",
    "candidate": "dim",
    "mark": "bold yellow",
}


def print_board(console: Console, lines: list[list[Piece]]) -> None:
    for line in lines:
        text = Text.assemble(*((piece, _STYLES[style]) for piece, style in line))
        text.rstrip()
        console.print(text, soft_wrap=True)


def print_story(console: Console, story: Story, boards: bool = False) -> None:
    """With `boards`, every passage comes with its position; on a terminal, the hardest may."""
    puzzle, trace = story.puzzle, story.trace
    width = min(console.width, 100)

    def say(text: str, style: str = "", indent: str = "") -> None:
        wrapped = fill(printable(text), width, subsequent_indent=indent, break_on_hyphens=False)
        console.print(Text(wrapped, style), soft_wrap=True)

    say(story.title, "bold")
    console.print()
    for rule in story.rules:
        say(f"- {rule}", indent="  ")
    console.print()
    if story.shows_start:
        print_board(console, board_before(puzzle, trace, 1))
        console.print()
    if lead := f"{story.break_in} {story.key}".strip():
        say(lead)
        console.print()
    for passage in story.passages:
        first = passage.steps[0]
        if first.at and (boards or (console.is_terminal and story.deserves_board(first))):
            cells = first.cells if len(passage.steps) == 1 else ()
            console.print()
            print_board(console, board_before(puzzle, trace, first.at, cells, candidates=True))
        console.print(_passage(passage, width), soft_wrap=True)
    console.print()
    print_board(console, board_before(puzzle, trace, len(trace.steps), (), not trace.solved))
    console.print()
    for line in structure_lines(trace):
        say(line, indent="  ")
    say(f"{story.outcome} {story.summary}".strip(), "bold")


def plain_text(story: Story) -> str:
    written = StringIO()
    print_story(Console(file=written, width=WIDTH, color_system=None), story)
    return written.getvalue()


def _passage(passage: Passage, width: int) -> Text:
    head = f"{passage.number}. {passage.heading}."
    first, *more = f"{head} {passage.text}".split("\n")
    paragraphs = [fill(printable(first), width, subsequent_indent="    ", break_on_hyphens=False)]
    for line in more:
        indent = " " * (4 + len(line) - len(line.lstrip()))
        paragraphs.append(
            fill(
                printable(line.strip()),
                width,
                initial_indent=indent,
                subsequent_indent=f"{indent}  ",
                break_on_hyphens=False,
            )
        )
    text = Text("\n".join(paragraphs))
    text.stylize("bold", 0, len(head))
    return text
