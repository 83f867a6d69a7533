"""Thermos, cells that outrank others, and the ends of between and lockout lines."""

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits, highest, is_single, lowest
from stepsolver.explain.english.words import counted, listing, number_word, numbers
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import by_rule, named
from stepsolver.explain.telling import Told, conclusion, leaving, sentence, so
from stepsolver.techniques.families.lines.ends import EndsLimitLine, LineLimitsEnd, Squeeze
from stepsolver.techniques.families.lines.ranks import Outranks
from stepsolver.techniques.families.lines.thermos import Ladder, Push, Rising

MOST_SPELT_OUT = 2


@sentence(Rising)
def _rising(reason: Rising, scene: Scene) -> str | Told:
    used = reason.used(scene.step, scene.model)
    ladder = used[0][0].ladder
    thermo = scene.clue(ladder.links[0])
    allowed = dict.fromkeys(scene.step.changed, -1)
    for push, targets in used:
        reach = push.allowed()
        for at in targets:
            allowed[push.ladder.cells[at]] &= reach[push.ladder.cells[at]]
    outcome, heading = so(leaving(scene, allowed)), thermo.removeprefix("the ")
    if not ladder.strict:
        told = " ".join(_slowly(push, targets, scene) for push, targets in used)
        if scene.terse:
            return Told(told, outcome, heading)
        return Told(f"Digits never fall along {thermo}. {told}", outcome)
    if not scene.evidence.absent and len(scene.step.changed) > MOST_SPELT_OUT:
        return _room(ladder, thermo, scene)
    told = "; ".join(_strictly(push, targets, scene) for push, targets in used)
    if not scene.terse:
        return Told(f"Digits rise along {thermo}: {told}.", outcome)
    if len(used) == 1 and scene.evidence.absent:
        told = _bound(used[0][0], scene)
    return Told(f"{told}.", outcome, heading)


def _room(ladder: Ladder, thermo: str, scene: Scene) -> Told:
    """What the length alone leaves, for the whole thermo at once."""
    length, symbols = len(ladder.cells), scene.model.symbols
    low, high = lowest(symbols), highest(symbols)
    spare = high - low + 1 - length
    cells = f"{number_word(length)} cells"
    if spare < 0:
        return Told(f"{thermo} has {cells}, too many for digits that rise.", "")
    bulb, second, tip = (
        numbers(range(low + at, low + at + spare + 1))
        if spare < 2
        else f"{low + at} to {low + at + spare}"
        for at in (0, 1, length - 1)
    )
    ranges = f"the bulb is {bulb}, the next {second}, and so on to {tip}"
    if scene.terse:
        return Told(f"It has {cells}.", so(ranges), thermo.removeprefix("the "))
    argument = f"Digits rise along the {cells} of {thermo}, so each must leave room for the rest."
    return Told(argument, so(conclusion(scene) if scene.step.placed else f"{ranges} at the tip"))


def _bound(push: Push, scene: Scene) -> str:
    start = push.ladder.cells[push.start]
    known = scene.known(start)
    if is_single(known):
        return scene.being(start)
    bound = f"at least {lowest(known)}" if push.ladder.upward else f"at most {highest(known)}"
    return f"{scene.name(start)} is {bound}"


def _strictly(push: Push, targets: list[int], scene: Scene) -> str:
    cells, upward = push.ladder.cells, push.ladder.upward
    start, subject = cells[push.start], scene.names(cells[at] for at in targets)
    distances = listing(number_word(at - push.start) for at in targets)
    distances += " cell" if distances == "one" else " cells"
    alone = len(targets) == 1
    if start not in scene.evidence.absent:
        side = "before" if upward else "after"
        return (
            f"{subject} {'has' if alone else 'have'} {distances} {side} {'it' if alone else 'them'}"
        )
    side = "after" if upward else "before"
    return f"{_bound(push, scene)}, and {subject} {'is' if alone else 'are'} {distances} {side} it"


