"""An Open Rules file to a puzzle."""

import re

from stepsolver.errors import InvalidInputError
from stepsolver.formats.assembly import MAY_BE_MISSING
from stepsolver.formats.openrules.declarations import binding, read_lines
from stepsolver.formats.openrules.definitions import read_definitions
from stepsolver.formats.openrules.fog import read_fog
from stepsolver.formats.openrules.front import (
    FrontMatter,
    read_board,
    read_front_matter,
    read_givens,
)
from stepsolver.formats.openrules.markdown import Document, split_document
from stepsolver.formats.openrules.spellings import SIZE
from stepsolver.formats.text import one_line
from stepsolver.puzzle import Puzzle

_UNCLAIMED = re.compile(r"""rules["']?\s*+:\s*+\[\s*+\]""")


def read_open_rules(text: str) -> Puzzle:
    document = split_document(text)
    front = read_front_matter(document.front_matter, document.front_matter_line)
    front.check_keys()
    if "rules" not in document.fences:
        raise InvalidInputError("there is no ```rules fence, so the puzzle has no rules")
    defined = read_definitions(document.fences.get("custom-rules", []))
    declared = read_lines(document.fences["rules"], "negate" in front.values, defined)
    kinds = {declaration.kind for declaration in declared}
    sizes = (each.params[SIZE] for each in declared if each.kind == "sudoku")
    board = read_board(front, sudoku_size=next(sizes, None))
    prose = _prose(document)
    doubts = _doubts(front, document)
    return Puzzle(
        board=board,
        givens=read_givens(front, board),
        declarations=binding(declared, board),
        title=front.text("title"),
        setter=front.text("setter") or front.text("author"),
        prose=prose,
        warnings=tuple(doubts),
        fog=read_fog(front, board),
        may_lack_rules=bool(prose or doubts or "decoration" in kinds),
    )


def _prose(document: Document) -> str:
    """The paragraphs, without headings and comments."""
    lines = (one_line(line) for line in document.prose)
    kept = (line for line in lines if not line.startswith(("# ", "## ", "### ", "<!--")))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()


def _doubts(front: FrontMatter, document: Document) -> list[str]:
    """What the file itself says about rules that it may lack."""
    doubts = []
    if front.text("status") == "flagged":
        flags = front.values.get("flags", [])
        listed = flags if isinstance(flags, list) else [flags]
        reasons = "; ".join(one_line(each) for each in listed if isinstance(each, str))[:400]
        why = f" ({reasons})" if reasons else ""
        doubts.append(f"The file is flagged{why}, {MAY_BE_MISSING} or wrong.")
    if any(_UNCLAIMED.search(line) for _, line in document.fences.get("drawing", [])):
        doubts.append(f"The drawing has marks that no rule accounts for, {MAY_BE_MISSING}.")
    return doubts
