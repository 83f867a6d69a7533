"""What clues are drawn on. It keeps their lines, outlines and labels from hiding each other."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from string import ascii_lowercase
from typing import Literal, NamedTuple

from stepsolver.explain.pictures.geometry import CELL, centre, corner, middle, outline, pieces
from stepsolver.explain.pictures.strokes import Pen, Stroke, draw_strokes, sample
from stepsolver.explain.pictures.svg import (
    FONT,
    INK,
    PAPER,
    box,
    element,
    group,
    path,
    text,
    text_width,
)
from stepsolver.puzzle import Board, Cell

Layer = Literal["areas", "lines", "shapes", "labels", "signs"]
"""From the bottom. The grid lies under the last two."""

LABEL_SIZE = 22
TAG_SIZE = 18
SWATCH = 50 + 30j
"""The centre of a legend's swatch."""
CAGE_DASH = "9 6"
TINTS = ("#5b9bd5", "#e8a33d", "#58b368", "#c76bc4", "#dc6b62", "#3fb8b0", "#9a86e0", "#b3b339")
_FENCE_COLOURS = ("#b4451f", "#1f62b4", "#1d7a46", "#8a3ba8", "#8a6d00")


class Entry(NamedTuple):
    """A line of the legend: a small drawing, which may be empty, and its meaning in plain text."""

    drawing: str
    text: str

    @property
    def swatch(self) -> str:
        return element(
            "svg",
            self.drawing,
            viewBox="0 0 100 60",
            font_family=FONT,
            text_anchor="middle",
            stroke_linecap="round",
            stroke_linejoin="round",
            aria_hidden="true",
        )


class _Tag(NamedTuple):
    clue: int
    words: str
    colour: str
    fill: str
    places: Sequence[complex]


