"""A tile's equation, at once or case by case, alone or with a second tile."""

from collections.abc import Sequence

from stepsolver.constraints.bits import bits, highest, is_single, lowest, span
from stepsolver.explain.english.words import a_digit, listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.bosanowa.phrases import (
    Chart,
    added,
    alternatives,
    amount,
    gap_amount,
    terms,
)
from stepsolver.explain.telling import Told, sentence
from stepsolver.techniques.families.bosanowa.chart import Side, Star, View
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
    chart, star, symbols = Chart(reason, scene), reason.star, scene.model.symbols
    if not star.sides:
        return chart.told(f"{chart.name(star.tile)} has no neighbours, so its gaps add up to 0")
    own, gaps = chart.tile(star.tile), reason.gaps(chart.view).gaps
    if not all(gaps):
        return chart.told(_wrong_gap(chart, star, star.sides[gaps.index(0)]))
    if chart.on_board(star.sides):
        sums = f"its {chart.gaps_to(star.sides)}: {added(gaps, symbols)}"
    else:
        sums = f"its gaps: {listing(_each_gap(chart, star.sides, gaps, symbols, 'to'))}"
    makes = ""
    if len(gaps) > 1 and chart.allowed and chart.allowed != chart.left:
        makes = f"that makes {amount(chart.allowed)}"
    return chart.told(f"{own} is the sum of {sums}", makes)


@sentence(Misfit)
def _misfit(reason: Misfit, scene: Scene) -> Told:
    chart, star, target = Chart(reason, scene), reason.star, reason.target
    cases = reason.split.cases(chart.view) or []
    failed = [tally for tally in reason.misfits(cases) if not tally.case[target] & chart.left]
    if not (partner := reason.split.partner):
        return chart.told(chart.being(target), *_faults(chart, star, failed, [target]))
    doomed = chart.view[target] & ~chart.left
    if not failed and target == partner.tile:
        pinned = ({**chart.view, target: 1 << number} for number in bits(doomed))
        alone = [Tally(case, partner.gaps(case, partner.sides), 1) for case in pinned]
        if not any(total(tally.gaps) & tally.case[target] for tally in alone):
            return chart.told(chart.being(target), *_faults(chart, partner, alone, [target]))
    opening = _pairing(reason, chart)
    supposed = f"if {chart.name(target)} is {amount(doomed)}"
    varying = _varying(reason, chart.view)
    equation, names = _first_equation(reason, chart), _names(chart, varying)
    allows = f"only the cases of {names} that follow" if failed else f"no {names}"
    parts = [opening, f"{supposed}, {equation} allows {allows}"]
    return chart.told(*parts, *_faults(chart, star, failed, varying))


@sentence(Leftover)
def _leftover(reason: Leftover, scene: Scene) -> Told:
    chart, star = Chart(reason, scene), reason.star
    tallies = reason.spending(chart.view) or []
    if len(tallies) == 1 and not reason.split.partner:
        return _leftover_at_once(reason, chart, tallies[0])
    others, varying, parts = star.others(reason.side), _varying(reason, chart.view), []
    if reason.split.partner:
        rows, names = [_row(tally.case, varying) for tally in tallies], _names(chart, varying)
        allows = f"{names} to be {listing(rows, 'or')}" if rows else f"no {names}"
        parts = [_pairing(reason, chart), f"{_first_equation(reason, chart)} allows {allows}"]
    if sound := [tally for tally in tallies if all(tally.gaps)]:
        parts += _subtractions(reason, chart, sound)
    return chart.told(*parts, *_wrong_gaps(chart, star, others, tallies, varying))


