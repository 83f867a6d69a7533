"""Formats that are not read but can be told, so that a refusal can say what to do."""

import re

from stepsolver.errors import InvalidInputError, UnsupportedError

_RETYPE = "Paste the puzzle's link, or type its grid"
_PICTURE = f"a picture, and pictures are not read. {_RETYPE}"
_OFFICE = "Save it as CSV or as plain text"
_SIGNATURES = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF"): _PICTURE,
    (b"%PDF-",): f"a PDF file. {_RETYPE}",
    (b"PK\x03\x04",): "a zip archive, or a spreadsheet or document. Unpack it, or save it as CSV",
    (b"\xd0\xcf\x11\xe0",): f"an Excel or Word file. {_OFFICE}",
    (b"{\\rtf",): "rich text (RTF). Save it as plain text",
    (b"\x1f\x8b",): "a gzip archive. Unpack it",
    (b"SQLite format",): "an SQLite database. Export the puzzles as text",
}
_MARKUP = {
    r"<svg[\s>]": _PICTURE,
    r"<!doctype html|<(?:html|body|div|table)[\s>]": f"a web page. {_RETYPE}",
    r"<ksudoku[\s>]": f"a KSudoku game. {_RETYPE}",
    r"\A\s*+<\?xml": f"XML of some program other than OpenSudoku. {_RETYPE}",
}
_PROGRAMS = {
    r"penpa-edit|[?#&]m=(?:solve|edit)&p=": "Penpa+ links",
    r"\ASCv7_|sudoku\.coach/(?:\w\w/)?(?:s/|.*SCv7_)": "Sudoku Coach's saved states",
    r"logic-masters\.de/": "pages of Logic Masters Deutschland",
    r"sudokuwiki\.org/\w*(?:killer|jigsaw|colou?r|windoku|ken)": "these SudokuWiki variants",
}


def check_signature(raw: bytes) -> None:
    for starts, what in _SIGNATURES.items():
        if raw.startswith(starts):
            raise InvalidInputError(f"this is not text but {what}")


def check_markup(text: str) -> None:
    if text.lstrip().startswith("<"):
        for pattern, what in _MARKUP.items():
            if re.search(pattern, text[:2000], re.IGNORECASE):
                raise InvalidInputError(f"this is {what}")


def check_program(link: str) -> None:
    for pattern, what in _PROGRAMS.items():
        if re.search(pattern, link[:500], re.IGNORECASE):
            advice = "Use a SudokuPad, f-puzzles or SudokuMaker link, or type the grid"
            raise UnsupportedError(f"{what} are not read. {advice}")
