"""Tells ISS text from other text, without loading its reader."""

import re

_ITEMS = re.compile(
    r"\.++(?:(?:[A-Z][A-Za-z]*+)?~|(?:Or|And)\.|NoBoxes|Anti[A-Z]|Strict[KX]|Global[EM]|Windoku"
    r"|DisjointSets|DutchFlatmates|Doppelganger|ChaosConstruction|RegionSameValues)"
)
_SHORT_KILLER = re.compile(r"(?=.*[<>^])[0-9A-Za-jv<>^`',.]{81}")


def sections(text: str) -> list[str]:
    """The parts between blank lines, without comments."""
    bare = re.sub(r"(?m)^[ \t]*+#.*+\n?", "", text)
    return [part for part in re.split(r"\n[ \t]*+\n", bare) if part.strip()]


def form_of(section: str) -> str:
    """One of "items", "short killer" and "long killer", or nothing for any other text."""
    text = "".join(section.split())
    if text.startswith("3x3:"):
        return "long killer"
    if _SHORT_KILLER.fullmatch(text) and sum(map(text.count, "<>^v")) > 8:
        return "short killer"
    return "items" if _ITEMS.match(text) else ""


def is_iss(text: str) -> bool:
    return bool(re.search(r"[~<>^]|3x3:|\.[A-Z]", text)) and any(map(form_of, sections(text)))
