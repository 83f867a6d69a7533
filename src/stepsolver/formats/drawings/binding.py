"""Gives each statement of the prose the shapes that it is about."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from stepsolver.errors import StepsolverError
from stepsolver.formats.drawings.declared import declared_for
from stepsolver.formats.drawings.meanings import MEANINGS
from stepsolver.formats.drawings.scene import Clue, Scene
from stepsolver.formats.drawings.shapes import Shape
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.prose.parsing import Parsed
from stepsolver.formats.prose.phrases import Statement, Subject
from stepsolver.formats.prose.words import CHANGES_ALL, COLOURS, FORMS
from stepsolver.puzzle import Board
from stepsolver.rules import rule_of

_ORDER = list(MEANINGS)
_PLAIN_LINES = [meaning for meaning, each in MEANINGS.items() if each.colours]
_CUSTOMS = (
    Statement("arrow", Subject("arrow")),
    Statement("thermo", Subject("thermo")),
    Statement("diagonal", Subject("diagonal")),
    Statement("cage-sum", Subject("cage")),
    Statement("kropki", Subject("dot")),
    Statement("xv", Subject("letter")),
    Statement("inequality", Subject("sign")),
    Statement("quadruple", Subject("circle")),
    Statement("odd-even", Subject("circle", ("grey",), frozenset({"fill"})), {"parity": "odd"}),
    Statement("odd-even", Subject("square", ("grey",)), {"parity": "even"}),
    Statement("little-killer", Subject("outside")),
)
"""What some shapes mean nearly everywhere."""


@dataclass
class Bound:
    said: Statement
    sentence: Parsed | None
    """None for a custom."""
    clues: list[Clue]
    declared: list[int]
    """The places of the file's own declarations that it speaks of."""
    is_stretched: bool = False
    """Its shapes are not of the colour that it names."""

    @property
    def is_guess(self) -> bool:
        return self.sentence is None or not self.sentence.understood or self.is_stretched


def bind(
    draft: Draft, shapes: list[Shape], sentences: Sequence[Parsed], by_custom: bool
) -> list[Bound]:
    stated = _merged([(said, each) for each in sentences for said in each.statements])
    unread = " , ".join(each.words for each in sentences if not each.understood)
    scene = Scene(draft, shapes, [said for said, _ in stated], _colour_words(sentences), unread)
    ordered = sorted((each for each in stated if each[0].meaning in MEANINGS), key=_turn)
    bound: list[Bound] = []
    for said, sentence in ordered:
        same = next((each for each in bound if _repeats(said, each)), None)
        bound.append(
            replace(same, said=said, sentence=sentence) if same else _bound(scene, said, sentence)
        )
    for at, each in enumerate(bound):
        if _may_miscall_its_colour(each, scene) and not FORMS["line"].search(unread):
            left = next(line for line in scene.of("line") if line not in scene.taken)
            said = replace(
                each.said, subject=Subject("line", (left.colour.name,) if left.colour else ())
            )
            bound[at] = replace(_bound(scene, said, each.sentence), is_stretched=True)
    if by_custom:
        scene.shapes = [shape for shape in shapes if shape not in scene.taken and _is_usual(shape)]
        scene.colour_words = {}
        for said in _CUSTOMS if not CHANGES_ALL.search(unread) else ():
            if not FORMS[said.subject.form].search(unread):
                bound.append(_bound(scene, said, None))
    return bound


def _repeats(said: Statement, earlier: Bound) -> bool:
    """Said twice, a rule must not go looking for more shapes."""
    first = earlier.said
    is_same = (said.meaning, said.subject.form, said.values) == (
        first.meaning,
        first.subject.form,
        first.values,
    )
    return (
        is_same
        and bool(earlier.clues)
        and said.subject in (first.subject, Subject(said.subject.form))
    )


def _may_miscall_its_colour(bound: Bound, scene: Scene) -> bool:
    """It finds no line, and the lines of just one colour are left."""
    is_idle = (
        bound.said.subject.form in ("line", "thermo") and not bound.clues and not bound.declared
    )
    left = {line.colour for line in scene.of("line") if line not in scene.taken}
    return is_idle and bool(bound.said.subject.colours) and len(left) == 1


def _is_usual(shape: Shape) -> bool:
    return shape.form != "shading" and shape.text != "v"


def _bound(scene: Scene, said: Statement, sentence: Parsed | None) -> Bound:
    declared = declared_for(said, scene.draft.declarations) if sentence else []
    clues = []
    if said.meaning in _PLAIN_LINES and not said.subject.colours:
        rivals = {s.meaning for s in scene.stating(*_PLAIN_LINES) if not s.subject.colours}
        if len(rivals) > 1 and not said.subject.looks:
            usual = MEANINGS[said.meaning].colours.split()
            usual = ["orange"] if "dutch" in said.values else usual
            said = replace(said, subject=Subject("line", tuple(usual)))
    if said.subject.colours or said.meaning not in _PLAIN_LINES or not declared:
        found = (_fitting(clue, scene.board) for clue in MEANINGS[said.meaning].bind(scene, said))
        clues = [clue for clue in found if clue.options]
    scene.clues += clues
    scene.taken.update(shape for clue in clues for shape in clue.shapes)
    return Bound(said, sentence, clues, declared)


def _fitting(clue: Clue, board: Board) -> Clue:
    """Without the options that are no rule on this board, such as a quadruple with a 0."""
    options = []
    for option in clue.options:
        with suppress(StepsolverError):
            for declaration in option:
                rule_of(declaration, board)
            options.append(option)
    return replace(clue, options=options)


def _turn(stated: tuple[Statement, Parsed]) -> tuple[int, bool, int]:
    """Among plain lines, those with a colour choose first."""
    said = stated[0]
    place = _ORDER.index(said.meaning)
    group = _ORDER.index(_PLAIN_LINES[0]) if said.meaning in _PLAIN_LINES else place
    return group, not said.subject.colours, place


def _merged(stated: list[tuple[Statement, Parsed]]) -> list[tuple[Statement, Parsed]]:
    """A rule is often named in one place and spelt out in another, with its colour in just one."""
    by_meaning: dict[str, list[Statement]] = defaultdict(list)
    for said, _ in stated:
        by_meaning[said.meaning].append(said)
    return [(_completed(said, by_meaning[said.meaning]), sentence) for said, sentence in stated]


def _completed(said: Statement, kin: list[Statement]) -> Statement:
    if said.subject.form not in ("line", "thermo") and not said.only_named:
        return said
    agreeing = [other for other in kin if _agree(said, other)]
    subjects = {other.subject for other in agreeing if other.subject.colours}
    subject = subjects.pop() if len(subjects) == 1 and not said.subject.colours else said.subject
    values = dict(said.values)
    for other in agreeing:
        if other.subject.colours in ((), subject.colours):
            values = {**other.values, **values}
            subject = other.subject if not subject.form else subject
    return replace(said, subject=subject, values=values)


def _agree(first: Statement, second: Statement) -> bool:
    if any(second.values.get(name, value) != value for name, value in first.values.items()):
        return False
    said = {**first.values, **second.values}
    is_dutch = "dutch" in said and ("german" in said or said.get("gap") == "5")
    return not is_dutch and not ("german" in said and said.get("gap") == "4")


def _colour_words(sentences: Sequence[Parsed]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for sentence in sentences:
        for said in sentence.statements:
            found[said.subject.form].update(said.subject.colours)
        if not sentence.understood:
            for form, nouns in FORMS.items():
                for noun in nouns.finditer(sentence.words):
                    found[form] |= COLOURS.intersection(sentence.words[: noun.end()].split()[-4:])
    return found
