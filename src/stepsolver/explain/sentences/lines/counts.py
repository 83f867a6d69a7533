"""Indexing, quadruples and counting circles."""

from stepsolver.constraints import HOUSE_KINDS, AllDifferent, Cases, Count
from stepsolver.constraints.bits import bits, lowest
from stepsolver.explain.english.words import a_digit, counted, listing, number_word
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import named
from stepsolver.explain.telling import Told, sentence
from stepsolver.rules.classes import slashed
from stepsolver.techniques.families.lines.circles import (
    USED,
    CircleFilled,
    CirclesInHouse,
    CircleSum,
    Crowd,
    TooFewHouses,
    digit_sets,
    selectors,
)
from stepsolver.techniques.families.lines.indexing import NotPointedAt, Thirds, sought
from stepsolver.techniques.families.lines.listed import FilledByItsDigits, OneInEach
from stepsolver.techniques.families.lines.spreads import CopiesForced


@sentence(NotPointedAt)
def _not_pointed_at(reason: NotPointedAt, scene: Scene) -> str:
    pointer, premises = reason.pointer, scene.premises()
    rule = f"{scene.rule(pointer)}{f', and {premises}' if premises else ''}"
    aimed = {target for target, _ in pointer.targets.values()}
    if premises and all(c.clue.kind in HOUSE_KINDS for c in scene.evidence.constraints[1:]):
        missed = [v for v in scene.step.changed if v in aimed]
        if len(missed) == (~scene.known(pointer.variables[0]) & scene.model.symbols).bit_count():
            return f"{rule}."
    losers = scene.names(scene.step.changed)
    return f"{rule}, so that {sought(pointer)} is in a cell that sees {losers}."


@sentence(Thirds)
def _thirds(reason: Thirds, scene: Scene) -> Told:
    cells = sorted({v for fact in scene.step.facts for v in fact.variables})
    digit, groups = sought(reason.pointers[0]), listing(map(slashed, reason.groups))
    argument = (
        f"{scene.names(cells)} each tell where {a_digit(digit)} goes. The digits {groups} point "
        f"into {scene.clues(reason.houses)}, and a box holds only one {digit}."
    )
    return Told(argument, f"So {scene.names(cells)} take their digits from different groups.")


@sentence(FilledByItsDigits)
def _filled(reason: FilledByItsDigits, scene: Scene) -> str | Told:
    digits = sorted(lowest(count.masks[0]) for count in reason.counts for _ in range(count.low))
    needs, premises = f"{scene.clue(reason.counts[0])} needs {listing(digits)}", scene.premises()
    if scene.step.broken:
        return f"{needs}, but has too few cells for them{f': {premises}' if premises else ''}."
    argument = f"{needs}, which fill all its cells."
    if premises:
        argument = (
            f"{needs}, and {premises}. That leaves just {named(scene, reason.places)} for them."
        )
    if scene.step.placed:
        return argument
    cells = scene.step.changed
    verb = "is" if len(cells) == 1 else "are each"
    return Told(argument, f"So {scene.names(cells)} {verb} {listing(dict.fromkeys(digits), 'or')}.")


def _covering(count: Count, parts: list[tuple[int, AllDifferent | None]], scene: Scene) -> str:
    houses = [
        named(scene, cells) if group is None else scene.clue(group)
        for cells, group in sorted(parts, key=lambda part: lowest(part[0]))
    ]
    if not houses:
        return "it has no place for one"
    return f"its places for {lowest(count.masks[0])} all lie in {listing(houses)}"


@sentence(OneInEach)
def _one_in_each(reason: OneInEach, scene: Scene) -> str:
    count = reason.count
    copies = f"{number_word(count.low)} {lowest(count.masks[0])}s"
    needs = f"{scene.clue(count)} needs {copies}"
    if scene.step.broken:
        return f"{needs}, but {_covering(count, reason.parts, scene)}, one to a house."
    cells = named(scene, reason.forcing(scene.step, scene.model), "or")
    return (
        f"{needs}, and {_covering(count, reason.parts, scene)}. Each gives one, so one is {cells}."
    )


@sentence(TooFewHouses)
def _too_few_houses(reason: TooFewHouses, scene: Scene) -> Told:
    digit = reason.count.low
    argument = (
        f"If {scene.clue(reason.cases)} uses {digit}, it needs {number_word(digit)} of them. But "
        f"{_covering(reason.count, reason.parts, scene)}, which hold one each."
    )
    return Told(argument, f"So no circle holds {digit}.")


@sentence(CircleFilled)
def _circle_filled(reason: CircleFilled, scene: Scene) -> Told:
    digit = lowest(scene.known(reason.cell))
    argument = f"{scene.name(reason.cell)} is a counting circle and holds {a_digit(digit)}."
    return Told(argument, f"So {digit} is in exactly {counted(digit, 'circle')}.")


@sentence(CircleSum)
def _circle_sum(reason: CircleSum, scene: Scene) -> Told:
    choices = {cases.variables[0]: digit for digit, cases in selectors(reason.clue).items()}
    found = _usage({choices[v]: gone != USED for v, gone in scene.step.removed})
    return Told(_adding_up(reason, scene), f"So the circles {found}." if found else "")


@sentence(CirclesInHouse)
def _circles_in_house(reason: CirclesInHouse, scene: Scene) -> str:
    premises = scene.premises(reason.fact.variables)
    here = f"In {scene.clue(reason.house)}, {premises or 'no digit repeats'}."
    return f"{_adding_up(reason, scene)} {here}"


def _adding_up(reason: CircleSum | CirclesInHouse, scene: Scene) -> str:
    clue = reason.clue
    known = [scene.known(v) for v in range(len(scene.model.variables))]
    choices = {cases.variables[0]: digit for digit, cases in selectors(clue).items()}
    given = _usage({choices[v]: known[v] == USED for v in scene.evidence.absent if v in choices})
    sums = ["+".join(map(str, bits(each))) for each in digit_sets(clue, reason.crowd, known)]
    outcome = f"can only be {listing(sums, 'or')}" if sums else "cannot be done"
    return (
        f"A digit N fills N circles, so the different digits in {clue.name} add up to its "
        f"{counted(len(clue.cells), 'circle')}. "
        f"{_crowded(reason.crowd, scene)}{f'Since they {given}, that' if given else 'That'} "
        f"{outcome}."
    )


def _usage(used: dict[int, bool]) -> str:
    """ "use 2 and 3, and do not use 9". Empty if nothing is known."""
    have = sorted(digit for digit in used if used[digit])
    lack = sorted(digit for digit in used if not used[digit])
    clauses = [f"use {listing(have)}"] if have else []
    return ", and ".join([*clauses, *([f"do not use {listing(lack, 'or')}"] if lack else [])])


def _crowded(crowd: Crowd, scene: Scene) -> str:
    if not crowd.houses:
        return ""
    most = "no two are alike" if len(crowd.houses) == 1 else "no digit is in more than two"
    return f"Of the {counted(crowd.circles, 'circle')} in {scene.clues(crowd.houses)}, {most}. "


@sentence(CopiesForced)
def _copies_forced(reason: CopiesForced, scene: Scene) -> str | Told:
    source, digit, each = reason.source, reason.digit, "each " * (len(reason.houses) > 1)
    forced = f"{scene.clues(reason.houses)} can {each}have its {digit} only in {source.clue.name}"
    if isinstance(source, Cases):
        return Told(f"{forced}.", f"So {digit} is in exactly {counted(digit, 'circle')}.")
    return f"{forced}, which may have no more than {number_word(len(reason.houses))}."
