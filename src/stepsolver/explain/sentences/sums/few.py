"""Sums with few terms open, and parity."""

from stepsolver.constraints import Sum
from stepsolver.constraints.bits import bits, lowest
from stepsolver.explain.english.words import listing, prose, summation
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.letters import sum_sentence
from stepsolver.explain.sentences.sums.phrases import (
    is_headed,
    is_whole_clue,
    recalled,
    reduced,
    spelled,
    stated,
    values,
    worked,
)
from stepsolver.explain.telling import Told, conclusion, leaving, so
from stepsolver.techniques.families.sums.few import (
    Completion,
    LastTerm,
    Pairing,
    SumParity,
    evens,
    partners,
)
from stepsolver.techniques.families.sums.terms import terms_of

_FEW_WAYS = 4


@sum_sentence(LastTerm)
def _last(reason: LastTerm, scene: Scene) -> str | Told:
    total = reason.total
    others = [v for v in total.variables if v != reason.last]
    if scene.step.broken and reason.last is not None:
        return f"{reduced(scene, total, [reason.last])} That is not possible."
    if not others:
        return prose(stated(scene, total))
    if scene.terse and scene.step.placed and (working := _working(scene, total)):
        whole = is_headed(scene, total) and len(total.clue.cells) <= len(total.variables)
        return Told(prose(working if whole else f"{recalled(scene, total)}, so {working}"), "")
    if is_whole_clue(scene, total):
        made = worked([lowest(scene.known(v)) for v in others])
        if reason.last is None:
            return prose(f"{stated(scene, total)}, but its digits make {made}")
        verb = "make" if len(others) > 1 else "is"
        return prose(f"{stated(scene, total)}, and {scene.names(others)} {verb} {made}")
    if reason.last is None:
        return prose(stated(scene, total), f"that fails with {values(scene, others)}")
    argument = prose(recalled(scene, total), scene.premises(others))
    k = dict(terms_of(total))
    left = (total.low or 0) - sum(k[v] * lowest(scene.known(v)) for v in others)
    return Told(argument, so(leaving(scene, {reason.last: 1 << left // k[reason.last]})))


def _working(scene: Scene, total: Sum) -> str:
    """ "r1c1 = 12−3 = 9", if no term is counted twice."""
    ((cell, digit),) = scene.step.placed
    terms = dict(terms_of(total))
    sign = terms.pop(cell)
    if {abs(k) for k in (sign, *terms.values())} != {1}:
        return ""
    parts = [(total.low or 0) * sign] * bool(total.low)
    parts += [-k * sign * lowest(scene.known(v)) for v, k in terms.items()]
    working = f"{scene.name(cell)} = {summation(sorted(parts, key=lambda part: part < 0))}"
    return f"{working} = {digit}" if len(parts) > 1 else working


@sum_sentence(Pairing)
def _pairing(reason: Pairing, scene: Scene) -> str | Told:
    pair = [v for v, _ in reason.terms]
    known = scene.premises(pair)
    if len(scene.evidence.constraints) > 1:
        half = reason.left // sum(k for _, k in reason.terms) if _can_tie(reason) else None
        tie = "be equal" if half is None else f"both be {half}"
        houses = scene.evidence.constraints[1:]
        where = "" if houses[0].clue == reason.total.clue else f" in {scene.clues(houses)}"
        known = f"{known}{', and ' * bool(known)}the two cannot {tie}{where}"
    if not known:
        gone = listing(
            f"{scene.codes(v, mask)} in {scene.name(v)}" for v, mask in scene.step.removed
        )
        known = f"nothing could pair with {gone}"
    argument = f"{reduced(scene, reason.total, pair)} {prose(known)}".strip()
    differ = len(scene.evidence.constraints) > 1
    allowed = {
        v: scene.known(v) & partners(scene.known(other), other_k, k, reason.left, differ)
        for (v, k), (other, other_k) in (reason.terms, reason.terms[::-1])
    }
    return Told(argument, so(min(leaving(scene, allowed), conclusion(scene), key=len)))


def _can_tie(reason: Pairing) -> bool:
    return sum(k for _, k in reason.terms) != 0


@sum_sentence(SumParity)
def _parity(reason: SumParity, scene: Scene) -> str:
    total = reason.total
    others = [v for v, k in terms_of(total) if k % 2 and v != reason.last]
    odd = [v for v in others if not evens(scene.known(v))]
    even = [v for v in others if v not in odd]
    clauses = [
        f"{scene.names(cells)} {'is' if len(cells) == 1 else 'are'} {word}"
        for cells, word in ((odd, "odd"), (even, "even"))
        if cells
    ]
    if doubled := [f"{abs(k)}×{scene.name(v)}" for v, k in terms_of(total) if not k % 2]:
        clauses.append(f"{listing(doubled)} must be even")
    known = ", while ".join(clauses)
    if reason.last is None:
        return prose(stated(scene, total), f"{known}, so one side is odd and the other even")
    word = "odd" if ((total.low or 0) + len(odd)) % 2 else "even"
    return prose(recalled(scene, total), known, f"that makes {scene.name(reason.last)} {word}")


@sum_sentence(Completion)
def _completion(reason: Completion, scene: Scene) -> str:
    (v, k), (first, first_k), (second, second_k) = reason.terms
    code, model = bits(scene.step.removed[0][1])[0], scene.model
    left = reason.left - k * code
    supposed = f"if {scene.name(v)} were {code}, then {spelled(scene, reason.terms[1:], left)}"
    opening, houses = (
        reduced(scene, reason.total, (v, first, second)),
        scene.evidence.constraints[1:],
    )
    if not left and first_k == -second_k and model.peers[first] >> second & 1 and houses:
        return (
            f"{opening} {prose(f'{supposed}, but those differ in {scene.clues(houses)}')}".strip()
        )
    every = reason.ways(code, model.domains, model).repeats
    repeats = reason.ways(
        code, {cell: scene.known(cell) for cell in (first, second)}, model
    ).repeats
    if not every:
        return f"{opening} {prose(f'{supposed}, which no digits can do')}".strip()
    if first_k < 0 < second_k:
        every, repeats = (tuple((y, x) for x, y in ways) for ways in (every, repeats))
    if len(every) <= _FEW_WAYS:
        supposed += f": {_pairs(every)}"
    objections = [scene.premises((first, second))]
    if repeats:
        which = "that" if len(every) == 1 else _pairs(repeats)
        objections.append(f"{which} repeats a digit in {scene.clues(houses)}")
    ending = "that leaves no way" if len(every) > _FEW_WAYS else ""
    objection = f"but {', and '.join(filter(None, objections))}"
    return f"{opening} {prose(supposed, objection, ending)}".strip()


def _pairs(pairs: tuple[tuple[int, int], ...]) -> str:
    return listing((f"{x} with {y}" for x, y in pairs), "or")
