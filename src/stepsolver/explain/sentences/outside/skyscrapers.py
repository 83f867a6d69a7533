"""How many buildings a skyscraper clue can see."""

from stepsolver.constraints.bits import bits
from stepsolver.explain.english.words import counted, listing, number_word, numbers
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import Told, sentence
from stepsolver.techniques.families.outside.skyscrapers import TooTall, WrongCount, extreme_view


@sentence(TooTall)
def _too_tall(reason: TooTall, scene: Scene) -> str | Told:
    street, cells = reason.street, scene.step.changed
    places = [street.cells.index(v) + 1 for v in cells]
    needs = [number_word(street.visible - place) for place in places]
    if len(cells) == 1:
        return (
            f"{street.clue.name} sees at most {counted(places[0], 'building')} up to "
            f"{scene.name(cells[0])}, so it needs {needs[0]} more that are taller than that one."
        )
    argument = f"{street.clue.name} sees {counted(street.visible, 'rising height')}, one to a cell."
    heights = bits(street.symbols)
    if scene.step.placed or len(heights) - street.visible + min(places) < 1:
        return argument
    limits = [
        f"{scene.name(v)} {'is ' * (not at)}at most {heights[place - street.visible - 1]}"
        for at, (v, place) in enumerate(zip(cells, places, strict=True))
    ]
    return Told(argument, f"So {listing(limits)}.")


@sentence(WrongCount)
def _wrong_count(reason: WrongCount, scene: Scene) -> str:
    street, (v, heights) = reason.street, scene.step.removed[0]
    options = tuple(heights if cell == v else scene.known(cell) for cell in street.cells)
    view = extreme_view(street, options, reason.too_few)
    known = f"Along {street.clue.name}, {p}. " if (p := scene.premises()) else ""
    supposing = f"With {numbers(bits(heights))} in {scene.name(v)}"
    if view is None:
        return f"{known}{supposing}, {street.clue.name} could not have every height once."
    bound = "at most" if reason.too_few else "at least"
    return (
        f"{known}{supposing}, {'it' if known else street.clue.name} would see {bound} "
        f"{counted(len(view), 'building')}, such as {listing(view)}, where it must see "
        f"{number_word(street.visible)}."
    )
