"""What a PUZZLE argument may be: a file, standard input, a shipped name, or the puzzle itself."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from stepsolver.errors import InvalidInputError
from stepsolver.formats import library, limits
from stepsolver.formats.iss.telling import is_iss
from stepsolver.formats.reading import loads
from stepsolver.formats.text import decode, located, one_line
from stepsolver.puzzle import Puzzle

STDIN = "-"
_INLINE = re.compile(
    r"\n|://|\?\w+[=/]|sudokupad\.app/|crackingthecryptic\.com/|\A\s*+(?:\{|N4Ig|fpuz|%7B)"
    r"|\A\s*+(?:(?:scl|ctc)(?:N4|[\w+/%]{30}|\{)|scf\w{12})"
    r"|\A[-0-9._*xX\s,;|+]{16}|\A[0-9A-Pa-p.]{81}|[-0-9.]{81}"
    r"|tinyurl\.com/|\A(?:sudoku/[0-9]|pzprv3|SCv7_|:[\w-]*+:\w*+:)"
)


def load_whole(source: str | Path, fetch: bool) -> Puzzle:
    """The one puzzle that all of a source gives."""
    if isinstance(source, Path) or source == STDIN or os.path.exists(source):
        return loads(read_text(source), source_name(source), fetch=fetch)
    if _INLINE.search(source) or is_iss(source):
        return loads(source, source_name(source), fetch=fetch)
    if library.shipped_file(source):
        return library.load_shipped(source)
    cause = f"there is no such file or shipped puzzle{library.near(source)}"
    raise InvalidInputError(cause, source_name(source))


def source_name(source: str | Path) -> str:
    """How messages and results name a source. A long link is cut short."""
    if isinstance(source, Path) or (source != STDIN and os.path.exists(source)):
        return str(source)
    if source == STDIN:
        return "stdin"
    name = one_line(source[:400])
    return name if len(name) <= 100 else f"{name[:60]}..."


@contextmanager
def opened(source: str | Path) -> Iterator[BinaryIO]:
    try:
        if source == STDIN:
            yield sys.stdin.buffer
        else:
            with open(source, "rb") as file:
                yield file
    except IsADirectoryError:
        raise InvalidInputError("this is a folder, not a file", source_name(source)) from None
    except OSError as error:
        cause = f"cannot be read: {(error.strerror or str(error)).lower()}"
        raise InvalidInputError(cause, source_name(source)) from None


def read_text(source: str | Path) -> str:
    with opened(source) as file, located(source_name(source)):
        return decode(file.read(limits.FILE_BYTES + 1))
