"""Combinations of different digits."""

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.explain.english.words import (
    a_digit,
    listing,
    number_word,
    numbers,
    prose,
    summation,
)
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.letters import sum_sentence
from stepsolver.explain.sentences.sums.phrases import is_headed, is_whole_clue, reduced
from stepsolver.explain.telling import Told, leaving, so
from stepsolver.techniques.families.sums.combinations import (
    Case,
    Combos,
    Failure,
    Listing,
    Misfit,
    Supplier,
)


def _cases(cases: tuple[Case, ...] | list[Case]) -> str:
    return listing((summation(bits(digits)) for digits, _ in cases), "or")


def _setting(reason: Combos, found: Listing, scene: Scene) -> tuple[str, str]:
    """The opening sentences, and a clause that says the digits differ."""
    total, shape = reason.total, reason.shape
    houses = scene.evidence.constraints[1:]
    own = [c.clue for c in houses] == [total.clue]
    count = number_word(len(shape.cells))
    if own and is_whole_clue(scene, total) and len(shape.cells) == len(total.variables):
        opening, differ = "", f"{total.clue.name} has {count} different digits"
        if str(total.low) not in total.clue.name.split():
            differ += f" that add up to {total.low}"
        elif is_headed(scene, total):
            differ = ""
    else:
        heads = () if shape.head is None else (shape.head,)
        opening = reduced(scene, total, (*shape.cells, *heads))
        cells = scene.names(shape.cells) if heads else f"these {count}"
        differ = f"{cells} differ" + ("" if own else f" in {scene.clues(houses)}")
    barred = found.missing | mask_of(bits(scene.known(v))[0] for v in found.used_up)
    if barred:
        differ += f"{', with' if differ else 'it has'} no {numbers(bits(barred))}"
    if shape.head is not None:
        if reason.head_matters(found, scene.model):
            differ += f", and cannot repeat {scene.name(shape.head)}"
        if shape.head in scene.evidence.absent:
            opening += f" {prose(scene.being(shape.head))}"
    return opening, differ


def _why_not(failure: Failure, scene: Scene) -> str:
    (digits, _), supposed, why = failure
    if len(why.cells) > len(why.digits):
        if not why.digits:
            rest = [d for d in bits(digits) if d != supposed]
            return f"{scene.names(why.cells)} cannot be {numbers(rest)}"
        return f"{scene.names(why.cells)} would have only {listing(why.digits)} between them"
    if not why.cells:
        others = "" if supposed is None else "other "
        return f"no {others}cell can be {why.digits[0]}"
    others = "" if supposed is None else "else "
    return f"nothing {others}but {scene.names(why.cells)} can be {listing(why.digits, 'or')}"


def _failures(found: Listing, scene: Scene) -> str:
    """Why each doubtful combination fails. Those that fail alike go together."""
    alike: dict[str, list[Case]] = {}
    lacking: dict[int, list[Failure]] = {}
    for failure in found.failures:
        if failure.why.digits:
            alike.setdefault(_why_not(failure, scene), []).append(failure.case)
        else:
            lacking.setdefault(failure.why.cells[0], []).append(failure)
    for cell, failures in lacking.items():
        digits = mask_of(d for f in failures for d in bits(f.case[0]) if d != f.supposed)
        alike[scene.being(cell, ~digits)] = [failure.case for failure in failures]
    if len(alike) == 1 and len(found.failures) == len(_shown(found)):
        return f"but {next(iter(alike))}"
    return "; ".join(f"{_cases(cases)} fails as {why}" for why, cases in alike.items())


def _shown(found: Listing) -> list[Case]:
    return list(dict.fromkeys(failure.case for failure in found.failures))


def _told(opening: str, *clauses: str) -> str:
    return f"{opening} {prose(*clauses)}".strip()


@sum_sentence(Combos)
def _unused(reason: Combos, scene: Scene) -> str | Told:
    argument, step = _combinations(reason, scene), scene.step
    if step.broken or step.changed == (reason.shape.head,):
        return argument
    found = reason.listing(step, scene.model)
    if scene.terse and len(found.cases) == 1 and not found.failures:
        return Told(argument, "")
    if len(found.cases) == 1 and not found.failures:
        return Told(argument, so(leaving(scene, dict.fromkeys(step.changed, found.cases[0][0]))))
    gone = numbers(bits(mask_of(d for _, mask in step.removed for d in bits(mask))))
    if len(step.changed) > 1 and {*step.changed} == {*reason.shape.cells}:
        return Told(argument, f"So {'neither' if len(step.changed) == 2 else 'none'} is {gone}.")
    return Told(argument, f"So {scene.names(step.changed)} cannot be {gone}.")


def _therefore(differ: str, outcome: str) -> str:
    return f"{differ}, so {outcome}" if differ else outcome


def _combinations(reason: Combos, scene: Scene) -> str:
    found = reason.listing(scene.step, scene.model)
    opening, differ = _setting(reason, found, scene)
    subject = "they are" if opening else "it is"
    if not found.cases:
        return _told(opening, differ, "no such digits make the total")
    if not found.failures:
        return _told(opening, _therefore(differ, f"{subject} {_cases(found.cases)}"))
    cases, head = _cases(_shown(found)), reason.shape.head
    if scene.step.broken:
        ways = f"{subject} {cases}"
    elif scene.step.changed == (head,):
        wanted = scene.codes(*scene.step.removed[0])
        ways = f"for {scene.name(scene.step.changed[0])} to be {wanted} they must be {cases}"
    else:
        gone = mask_of(d for _, mask in scene.step.removed for d in bits(mask))
        ways = f"to include {numbers(bits(gone))}, {'they' if opening else 'it'} must be {cases}"
    return _told(opening, differ, ways, _failures(found, scene))


@sum_sentence(Supplier)
def _supplier(reason: Supplier, scene: Scene) -> str:
    found = reason.listing(scene.step, scene.model)
    opening, differ = _setting(reason, found, scene)
    cell, digit = scene.step.placed[0]
    others = scene.names((v for v in reason.shape.cells if v != cell), "or")
    if found.failures:
        without = f"without {a_digit(digit)} that means {_cases(_shown(found))}"
        ways = [differ, without, _failures(found, scene)]
    else:
        ways = [_therefore(differ, f"{'they are' if opening else 'it is'} {_cases(found.cases)}")]
    return _told(opening, *ways, f"{a_digit(digit)} is needed, and it cannot be in {others}")


@sum_sentence(Misfit)
def _misfit(reason: Misfit, scene: Scene) -> str:
    found = reason.listing(scene.step, scene.model)
    opening, differ = _setting(reason, found, scene)
    cell, gone = scene.step.removed[0]
    supposed = f"with {a_digit(bits(gone)[0])} in {scene.name(cell)}"
    if not found.failures:
        return _told(opening, differ, f"{supposed}, no such digits make the total")
    ways = f"{supposed}, {'they' if opening else 'it'} must be {_cases(_shown(found))}"
    return _told(opening, differ, ways, _failures(found, scene))
