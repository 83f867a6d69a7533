"""Doublers, negators and electrons."""

from collections.abc import Iterable
from fractions import Fraction

from stepsolver.constraints import FACT, Count, Number, Relation, WeightedSum
from stepsolver.explain.english.words import a_digit, capitalised, listing, number_word
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import Told, sentence
from stepsolver.rules.families.houses import describe_house
from stepsolver.techniques.families.hidden.marks import (
    MarkedOnce,
    MarkedSomewhere,
    MarksConfined,
)
from stepsolver.techniques.families.hidden.readings import Filling, Reading, Row
from stepsolver.techniques.families.hidden.value_clues import FewWays, OutOfReach, denying
from stepsolver.techniques.families.hidden.values import PLAIN, OnDigits, ValueOfCell


def _known(scene: Scene) -> list[int]:
    return [scene.known(v) for v in range(len(scene.model.variables))]


def _signed(number: Number) -> str:
    return str(number).replace("-", "−")


@sentence(ValueOfCell)
def _value_of_cell(reason: ValueOfCell, scene: Scene) -> str:
    digit, mark, value = reason.table.variables
    name, stated = scene.name(digit), scene.evidence.absent
    claims = [scene.claim(v) for v in (mark, digit) if v in stated]
    premises = [f"{name} is {' and '.join(claims)}"] if claims else []
    premises += [scene.being(value)] if value in stated else []
    plain = scene.known(mark) == PLAIN and scene.model.variables[mark].role == "modifier"
    if premises and (plain or scene.terse):
        return f"{listing(premises)}."
    rule = scene.demand(reason.table)
    return f"{rule}; {listing(premises)}." if premises else f"{rule}."


@sentence(OnDigits)
def _on_digits(reason: OnDigits, scene: Scene) -> str:
    first = reason.constraints[0]
    return f"Take {scene.clue(first)}: {scene.premises()}."


def _term(reading: Reading, at: int, row: Row) -> str:
    """A plain digit, or a value with the digit behind it: "8 (4 doubled)"."""
    cell, variables = reading.cells[at], reading.model.variables
    value, mark = _signed(variables[cell.value].number(row[2])), variables[cell.mark]
    if mark.role != "modifier" or not row[1]:
        return value
    word = mark.label(1)
    short = {"doubled": f"(2×{row[0]})", "negated": f"(−{row[0]})"}
    return short.get(word, f"{value} (a {word} {row[0]})")


def _sides(reading: Reading, filling: Filling, in_order: bool = False) -> list[str]:
    """The terms that add, then any that they must balance."""
    sides: dict[bool, list[tuple[Row, str]]] = {False: [], True: []}
    for at, (row, weights) in enumerate(zip(filling, reading.weights, strict=True)):
        if in_order or reading.token(at, row) is not None:
            variable = reading.model.variables[reading.cells[at].value]
            code = max(weights, key=lambda code: abs(float(variable.number(code))))
            times = Fraction(weights[code], _scale(reading)) / variable.number(code)
            sides[times < 0] += [(row, _term(reading, at, row))] * int(abs(times))
    terms = (side if in_order else sorted(side) for side in sides.values() if side)
    return ["+".join(term for _, term in side) for side in terms] or ["nothing"]


def _scale(reading: Reading) -> int:
    return reading.clue.scale if isinstance(reading.clue, WeightedSum) else 1


def _case(reading: Reading, filling: Filling, in_order: bool) -> str:
    if isinstance(reading.clue, Relation):
        return " with ".join(_term(reading, at, row) for at, row in enumerate(filling))
    return " = ".join(_sides(reading, filling, in_order))


def _place(scene: Scene, count: Count) -> str:
    if count.clue.kind == FACT:
        return scene.names(count.variables, "or")
    cells = tuple(scene.model.variables[v].cells[0] for v in count.variables)
    return str(describe_house(scene.model.board, cells)[1])


def _given(scene: Scene, reading: Reading) -> str:
    """A sentence with what the argument takes for granted, if anything."""
    parts = [scene.premises()] if scene.evidence.absent else []
    apart = [fence.constraint for fence in reading.fences if not fence.marks]
    if apart := [each for each in apart if each.clue is not reading.clue.clue]:
        parts.append(f"no digit repeats in {scene.clues(apart)}")
    limits = [f.constraint for f in reading.fences if isinstance(f.constraint, Count)]
    if limits:
        places = listing((_place(scene, limit) for limit in limits), "or")
        parts.append(f"{places} has no second {_word(scene, reading.cells[0].mark)} cell")
    return f"{capitalised('; '.join(parts))}. " if parts else ""


