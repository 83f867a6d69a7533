"""The end of a line, two neighbours, parity, range and the corridor."""

from itertools import product

from stepsolver.constraints.bits import bits, highest, is_single, lowest
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.bosanowa.phrases import PARITIES, Chart
from stepsolver.explain.telling import Told, sentence
from stepsolver.explain.words import listing, number_word
from stepsolver.techniques.families.bosanowa.sets import parity
from stepsolver.techniques.families.bosanowa.shortcuts import (
    Carry,
    EndOfLine,
    Parity,
    Reach,
    TwoNeighbours,
    between,
)


@sentence(EndOfLine)
def _end_of_line(reason: EndOfLine, scene: Scene) -> Told:
    chart = Chart(reason, scene)
    end, near = reason.star.tile, reason.star.sides[0].near
    if reason.target == near:
        equals = (
            f"{chart.tile(end)} has one neighbour, {chart.name(near)}, and equals the gap to it"
        )
        double = str(lowest(chart.view[end])) if is_single(chart.view[end]) else chart.name(end)
        return chart.told(equals, f"that neighbour cannot be 0, so it is double {double}")
    equals = f"{chart.name(end)} has one neighbour, {chart.tile(near)}, and equals the gap to it"
    whole = str(lowest(chart.view[near])) if is_single(chart.view[near]) else chart.name(near)
    return chart.told(equals, f"the tile and that equal gap together make {whole}, so each is half")


@sentence(TwoNeighbours)
def _two_neighbours(reason: TwoNeighbours, scene: Scene) -> Told:
    chart = Chart(reason, scene)
    nears = [side.near for side in reason.star.sides]
    opening = f"{chart.name(reason.target)} has just two neighbours, {chart.tiles(nears)}"
    pairs = sorted({tuple(sorted(p)) for p in product(*(bits(chart.view[v]) for v in nears))})
    if len(pairs) == 1:
        return chart.told(opening, *_three_places(*pairs[0], highest(scene.model.symbols)))
    rule = (
        "above both it is their sum, between them their difference, "
        "and below both a third of their sum"
    )
    outcomes = (
        f"{a} and {b} allow {listing(sorted(x for x in between(a, b) if x is not None), 'or')}"
        for a, b in pairs
    )
    return chart.told(opening, rule, "; ".join(outcomes))


def _three_places(low: int, high: int, top: int) -> list[str]:
    _, middle, below = between(low, high)
    places = [f"above both, it is their sum, {low} + {high}"]
    if low + high > top:
        places[0] = f"above both, it would be their sum, {low} + {high}, which is over {top}"
    if middle is not None:
        places.append(f"between them, it is their difference, {high} − {low}")
    elif low < high:
        places.append(f"between them, its gaps make only {high - low}")
    if below is not None:
        places.append(f"below both, it is a third of {low + high}")
    else:
        fault = "is not whole" if (low + high) % 3 else f"is not below {low}"
        places.append(f"below both, it would be a third of {low + high}, which {fault}")
    return places


@sentence(Parity)
def _parity(reason: Parity, scene: Scene) -> Told:
    chart = Chart(reason, scene)
    name, count = chart.name(reason.star.tile), len(reason.star.sides)
    if count == 1:
        return chart.told(
            f"{name} has one neighbour and equals the gap to it, so the two add up evenly"
        )
    why = (
        f"{name} is the sum of {number_word(count)} gaps, each odd or even as the sum of its two "
        f"tiles is. That counts {name} {number_word(count + 1)} times"
    )
    terms = " + ".join(map(chart.name, sorted(reason.terms())))
    known = (
        f"{chart.name(v)} is {lowest(mask) if is_single(mask) else PARITIES[parity(mask) or 0]}"
        for v in sorted(reason.terms())
        if v != reason.target and (mask := chart.view[v])
    )
    return chart.told(f"{why}, so {terms} is even", f"here {listing(known)}")


@sentence(Reach)
def _reach(reason: Reach, scene: Scene) -> Told:
    chart = Chart(reason, scene)
    sides = reason.star.sides
    used = [i for i, side in enumerate(sides) if chart.knows(side.near) or chart.knows(side.gap)]
    used = used or list(range(len(sides)))
    nears = chart.tiles(sides[i].near for i in used)
    parts = [
        f"{chart.name(reason.target)} must cover its gap{'s' * (len(used) > 1)} to {nears}",
        chart.all_being(side.gap for side in sides),
    ]

    def overshoot(number: int) -> str:
        least = reason.least_gaps(chart.view, number)
        terms = [gap for i, gap in enumerate(least) if i in used or gap]
        working = f"{' + '.join(map(str, terms))} = " if len(terms) > 1 else ""
        return f"as {number} it would need at least {working}{sum(terms)}"

    if not chart.allowed:
        symbols = scene.model.symbols
        best = min(max(reason.best(chart.view), lowest(symbols)), highest(symbols))
        return chart.told(*parts, f"{overshoot(best)}, and no other number comes closer")
    own, low, high = chart.view[reason.target], lowest(chart.allowed), highest(chart.allowed)
    if lowest(own) < low:
        parts.append(f"{overshoot(low - 1)}, and going lower only makes that worse")
    if highest(own) > high:
        parts.append(f"{overshoot(high + 1)}, and going higher never catches up")
    return chart.told(*parts)


@sentence(Carry)
def _carry(reason: Carry, scene: Scene) -> Told:
    chart = Chart(reason, scene)
    star, behind = reason.star, reason.behind.near
    name, carried = chart.name(star.tile), chart.view[behind]
    number = str(lowest(carried)) if is_single(carried) else chart.name(behind)
    if len(star.sides) > 2:
        return chart.told(
            f"{name} is beside {chart.tile(behind)}",
            f"whatever it has above {number} is spent on that gap, which leaves no more than "
            f"{number} for its other gaps",
        )
    ahead = chart.name(star.others(reason.behind)[0].near)
    if reason.climbs(chart.view):
        return chart.told(
            f"{chart.tile(star.tile)} lies in a corridor between {chart.tile(behind)} and {ahead}",
            f"all that it has above {number} is the first gap, so {number} is carried to the second",
        )
    return chart.told(
        f"{name} lies in a corridor between {chart.tile(behind)} and {ahead}",
        f"if it is {number} or more, the first gap uses the excess and carries {number} to the second",
        "each 1 lower takes 2 off what is carried",
    )
