"""An SVG path as points. Curves are followed closely enough to tell which cells they visit."""

import re
from itertools import pairwise

from stepsolver.formats.drawings.marks import Point

_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*+)")
_NUMBER = re.compile(r"-?(?:\d{1,5}\.?\d{0,20}|\.\d{1,20})")
_NUMBERS_EACH = {"m": 2, "l": 2, "h": 1, "v": 1, "q": 4, "c": 6, "z": 1}
_STEPS = 4
_LONGEST = 5_000


def subpaths(path: str) -> list[list[Point]] | None:
    """In the path's own units. None if it is very long, or has arcs or smooth curves."""
    found: list[list[Point]] = []
    here = (0.0, 0.0)
    for letter, listed in _COMMAND.findall(path):
        command, numbers = letter.lower(), list(map(float, _NUMBER.findall(listed))) or [0.0]
        each = _NUMBERS_EACH.get(command)
        if not each or len(numbers) % each or len(path) > _LONGEST or not (found or command == "m"):
            return None
        for at in range(0, len(numbers), each):
            origin = here if letter.islower() else (0.0, 0.0)
            xs, ys = numbers[at : at + each : 2], numbers[at + 1 : at + each : 2]
            controls = [(origin[0] + y, origin[1] + x) for x, y in zip(xs, ys, strict=False)]
            if command in "hv":
                across = command == "h"
                controls = [
                    (here[0], origin[1] + xs[0]) if across else (origin[0] + xs[0], here[1])
                ]
            elif command == "z":
                controls = [found[-1][0]]
            if command == "m" and at == 0:
                found += [controls] if not found or controls[0] != here else []
            else:
                steps = _STEPS if len(controls) > 1 else 1
                found[-1] += [_on_curve([here, *controls], (n + 1) / steps) for n in range(steps)]
            here = controls[-1]
    return found


def _on_curve(controls: list[Point], share: float) -> Point:
    while len(controls) > 1:
        controls = [
            (a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]))
            for a, b in pairwise(controls)
        ]
    return controls[0]
