"""SVG elements as strings. A point is a complex number, with y growing downwards."""

from collections.abc import Iterable
from html import escape

from stepsolver.explain.english.words import printable

INK = "#1d2430"
PAPER = "#fff"
FONT = "Helvetica,Arial,'Liberation Sans',sans-serif"

Value = str | float | None


def element(name: str, *children: str, **attributes: Value) -> str:
    """Children are markup. In a keyword, `_` stands for `-`; one that is None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def group(children: Iterable[str], **attributes: Value) -> str:
    """Nothing at all, if there is nothing to put in it."""
    inside = "".join(children)
    return element("g", inside, **attributes) if inside else ""


def plain(words: object) -> str:
    """Text from a file must not become markup."""
    return escape(printable(str(words)), quote=False)


def text(at: complex, words: object, size: float | None = None, **attributes: Value) -> str:
    return element(
        "text", plain(words), x=at.real, y=at.imag, dy=".35em", font_size=size, **attributes
    )


def text_width(words: str, size: float) -> float:
    """An estimate, since the font is the viewer's choice."""
    return size * sum(
        0.3 if c in " ,./iljtf" else 0.72 if c.isupper() or c in "mw" else 0.57 for c in words
    )


def circle(at: complex, radius: float, **attributes: Value) -> str:
    return element("circle", cx=at.real, cy=at.imag, r=radius, **attributes)


def box(at: complex, width: float, height: float, **attributes: Value) -> str:
    """A rectangle by its centre."""
    x, y = at.real - width / 2, at.imag - height / 2
    return element("rect", x=x, y=y, width=width, height=height, **attributes)


def path(data: str, stroke: str | None, width: float | None = None, **attributes: Value) -> str:
    if not data:
        return ""
    return element(
        "path", d=data, stroke=stroke, stroke_width=width, **{"fill": "none"} | attributes
    )


def through(points: Iterable[complex], closed: bool = False) -> str:
    """Path data. A single point is repeated, so that a round cap shows it."""
    pairs = list(map(pair, points))
    return "M" + " ".join(pairs * 2 if len(pairs) == 1 else pairs) + "Z" * closed


def arrowhead(tip: complex, direction: complex, size: float) -> str:
    """Path data for the two barbs."""
    back = -size * unit(direction)
    return through((tip + back * (0.8 + 0.6j), tip, tip + back * (0.8 - 0.6j)))


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def pair(point: complex) -> str:
    return f"{_value(point.real)},{_value(point.imag)}"


def _value(value: str | float) -> str:
    if isinstance(value, str):
        return plain(value).replace('"', "&quot;")
    return f"{round(value, 1 if abs(value) > 1 else 2) + 0:g}"
