"""What SudokuPad lets an f-puzzles link say beside its clues, in a key or in cages."""

import re

from stepsolver.formats.links.values import Object, an_object, objects, words

_NAMED = re.compile(r"([A-Za-z]\w*+)\s*+:\s*+(.*)", re.DOTALL)
_NOTES = ("title", "author", "rules", "solution", "source", "foglight")
_MESSAGES = ("msgcorrect", "msgincorrect", "msgvalid", "msginvalid", "msgunknown")
_SWITCHES = ("antiknight", "antiking", "norowcol")


def is_metadata(key: str, cage: Object) -> bool:
    """A killer cage on the grid that is labelled "A: 10" is still a cage."""
    named = _NAMED.fullmatch(words(cage.get("value")))
    if not named or key not in ("cage", "killercage"):
        return False
    is_known = named[1].lower() in (*_NOTES, *_MESSAGES, *_SWITCHES)
    return is_known or key == "cage" or not cage.get("cells")


def read_metadata(data: Object) -> Object:
    found: Object = {}
    for key in ("killercage", "cage"):
        for cage in objects(data.get(key), key):
            if is_metadata(key, cage):
                name, _, text = (part.strip() for part in words(cage["value"]).partition(":"))
                earlier = found.get("rules") if name.lower() == "rules" else None
                found[name.lower()] = f"{earlier}\n{text}" if earlier else text
    found |= {
        name.lower(): each for name, each in an_object(data.get("metadata"), "metadata").items()
    }
    if isinstance(found.get("rules"), list):
        found["rules"] = "\n".join(map(words, found["rules"]))
    return found


def flags_of(metadata: Object) -> set[str]:
    """The names that are switched on."""
    return {name for name, value in metadata.items() if str(value).lower() == "true"}
