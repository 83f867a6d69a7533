"""A batch as CSV, for a spreadsheet."""

import csv
import re
from io import StringIO

from stepsolver.batch.ledger import Record
from stepsolver.explain.english.words import printable

COLUMNS = (
    "number",
    "source",
    "title",
    "setter",
    "verdict",
    "level",
    "difficulty",
    "steps",
    "splits",
    "seconds",
    "message",
    "warnings",
)

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NOT_TEXT = re.compile(
    rf"\s*[-=+@#'＝＋－＠].*|\s*(?:true|false)\s*|(?=.*\d)(?:[\W\d]|{_MONTH}|[ap]m|e)++",
    re.IGNORECASE | re.DOTALL,
)
"""What a spreadsheet would take for a formula, an error, a truth value, a number or a date."""


def heading() -> str:
    """With the mark by which Excel knows UTF-8."""
    return "\ufeff" + _line(COLUMNS)


def row(number: int, record: Record) -> str:
    values = record | {"number": number, "warnings": " ".join(record["warnings"])}
    return _line(tuple(_as_text(values.get(column)) for column in COLUMNS))


def _as_text(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def _line(values: tuple[object, ...]) -> str:
    """Text is quoted, or a spreadsheet that parts cells at semicolons would start one within it."""
    csv.writer(out := StringIO(), quoting=csv.QUOTE_NONNUMERIC, lineterminator="").writerow(values)
    return out.getvalue()
