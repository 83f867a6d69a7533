"""Many puzzles as a lazy stream: folders, and files with a puzzle on each line."""

import codecs
import io
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from stepsolver.errors import InvalidInputError, StepsolverError
from stepsolver.formats import limits
from stepsolver.formats.added import with_rules
from stepsolver.formats.classic import content_lines, marks_on_one_line, pasted_rows
from stepsolver.formats.grids import Line, is_row_like
from stepsolver.formats.reading import is_json, is_link, is_open_rules, is_shorthand, loads
from stepsolver.formats.sources import STDIN, Loading, opened, source_name
from stepsolver.formats.text import decode, located, wide_encoding
from stepsolver.puzzle import Puzzle

_CHUNK = 1 << 16
_PUZZLE_ENDINGS = ("", ".md", ".txt", ".sdk", ".sdm", ".ss", ".csv", ".tsv", ".json", ".url")
_OTHER_FILES = ("readme", "license", "licence", "changelog", "answers", "solutions", "makefile")


@dataclass(frozen=True)
class Source:
    """One puzzle, not yet read. It is small, and can be sent to another process."""

    source: str
    """Its name in results, such as "classics.sdm:17"."""
    argument: str | Path | None = None
    text: str = ""
    problem: str = ""

    def load(self, loading: Loading | None = None) -> Puzzle:
        loading = loading or Loading()
        if self.problem:
            raise InvalidInputError(self.problem, self.source)
        if self.argument is not None:
            return loading.load(self.argument)
        try:
            puzzle = loads(self.text, self.source)
        except StepsolverError as error:
            # The name of a puzzle on one line already says which.
            line = error.line if "\n" in self.text else None
            raise type(error)(error.cause, self.source, line) from None
        return with_rules(puzzle, loading.rules)


def each_source(arguments: Iterable[str | Path]) -> Iterator[Source]:
    """Never raises: what cannot be read becomes an item whose `load` does."""
    for argument in arguments:
        if argument != STDIN and os.path.isdir(argument):
            yield from _folder(Path(argument))
        elif argument == STDIN or os.path.exists(argument):
            yield from _file(argument)
        else:
            yield Source(source_name(argument), argument)


def _folder(folder: Path) -> Iterator[Source]:
    is_empty = True
    for item in _walk(folder):
        is_empty = False
        yield item
    if is_empty:
        yield Source(str(folder), problem="there are no puzzle files in this folder")


def _walk(folder: Path) -> Iterator[Source]:
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    except OSError as error:
        yield Source(str(folder), problem=f"cannot be read: {str(error.strerror).lower()}")
        return
    for path in paths:
        if os.path.isdir(path) and not path.is_symlink():
            yield from _walk(path)
        elif os.path.isfile(path) and may_be_puzzle(path):
            yield from _file(path)


def may_be_puzzle(path: Path) -> bool:
    name = path.name.lower()
    if name.endswith(".rules.md"):
        return True
    return path.suffix.lower() in _PUZZLE_ENDINGS and name.partition(".")[0] not in _OTHER_FILES


def _file(argument: str | Path) -> Iterator[Source]:
    name = source_name(argument)
    try:
        with opened(argument) as file, located(name):
            head = file.read(_CHUNK)
            if _is_list(decode(head), name):
                chunks = chain([head], iter(lambda: file.read(_CHUNK), b""))
                yield from _listed(_lines(chunks, wide_encoding(head) or "utf-8-sig"), name)
            elif argument != STDIN and os.path.isfile(argument):
                yield Source(name, Path(argument))
            else:  # a pipe can be read only once
                yield Source(name, text=decode(head + file.read(limits.FILE_BYTES)))
    except StepsolverError as error:
        yield Source(name, problem=error.cause)


def _is_list(head: str, name: str) -> bool:
    """Whether the start of a file shows a puzzle on each line."""
    head = head.replace("\r", "\n")
    lines = content_lines(head)[:100]
    if is_open_rules(head) or is_json(head) or is_shorthand(head) or not lines:
        return False
    if sum(is_link(line.text) for line in lines) > 1 and not pasted_rows(lines):
        return True
    whole = sum(marks_on_one_line(line.text) is not None for line in lines)
    long_lines = sum(len(line.text) >= 60 or is_row_like(line.text) for line in lines)
    if not whole or "bosanowa" in head.lower():
        return False
    if name.lower().endswith(".sdm"):
        return True
    if pasted_rows(lines):
        return False
    return long_lines > 1 and (2 * whole > long_lines or all(map(_is_one_word, lines[-2:])))


def _is_one_word(line: Line) -> bool:
    return len(line.text.split()) == 1 and len(line.text) > 25


def _lines(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """A line past the size limit is cut just after it, so memory stays flat and reading fails."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), True)
    rest = ""
    for chunk in chunks:
        *lines, rest = (rest + decoder.decode(chunk)).split("\n")
        rest = rest[: limits.FILE_BYTES + 1]
        yield from lines
    yield rest + decoder.decode(b"", final=True)


def _listed(lines: Iterable[str], name: str) -> Iterator[Source]:
    started = False
    for number, line in enumerate(lines, 1):
        text = line.strip(" \n\ufeff\x1a")
        if not text.strip(",;\t ") or text.lstrip().startswith(("#", "//")):
            continue
        # Words before the first puzzle are a title, or the names of columns.
        started = started or is_link(text) or sum(map(text.count, "0123456789._*-")) >= 16
        if started:
            yield Source(f"{name}:{number}", text=text)
