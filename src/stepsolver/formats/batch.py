"""Loads one puzzle, or many as a lazy stream: folders, and files with a puzzle on each line."""

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from stepsolver.errors import InvalidInputError, StepsolverError
from stepsolver.formats import limits
from stepsolver.formats.added import Rules, with_rules
from stepsolver.formats.companions import ANSWER_LABEL
from stepsolver.formats.finding import MOST_GRIDS, content_lines, marks_on_one_line, pasted_rows
from stepsolver.formats.grids import Line, is_row_like, words_of
from stepsolver.formats.iss.telling import form_of, is_iss
from stepsolver.formats.jigsaw import is_layout
from stepsolver.formats.reading import is_json, is_link, is_open_rules, is_shorthand, loads
from stepsolver.formats.saved.telling import HODOKU_LINE, OPENSUDOKU
from stepsolver.formats.sources import STDIN, load_whole, opened, source_name
from stepsolver.formats.text import decode, located, wide_encoding
from stepsolver.puzzle import Puzzle

_CHUNK = 1 << 16
_LISTED = re.compile(r"(.+):([0-9]{1,12})")
_PUZZLE_ENDINGS = (
    *("", ".md", ".txt", ".csv", ".tsv", ".json", ".url", ".iss", ".replay"),
    *(".sdk", ".sdm", ".sdx", ".ss", ".opensudoku"),
)
_OTHER_FILES = ("readme", "license", "licence", "changelog", "answers", "solutions", "makefile")


@dataclass(frozen=True)
class Loading:
    """The keywords of `load`, which every command that takes PUZZLE has as options."""

    rules: tuple[str, ...] = ()
    fetch: bool = False
    lift_fog: bool = False

    def load(self, source: str | Path) -> Puzzle:
        return load(source, **vars(self))


def load(
    source: str | Path, *, rules: Rules = None, fetch: bool = False, lift_fog: bool = False
) -> Puzzle:
    """Read a file, `-` for standard input, a link, a line of digits, or a shipped puzzle.

    `rules` are declarations to add to what was read. With `fetch`, a short link is looked up.
    With `lift_fog`, all of a fog puzzle is taken to be in sight.
    """
    listed = isinstance(source, str) and not os.path.exists(source) and _LISTED.fullmatch(source)
    if listed and os.path.isfile(listed[1]):
        return with_rules(
            _numbered(Path(listed[1]), listed[2]).load(Loading(fetch=fetch)), rules, lift_fog
        )
    return with_rules(load_whole(source, fetch), rules, lift_fog)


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
            puzzle = loads(self.text, self.source, fetch=loading.fetch)
        except StepsolverError as error:
            # The name of a puzzle on one line already says which.
            line = error.line if "\n" in self.text else None
            raise type(error)(error.cause, self.source, line) from None
        return with_rules(puzzle, loading.rules, loading.lift_fog)


@dataclass
class Skipped:
    """The files of a folder that were not read, because of their names."""

    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, path: Path) -> None:
        self.count += 1
        self.examples = [*self.examples, path.name][:3]


def each_source(
    arguments: Iterable[str | Path], skipped: Skipped | None = None
) -> Iterator[Source]:
    """Never raises: what cannot be read becomes an item whose `load` does."""
    for argument in arguments:
        if argument != STDIN and os.path.isdir(argument):
            yield from _folder(Path(argument), skipped or Skipped())
        elif argument == STDIN or os.path.exists(argument):
            yield from _file(argument)
        else:
            yield Source(source_name(argument), argument)


def _numbered(path: Path, number: str) -> Source:
    """The puzzle that a batch names "path:number"."""
    name = f"{path}:{number}"
    missing = Source(name, problem="the file has no puzzle of this number in a list")
    return next((each for each in _file(path) if each.source == name), missing)


def _folder(folder: Path, skipped: Skipped) -> Iterator[Source]:
    is_empty = True
    for item in _walk(folder, skipped):
        is_empty = False
        yield item
    if is_empty:
        yield Source(str(folder), problem="there are no puzzle files in this folder")


def _walk(folder: Path, skipped: Skipped) -> Iterator[Source]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield Source(str(folder), problem=f"cannot be read: {str(error.strerror).lower()}")
        return
    for path in paths:
        is_hidden = path.name.startswith((".", "~$"))
        if os.path.isdir(path):
            yield from () if is_hidden or path.is_symlink() else _walk(path, skipped)
        elif os.path.isfile(path) and may_be_puzzle(path) and not is_hidden:
            yield from _file(path)
        else:
            skipped.add(path)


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
            if OPENSUDOKU.match(decode(head)):
                yield from _games(decode(head + file.read(limits.FILE_BYTES)), name)
            elif _is_list(decode(head), name):
                chunks = chain([head], iter(lambda: file.read(_CHUNK), b""))
                yield from _listed(_lines(chunks, wide_encoding(head) or "utf-8-sig"), name)
            elif argument != STDIN and os.path.isfile(argument):
                yield Source(name, Path(argument))
            else:  # a pipe can be read only once
                yield Source(name, text=decode(head + file.read(limits.FILE_BYTES)))
    except StepsolverError as error:
        yield Source(name, problem=error.cause)


def _games(text: str, name: str) -> Iterator[Source]:
    from stepsolver.formats.saved.opensudoku import games_of

    for number, game in enumerate(games_of(text), 1):
        yield Source(f"{name}:{number}", text=game)


def _is_whole_puzzle(line: str) -> bool:
    """In a form other than bare digits."""
    return is_link(line) or bool(HODOKU_LINE.fullmatch(line)) or "killer" in form_of(line)


def _is_list(head: str, name: str) -> bool:
    """Whether the start of a file shows a puzzle on each line."""
    head = head.replace("\r", "\n")
    lines = content_lines(head)[:100]
    if is_open_rules(head) or is_json(head) or is_shorthand(head) or not lines:
        return False
    if sum(_is_whole_puzzle(line.text) for line in lines) > 1 and not pasted_rows(lines):
        return True
    whole = sum(marks_on_one_line(line.text) is not None for line in lines)
    long_lines = sum(len(line.text) >= 60 or is_row_like(line.text) for line in lines)
    if not whole or "bosanowa" in head.lower() or is_iss(head):
        return False
    if whole <= MOST_GRIDS and any(map(_is_companion, lines)):
        return False
    if name.lower().endswith(".sdm"):
        return True
    if pasted_rows(lines):
        return False
    return long_lines > 1 and (2 * whole > long_lines or all(map(_is_one_word, lines[-2:])))


def _is_companion(line: Line) -> bool:
    """Whether it shows that the few grids of a file make up one puzzle."""
    is_short_row = is_row_like(line.text) and len("".join(words_of(line.text))) == 9
    return is_short_row or bool(ANSWER_LABEL.match(line.text)) or is_layout(line.text.strip())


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
        started = started or _is_whole_puzzle(text) or sum(map(text.count, "0123456789._*-")) >= 16
        if started:
            yield Source(f"{name}:{number}", text=text)
