"""Colours as they look on white paper, and how well a word describes one."""

import re
from colorsys import rgb_to_hsv
from typing import NamedTuple

FAR = 45.0
"""A distance from which a word no longer describes a colour. About a degree of hue each."""
_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_CSS = {
    "black": "#000", "white": "#fff", "grey": "#888", "gray": "#888", "red": "#f00",
    "green": "#080", "blue": "#00f", "yellow": "#ff0", "orange": "#fa0", "purple": "#808",
}  # fmt: skip
_HUES = {
    "red": (345, 372), "salmon": (355, 380), "peach": (12, 38), "orange": (16, 42),
    "brown": (12, 42), "beige": (22, 55), "gold": (38, 56), "yellow": (44, 66), "lime": (70, 125),
    "green": (75, 160), "mint": (135, 175), "teal": (160, 192), "blue": (186, 248),
    "indigo": (235, 275), "lavender": (245, 290), "purple": (262, 308), "pink": (292, 350),
    "maroon": (335, 370),
}  # fmt: skip
_PALE, _DARK = ("salmon", "peach", "beige", "mint", "lavender"), ("brown", "maroon", "indigo")
_GREYS = {"black": (0.0, 0.25), "grey": (0.25, 0.96), "white": (0.96, 1.0)}
_EVERYDAY = (*_GREYS, "red", "orange", "yellow", "green", "teal", "blue", "purple", "pink")


class Colour(NamedTuple):
    hue: float
    saturation: float
    value: float

    @property
    def is_grey(self) -> bool:
        return self.saturation * self.value < 0.07

    @property
    def is_white(self) -> bool:
        return self.is_grey and self.value > 0.96

    @property
    def lightness(self) -> float:
        return self.value * (1 - self.saturation / 2)

    @property
    def name(self) -> str:
        return min(_EVERYDAY, key=self.distance)

    def distance(self, word: str) -> float:
        if word in _GREYS:
            low, high = _GREYS[word]
            off = max(low - self.value, self.value - high, 0)
            tint = 0 if self.is_grey else 22 + 200 * self.saturation * self.value
            return tint + (20 + 60 * off if off else 0)
        if self.is_grey:
            return 2 * FAR
        low, high = _HUES[word]
        off_centre = abs((self.hue - (low + high) / 2 + 180) % 360 - 180)
        shade = 0.0
        if word in _PALE:
            shade = 20 * (self.saturation - 0.5)
        elif word in _DARK:
            shade = 30 * (self.value - 0.75)
        elif word == "pink" and self.saturation < 0.5:  # pale red
            off_centre = max(off_centre - 20, 0)
        return max(off_centre - (high - low) / 2, 0) + off_centre / 10 + shade

    def is_like(self, other: "Colour") -> bool:
        if self.is_grey or other.is_grey:
            return self.is_grey == other.is_grey and self.is_white == other.is_white
        return abs((self.hue - other.hue + 180) % 360 - 180) < 20


WHITE, BLACK = Colour(0, 0, 1), Colour(0, 0, 0)


def colour_of(spelling: object) -> Colour | None:
    """None for what cannot be seen."""
    text = spelling.strip().lower() if isinstance(spelling, str) else ""
    match = _HEX.fullmatch(_CSS.get(text, text))
    if not match:
        return None if text in ("", "none", "transparent") else Colour(0, 0, 0.5)
    digits = match[1] if len(match[1]) > 4 else "".join(digit * 2 for digit in match[1])
    *parts, alpha = (byte / 255 for byte in bytes.fromhex(digits.ljust(8, "f")))
    if alpha < 0.03:
        return None
    hue, saturation, value = rgb_to_hsv(*(1 - alpha * (1 - part) for part in parts))
    return Colour(round(360 * hue), round(saturation, 2), round(value, 2))