def _leftover_at_once(reason: Leftover, chart: Chart, tally: Tally) -> Told:
    star, side = reason.star, reason.side
    others, shown = star.others(side), _telling([tally], star.tile)
    if not all(tally.gaps):
        return chart.told(_wrong_gap(chart, star, others[tally.gaps.index(0)]))
    # A printed walkthrough has stated the rule at its top.
    rule = "" if chart.scene.terse else f"{chart.tile(star.tile)} is the sum of its gaps"
    subject = "it" if rule else chart.tile(star.tile)
    rest = reason.leftover(tally)
    size = _leftover_amount(chart, side, rest) if rest else ""
    if not shown:
        spends = f"{subject} {'can spend' if others else 'spends'} {size}"
        return chart.told(rule, f"{spends} on its {chart.gaps_to([side])}", chart.out_of_range())
    sides, gaps = [others[i] for i in shown], [tally.gaps[i] for i in shown]
    own = chart.view[star.tile]
    if chart.on_board(sides):
        spends = f"{subject} spends {added(gaps, own)} on its {chart.gaps_to(sides)}"
    else:
        spends = f"{subject} spends {listing(_each_gap(chart, sides, gaps, own, 'on its gap to'))}"
    if not rest:
        return chart.told(rule, f"{spends}, which is too much already")
    if reason.target == side.gap and chart.allowed == chart.left and len(shown) == len(others):
        return chart.told(rule, f"{spends}, and the rest on {chart.neighbour(side)}")
    leaves = f"{spends}, leaving {size} for its {chart.gaps_to([side])}"
    return chart.told(rule, leaves, "" if chart.knows(side.gap) else chart.out_of_range())


def _subtractions(reason: Leftover, chart: Chart, tallies: list[Tally]) -> list[str]:
    """What each case has left for the gap, and where that puts the neighbour."""
    star, side = reason.star, reason.side
    shown = _telling(tallies, star.tile)
    # Gaps that go unmentioned may take anything, so the subtraction is then only a ceiling.
    capped = 0 < len(shown) < len(star.sides) - 1
    sums, overspent, reaches = dict[str, None](), dict[str, None](), dict[str, None]()
    for tally in tallies:
        own, rest = tally.case[star.tile], reason.leftover(tally)
        gaps = [tally.gaps[i] & -tally.gaps[i] if capped else tally.gaps[i] for i in shown]
        working = "−".join([str(lowest(own)), *terms(gaps, own)])
        if not rest:
            overspent[working] = None
            continue
        size = _leftover_amount(chart, side, rest)
        sums[f"{working} = {highest(rest) if capped else size}" if shown else size] = None
        reaches[f"{lowest(own)}±{size if is_single(rest) else f'({size})'}"] = None
    others = [star.others(side)[i] for i in shown]
    subject = chart.mention(star.tile)
    after = f"after its {chart.gaps_to(others)}, " if others else ""
    if not sums:
        return [f"{after}{subject} would be below 0: {listing(overspent, 'or')}"]
    amounts = "at most " * capped + alternatives(list(sums))
    left = f"{after}{subject} has {amounts} left for its {chart.gaps_to([side])}"
    if reason.target == side.near:
        left += f", giving {listing(reaches, 'or')}"
    if not overspent:
        return [left]
    return [left, f"{listing(overspent)} would be below 0"]


def _leftover_amount(chart: Chart, side: Side, rest: int) -> str:
    return amount(rest, chart.scene.model.domains[side.gap])


def _each_gap(
    chart: Chart, sides: Sequence[Side], gaps: Sequence[int], own: int, link: str
) -> list[str]:
    """ "1 or 3 to r2c1 (4 or 6)", and so on. A gap is stated twice only if its tiles narrow it."""
    told = []
    for side, gap in zip(sides, gaps, strict=True):
        if chart.view[side.gap] == gap or not chart.knows(side.near):
            chart.stated.add(side.gap)
        told.append(f"{gap_amount(gap, own)} {link} {chart.neighbour(side)}")
        link = link.split()[0]
    return told


def _telling(tallies: list[Tally], tile: int) -> list[int]:
    """The positions of the gaps that matter: the others may be anything up to the tile."""
    free = [
        [bool(span(0, highest(tally.case[tile])) & ~gap) for gap in tally.gaps] for tally in tallies
    ]
    return [i for i, column in enumerate(zip(*free, strict=True)) if any(column)]