def _word(scene: Scene, mark: int) -> str:
    return scene.model.variables[mark].label(1)


def _subject(scene: Scene, reading: Reading) -> str:
    clue = reading.clue
    whole = len(clue.clue.cells) == len(reading.cells)
    cells = scene.names(cell.digit for cell in reading.cells)
    if clue.clue.kind == FACT:
        return scene.clue(clue)
    return clue.clue.name if whole else f"{clue.clue.name}, in {cells},"


@sentence(OutOfReach)
def _out_of_reach(reason: OutOfReach, scene: Scene) -> str:
    step, reading = scene.step, reason.reading.citing(scene.evidence)
    best = reading.extreme(reading.options(denying(step, _known(scene))), reason.too_high)
    if step.facts:
        case = f"With no {_word(scene, reading.cells[0].mark)} cell, "
    else:
        case = "".join(f"If {scene.being(v, gone)}, " for v, gone in step.removed)
    subject = _subject(scene, reading)
    if best is None:
        outcome = f"{subject} cannot be filled"
    elif len(sides := _sides(reading, best)) > 1:
        outcome = f"{subject} comes no closer to balance than {sides[0]} against {sides[1]}"
    else:
        total = _signed(Fraction(reading.total(best), _scale(reading)))
        outcome = f"{subject} makes at {'least' if reason.too_high else 'most'} {sides[0]}"
        outcome += f" = {total}" * (sides[0] != total)
    return f"{_given(scene, reading)}{capitalised(case + outcome)}."


@sentence(FewWays)
def _few_ways(reason: FewWays, scene: Scene) -> str:
    reading = reason.reading.citing(scene.evidence)
    fillings = reason.listed(scene.step, reading, _known(scene)) or ()
    cases = sorted({_case(reading, filling, reason.in_order) for filling in fillings})
    given, subject = _given(scene, reading), _subject(scene, reading)
    if scene.model.variables[reading.cells[0].mark].role == "electron":
        subject = f"the charges in {subject}"
    if reason.in_order:
        subject += f", read as {scene.names(cell.digit for cell in reading.cells)},"
    outcome = f"can only be {listing(cases, 'or')}" if cases else "cannot be filled"
    return f"{given}{capitalised(subject.replace(',,', ','))} {outcome}."


def _needing(scene: Scene, counts: Iterable[Count], word: str) -> str:
    return listing(
        f"{_place(scene, count)} is {word}"
        if count.clue.kind == FACT
        else f"{_place(scene, count)} has {number_word(count.low)} {word}"
        for count in counts
    )


@sentence(MarksConfined)
def _confined(reason: MarksConfined, scene: Scene) -> str:
    word = _word(scene, scene.step.changed[0])
    needs = _needing(scene, (quota.count for quota in reason.needs), word)
    limits = listing(_place(scene, quota.count) for quota in reason.limits)
    lie = "The places left are all" if scene.evidence.absent else "Those are all"
    return f"{needs}. {lie} in {limits}, which can have no more."


@sentence(MarkedOnce)
def _marked_once(reason: MarkedOnce, scene: Scene) -> str:
    mark = reason.distinct.mark(reason.cell)
    word, others = _word(scene, mark), set(scene.evidence.absent) - {reason.cell, mark}
    return (
        f"{scene.name(reason.cell)} is a {word} {reason.digit}, and no digit is {word} twice; "
        f"{scene.premises(sorted(others))}."
    )


@sentence(MarkedSomewhere)
def _marked_somewhere(reason: MarkedSomewhere, scene: Scene) -> Told:
    word, name = _word(scene, reason.distinct.mark(reason.cell)), scene.name(reason.cell)
    argument = (
        f"The {number_word(len(reason.distinct.once))} {word} cells hold different digits, so one "
        f"is {a_digit(reason.digit)}. Every place for that digit is plain, apart from {name}."
    )
    return Told(argument, f"So {name} is a {word} {reason.digit}.")
