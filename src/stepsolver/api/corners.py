"""Corner marks, each of which says that a digit is in one of some cells of its box."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from stepsolver.explain.english.words import listing
from stepsolver.formats.houses import House, boxes_of
from stepsolver.puzzle import Cell, Position, Puzzle
from stepsolver.rules.families.houses import describe_house
from stepsolver.solving.foresight import Foresight, review


class Claim(NamedTuple):
    box: House
    digit: int
    cells: tuple[Cell, ...]


class Fault(NamedTuple):
    status: Literal["mistake", "stuck"]
    text: str
    cells: list[str] | None


def _claims(
    puzzle: Puzzle, marked: Mapping[Cell, frozenset[int]], entries: Mapping[Cell, int]
) -> list[Claim]:
    """Players leave marks behind when they write the digit in. Those claim nothing."""
    boxes = boxes_of(puzzle) if marked else {}
    places: dict[tuple[House, int], list[Cell]] = {}
    for cell in sorted(marked.keys() & boxes.keys()):
        for digit in sorted(marked[cell]):
            places.setdefault((boxes[cell], digit), []).append(cell)
    return [
        Claim(box, digit, tuple(cells))
        for (box, digit), cells in places.items()
        if digit not in map(entries.get, box)
    ]


def _as_marks(puzzle: Puzzle, position: Position, claims: Iterable[Claim]) -> Position:
    """A box holds every digit, so a claim only rules its digit out of the rest of the box."""
    marks, every = dict(position.marks), frozenset(puzzle.board.symbols)
    for box, digit, cells in claims:
        for cell in sorted(box.difference(cells, puzzle.givens, position.entries)):
            marks[cell] = marks.get(cell, every) - {digit}
    return Position(entries=position.entries, marks=marks, known=position.known)


def folded(puzzle: Puzzle, position: Position) -> Position:
    """The position with what its corner marks say written as centre marks."""
    claims = _claims(puzzle, position.corner, position.entries)
    return _as_marks(puzzle, position, claims) if claims else position


def _false(known: Foresight, claims: list[Claim]) -> list[Claim]:
    """Those that no answer bears out. One look at them all together clears most."""
    puzzle, model, suspects = known.puzzle, known.model, claims
    together = _as_marks(puzzle, Position(), claims)
    if all(together.marks.values()) and not any(_is_given(puzzle, claim) for claim in claims):
        found = review(together, known)
        if not found.wrong and not found.clashing:
            return []
        if answer := found.answer_with({}):
            held = {(cell, answer[model.index[cell]]) for cell in puzzle.board.cells}
            suspects = [c for c in claims if not any((cell, c.digit) in held for cell in c.cells)]

    def cannot_hold(cell: Cell, digit: int) -> bool:
        return bool(review(Position(entries={cell: digit}), known).wrong)

    return [c for c in suspects if all(cannot_hold(cell, c.digit) for cell in c.cells)]


def _is_given(puzzle: Puzzle, claim: Claim) -> bool:
    return claim.digit in map(puzzle.givens.get, claim.box)


def fault(known: Foresight, position: Position) -> Fault | None:
    """What is wrong with the corner marks of a position that is otherwise right."""
    puzzle = known.puzzle
    claims = _claims(puzzle, position.corner, position.entries)
    if not claims:
        return None
    if false := _false(known, claims):
        lines = [_told(puzzle, claim) for claim in false]
        wrong = sorted({cell for claim in false for cell in claim.cells})
        return Fault("mistake", "\n".join(lines), list(map(str, wrong)))
    whole = _as_marks(puzzle, position, claims)
    if all(whole.marks.values()):
        found = review(whole, known)
        if not found.wrong and not found.clashing:
            return None
    text = "No answer of this puzzle fits your corner marks together with all else that you have."
    return Fault("stuck", text, None)


def if_meant_as_corner_marks(
    known: Foresight, position: Position, wrong: Iterable[Cell]
) -> list[str]:
    """A line of advice, if the wrong centre marks and all others in their boxes would be true."""
    puzzle, marked = known.puzzle, position.marks.keys() & set(wrong)
    claims = [c for c in _claims(puzzle, position.marks, position.entries) if c.box & marked]
    shown = [claim for claim in claims if marked.intersection(claim.cells)]
    if not shown or any(not any(c in claim.cells for claim in shown) for c in marked):
        return []
    if _false(known, claims):
        return []
    box, digit, cells = shown[0]
    says = f"the {digit} of {_name(puzzle, box)} is in {listing(cells, 'or')}"
    return [
        f"As corner marks they would be true: {says}. If you meant that, give them as --corner."
    ]


def _told(puzzle: Puzzle, false: Claim) -> str:
    box, digit, cells = false
    noun, verb = ("marks", "are") if cells[1:] else ("mark", "is")
    fact = f"the {digit} of {_name(puzzle, box)} is elsewhere"
    return f"The corner {noun} for {digit} in {listing(cells)} {verb} wrong: {fact}."


def _name(puzzle: Puzzle, box: House) -> str:
    return str(describe_house(puzzle.board, tuple(sorted(box)))[1])