def _pairing(reason: Equation, chart: Chart) -> str:
    """How the two tiles meet, and what is known of the tiles that they share."""
    partner, tile = reason.split.partner, reason.star.tile
    assert partner is not None
    pair, shared = chart.tiles((partner.tile, tile)), reason.split.shared
    if len(shared) == 1:
        size = f", which is {chart.value(shared[0].gap)}" if chart.knows(shared[0].gap) else ""
        return f"{pair} share a gap{size}"
    return f"{pair} are opposite corners of a 2×2 block, beside {chart.neighbours(shared)}"


def _first_equation(reason: Equation, chart: Chart) -> str:
    """The equation that the cases come from."""
    partner = reason.split.partner
    assert partner is not None
    around = [s for s in partner.others(*reason.split.shared) if any(map(chart.knows, s))]
    beside = f", beside {chart.neighbours(around)}," if around else ""
    return f"the equation of {chart.name(partner.tile)}{beside}"


def _varying(reason: Equation, view: View) -> list[int]:
    pinned = reason.split.pinned
    return [v for v in pinned if not is_single(view[v])] or list(pinned)


def _tuple(words: list[str]) -> str:
    return words[0] if len(words) == 1 else f"({','.join(words)})"


def _names(chart: Chart, varying: list[int]) -> str:
    return _tuple([chart.name(v) for v in varying])


def _row(case: View, varying: list[int]) -> str:
    return _tuple([str(lowest(case[v])) for v in varying])


def _faults(chart: Chart, star: Star, failed: list[Tally], varying: list[int]) -> list[str]:
    """Why the gaps miss the tile in each case. Cases that miss in the same way go together."""
    sound = [tally for tally in failed if all(tally.gaps)]
    shown = _telling(sound, star.tile) or list(range(len(star.sides)))
    told, alone = [], varying == [star.tile]
    if sound:
        gaps = chart.gaps_to([star.sides[i] for i in shown])
        subject = f"its {gaps}" if alone and chart.knows(star.tile) else ""
        subject = subject or f"{chart.name(star.tile)}'s {gaps}"
        if len(sound) == 1 and alone:
            verdict, working = _fault(sound[0], star.tile, shown)
            told = [f"as {_row(sound[0].case, varying)}, {subject} would be {working}, {verdict}"]
        else:
            alike: dict[str, list[str]] = {}
            for tally in sound:
                verdict, working = _fault(tally, star.tile, shown)
                case = f"{_row(tally.case, varying)} with {working}"
                if alone:
                    case = f"{a_digit(lowest(tally.case[star.tile]))} ({working})"
                alike.setdefault(verdict, []).append(case)
            misses = (f"{verdict} for {listing(cases, 'or')}" for verdict, cases in alike.items())
            told = [f"{subject} would be {', and '.join(misses)}"]
    return [*told, *_wrong_gaps(chart, star, star.sides, failed, varying)]


def _fault(tally: Tally, tile: int, shown: list[int]) -> tuple[str, str]:
    """The verdict on one case, and the sum that shows it."""
    own, gaps, sums = tally.case[tile], [tally.gaps[i] for i in shown], total(tally.gaps)
    exact = all(map(is_single, gaps))
    if lowest(sums) > lowest(own):
        return "too much", "at least " * (not exact) + added([gap & -gap for gap in gaps], own)
    if highest(sums) < lowest(own):
        most = [1 << highest(gap) for gap in gaps]
        return "too little", "at most " * (not exact) + added(most, own)
    return "never right", added(gaps, own)


def _wrong_gaps(
    chart: Chart, star: Star, sides: Sequence[Side], tallies: list[Tally], varying: list[int]
) -> list[str]:
    """The cases in which two tiles cannot have the gap that was found between them."""
    rows: dict[Side, list[str]] = {}
    for tally in tallies:
        if not all(tally.gaps):
            rows.setdefault(sides[tally.gaps.index(0)], []).append(_row(tally.case, varying))
    names = _names(chart, varying)
    return [
        f"with {names} as {listing(cases, 'or')}, {_wrong_gap(chart, star, side)}"
        for side, cases in rows.items()
    ]


def _wrong_gap(chart: Chart, star: Star, side: Side) -> str:
    tiles = f"{chart.mention(star.tile)} to {chart.mention(side.near)}"
    return f"the gap from {tiles} has to be {chart.value(side.gap)}, and cannot"