def _slowly(push: Push, targets: list[int], scene: Scene) -> str:
    cells, upward = push.ladder.cells, push.ladder.upward
    hops = dict.fromkeys(hop for at in targets for hop in push.hops(at))
    told = []
    if cells[push.start] in scene.evidence.absent:
        later = scene.names(cells[at] for at in targets)
        verb = "comes" if len(targets) == 1 else "come"
        told.append(
            f"{_bound(push, scene)}, and {later} {verb} {'after' if upward else 'before'} it."
        )
    runs: list[list[int]] = []
    for a, b in hops:
        if runs and runs[-1][-1] == a:
            runs[-1].append(b)
        else:
            runs.append([a, b])
    if runs:
        sign = " < " if upward else " > "
        orders = listing(sign.join(scene.name(cells[at]) for at in run) for run in runs)
        told.append(f"Cells that see each other differ, which gives {orders}.")
    return " ".join(told)


@sentence(Outranks)
def _outranks(reason: Outranks, scene: Scene) -> str:
    fork, rivals = reason.fork, reason.rivals
    routes: list[Constraint] = [c for v in bits(rivals) for c in fork.routes[v]]
    cell, size = scene.name(fork.cell), "greater" if fork.top else "less"
    needs = f"{number_word(rivals.bit_count())} different digits {'below' if fork.top else 'above'}"
    premises = scene.premises()
    return (
        f"By {scene.clues(routes)}, {cell} is {size} than {named(scene, rivals)}. Those see each "
        f"other{by_rule(scene, rivals, rivals)}, so they need {needs} it"
        f"{f', and {premises}' if premises else ''}."
    )


@sentence(EndsLimitLine)
def _ends_limit_line(reason: EndsLimitLine, scene: Scene) -> str:
    line = reason.line
    first, second = (scene.known(v) for v in line.ends)
    pairs = [(a, b) for a in bits(first) for b in bits(second) if abs(a - b) >= line.gap]
    premises, name = scene.premises(), line.clue.name
    if not line.locks_out:
        low, high = min(map(min, pairs)), max(map(max, pairs))
        given = f" {premises}, so" if premises else ""
        bounds = f"{given} they are above {low} and below {high}"
        return (
            f"The digits on {name} lie strictly between its ends{';' if given else ', so'}{bounds}."
        )
    low, high = max(map(min, pairs)), min(map(max, pairs))
    return (
        f"The ends of {name} differ by at least {line.gap}{f', and {premises}' if premises else ''}"
        f", so the lower is at most {low} and the higher at least {high}. A digit on the line is "
        "below both or above both."
    )


@sentence(LineLimitsEnd)
def _line_limits_end(reason: LineLimitsEnd, scene: Scene) -> str:
    line, ((end, gone),) = reason.line, scene.step.removed
    known = [scene.known(v) for v in range(scene.model.cell_count)]
    cases = []
    for squeeze in line.squeezes(end, gone, known):
        digit = str(lowest(gone) if squeeze.higher else highest(gone))
        if not is_single(gone):
            digit += " or more" if squeeze.higher else " or less"
        role = "low" if squeeze.higher else "high"
        cases.append(f"As the {role} end, {digit} {_squeezed(squeeze, line.gap, known, scene)}.")
    premises = scene.premises()
    opening = f"{scene.name(end)} is an end of {line.clue.name}"
    return f"{opening}{f', where {premises}' if premises else ''}. {' '.join(cases)}"


def _squeezed(squeeze: Squeeze, gap: object, known: list[int], scene: Scene) -> str:
    if not squeeze.cells:
        distance = "" if gap == 1 else f"{gap} or more "
        return (
            f"leaves the other end no digit {distance}{'above' if squeeze.higher else 'below'} it"
        )
    usable = 0
    for v in bits(squeeze.cells):
        usable |= known[v] & squeeze.room
    if not usable:
        return f"leaves no digit for {named(scene, squeeze.cells)}"
    cells = f"{counted(squeeze.cells.bit_count(), 'cell')} that see each other"
    return f"leaves only {numbers(bits(usable), 'and')} for {cells}, {named(scene, squeeze.cells)}"
