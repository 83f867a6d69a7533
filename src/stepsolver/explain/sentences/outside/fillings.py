"""How long a sandwich, an X-sum, a doll or a hidden line can be, and what can fill it."""

from collections.abc import Iterable, Sequence
from itertools import product

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.explain.english.words import capitalised, counted, listing, number_word, numbers
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import Told, sentence
from stepsolver.rules.families.sandwich import Sandwich
from stepsolver.techniques.families.outside.fillings import (
    LayoutsAgree,
    NoFillingFits,
    Why,
    WrongLength,
    fitting,
    struck,
)
from stepsolver.techniques.families.outside.layouts import Layout, Stretch, Way
from stepsolver.techniques.families.sums.matching import Shortage, shortage


def known_masks(scene: Scene) -> list[int]:
    return [scene.known(v) for v in range(len(scene.model.variables))]


def _added(digits: int) -> str:
    return "+".join(map(str, bits(digits))) or "nothing"


def way_words(stretch: Stretch, way: Way) -> str:
    if stretch.clue.kind == "hidden-modular":
        return "-".join(map(str, way.remainders)) or "any"
    if stretch.clue.kind == "doll-sum":
        return f"{_added(way.frame)} around {_added(way.filling)}"
    if way.remainders:
        return f"{_added(way.filling)} (remainders {'-'.join(map(str, way.remainders[:3]))}…)"
    return _added(way.filling)


def ways_words(stretch: Stretch, ways: Iterable[Way]) -> str:
    return listing(dict.fromkeys(way_words(stretch, way) for way in ways), "or")


def title(stretch: Stretch) -> str:
    if stretch.clue.kind == "doll-sum":
        return f"the {stretch.total} doll of {stretch.clue.name.rpartition(' of ')[2]}"
    return stretch.clue.name + (", which is also modular," if stretch.parts else "")


def lying(scene: Scene, stretch: Stretch, layouts: Sequence[Layout]) -> str:
    """Words that follow "it": "is 3 or 4 cells long", "spans r1c1–r1c4"."""
    if layouts[0].variable in stretch.cells:
        return f"is {listing((each.last + 1 for each in layouts), 'or')} cells long"
    ends = ((stretch.cells[each.first], stretch.cells[each.last]) for each in layouts)
    return f"spans {listing((f'{scene.name(a)}–{scene.name(b)}' for a, b in ends), 'or')}"


def filled_with(stretch: Stretch, ways: Iterable[Way]) -> str:
    subject = {
        "sandwich": "the filling is",
        "x-sum": "the digits after the first are",
        "doll-sum": "it is",
        "hidden-modular": "its remainders by 3 run",
    }[stretch.clue.kind]
    return f"{subject} {ways_words(stretch, ways)}"


@sentence(WrongLength)
def _length(reason: WrongLength, scene: Scene) -> str | Told:
    stretch = reason.stretch
    layouts = struck(stretch, scene.step)
    if stretch.clue.kind == "x-sum":
        return _x_length(scene, stretch, [each.code for each in layouts])
    sizes = sorted({each.last - each.first - 1 for each in layouts})
    if stretch.clue.kind == "hidden-modular":
        argument = _modular_length(scene, stretch)
    else:
        argument = _filling_size(scene, stretch, sizes)
    cells = f"{numbers(sizes)} cell{'s' * (sizes != [1])}"
    return Told(argument, f"So it does not have {cells} between its ends.")


def _x_length(scene: Scene, stretch: Stretch, lengths: list[int]) -> str:
    def reach(x: int) -> tuple[int, int]:
        others = bits(stretch.symbols & ~(1 << x))
        return x + sum(others[: x - 1]), x + sum(others[::-1][: x - 1])

    short = [x for x in lengths if reach(x)[1] < stretch.total]
    long = [x for x in lengths if reach(x)[0] > stretch.total]
    parts = [f"X = {x} makes at most {reach(x)[1]}" for x in short[-1:]]
    parts += [f"X = {x} makes at least {reach(x)[0]}" for x in long[:1]]
    parts += [
        f"X = {x} leaves {stretch.total - x}, which needs a second {x} or a repeat"
        for x in lengths
        if x not in short and x not in long
    ]
    return (
        f"In {stretch.clue.name}, {scene.name(stretch.cells[0])} is X and starts X different "
        f"digits. {listing(parts)}."
    )


def _filling_size(scene: Scene, stretch: Stretch, sizes: list[int]) -> str:
    rule, usable, total = stretch.clue.rule, bits(stretch.symbols), stretch.total
    if isinstance(rule, Sandwich):
        crusts = rule.crust_digits(scene.model.board)
        usable = tuple(digit for digit in usable if digit not in crusts)
        opening = f"{title(stretch)} is filled with different digits other than {listing(crusts)}."
    else:
        opening = f"{title(stretch)} makes {total} twice over, with digits that all differ."
    short = [k for k in sizes if sum(usable[::-1][:k]) < total]
    long = [k for k in sizes if sum(usable[:k]) > total]
    parts = [f"{_make(k)} at most {sum(usable[::-1][:k])}" for k in short[-1:] if k]
    parts += ["an empty filling makes 0"] * (short == [0])
    parts += [f"{_make(k)} at least {sum(usable[:k])}" for k in long[:1]]
    if rest := [number_word(k) for k in sizes if k not in short and k not in long]:
        beside = "" if isinstance(rule, Sandwich) else " and leave a pair for the ends"
        parts.append(f"no {listing(rest, 'or')} of them make {total}{beside}")
    return f"{opening} {capitalised(listing(parts))}."


