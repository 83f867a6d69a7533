"""A puzzle as an Open Rules file."""

import json
import re
from collections.abc import Iterable, Iterator

from stepsolver.formats.assembly import MAY_BE_MISSING, names
from stepsolver.formats.openrules.fog import fog_lines
from stepsolver.formats.openrules.spellings import OPS_WITH_VALUE, PLAIN_OPS
from stepsolver.formats.partial import left_over
from stepsolver.formats.text import one_line
from stepsolver.puzzle import Board, Cell, Declaration, Puzzle, standard_board

_BARE_TEXT = re.compile(r"(?!(?i:null|true|false|yes|no|on|off)$)[A-Za-z][\w ,'()!?.-]*")


def write_open_rules(puzzle: Puzzle) -> str:
    rules = "\n".join(_rule_lines(puzzle))
    # A fence in the prose must not be read back as rules.
    prose = re.sub(r"(?m)^[ \t]*+(?=```|~~~)", r"\\", puzzle.prose)
    blocks = ["\n".join(["---", *_front_matter(puzzle), "---"]), prose, f"```rules\n{rules}\n```"]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _is_standard(puzzle: Puzzle) -> bool:
    """Whether the line `sudoku 9x9` declares this board."""
    board, nine = puzzle.board, standard_board(9)
    same = (board.rows, board.cols, board.symbols) == (9, 9, nine.symbols) and not board.holes
    boxed = set(map(frozenset, board.regions)) == set(map(frozenset, nine.regions))
    return same and boxed and any(each.kind == "sudoku" for each in puzzle.declarations)


def _front_matter(puzzle: Puzzle) -> Iterator[str]:
    yield "format: open-rules"
    for key, text in (("title", one_line(puzzle.title)), ("setter", one_line(puzzle.setter))):
        if text:
            yield f"{key}: {text if _BARE_TEXT.fullmatch(text) else _json(text)}"
    if flags := left_over(puzzle):
        yield from ("status: flagged", "flags:", *(f"  - {_json(flag)}" for flag in flags))
    elif any(MAY_BE_MISSING in warning for warning in puzzle.warnings):
        yield "status: flagged"
        yield "flags: [its source may have rules that are not declared here]"
    if _is_standard(puzzle):
        yield from _cell_lists("regions", puzzle.board.houses)
    else:
        yield "board:"
        yield from (f"  {line}" for line in _board(puzzle.board))
    if puzzle.givens:
        yield "givens: " + " ".join(f"{c}={digit}" for c, digit in sorted(puzzle.givens.items()))
    if puzzle.fog:
        yield from fog_lines(puzzle.fog, puzzle.board)


def _board(board: Board) -> Iterator[str]:
    yield f"rows: {board.rows}"
    yield f"cols: {board.cols}"
    yield f"symbols: {list(board.symbols)}"
    if board.holes:
        yield f"activeCells: [{', '.join(names(board.cells))}]"
    yield from _cell_lists("regions", board.regions)
    yield from _cell_lists("houses", board.houses)


def _cell_lists(key: str, lists: tuple[tuple[Cell, ...], ...]) -> Iterator[str]:
    if lists:
        yield f"{key}:"
        yield from (f"  - [{', '.join(names(cells))}]" for cells in lists)


def _rule_lines(puzzle: Puzzle) -> Iterator[str]:
    kinds = [declaration.kind for declaration in puzzle.declarations]
    sentences = (
        {each.label: each.sentence for each in puzzle.reading.rules} if puzzle.reading else {}
    )
    last = ""
    for declaration in puzzle.declarations:
        if (sentence := sentences.get(declaration.label, "")) != last:
            yield f"# {one_line(sentence)}" if sentence else ""
            last = sentence
        if declaration.kind == "sudoku" and not _is_standard(puzzle):
            yield from _unique_lines(puzzle.board)
        elif declaration.label == declaration.kind and kinds.count(declaration.kind) == 1:
            yield declaration_text(declaration)
        else:
            label = declaration.label
            label = label if re.fullmatch(r"[\w.-]+", label, re.ASCII) else _json(label)
            yield f"{label}: {declaration_text(declaration)}"


def _unique_lines(board: Board) -> Iterator[str]:
    """The format has `sudoku` for the 9x9 board only."""
    groups: dict[str, Iterable[tuple[Cell, ...]]] = {
        "box": board.regions,
        "row": map(board.row, range(1, board.rows + 1)),
        "column": map(board.column, range(1, board.cols + 1)),
    }
    for word, houses in groups.items():
        for number, house in enumerate(houses, 1):
            yield f"{word}-{number}: unique {'-'.join(names(house))}"


def declaration_text(declaration: Declaration) -> str:
    """One declaration, without its label."""
    params = dict(declaration.params)
    words = ["not"] * declaration.negated + [declaration.kind]
    if params.get("cells"):
        words.append("-".join(params.pop("cells")))
    if declaration.kind == "sudoku":
        words.append("9x9")
    elif declaration.kind == "kropki":
        words.append(params.pop("colour"))
    elif declaration.kind == "pair":
        relation = params["relation"]
        if relation["op"] in (PLAIN_OPS if "value" not in relation else OPS_WITH_VALUE):
            words += [str(params["relation"][key]) for key in ("op", "value") if key in relation]
            del params["relation"]
    words += [f"{name} {_json(value)}" for name, value in params.items()]
    if test := declaration.condition:
        words += ["if" if test.expected else "unless", test.test]
    return " ".join(words)


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