@dataclass
class Sheet:
    board: Board
    clue: int = -1
    """The position of the declaration that is being drawn."""
    anchors: list[complex] = field(default_factory=list)
    """Where that clue could take a tag, the best place first."""
    legend: dict[str, Entry] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    """By a declaration's label, the `clue` that it is drawn as."""
    has_corner_labels: bool = False
    open_ends: tuple[bool, bool] = (False, False)
    """Whether the line that is being drawn starts, and ends, under the fog."""
    label_in: Cell | None = None
    """Where the outline that is being drawn has its label, if not in its first cell."""
    _drawn: dict[Layer, dict[int, list[str]]] = field(default_factory=lambda: defaultdict(dict))
    _strokes: list[Stroke] = field(default_factory=list)
    _tags: list[_Tag] = field(default_factory=list)
    _taken: list[tuple[complex, complex]] = field(default_factory=list)
    _fences: dict[frozenset[Cell], int] = field(default_factory=dict)
    _label_ends: dict[Cell, complex] = field(default_factory=dict)
    _fence_colours: dict[str, str] = field(default_factory=dict)
    _letters: int = 0

    def begin(self, clue: int) -> None:
        self.clue, self.anchors = clue, []

    def add(self, layer: Layer, *markup: str) -> None:
        self._drawn[layer].setdefault(self.clue, []).extend(markup)

    def explain(self, meaning: str, *drawing: str) -> None:
        """Add to the legend, once for each meaning. The drawing is centred on `SWATCH`."""
        self.legend.setdefault(meaning, Entry("".join(drawing), meaning))

    def letter(self) -> str:
        """A new name, to tie together the parts of one clue: a to z, then a2."""
        lap, place = divmod(self._letters, len(ascii_lowercase))
        self._letters += 1
        return f"{ascii_lowercase[place]}{lap + 1 if lap else ''}"

    def is_free(self, at: complex, size: complex) -> bool:
        return not any(
            2 * abs((at - other).real) < (size + extent).real
            and 2 * abs((at - other).imag) < (size + extent).imag
            for other, extent in self._taken
        )

    def claim(self, places: Sequence[complex], size: complex) -> complex:
        """The first place where a box of `size` covers no other sign; failing that, the first."""
        at = next((place for place in places if self.is_free(place, size)), places[0])
        self._taken.append((at, size))
        return at

    def bounds(self) -> tuple[complex, complex]:
        """The top left and bottom right of the board with all that stands outside it."""
        points = [0j, CELL * complex(self.board.cols, self.board.rows)]
        points += [at + side * size / 2 for at, size in self._taken for side in (-1, 1)]
        xs, ys = [p.real for p in points], [p.imag for p in points]
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def tag(self, words: str, colour: str = INK) -> None:
        """A small badge on the clue. It is placed last, wherever there is room."""
        self._tags.append(_Tag(self.clue, words, colour, PAPER, self.anchors))

    def line(self, cells: Sequence[Cell], pen: Pen, loop: bool = False, tag: str = "") -> None:
        route = [*cells, cells[0]] if loop and len(cells) > 2 else list(cells)
        self._strokes.append(Stroke(self.clue, route, pen, tag, self.open_ends))
        self.anchors += [middle(step) for step in pairwise(route)] or [centre(route[0]) - 36j]

    def label(self, cell: Cell, words: str, colour: str = INK) -> None:
        """In the cell's top left corner, after any label that is there already."""
        self.has_corner_labels = True
        size = min(LABEL_SIZE, max(13, LABEL_SIZE * 88 / text_width(words, LABEL_SIZE)))
        width = text_width(words, size) + 4
        start = self._label_ends.get(cell, corner(cell) + 4 + 15j)
        self._label_ends[cell] = start + width + 3
        at = self.claim([start + width / 2], complex(width, size))
        self.add(
            "labels",
            box(at, width, size, fill=PAPER, rx=3),
            text(at, words, size, fill=colour, font_weight="bold"),
        )

    def fence(
        self,
        cells: Collection[Cell],
        label: str,
        meaning: str,
        key: str = "",
        dash: str = CAGE_DASH,
    ) -> None:
        """An outline, inside any that it overlaps. `key` stands for its label in the legend."""
        colours = self._fence_colours
        if meaning not in colours:
            colours[meaning] = (INK, *_FENCE_COLOURS)[len(colours) % (len(_FENCE_COLOURS) + 1)]
        colour = colours[meaning]
        area = frozenset(cells)
        if area not in self._fences:
            met = {depth for other, depth in self._fences.items() if other & area}
            self._fences[area] = next(n for n in count() if n not in met)
        depth = self._fences[area]
        border = outline(cells, 8 + 6 * (depth % 5))
        self.add("shapes", path(border, colour, 2, stroke_dasharray=dash or None))
        first, *others = pieces(cells)
        name = f"({self.letter()})" if others else ""
        if label or name:
            self.label(self.label_in or first[0], label + name, colour)
        for piece in others:
            self.label(piece[0], name, colour)
        self.anchors += [corner(cell) + 72 + 91j for cell in sorted(cells)]
        self.explain(
            meaning,
            box(
                SWATCH,
                92,
                48,
                fill="none",
                stroke=colour,
                stroke_width=2,
                stroke_dasharray=dash or None,
            ),
            text(SWATCH, key, min(26, 26 * 80 / text_width(key, 26)), fill=colour) if key else "",
        )

    def finish(self) -> None:
        """Lay out what had to wait for every clue to be known."""
        pens = {stroke.pen for stroke in self._strokes}
        lookalikes = len({pen.name for pen in pens if pen.code or pen.width > 8}) > 1
        codes = []
        for stroke, markup, places in draw_strokes(self._strokes):
            pen = stroke.pen
            self.begin(stroke.clue)
            self.add("lines", markup)
            # Where colour alone would tell two kinds of line apart, each line bears a code.
            code = pen.code if lookalikes or stroke.tag else ""
            if code:
                codes.append(_Tag(stroke.clue, code + stroke.tag, INK, pen.colour, places))
            key = badge(SWATCH, code, size=24, fill=pen.colour) if code else ""
            self.explain(pen.name, sample(pen, SWATCH), key)
        for clue, words, colour, fill, near in (*codes, *self._tags):
            self.begin(clue)
            size = complex(_badge_width(words, TAG_SIZE), TAG_SIZE + 5)
            nudges = (0, 24j, -24j, size.real, -size.real)
            at = self.claim([place + nudge for nudge in nudges for place in near], size)
            self.add("signs", badge(at, words, colour, fill=fill))

    def layer(self, name: Layer) -> Iterable[str]:
        for clue, markup in self._drawn[name].items():
            yield group(markup, data_clue=clue if clue >= 0 else None)


def badge(
    at: complex, words: str, colour: str = INK, size: float = TAG_SIZE, fill: str = PAPER
) -> str:
    """Square, so that it is not taken for a dot."""
    edge = colour if fill == PAPER else PAPER
    plate = box(
        at, _badge_width(words, size), size + 6, rx=3, fill=fill, stroke=edge, stroke_width=1.5
    )
    return plate + text(at, words, size, fill=colour, font_weight="bold")


def _badge_width(words: str, size: float) -> float:
    return max(text_width(words, size) + 10, size + 5)
