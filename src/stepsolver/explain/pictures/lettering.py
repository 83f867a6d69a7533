"""The letters and colours in the reader's grid."""

from collections.abc import Collection, Mapping

from stepsolver.explain.pictures.geometry import centre, corner
from stepsolver.explain.pictures.picture import Picture
from stepsolver.explain.pictures.sheet import SWATCH, Entry
from stepsolver.explain.pictures.svg import PAPER, box, group, text
from stepsolver.puzzle import Cell

_INKS = {
    "blue": "#1d63d8",
    "orange": "#e06c00",
    "green": "#13903f",
    "purple": "#8434c9",
    "red": "#d3202a",
    "teal": "#008b94",
    "pink": "#e0449f",
    "brown": "#80502a",
    "olive": "#7c8200",
    "grey": "#666d78",
}

KEY = {
    "letter": Entry(
        text(SWATCH, "A", 54, fill=_INKS["blue"], font_weight="bold", fill_opacity=0.45),
        "one unknown digit, wherever this capital stands",
    ),
    "colour": Entry(
        box(SWATCH, 52, 52, rx=8, fill=_INKS["blue"], fill_opacity=0.3),
        "cells of one colour share a class, such as odd",
    ),
}


def letters_drawn(
    picture: Picture, letters: Mapping[Cell, str], bold: Collection[Cell], busy: Collection[Cell]
) -> str:
    """Pale, so that candidates can be read through them. The `bold` ones, which a step is about,
    cover their candidates instead, and a cell that is `busy` with marks has its letter on a tab."""
    inks, drawn, side = list(_INKS.values()), [], picture.side - 22
    for cell, letter in sorted(letters.items()):
        at, ink = centre(cell), inks[(ord(letter[0]) - ord("A")) % len(inks)]
        if cell in busy:
            drawn.append(_tab(cell, letter, ink, 21))
        elif cell in bold:
            plate = box(at, side, side, rx=14, fill=PAPER, stroke=ink, stroke_width=2.5)
            drawn.append(plate + text(at, letter, side * 0.8, fill=ink))
        else:
            drawn.append(text(at, letter, side * 1.1, fill=ink, fill_opacity=0.36))
    return group(drawn, class_="letter", font_weight="bold")


def colours_drawn(picture: Picture, colours: Mapping[Cell, str]) -> str:
    """Each cell has its colour's name too, for a reader who cannot tell them apart."""
    drawn, side = [], picture.side - 8
    for cell, name in sorted(colours.items()):
        ink = _INKS[name]
        tint = box(centre(cell), side, side, rx=8, fill=ink, fill_opacity=0.2, stroke=ink)
        drawn.append(tint + _tab(cell, name, ink, 15))
    return group(drawn, class_="colour", stroke_width=3)


def _tab(cell: Cell, words: str, ink: str, size: int) -> str:
    at = corner(cell) + 50 + 93j
    plate = box(at, 0.6 * size * len(words) + 12, size - 1, rx=4, fill=ink)
    return plate + text(at, words, size, fill=PAPER)
