"""Classes of digits, coloured and counted."""

from collections.abc import Sequence

from stepsolver.constraints import AllDifferent, Relation, Sum
from stepsolver.constraints.bits import bits, lowest
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.meeting.ways import paragraph
from stepsolver.explain.telling import Told, sentence
from stepsolver.explain.words import listing, number_word, numbers
from stepsolver.techniques.families.colours.counting import NoRoom, OneOfTwo
from stepsolver.techniques.families.colours.links import Link, ParitySum, Split, odd_codes
from stepsolver.techniques.families.colours.parity import OddOneOut


def _word(split: Split, side: int) -> str:
    """What follows "is"."""
    if split.is_parity:
        return "odd" if side == split.inside else "even"
    if side.bit_count() > 2 * split.inside.bit_count() - 1 and not split.middle:
        return f"not {numbers(bits(split.inside))}"
    if lowest(split.outside) > split.inside.bit_length() - 1:
        edge = split.inside.bit_length() - 1
        return f"at most {edge}" if side == split.inside else f"above {edge}"
    return numbers(bits(side))


def _parities(scene: Scene, variables: Sequence[int]) -> str:
    """ "r1c1 and r1c2 are odd and r1c3 is even"."""
    said = []
    for word, odd in (("odd", True), ("even", False)):
        if group := [v for v in variables if bool(odd_codes(scene.known(v))) == odd]:
            said.append(f"{scene.names(group)} {'are' if group[1:] else 'is'} {word}")
    return " and ".join(said)


def _colours(scene: Scene, split: Split, links: Sequence[Link]) -> str:
    """Which cells are alike, and by what."""
    colour = {links[0].first: False}
    for link in list(links) * len(links):
        for v, w in ((link.first, link.second), (link.second, link.first)):
            if v in colour:
                colour.setdefault(w, colour[v] != link.opposite)
    first, second = ([v for v in colour if colour[v] == side] for side in (False, True))
    causes, asides = [], []
    for link in links:
        known = [v for v, _ in link.premises]
        if isinstance(link.source, AllDifferent):
            causes.append(f"the last two undecided cells of {scene.clue(link.source)}")
            continue
        causes.append(scene.clue(link.source))
        if known and isinstance(link.source, Sum):
            asides.append(_parities(scene, known))
        elif known:
            asides.append(scene.being(*link.premises[0]))
    question = "in parity" if split.is_parity else f"in being {_word(split, split.inside)}"
    if not second:
        verdict = f"{scene.names(first)} are alike {question}"
    else:
        verb = "differ" if first[1:] else "differs"
        verdict = f"{scene.names(first)} {verb} {question} from {scene.names(second)}"
    return f"by {_plural(causes)}{f' ({listing(asides)})' if asides else ''}, {verdict}"


def _plural(names: list[str]) -> str:
    """Dots of one colour go unlisted, since the cells that follow are in their order."""
    names = list(dict.fromkeys(names))
    kinds = [name.partition(" between ")[0] for name in names]
    return listing(
        dict.fromkeys(
            f"{kind}s between them" if kinds.count(kind) > 1 else name
            for kind, name in zip(kinds, names, strict=True)
        )
    )


@sentence(NoRoom)
def _no_room(reason: NoRoom, scene: Scene) -> Told:
    split, house, digits = reason.split, scene.clue(reason.house), reason.digits
    cell, side = next(iter(reason.sides.items()))
    crowd = bits(reason.crowd)
    if reason.lacks_places:
        lacking = [v for v in reason.house.variables if v not in reason.sides and v not in crowd]
        places = scene.names(v for v in reason.house.variables if v not in lacking)
        need = f"{house} can have {numbers(bits(digits), 'and')} only in {places}"
        partly = scene.premises(reason.sides)
        facts = f"{need}, and {partly}" if partly else need
        outcome = f"that would leave {'only ' + scene.names(crowd) if crowd else 'no place'}"
    else:
        whole = digits in (split.inside, split.outside)
        known = [v for v in crowd if v not in reason.sides] if whole else crowd
        facts = _parities(scene, known) if whole and split.is_parity else scene.premises(known)
        what = _word(split, digits) if whole else numbers(bits(digits))
        outcome = (
            f"{house} would have {number_word(len(crowd))} cells that are {what}: "
            f"{scene.names(crowd)}"
        )
    argument = paragraph(
        _colours(scene, split, reason.joints),
        facts,
        f"if {scene.name(cell)} were {_word(split, side)}, {outcome}",
    )
    sides: dict[int, list[int]] = {}
    for v in scene.step.changed:
        sides.setdefault((split.inside | split.outside) & ~reason.sides[v], []).append(v)
    settled = (
        f"{scene.names(cells)} {'are' if cells[1:] else 'is'} {_word(split, side)}"
        for side, cells in sides.items()
    )
    return Told(argument, f"So {', and '.join(settled)}.")


@sentence(OneOfTwo)
def _one_of_two(reason: OneOfTwo, scene: Scene) -> str:
    cells, side = reason.fact.variables, reason.side
    barred = side & ~reason.fact.masks[0]
    one = f"one of {scene.names(cells)} is {_word(reason.split, side)}"
    return paragraph(
        _colours(scene, reason.split, reason.joints),
        f"{one}, and neither can be {numbers(bits(barred))}" if barred else "",
    )


def _part(scene: Scene, part: ParitySum) -> str:
    source = part.source
    if isinstance(source, AllDifferent):
        return f"{scene.clue(source)} adds up to {sum(bits(scene.model.symbols))}"
    if isinstance(source, Relation):
        total = "+".join(map(scene.name, source.variables))
        return f"{total} is {'odd' if part.odd else 'even'} ({source.clue.name or 'found earlier'})"
    return f"{scene.demand(source)} ({source.clue.name or 'found earlier'})"


@sentence(OddOneOut)
def _odd_one_out(reason: OddOneOut, scene: Scene) -> Told:
    (cell,) = scene.step.changed
    odd = sum(part.odd for part in reason.parts) % 2
    argument = paragraph(
        _part(scene, reason.parts[0]),
        "; ".join(_part(scene, part) for part in reason.parts[1:]),
        _parities(scene, list(scene.evidence.absent)),
    )
    return Told(
        argument, f"For odd and even to balance, {scene.name(cell)} is {'odd' if odd else 'even'}."
    )
