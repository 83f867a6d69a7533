"""Text in lines that fit a terminal."""

from textwrap import fill

from stepsolver.explain.english.words import printable


def wrapped(text: str, width: int, hang: int = 0) -> str:
    """Each line is a paragraph that hangs by `hang`. An indented line is an item under it."""
    paragraphs = []
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip())
        first, rest = (hang + depth, hang + depth + 2) if depth else (0, hang)
        paragraphs.append(
            fill(
                printable(line.strip()),
                width,
                initial_indent=" " * first,
                subsequent_indent=" " * rest,
                break_on_hyphens=False,
            )
        )
    return "\n".join(paragraphs)
