"""A tile's equation, at once or case by case, alone or with a second tile."""

from stepsolver.constraints.bits import highest, is_single, lowest, span
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.bosanowa.phrases import Chart, added, amount, gap_amount
from stepsolver.explain.telling import Told, sentence
from stepsolver.explain.words import counted, listing
from stepsolver.techniques.families.bosanowa.chart import Side, View
from stepsolver.techniques.families.bosanowa.equation import (
    Equation,
    Leftover,
    Misfit,
    Tally,
    Total,
)
from stepsolver.techniques.families.bosanowa.sets import total


@sentence(Total)
def _total(reason: Total, scene: Scene) -> Told:
    chart, star = Chart(reason, scene), reason.star
    if not star.sides:
        alone = f"{chart.name(star.tile)} has no neighbours, so its gaps add up to 0"
        return chart.told(alone)
    gaps = reason.gaps(chart.view).gaps
    parts = _each_gap(chart, star.sides, gaps, scene.model.symbols)
    if not chart.left and len(gaps) > 1 and all(map(is_single, gaps)):
        parts.append(f"that makes {added(gaps, scene.model.symbols)}")
    elif chart.allowed and chart.allowed != chart.left:
        parts.append(f"that makes {amount(chart.allowed)}")
    return chart.told(_sum_of_gaps(reason, chart), *parts, target_stated=True)


@sentence(Misfit)
def _misfit(reason: Misfit, scene: Scene) -> Told:
    chart, star = Chart(reason, scene), reason.star
    cases = reason.split.cases(chart.view) or []
    failed = reason.misfits(cases)
    if chart.left:
        failed = [tally for tally in failed if not tally.case[reason.target] & chart.left]
    shown = _telling(failed, star.tile)
    parts = _opening(reason, chart, cases)
    if failed:
        nears = _nears(reason, chart, [star.sides[i] for i in shown])
        gaps = "gap" if len(shown) == 1 else "gaps"
        subject = (
            f"the {gaps} from {chart.name(star.tile)}" if reason.split.partner else f"its {gaps}"
        )
        parts.append(f"take {subject} to {nears}")
        faults = [(tally, _fault(reason, chart, tally, shown)) for tally in failed]
        parts += _case_by_case(reason, chart, faults, len(cases))
    return chart.told(*parts, target_stated=True)


@sentence(Leftover)
def _leftover(reason: Leftover, scene: Scene) -> Told:
    chart = Chart(reason, scene)
    tallies = reason.spending(chart.view) or []
    others = reason.star.others(reason.side)
    shown = _telling(tallies, reason.star.tile)
    if len(tallies) == 1 and not reason.split.partner:
        return _leftover_at_once(reason, chart, tallies[0], shown)
    name, near = chart.name(reason.star.tile), chart.name(reason.side.near)
    parts = _opening(reason, chart, [tally.case for tally in tallies])
    if shown:
        nears = _nears(reason, chart, [others[i] for i in shown])
        spender = name if reason.split.partner else "it"
        parts.append(f"the gap to {near} gets what {spender} does not spend on {nears}")
    else:
        parts.append(f"the gap from {name} to {near} is {'at most' if others else 'all of'} that")
    outcomes = [(tally, _outcome(reason, chart, tally, shown)) for tally in tallies]
    return chart.told(*parts, *_case_by_case(reason, chart, outcomes, len(tallies)))


def _leftover_at_once(reason: Leftover, chart: Chart, tally: Tally, shown: list[int]) -> Told:
    star, side = reason.star, reason.side
    own, others = chart.view[star.tile], star.others(side)
    sides, gaps = tuple(others[i] for i in shown), tuple(tally.gaps[i] for i in shown)
    parts = [_sum_of_gaps(reason, chart), *_each_gap(chart, sides, gaps, own)]
    rest, gap = reason.leftover(tally), f"the gap to {chart.name(side.near)}"
    if not rest:
        return chart.told(*parts, "that is too much already" if all(gaps) else "")
    if reason.target == side.gap and chart.allowed == chart.left:
        return chart.told(*parts)
    size = _leftover_amount(chart, side, rest)
    parts.append(f"that leaves {size} for {gap}" if shown else f"{gap} is therefore {size}")
    if reason.target == side.near and chart.knows(side.gap):
        parts[-1] += f", which from before is {chart.value(side.gap)}"
    elif (
        reason.target == side.near and chart.knows(side.near) and 1 < chart.allowed.bit_count() <= 4
    ):
        parts[-1] += f", so that tile could be {amount(chart.allowed)}"
    return chart.told(*parts, "" if chart.knows(side.gap) else chart.out_of_range())


def _leftover_amount(chart: Chart, side: Side, rest: int) -> str:
    return amount(rest, chart.scene.model.domains[side.gap])


def _sum_of_gaps(reason: Equation, chart: Chart) -> str:
    count = len(reason.star.sides)
    gaps = "equals its one gap" if count == 1 else f"is the sum of its {counted(count, 'gap')}"
    return f"{chart.tile(reason.star.tile)} {gaps}"


def _each_gap(chart: Chart, sides: tuple[Side, ...], gaps: tuple[int, ...], own: int) -> list[str]:
    """ "The gap to the 2 at r2c1 is 2", and so on."""
    if len(sides) > 1 and all(map(is_single, gaps)):
        nears = chart.tiles(side.near for side in sides)
        return [f"those to {nears} are {listing(map(lowest, gaps))}"]
    told = []
    for side, gap in zip(sides, gaps, strict=True):
        to = f"the gap to {chart.tile(side.near)}"
        if not gap:
            told.append(f"{to} has to be {chart.value(side.gap)}, and cannot")
        elif chart.knows(side.gap) and chart.knows(side.near) and chart.view[side.gap] != gap:
            told.append(f"{to}, {chart.value(side.gap)} from before, is {gap_amount(gap, own)}")
        else:
            told.append(f"{to} is {gap_amount(gap, own)}")
    return ["; ".join(told)] if told else []


