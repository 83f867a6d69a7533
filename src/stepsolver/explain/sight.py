"""Phrases for cells that see each other."""

from stepsolver.constraints import HOUSE_KINDS
from stepsolver.constraints.bits import bits
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import conclusion
from stepsolver.explain.words import number_word
from stepsolver.techniques.geometry import Geometry, cells_of


def by_rule(scene: Scene, first: int, second: int) -> str:
    """ " (by the anti-knight rule)" if two masks of cells see each other beyond houses."""
    separators = scene.model.derived(Geometry).separating(first, second)
    unusual = [c for c in separators if c.clue.kind not in HOUSE_KINDS]
    return f" (by {scene.clues(unusual)})" if unusual else ""


def sees(scene: Scene, cells: int, what: str, seen: int) -> str:
    """ "r1c1 and r1c2 see `what`", which names the cells of `seen`."""
    verb = "see" if cells & (cells - 1) else "sees"
    return f"{named(scene, cells)} {verb} {what}{by_rule(scene, cells, seen)}"


def seen_from(scene: Scene, cells: int) -> str:
    """The conclusion of a step whose removals all see a mask of cells."""
    beyond = by_rule(scene, cells_of(scene.step.removed), cells)
    return f"So, seeing {all_of(cells)}{beyond}, {conclusion(scene)}."


def named(scene: Scene, cells: int, joiner: str = "and") -> str:
    return scene.names(bits(cells), joiner)


def all_of(cells: int) -> str:
    count = cells.bit_count()
    return "it" if count == 1 else "both" if count == 2 else f"all {number_word(count)}"
