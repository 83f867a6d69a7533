"""The end of a line, two neighbours, parity, range and the corridor."""

from itertools import product

from stepsolver.constraints.bits import bits, highest, is_single, lowest
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.bosanowa.phrases import PARITIES, Chart
from stepsolver.explain.telling import Told, sentence
from stepsolver.explain.words import listing
from stepsolver.techniques.families.bosanowa.shortcuts import (
    Across,
    BesideAnEnd,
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
        number = chart.number(end)
        return chart.told(
            f"{chart.tile(end)} has only one neighbour, so it equals its gap to {chart.name(near)}",
            f"that neighbour cannot be 0, so it is twice {number}",
            chart.out_of_range(),
        )
    number = chart.number(near)
    return chart.told(
        f"{chart.name(end)} has only one neighbour, {chart.tile(near)}, so it equals its own "
        f"difference from {number}",
        f"that makes it half of {number}",
        chart.out_of_range(),
    )


@sentence(BesideAnEnd)
def _beside_an_end(reason: BesideAnEnd, scene: Scene) -> Told:
    chart, tile = Chart(reason, scene), reason.star.tile
    (near, gap), name = reason.ahead, chart.name(tile)
    parts = [
        f"{chart.name(reason.end.tile)} ends a line, so its gap takes half of {name}, "
        f"and the gap to {chart.name(near)} is the other half"
    ]
    if reason.target == near or (reason.target == tile and chart.knows(near)):
        parts.append(f"that makes {chart.name(near)} one half or three halves of {name}")
    return chart.told(*parts, chart.all_being(v for v in (tile, near, gap) if v != reason.target))


@sentence(Across)
def _across(reason: Across, scene: Scene) -> Told:
    chart, (near, gap) = Chart(reason, scene), reason.side
    tile = chart.tile(reason.star.tile)
    return chart.told(
        f"the gap from {tile} to {chart.name(near)} is {chart.value(gap)}, up or down"
    )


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
    terms = sorted(reason.terms())
    others = [v for v in terms if v != reason.target]
    return chart.told(
        "a gap has the same parity as the sum of its two tiles, "
        f"so the equation of {chart.name(reason.star.tile)} needs "
        f"{' + '.join(map(chart.name, terms))} to be even",
        listing(f"{chart.name(v)} is {_oddness(chart.view[v])}" for v in others) if others else "",
    )


def _oddness(mask: int) -> str:
    return str(lowest(mask)) if is_single(mask) else PARITIES[lowest(mask) % 2]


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
    name, number = chart.name(star.tile), chart.number(behind)
    if len(star.sides) > 2:
        return chart.told(
            f"whatever {name} has above {chart.tile(behind)} is spent on the gap between them",
            f"that leaves no more than {number} for its other gaps",
        )
    ahead = chart.name(star.others(reason.behind)[0].near)
    corridor = f"{chart.tile(star.tile)} links just {chart.tile(behind)} and {ahead}"
    if reason.climbs(chart.view):
        spent = f"the first gap takes all that it has above {number}"
        return chart.told(corridor, f"{spent}, which leaves {number} for the second")
    return chart.told(
        corridor,
        f"if it is {number} or more, the first gap takes the excess "
        f"and leaves {number} for the second",
        f"for each 1 that it is below {number}, 2 less is left",
    )
