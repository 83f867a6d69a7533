"""Phrases that the sentences about sums share."""

import re
from collections.abc import Iterable, Sequence

from stepsolver.constraints import FACT, Constraint, Sum
from stepsolver.constraints.bits import lowest
from stepsolver.explain.english.words import listing, prose, summation
from stepsolver.explain.scene import Scene
from stepsolver.techniques.facts import total as total_of
from stepsolver.techniques.families.sums.terms import Term, terms_of


def worked(numbers: Sequence[int]) -> str:
    """ "1+2+4 = 7", or just the number if there is one."""
    return f"{summation(numbers)} = {sum(numbers)}" if len(numbers) > 1 else str(sum(numbers))


def spelled(scene: Scene, terms: Iterable[Term], value: int) -> str:
    """ "r1c1+r1c2 = r2c1+3", turned so that there is something on the left."""
    ks = dict(terms)
    if all(k < 0 for k in ks.values()):
        ks, value = {v: -k for v, k in ks.items()}, -value
    return scene.equation(total_of(ks, value))


def is_whole_clue(scene: Scene, total: Sum) -> bool:
    """The sum is simply that of all the cells of its clue."""
    cells = {scene.model.index.get(cell) for cell in total.clue.cells}
    return (
        total.low == total.high and set(total.coefficients) == {1} and cells == set(total.variables)
    )


def stated(scene: Scene, total: Sum) -> str:
    """The sum as a clause, with where it comes from."""
    if total.clue.kind == FACT:
        source = scene.source(total)
        return f"{f'by {source},' if source else 'we know that'} {scene.equation(total)}"
    if is_whole_clue(scene, total):
        return f"{total.clue.name} adds up to {total.low}"
    return f"by {total.clue.name}, {scene.equation(total)}"


def is_headed(scene: Scene, total: Sum) -> bool:
    """A terse step on one stated clue has that clue's name in its heading."""
    return scene.terse and scene.is_stated(total) and not scene.step.broken


def recalled(scene: Scene, total: Sum) -> str:
    """As `stated`, less what the heading says."""
    if not is_headed(scene, total):
        return stated(scene, total)
    in_name = is_whole_clue(scene, total) and str(total.low) in total.clue.name.split()
    return "" if in_name else scene.equation(total)


def values(scene: Scene, variables: Iterable[int]) -> str:
    """ "r1c1=3 and r1c2=5"."""
    named = ((scene.name(v), lowest(scene.known(v))) for v in variables)
    return listing(f"{name}{' equal to ' if ' ' in name else '='}{n}" for name, n in named)


def reduced(scene: Scene, total: Sum, unsettled: Iterable[int]) -> str:
    """The sum as stated, then what its settled terms leave for the others."""
    kept = set(unsettled)
    settled = [(v, k) for v, k in terms_of(total) if v not in kept]
    if not settled:
        return prose(recalled(scene, total))
    left = (total.low or 0) - sum(k * lowest(scene.known(v)) for v, k in settled)
    rest = spelled(scene, (term for term in terms_of(total) if term[0] in kept), left)
    known = values(scene, (v for v, _ in settled))
    if is_headed(scene, total) and len(total.clue.cells) <= len(total.variables):
        return prose(f"with {known}, {rest}")
    return prose(recalled(scene, total), f"with {known}, that leaves {rest}")


def summed(scene: Scene, terms: Iterable[Term]) -> str:
    """ "r1c1+2×r1c2", whatever the signs."""
    return summation(f"{abs(k)}×" * (abs(k) > 1) + scene.name(v) for v, k in terms)


_NUMBERED = re.compile(r"(row|column|box|region) (\d+)")
_PLACED = re.compile(r"the (?:\d+ )?(cage at|arrow from) (r\d+c\d+(?: to r\d+c\d+)?)")


def clue_names(constraints: Sequence[Constraint]) -> tuple[list[str], list[int]]:
    """Phrases that name the clues, like ones together: "rows 1 and 2", "the cages at r1c1 and
    r2c2". Also the positions of the constraints in the order in which they are named."""
    alike: dict[str, list[tuple[int, str]]] = {}
    for at, constraint in enumerate(constraints):
        name = constraint.clue.name
        match = _NUMBERED.fullmatch(name) or _PLACED.fullmatch(name)
        alike.setdefault(match[1] if match else name, []).append((at, match[2] if match else ""))
    phrases = []
    for noun, members in alike.items():
        if len(members) == 1 or not members[0][1]:
            phrases += [constraints[at].clue.name for at, _ in members]
        elif " " in noun:
            phrases.append(
                f"the {noun.replace(' ', 's ')} {listing(place for _, place in members)}"
            )
        else:
            plural = "boxes" if noun == "box" else f"{noun}s"
            phrases.append(f"{plural} {listing(sorted(int(number) for _, number in members))}")
    return phrases, [at for members in alike.values() for at, _ in members]