def _make(count: int) -> str:
    return f"{counted(count, 'digit')} make{'s' * (count == 1)}"


def _modular_length(scene: Scene, stretch: Stretch) -> str:
    first, last = scene.model.board.symbols[0], scene.model.board.symbols[-1]
    same = "the same remainder" if (first - last) % 3 == 0 else "different remainders"
    return (
        f"Along {stretch.clue.name}, the three remainders by 3 repeat every three cells, and its "
        f"ends, {first} and {last}, leave {same}."
    )


@sentence(NoFillingFits)
def _misfit(reason: NoFillingFits, scene: Scene) -> str:
    stretch, layout = reason.stretch, reason.layout
    case = f"If {title(stretch)} {lying(scene, stretch, [layout])}"
    if not layout.ways:
        at = stretch.layouts.index(layout)
        each = [filled_with(p, p.layouts[at].ways) for p in stretch.parts if p.layouts[at].ways]
        if len(each) == 2:
            return f"{case}, {' and '.join(each)}. Those do not go together."
        return f"{case}, no digits can fill it."
    house, premises = scene.clue(stretch.group), scene.premises()
    fault = f"does not fit in {house}, where {premises}" if premises else f"{house} cannot supply"
    return f"{case}, {filled_with(stretch, layout.ways)}. That {fault}."


@sentence(LayoutsAgree)
def _agree(reason: LayoutsAgree, scene: Scene) -> str:
    stretch, masks = reason.stretch, known_masks(scene)
    v, digits = scene.step.removed[0]
    whys = reason.whys(digits, masks) or {}
    told = []
    for why in dict.fromkeys(whys.values()):
        layouts = [layout for layout in whys if whys[layout] is why]
        ways = [way for layout in layouts for way in fitting(stretch, layout, masks)]
        if not ways:
            told += [(lying(scene, stretch, [x]), _unfit(scene, stretch, x)) for x in layouts]
            continue
        parts = [] if why is Why.FRAME else [filled_with(stretch, ways)]
        crowded = why is Why.CROWDED
        parts.append(
            _crowding(scene, reason, ways) if crowded else _because(scene, reason, why, v, digits)
        )
        told.append((lying(scene, stretch, layouts), ", and ".join(parts)))
    cells = [cell for cell in stretch.cells if cell != stretch.layouts[0].variable]
    known = f", and {premises}" if (premises := scene.premises(cells)) else ""
    opening = f"{title(stretch)} {lying(scene, stretch, list(whys))}{known}."
    if len(told) == 1:
        return f"{opening} Then {told[0][1]}."
    return " ".join([opening, *(f"If it {case}, {outcome}." for case, outcome in told)])


def _unfit(scene: Scene, stretch: Stretch, layout: Layout) -> str:
    """Why the candidates allow none of a layout's fillings."""
    for at, v in enumerate(stretch.cells if layout.ways else ()):
        needed = mask_of(digit for way in layout.ways for digit in bits(way.masks[at]))
        if not needed & scene.known(v):
            return f"{scene.name(v)} would have to be {scene.codes(v, needed)}"
    if not layout.ways:
        return "no different digits of that number make it up"
    return f"{filled_with(stretch, layout.ways)}, which those cells cannot hold"


def _crowding(scene: Scene, reason: LayoutsAgree, ways: list[Way]) -> str:
    """What the line would run short of, with each removed digit in the cell."""
    stretch, (v, digits) = reason.stretch, scene.step.removed[0]
    spare = [stretch.symbols] * (stretch.symbols.bit_count() - len(stretch.cells))
    faults = []
    for way, digit in product(ways, bits(digits)):
        options = [scene.known(w) & mask for w, mask in zip(stretch.cells, way.masks, strict=True)]
        if options[reason.at] >> digit & 1:
            options = [mask & ~(1 << digit) for mask in options]
            options[reason.at] = 1 << digit
            if short := shortage((*options, *spare), stretch.symbols):
                faults.append(_short_of(scene, stretch, short))
    return (
        f"with {numbers(bits(digits))} in {scene.name(v)}, {listing(dict.fromkeys(faults), 'or')}"
    )


def _short_of(scene: Scene, stretch: Stretch, short: Shortage) -> str:
    cells = [stretch.cells[at] for at in short.cells if at < len(stretch.cells)]
    if len(short.cells) > len(short.digits):
        left = f"only {listing(short.digits)} between them" if short.digits else "no digit"
        return f"{scene.names(cells)} would have {left}"
    places = f"only {scene.names(cells)}" if cells else "no cell"
    return f"{listing(short.digits)} would have {places} to go in"


def _because(scene: Scene, reason: LayoutsAgree, why: Why, v: int, digits: int) -> str:
    stretch, name, lost = reason.stretch, scene.name(v), numbers(bits(digits))
    if why is Why.NEEDED:
        return f"it uses up the {numbers(bits(digits), 'and')} without reaching {name}"
    if why is Why.UNUSED:
        return f"that has no {lost} for {name}"
    frames = (way.frame for layout in stretch.live(known_masks(scene)) for way in layout.ways)
    if stretch.clue.kind == "x-sum":
        return f"{scene.name(stretch.cells[0])} takes the {lost}"
    if any(not digits & ~frame for frame in frames):
        return f"the {lost} is at an end, and {name} is not"
    return f"{name} is {'a crust' if stretch.clue.kind == 'sandwich' else 'an end'}"
