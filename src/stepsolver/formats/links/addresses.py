"""Tells which program a link or a piece of JSON is from, and undoes what travel did to a link."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from stepsolver.errors import InvalidInputError, StepsolverError
from stepsolver.formats import limits
from stepsolver.formats.jsontext import scan_json
from stepsolver.formats.links.classics import read_classic_link
from stepsolver.formats.links.fpuzzles.reader import read_fpuzzles
from stepsolver.formats.links.lzstring import DamagedError, unpack
from stepsolver.formats.links.puzzlink import read_puzzlink
from stepsolver.formats.links.sudokumaker.reader import read_sudokumaker
from stepsolver.formats.links.sudokupad.packing import drawing_data, unpacked
from stepsolver.formats.links.sudokupad.reader import read_sudokupad
from stepsolver.formats.saved import replay
from stepsolver.formats.text import quoted
from stepsolver.puzzle import Puzzle

_PAYLOAD = r"([A-Za-z0-9+/ -]*+)"
_PACKED_JSON = re.compile(
    rf"(?:[?&](?:load|puzzle)=(?:fpuzzles|fpuz)?|(?:\A|[/=])(?:fpuzzles|fpuz)|\A(?=N4Ig)){_PAYLOAD}"
)
_DRAWING = re.compile(r"(?:\A|[/=])((?:scl|ctc)(?:[A-Za-z0-9+/ -]{30}|\{)|scf[^?&#]{17})")
_PUZZLINK = re.compile(r"(?:\A|\?(?:type=\w++&)?)([a-z_]++/(?:[a-z]++/)?[0-9].*|bosanowa.*)")
_CLASSIC = re.compile(r"(?<=[=/])[.0-9]{81}(?![.\w])")


def read_json(text: str) -> Puzzle:
    data, end = scan_json(text, text.index("{"))
    if text[end:].strip():
        raise InvalidInputError(f"there is more after the JSON: {quoted(text[end:].strip())}")
    if replay.is_replay(data):
        long_id = replay.puzzle_id(data)
        read = read_shorthand if long_id.startswith("{") else read_link
        return replay.with_replay(read(long_id), data)
    if isinstance(data.get("puzzle", data.get("sudoku")), dict):
        return read_sudokumaker(data)
    if "grid" in data:
        return read_fpuzzles(data)
    if "cells" in data and "constraints" not in data:
        return read_sudokupad(data)
    raise InvalidInputError(
        "this JSON is not from f-puzzles ('grid'), SudokuMaker ('puzzle') or SudokuPad ('cells')"
    )


def read_shorthand(text: str) -> Puzzle:
    return read_sudokupad(drawing_data(text))


def read_link(text: str) -> Puzzle:
    """`text` starts with the link, which may be broken over lines."""
    limits.check_limit(len(text), limits.LINK_CHARACTERS, "the length of the link")
    lines = [line.strip().lstrip("> ") for line in text.strip().split("\n")]
    if sum(line.startswith(("http://", "https://")) for line in lines) > 1:
        cause = "there are several links here; give just one, or give the file to 'verify'"
        raise InvalidInputError(cause)
    if "interactive-sudoku-solver" in lines[0][:100].lower():
        from stepsolver.formats.iss.reader import read_iss_link

        return read_iss_link("".join(lines))
    link = _decoded("".join(lines))
    if classic := read_classic_link(link):
        return classic
    drawing, packed = _DRAWING.search(link), _PACKED_JSON.search(link)
    if drawing and not (packed and packed.start() < drawing.start()):
        return read_sudokupad(unpacked(link[drawing.start(1) :]))
    if packed:
        return read_json(_unpacked(link, _decoded(text.strip().replace("\n", ""))))
    if match := _PUZZLINK.search(link):
        with suppress(InvalidInputError):
            return read_puzzlink("".join(match[1].split()))
        # It was not broken over lines, so other words may follow it.
        unbroken = _PUZZLINK.search(_decoded(text.split()[0])) or match
        return read_puzzlink(unbroken[1])
    raise _no_puzzle_inside(link)


def _decoded(link: str) -> str:
    """A space that was put in to wrap the link may have split an escape such as %2B."""
    return unquote(unquote(re.sub(r"% ?([0-9A-F]) ?([0-9A-F])", r"%\1\2", link)))


def _unpacked(link: str, with_spaces: str) -> str:
    for payload in dict.fromkeys(_repairs(link, with_spaces)):
        try:
            text = unpack(payload)
        except DamagedError:
            continue
        if text.lstrip().startswith("{") and text.rstrip().endswith("}"):
            return text
    if len(next(_repairs(link, with_spaces))) < 20 and "N4Ig" not in link:
        raise _no_puzzle_inside(link)
    raise InvalidInputError("the link is cut short or damaged: copy the whole of it again")


def _repairs(*links: str) -> Iterator[str]:
    """A space was a plus or is stray, and some sites make one slash of two."""
    for link in links:
        if match := _PACKED_JSON.search(link):
            payload = match[1].replace(" ", "+")
            yield from (payload, match[1].replace(" ", ""), payload.replace("/", "//"))


def _no_puzzle_inside(link: str) -> StepsolverError:
    if grid := _CLASSIC.search(link):
        # Other sites put variant rules in the path or in further parameters.
        cause = "links of this site are not read. If it is a classic with no other rule, give just"
        return InvalidInputError(f"{cause} its digits: {grid[0]}")
    how = "Open it in a browser and copy a link of SudokuPad, f-puzzles, SudokuMaker or puzz.link"
    return InvalidInputError(f"this link does not hold a puzzle, and nothing is fetched. {how}")
