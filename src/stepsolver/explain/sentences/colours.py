"""Classes of digits, coloured and counted."""

from collections.abc import Iterable, Sequence

from stepsolver.constraints import AllDifferent, Relation, Sum
from stepsolver.constraints.bits import bits, lowest
from stepsolver.explain.english.words import listing, number_word, numbers, prose
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.phrases import stated
from stepsolver.explain.telling import Told, sentence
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


def _causes(scene: Scene, links: Sequence[Link], named: Iterable[int]) -> str:
    """In brackets, the clues that carry the colours, and the cells on the way."""
    causes, asides = [], []
    for link in links:
        if isinstance(link.source, AllDifferent):
            pair = scene.names((link.first, link.second))
            causes.append(f"{scene.clue(link.source)}, where only {pair} are undecided")
            continue
        causes.append(scene.clue(link.source))
        if link.premises and isinstance(link.source, Sum):
            asides.append(_parities(scene, [v for v, _ in link.premises]))
        elif link.premises:
            asides.append(scene.being(*link.premises[0]))
    ends = dict.fromkeys(v for link in links for v in (link.first, link.second))
    between = [v for v in ends if v not in {*named}]
    through = f", through {scene.names(between)}" if between else ""
    return f"({'; '.join([_plural(causes) + through, *asides])})"


def _plural(names: list[str]) -> str:
    """Dots of one colour go unlisted, since their cells are named."""
    names = list(dict.fromkeys(names))
    kinds = [name.partition(" between ")[0] for name in names]
    return listing(
        dict.fromkeys(
            f"{kind}s" if kinds.count(kind) > 1 else name
            for kind, name in zip(kinds, names, strict=True)
        )
    )


def _following(reason: NoRoom, scene: Scene) -> str:
    (cell, side), *others = reason.sides.items()
    alike, unlike = ([v for v, own in others if (own == side) == same] for same in (True, False))
    parts = [f"the same would go for {scene.names(alike)}"] if alike else []
    if unlike:
        opposite = _word(reason.split, reason.split.other(side))
        parts.append(f"{scene.names(unlike)} would be {opposite}")
    causes = _causes(scene, reason.joints, reason.sides)
    return (
        f"if {scene.name(cell)} were {_word(reason.split, side)}, {', and '.join(parts)} {causes}"
    )


def _shortage(reason: NoRoom, scene: Scene) -> str:
    split, house, digits = reason.split, scene.clue(reason.house), reason.digits
    crowd, whole = bits(reason.crowd), digits in (split.inside, split.outside)
    if reason.lacks_places:
        narrowed = scene.premises(reason.sides)
        places = f"only {scene.names(crowd)}" if crowd else "no place"
        outcome = f"{house} would have {places} for its {numbers(bits(digits), 'and')}"
        return f"as {narrowed}, {outcome}" if narrowed else outcome
    known = [v for v in crowd if v not in reason.sides] if whole else crowd
    if whole and not any(v in scene.evidence.absent for v in reason.sides):
        others = f"with {scene.names(known)}, " if known else ""
        what = _word(split, digits)
        return f"{others}{house} would have {number_word(len(crowd))} cells that are {what}"
    return (
        f"as {scene.premises(crowd)}, {house} would have only {numbers(bits(digits), 'and')} "
        f"for {scene.names(crowd)}"
    )


@sentence(NoRoom)
def _no_room(reason: NoRoom, scene: Scene) -> Told:
    sides: dict[int, list[int]] = {}
    for v in scene.step.changed:
        sides.setdefault(reason.split.other(reason.sides[v]), []).append(v)
    settled = (
        f"{scene.names(cells)} {'are' if cells[1:] else 'is'} {_word(reason.split, side)}"
        for side, cells in sides.items()
    )
    argument = prose(_following(reason, scene), _shortage(reason, scene))
    return Told(argument, f"So {', and '.join(settled)}.")


@sentence(OneOfTwo)
def _one_of_two(reason: OneOfTwo, scene: Scene) -> str:
    cells, barred = reason.fact.variables, reason.side & ~reason.fact.masks[0]
    one = f"exactly one of {scene.names(cells)} is {_word(reason.split, reason.side)}"
    return prose(
        f"{one} {_causes(scene, reason.joints, cells)}",
        f"neither can be {numbers(bits(barred))}" if barred else "",
    )


def _totals(scene: Scene, parts: Sequence[ParitySum]) -> list[str]:
    """A clause for each house or sum, and one for all the pairs of each parity."""
    said = []
    for source in (part.source for part in parts):
        if isinstance(source, AllDifferent):
            said.append(f"{scene.clue(source)} adds up to {sum(bits(scene.model.symbols))}")
        elif isinstance(source, Sum):
            said.append(stated(scene, source))
    for odd, word in ((True, "odd"), (False, "even")):
        pairs = [p.source for p in parts if isinstance(p.source, Relation) and p.odd == odd]
        if totals := ["+".join(map(scene.name, pair.variables)) for pair in pairs]:
            clues = _plural(list(map(scene.clue, pairs)))
            said.append(f"{listing(totals)} {'are each' if pairs[1:] else 'is'} {word} ({clues})")
    return said


@sentence(OddOneOut)
def _odd_one_out(reason: OddOneOut, scene: Scene) -> Told:
    (cell,) = scene.step.changed
    odd = sum(part.odd for part in reason.parts) % 2
    argument = prose(*_totals(scene, reason.parts), _parities(scene, [*scene.evidence.absent]))
    return Told(
        argument, f"For odd and even to balance, {scene.name(cell)} is {'odd' if odd else 'even'}."
    )
