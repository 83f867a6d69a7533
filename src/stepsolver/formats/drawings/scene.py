"""The shapes of one drawing, and which of them a sentence is about."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from stepsolver.formats import limits
from stepsolver.formats.drawings.colours import FAR, WHITE, Colour
from stepsolver.formats.drawings.shapes import Form, Shape
from stepsolver.formats.jsontext import count_values
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.prose.phrases import Statement, Subject
from stepsolver.puzzle import Cell, Declaration

Option = list[Declaration]
_FORMS: dict[str, tuple[Form, ...]] = {
    "area": ("shading", "square"),
    "square": ("square", "shading"),
    "circle": ("circle",),
    "cage": ("cage",),
    "line": ("line",),
    "thermo": ("line",),
    "dot": ("dot",),
}
_ALIKE = 8.0
"""Two colours whose distances from a word differ by less are both what it means."""


@dataclass
class Clue:
    """Some shapes and what they demand. Of several options, the first is the likeliest."""

    shapes: tuple[Shape, ...]
    options: list[Option]
    assumes: str = ""
    """What the first option takes for granted, if the prose leaves that open."""


@dataclass
class Scene:
    draft: Draft
    shapes: list[Shape]
    statements: list[Statement]
    colour_words: dict[str, set[str]]
    """By form, the colours that the prose speaks of, in sentences that were read or not."""
    unread: str = ""
    """The plain words of the sentences that were not understood."""
    taken: set[Shape] = field(default_factory=set)
    clues: list[Clue] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.board, self._values = self.draft.board, 0
        self._in_cell: dict[Cell, list[Shape]] = defaultdict(list)
        for shape in self.of("circle", "pill", "diamond", "square"):
            for cell in shape.cells:
                self._in_cell[cell].append(shape)

    def of(self, *forms: Form) -> list[Shape]:
        return [shape for shape in self.shapes if shape.form in forms]

    def at(self, cell: Cell, *forms: Form) -> list[Shape]:
        return [shape for shape in self._in_cell.get(cell, ()) if shape.form in forms]

    def stating(self, *meanings: str) -> list[Statement]:
        return [each for each in self.statements if each.meaning in meanings]

    def has(self, kind: str) -> bool:
        drawn = (rule for clue in self.clues for rule in clue.options[0])
        return any(rule.kind == kind for rule in (*self.draft.declarations, *drawn))

    def meant(self, subject: Subject, *forms: Form) -> list[Shape]:
        """A sentence without a colour is about the shapes that no other has claimed."""
        shapes = self.of(*forms)
        words = self.colour_words.get(subject.form, set()).union(subject.colours)
        if subject.colours:
            named = _named_by(subject.colours, words, shapes)
            free = [shape for shape in named if shape not in self.taken]
            return _by_look(subject, named if subject.looks else free or named)
        free = [shape for shape in shapes if shape not in self.taken]
        spoken_for = set(_named_by(words, words, shapes))
        return _by_look(subject, [shape for shape in free if shape not in spoken_for] or free)

    def named(self, subject: Subject) -> list[Shape]:
        """A "square" may be a shaded cell, and a "grey cell" may have a square in it."""
        found = (self.meant(subject, form) for form in _FORMS.get(subject.form, ()))
        return next(filter(None, found), [])

    def shapes_with(self, *kinds: str) -> set[Shape]:
        ruled = (clue for clue in self.clues if any(r.kind in kinds for r in clue.options[0]))
        return {shape for clue in ruled for shape in clue.shapes}

    def option(self, add: Callable[..., None], *args: object, **params: object) -> Option:
        """What a method of `Draft` would declare."""
        scratch = Draft(self.board)
        scratch.region_of = self.draft.region_of
        add(scratch, *args, **params)
        self._values += 1 + sum(count_values(each.params) for each in scratch.declarations)
        limits.check_limit(self._values, limits.VALUES, "the number of values in the rules")
        return scratch.declarations

    def rule(self, kind: str, cells: Sequence[Cell] | None = None, **params: object) -> Option:
        return self.option(Draft.add, kind, cells, **params)


def _seen(shape: Shape) -> tuple[Colour, ...]:
    """A hollow shape goes by its inside or by its rim."""
    if shape.is_hollow and shape.colour and not (shape.form == "dot" and shape.colour.is_grey):
        return WHITE, shape.colour
    return (WHITE,) if shape.is_hollow else (shape.colour,) if shape.colour else ()


def _named_by(wanted: Iterable[str], words: set[str], shapes: list[Shape]) -> list[Shape]:
    """Each colour goes to the word nearest to it, and each word gets at least one colour."""
    looks = {_seen(shape) for shape in shapes} - {()}
    far = {
        (word, look): min(colour.distance(word) for colour in look)
        for word in words
        for look in looks
    }
    owner = {look: min(sorted(words), key=lambda word: far[word, look]) for look in looks if words}
    owned, chosen = Counter(owner.values()), set()
    for word in wanted:
        own = [look for look in looks if owner[look] == word]
        shared = [look for look in looks if owned[owner[look]] > 1]
        near = own or shared or [look for look in looks if far[word, look] < 2 * _ALIKE]
        best = min((far[word, look] for look in near), default=FAR)
        reach = best + _ALIKE if own else best
        chosen |= {look for look in near if far[word, look] <= reach and best < FAR}
    return [shape for shape in shapes if _seen(shape) in chosen]


def _by_look(subject: Subject, shapes: list[Shape]) -> list[Shape]:
    measures: dict[str, Callable[[Shape], float]] = {
        "thick": lambda shape: shape.size,
        "thin": lambda shape: -shape.size,
        "light": lambda shape: shape.colour.lightness if shape.colour else 0,
        "dark": lambda shape: -shape.colour.lightness if shape.colour else 0,
    }
    if subject.form == "circle" and subject.looks & {"fill", "hollow"}:
        shapes = [shape for shape in shapes if shape.is_hollow == ("hollow" in subject.looks)]
    for look in sorted(subject.looks & measures.keys()):
        if len(measured := set(map(measures[look], shapes))) > 1:
            middle = (min(measured) + max(measured)) / 2
            shapes = [shape for shape in shapes if measures[look](shape) > middle]
    return shapes
