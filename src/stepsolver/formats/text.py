"""Bytes to tidy text, and the small pieces that every reader shares."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from stepsolver.errors import InvalidInputError, StepsolverError
from stepsolver.formats import limits
from stepsolver.formats.foreign import check_signature

# The UTF-32 marks start with the UTF-16 ones, so they come first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r\r?\n|[\r\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\x0b\x0c\xa0\u2000-\u200a\u202f\u3000]")
_FULL_WIDTH = re.compile("[\uff0a-\uff19]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\xad\x1a]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_INTEGER = re.compile(r"[+-]?[0-9]{1,18}")


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, if the first bytes of a file show it by a mark or by their zeros."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    sample = head[:200]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 4 > min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def decode(raw: bytes) -> str:
    check_signature(raw)
    limits.check_limit(len(raw), limits.FILE_BYTES, "the size of the file in bytes")
    if encoding := wide_encoding(raw):
        return raw.decode(encoding, errors="replace")
    raw = raw.removeprefix(codecs.BOM_UTF8)
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def tidy(text: str) -> str:
    """With plain line ends and spaces, and no invisible characters. Line numbers are kept."""
    limits.check_limit(len(text), limits.FILE_BYTES, "the length of the text")
    if "\0" in text:
        raise InvalidInputError(
            "this is not text: it holds zero bytes, as pictures and archives do"
        )
    text = _LINE_END.sub("\n", _INVISIBLE.sub("", text))
    limits.check_limit(text.count("\n"), limits.LINES, "the number of lines")
    text = _FULL_WIDTH.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return _CONTROL.sub("\ufffd", _ODD_SPACE.sub(" ", text))


def one_line(text: str) -> str:
    """A title or a name, safe to print."""
    return " ".join(printable(text).split())


def printable(text: str) -> str:
    """Without the control characters that an escape in JSON or YAML can bring in."""
    return _CONTROL.sub("\ufffd", _LINE_END.sub("\n", text))


def quoted(thing: object) -> str:
    """A piece of the input, short enough for a message."""
    text = repr(thing)
    return text if len(text) <= 60 else f"{text[:56]}...{text[-1]}"


def integer(value: object, what: str) -> int:
    """A whole number, written as one or as its digits."""
    if isinstance(value, str) and _INTEGER.fullmatch(value.strip()):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and abs(value) <= limits.LARGEST_NUMBER:
        return value
    raise InvalidInputError(f"{what} must be a whole number, not {quoted(value)}")


@contextmanager
def located(source: str | None = None, line: int | None = None) -> Iterator[None]:
    """Give the errors raised inside a place, unless they know a closer one."""
    try:
        yield
    except StepsolverError as error:
        closest = line if error.line is None else error.line
        raise type(error)(error.cause, error.source or source, closest) from None