def _telling(tallies: list[Tally], tile: int) -> list[int]:
    """The positions of the gaps that matter: the others may be anything up to the tile."""
    free = [
        [not span(0, highest(tally.case[tile])) & ~gap for gap in tally.gaps] for tally in tallies
    ]
    return [i for i, column in enumerate(zip(*free, strict=True)) if not all(column)]


def _nears(reason: Equation, chart: Chart, sides: list[Side]) -> str:
    pinned = reason.split.pinned
    return listing(chart.name(s.near) if s.near in pinned else chart.tile(s.near) for s in sides)


def _opening(reason: Equation, chart: Chart, cases: list[View]) -> list[str]:
    """What is known, and for two tiles the cases that the first one's equation leaves."""
    star, split = reason.star, reason.split
    cell_count = chart.scene.model.cell_count
    gaps = chart.all_being(v for v in reason.premises() if v >= cell_count and v != reason.target)
    if not split.partner:
        own = chart.being(star.tile) or f"{chart.name(star.tile)} is the sum of its gaps"
        return [gaps, own]
    partner = split.partner
    pair = chart.tiles((partner.tile, star.tile))
    relation = "share a gap" if len(split.shared) == 1 else "are opposite corners of a 2×2 block"
    around = [s.near for s in partner.sides if s.near not in split.pinned and chart.knows(s.near)]
    beside = f"beside {chart.tiles(around)}, " if around else ""
    equation = f"{beside}the equation of {chart.name(partner.tile)} allows"
    names = _tuple([chart.name(v) for v in _varying(reason, chart.view)])
    rows = listing((_row(reason, chart.view, case) for case in cases), "or") if cases else ""
    return [
        f"{pair} {relation}",
        chart.all_being(v for v in split.pinned if v not in (partner.tile, star.tile)),
        gaps,
        f"consider {chart.name(partner.tile)} as {amount(split.only)}" if split.only >= 0 else "",
        f"{equation} {names} to be {rows}" if rows else f"{equation} none of these together",
    ]


def _varying(reason: Equation, view: View) -> list[int]:
    first, *rest = reason.split.pinned
    varying = [first] * (not is_single(view[first] & reason.split.only))
    return varying + [v for v in rest if not is_single(view[v])] or [first, *rest]


def _tuple(words: list[str]) -> str:
    return words[0] if len(words) == 1 else f"({', '.join(words)})"


def _row(reason: Equation, view: View, case: View) -> str:
    return _tuple([str(lowest(case[v])) for v in _varying(reason, view)])


def _case_by_case(
    reason: Equation, chart: Chart, outcomes: list[tuple[Tally, str]], count: int
) -> list[str]:
    """Cases that come to the same are told together."""
    alike: dict[str, list[str]] = {}
    for tally, outcome in outcomes:
        alike.setdefault(outcome, []).append(_row(reason, chart.view, tally.case))
    word = "with" if reason.split.partner else "as"
    return [
        f"in each case, {outcome}"
        if len(rows) == count > 1
        else f"{word} {listing(rows, 'or')}, {outcome}"
        for outcome, rows in alike.items()
    ]


def _fault(reason: Misfit, chart: Chart, tally: Tally, shown: list[int]) -> str:
    own, gaps = tally.case[reason.star.tile], [tally.gaps[i] for i in shown]
    if not all(tally.gaps):
        return _wrong_gap(chart, reason.star.sides[tally.gaps.index(0)])
    verb, number = "it would be" if len(gaps) == 1 else "they would make", lowest(own)
    least, most = lowest(total(tally.gaps)), highest(total(tally.gaps))
    if all(map(is_single, gaps)):
        return f"{verb} {added(gaps, own)}, {'more than' if least > number else 'not'} {number}"
    if least > number:
        return f"{verb} at least {added((gap & -gap for gap in gaps), own)}, more than {number}"
    if most < number:
        return (
            f"{verb} at most {added((1 << highest(gap) for gap in gaps), own)}, less than {number}"
        )
    return f"{verb} {added(gaps, own)}, never {number}"


def _outcome(reason: Leftover, chart: Chart, tally: Tally, shown: list[int]) -> str:
    own, gaps = tally.case[reason.star.tile], [tally.gaps[i] for i in shown]
    if not all(tally.gaps):
        return _wrong_gap(chart, reason.star.others(reason.side)[tally.gaps.index(0)])
    rest = reason.leftover(tally)
    briefly = reason.split.partner and all(map(is_single, gaps))
    spends = f"it spends {added([total(tuple(gaps))] if briefly else gaps, own)}"
    if not rest:
        return f"{spends}, which is too much"
    size = _leftover_amount(chart, reason.side, rest)
    outcome = f"{spends}, leaving {size}" if gaps else f"the gap is {size}"
    if reason.target == reason.side.gap:
        return outcome
    reached = reason.reached(tally) & chart.scene.model.symbols
    if not reached:
        return f"{outcome}, which does not fit"
    if reached.bit_count() > 4:
        return outcome
    return f"{outcome}: {chart.name(reason.target)} is {amount(reached)}"


def _wrong_gap(chart: Chart, side: Side) -> str:
    return f"the gap to {chart.name(side.near)} could not be {chart.value(side.gap)}"
