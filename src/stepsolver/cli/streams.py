"""Standard output, where it is in a narrow encoding or cannot be written."""

import codecs
import os
import sys
import unicodedata

_PLAIN = {
    **dict.fromkeys("┌┐└┘├┤┬┴┼", "+"),
    **dict.fromkeys("─−–—", "-"),
    "│": "|",
    "·": ".",
    "•": "*",
    "×": "x",
    "÷": "/",
    "±": "+/-",
    "“": '"',
    "”": '"',
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "→": "->",
    "↔": "<->",
    "Σ": "sum",
}


def _plain(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    mark = error.object[error.start]
    bare = unicodedata.normalize("NFKD", mark).encode("ascii", "ignore").decode()
    return _PLAIN.get(mark) or bare or "?", error.start + 1


def spell_out_the_unprintable() -> None:
    """What an encoding such as cp1252 lacks is written in ASCII, so boards keep their lines."""
    codecs.register_error("stepsolver-plain", _plain)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="stepsolver-plain")


def write_utf8() -> None:
    """For a format that is UTF-8 whatever the platform."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def discard_output() -> None:
    """After a write has failed. Python would complain again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
