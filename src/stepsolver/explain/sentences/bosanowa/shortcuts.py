"""The end of a line, two neighbours, parity, range and the corridor."""

from itertools import product

from stepsolver.constraints.bits import bits, highest, is_single, lowest
from stepsolver.explain.english.words import listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.bosanowa.phrases import PARITIES, Chart
from stepsolver.explain.telling import Told, sentence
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
        return chart.told(
            f"{chart.tile(end)} equals its gap to its only neighbour, {chart.tile(near)}, "
            f"which cannot be 0 and so is twice {chart.number(end)}",
            chart.out_of_range(),
        )
    number, check = chart.number(near), ""
    if is_single(chart.view[near]) and chart.left:
        check = f", as {number} − {lowest(chart.left)} = {lowest(chart.left)}"
    if scene.terse:
        only = f"{chart.tile(end)} equals its gap to its only neighbour, {chart.tile(near)}"
        return chart.told(f"{only}, so it is half of that", chart.out_of_range())
    return chart.told(
        f"{chart.tile(end)} has only one neighbour, {chart.tile(near)}, so it must equal its own "
        f"difference from {number}",
        chart.out_of_range() or f"only half of {number} does that",
        check=check,
    )


@sentence(BesideAnEnd)
def _beside_an_end(reason: BesideAnEnd, scene: Scene) -> Told:
    chart, tile = Chart(reason, scene), reason.star.tile
    end, near = chart.name(reason.end.tile), reason.ahead.near
    halves = (
        f"{end} ends a line, so {chart.tile(tile)} spends half of itself on that gap "
        f"and half on its {chart.gaps_to([reason.ahead])}"
    )
    if reason.target == near or (reason.target == tile and chart.knows(near)):
        halves += f", which is then one half or three halves of {chart.name(tile)}"
    return chart.told(halves)


@sentence(Across)
def _across(reason: Across, scene: Scene) -> Told:
    chart, (near, gap) = Chart(reason, scene), reason.side
    tile = chart.tile(reason.star.tile)
    return chart.told(
        f"the gap from {tile} to {chart.tile(near)} is {chart.value(gap)}, up or down"
    )


@sentence(TwoNeighbours)
def _two_neighbours(reason: TwoNeighbours, scene: Scene) -> Told:
    chart = Chart(reason, scene)
    nears = [side.near for side in reason.star.sides]
    both = chart.neighbours(reason.star.sides)
    opening = f"{chart.tile(reason.target)} has just two neighbours, {both}"
    pairs = sorted({tuple(sorted(p)) for p in product(*(bits(chart.view[v]) for v in nears))})
    if len(pairs) == 1:
        ((low, high),) = pairs
        places = _three_places(low, high, highest(scene.model.symbols))
        return chart.told(opening, "; ".join(places))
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
    both = f"{low}+{high}"
    places = [f"above both, it is {both}"]
    if low + high > top:
        places[0] = f"above both, it would be {both}, which is over {top}"
    if middle is not None:
        places.append(f"between them, it is {high}−{low}")
    elif low < high:
        places.append(f"between them, its gaps make only {high - low}")
    if below is not None:
        places.append(f"below both, it is a third of {both}")
    else:
        fault = "is not whole" if (low + high) % 3 else f"is not below {low}"
        places.append(f"below both, it would be a third of {both}, which {fault}")
    return places


@sentence(Parity)
def _parity(reason: Parity, scene: Scene) -> Told:
    chart = Chart(reason, scene)
    terms = sorted(reason.terms())
    others = [v for v in terms if v != reason.target]
    chart.stated.update(others)
    told_before = any(isinstance(step.reason, Parity) for step in scene.trace.steps[: scene.at])
    lemma = "a gap is odd just when the sum of its two tiles is, so "
    return chart.told(
        f"{'' if scene.terse and told_before else lemma}"
        f"the equation of {chart.name(reason.star.tile)} makes "
        f"{'+'.join(map(chart.name, terms))} even",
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
    own_gaps = (
        f"{chart.tile(reason.target)} must cover its {chart.gaps_to([sides[i] for i in used])}"
    )
    parts = [own_gaps]

    def overshoot(number: int) -> str:
        least = reason.least_gaps(chart.view, number)
        terms = [gap for i, gap in enumerate(least) if i in used or gap]
        return f"as {number} it would need at least {'+'.join(map(str, terms))}"

    if not chart.allowed:
        symbols = scene.model.symbols
        best = min(max(reason.best(chart.view), lowest(symbols)), highest(symbols))
        return chart.told(*parts, f"{overshoot(best)}, and no other number comes closer")
    own, low, high = chart.view[reason.target], lowest(chart.allowed), highest(chart.allowed)
    if lowest(own) < low:
        parts.append(f"{overshoot(low - 1)}, and lower is worse")
    if highest(own) > high:
        parts.append(f"{overshoot(high + 1)}, and higher never catches up")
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
        f"from {number} up, its first gap leaves {number} for the second; "
        "each 1 lower leaves 2 less",
    )
