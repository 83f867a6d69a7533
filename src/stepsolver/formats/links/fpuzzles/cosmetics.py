"""What is only drawn: it may be fog, metadata, a copy of a clue, or a rule that we cannot read."""

import re

from stepsolver.formats.drawings.marks import Drawing
from stepsolver.formats.links.fpuzzles.clues import EXTENSIONS, FOG_CAGES
from stepsolver.formats.links.fpuzzles.drawn import marks_of
from stepsolver.formats.links.fpuzzles.metadata import is_metadata
from stepsolver.formats.links.values import Object, listed, objects, words

COSMETICS = ("line", "cage", "text", "circle", "rectangle")
COPY_FLAGS = ("fromConstraint", "isNewConstraint", "fromRangskSolver", "isLLConstraint")
PENCIL_MARKS = "givenPencilMarks"


def read_cosmetics(drawing: Drawing, data: Object) -> None:
    """Adds the marks to the drawing."""
    present = [key for key in EXTENSIONS if data.get(key)]
    paths = {path for key in present for entry in objects(data[key], key) for path in _paths(entry)}
    for key in ("killercage", *COSMETICS):
        for entry in objects(data.get(key), key):
            value = words(entry.get("value")) if key.endswith("cage") else ""
            if value.upper() in FOG_CAGES or is_metadata(key, entry):
                continue
            if key in COSMETICS and not _is_copy(entry, present, paths):
                drawing.marks += marks_of(key, entry)


def _paths(entry: Object) -> set[str]:
    return {str(line).upper() for line in listed(entry.get("lines"), "lines")}


def _is_copy(entry: Object, present: list[str], paths: set[str]) -> bool:
    """Whether it draws a clue of an extension key that is there."""
    if not any(entry.get(key) for key in COPY_FLAGS):
        return False
    if entry.get("fromConstraint") == PENCIL_MARKS:
        return True
    if drawn := _paths(entry):
        if drawn <= paths:
            return True
        if not isinstance(entry.get("fromConstraint"), str):
            return False
    name = entry.get("fromConstraint")
    if not isinstance(name, str):
        return bool(present)
    name = re.sub("[^a-z]", "", name.lower())
    return any(key in name or name in key for key in present)
