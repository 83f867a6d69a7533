"""What a puzzle says of itself when not all of it was read."""

import re
from collections.abc import Iterator, Sequence

from stepsolver.formats.assembly import MAY_BE_MISSING
from stepsolver.formats.text import one_line
from stepsolver.puzzle import Cell, Declaration, Puzzle, Reading, ReadRule, Unread, parse_cell

_MOST_NAMED = 6
_LONGEST_QUOTE = 300


def with_reading(puzzle: Puzzle, reading: Reading) -> Puzzle:
    """With the warnings of this reading in place of those of its last."""
    old = set(_warnings(puzzle.reading)) if puzzle.reading else set()
    warnings = (*_warnings(reading), *(each for each in puzzle.warnings if each not in old))
    update = {"reading": reading, "warnings": warnings, "may_lack_rules": not reading.complete}
    return puzzle.model_copy(update=update)


def with_added(puzzle: Puzzle, added: Sequence[Declaration]) -> Puzzle:
    """A rule that the user added accounts for the shapes that lie within its cells."""
    if puzzle.reading is None:
        return puzzle
    rules, unread = list(puzzle.reading.rules), list(puzzle.reading.unread)
    for declaration in added:
        cells = cells_named(declaration)
        covered = [each for each in unread if each.cells and each.cells <= cells]
        shapes = tuple(shape for each in covered for shape in each.shapes)
        rules.append(ReadRule(label=declaration.label, basis="added", shapes=shapes))
        unread = [each for each in unread if each not in covered]
    return with_reading(puzzle, Reading(rules=tuple(rules), unread=tuple(unread)))


def without_spoilers(puzzle: Puzzle) -> Puzzle:
    """In fog, what was left over does not say where it is, unless it is lit from the start."""
    if not puzzle.fog or not puzzle.reading:
        return puzzle

    def hushed(each: Unread) -> Unread:
        if each.why == "broken":
            return each.model_copy(update={"rules": ("some clues",)})
        is_lit = puzzle.fog and each.cells and each.cells <= puzzle.fog.lit
        if is_lit or not each.shapes or each.why == "noted":
            return each
        return each.model_copy(update={"shapes": ("shapes that the fog may cover",)})

    unread = tuple(dict.fromkeys(map(hushed, puzzle.reading.unread)))
    return with_reading(puzzle, puzzle.reading.model_copy(update={"unread": unread}))


def left_over(puzzle: Puzzle) -> list[str]:
    """A line for each thing, for whoever edits a written copy."""
    unread = puzzle.reading.unread if puzzle.reading else ()
    named = (
        each.rules if each.why == "broken" else [each.sentence or some(each.shapes)]
        for each in unread
    )
    return [
        f"{each.why}: {one_line(some(names))}" for each, names in zip(unread, named, strict=True)
    ]


def cells_named(declaration: Declaration) -> frozenset[Cell]:
    return frozenset(map(parse_cell, re.findall(r"\br\d{1,2}c\d{1,2}\b", str(declaration.params))))


def quote(sentence: str) -> str:
    text = one_line(sentence)
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}..."'


def some(names: Sequence[str], joint: str = ", ") -> str:
    names = list(dict.fromkeys(names))
    more = f"{joint}and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED + 1 else ""
    return joint.join(names[:_MOST_NAMED] if more else names) + more


def _warnings(reading: Reading) -> Iterator[str]:
    """The gravest first. What is only `noted` has its warning from the reader."""

    def left(*whys: str) -> list[Unread]:
        return [each for each in reading.unread if each.why in whys]

    sentences = left("not understood", "nothing drawn")
    if changing := [quote(each.sentence) for each in sentences if each.changes_clues]:
        yield (
            f"Part of the rules was not understood, {MAY_BE_MISSING}. It may also change what the "
            f"clues mean, and then a hint may be wrong: {some(changing, ' ')}"
        )
    for each in left("guessed"):
        if each.sentence:
            yield (
                f"Not every word was understood, so a hint may be wrong. This is taken for the "
                f"usual {some(each.rules)} rule: {quote(each.sentence)}"
            )
    if customs := [name for each in left("guessed") if not each.sentence for name in each.rules]:
        yield (
            "The rules do not say all that some shapes mean, so a hint may be wrong. What is usual "
            f"is assumed: {some(customs)}."
        )
    if others := [quote(each.sentence) for each in sentences if not each.changes_clues]:
        yield f"Part of the rules was not understood, {MAY_BE_MISSING}: {some(others, ' ')}"
    if shapes := [shape for each in left("unexplained") for shape in each.shapes]:
        yield f"No rule that was read explains some shapes, {MAY_BE_MISSING}: {some(shapes)}."
    if broken := [name for each in left("broken") for name in each.rules]:
        yield f"Left out, since the stored answer does not bear them out as read: {some(broken)}."
