"""Sums in words. A long one goes by its clue's name, and the last one is "that sum"."""

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

from stepsolver.constraints import Sum
from stepsolver.explain.english.runs import runs_of
from stepsolver.explain.english.words import listing, summation

if TYPE_CHECKING:
    from stepsolver.explain.english.voice import Voice

_MOST_ADDED = 3


def equation(total: Sum, voice: "Voice", working: Sequence[int] = ()) -> str:
    """ "r1c1+r1c2 = r2c1+3", turned so that there is something on the left."""
    turn = -1 if all(k < 0 for k in total.coefficients) else 1
    terms = {v: k * turn for v, k in zip(total.variables, total.coefficients, strict=True)}
    low, high = (n and n * turn for n in (total.low, total.high)[::turn])
    right = _multiples({v: -k for v, k in terms.items() if k < 0}, voice)

    def side(constant: int) -> str:
        if right:
            return summation([*right, constant] if constant else right)
        shown = f"{summation(n * turn for n in working)} = " if len(working) > 1 else ""
        return shown + summation([constant])

    is_exact = low is not None and low == high
    is_defined = is_exact and not working
    if is_defined and voice.terse and not voice.doubtful and list(terms.values()) == [1]:
        return voice.placement(total.variables[0], side(low or 0))
    subject, verb = _subject(terms, is_defined, voice), "is"
    if voice.doubtful:
        verb = "would have to be"
    if low is None or high is None:
        bound = (high if low is None else low) or 0
        return f"{subject} {verb} at {'most' if low is None else 'least'} {side(bound)}"
    if not is_exact:
        return f"{subject} {verb} from {side(low)} to {side(high)}"
    is_in_words = not right and (voice.doubtful or subject.startswith("the "))
    return f"{subject} {verb if is_in_words else '='} {side(low)}"


def _subject(terms: dict[int, int], is_defined: bool, voice: "Voice") -> str:
    """The left side. One that `is_defined` by its equation is spelt out, to be referred to."""
    is_one_sided = min(terms.values(), default=1) > 0
    if not is_defined and len(terms) > 1 and terms == voice.last_sum:
        return "that sum"
    if not is_defined and set(terms.values()) == {1} and (name := _name(list(terms), voice)):
        return name
    # While a step works on a total that was found, "that sum" stays that one.
    is_part = any(total.clue.is_finding for total in voice.sums)
    if is_defined and not voice.doubtful:
        voice.last_sum = terms if is_one_sided else {}
    elif is_one_sided and len(terms) > 2 and not is_part:
        voice.last_sum = terms
    return summation(_multiples({v: k for v, k in terms.items() if k > 0}, voice)) or "0"


def _multiples(terms: dict[int, int], voice: "Voice") -> list[str]:
    return [f"{k}×" * (k > 1) + voice.name(v) for v, k in terms.items()]


def added(variables: Sequence[int], voice: "Voice") -> str:
    """ "r1c1+r1c2", "the cage without r1c3", "the sum of r1–5c3"."""
    return _name(variables, voice) or summation(map(voice.name, variables))


def _name(variables: Sequence[int], voice: "Voice") -> str:
    cells, model = set(variables), voice.model
    if len(cells) <= _MOST_ADDED:
        return ""
    for total, sign in product(voice.sums, (1, -1)):
        side = {v for n, v in enumerate(total.variables) if total.coefficients[n] == sign}
        rest = side - cells
        if cells <= side and len(rest) <= 1 and (name := _side(total, side, voice)):
            return f"{name} without {voice.names(rest)}" if rest else name
    if not voice.terse or max(cells) >= model.cell_count or not cells.isdisjoint(voice.lettered):
        return ""
    runs = runs_of([model.variables[v].cells[0] for v in variables])
    return f"the sum of {listing(runs)}" if len(runs) <= 2 else ""


def _side(total: Sum, side: set[int], voice: "Voice") -> str:
    """The name of all the cells that a clue adds up, or of those in one box."""
    clue, model = total.clue, voice.model
    if clue.is_finding:
        return "that sum" if voice.last_sum == dict.fromkeys(side, 1) else ""
    own = {model.index.get(cell) for cell in getattr(clue.rule, "cells", ())}
    if not clue.naming or not side <= own:
        return ""
    if side == own:
        return voice.clue(clue)
    boxes = (house for house in model.houses if house.clue.kind in ("box", "region"))
    home = next((box for box in boxes if own.intersection(box.variables) == side), None)
    is_known = not voice.short_names.keys().isdisjoint(clue.variables)
    return f"{voice.clue(clue, is_known)} in {voice.clue(home.clue)}" if home else ""
