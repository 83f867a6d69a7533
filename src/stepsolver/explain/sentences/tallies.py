"""Counting a set of digits in houses."""

from stepsolver.constraints import FACT
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.explain.english.words import counted, listing, number_word, numbers, prose
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.phrases import clue_names
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.tallies.counting import UsedUp
from stepsolver.techniques.families.tallies.shares import Quota


@sentence(UsedUp)
def _used_up(reason: UsedUp, scene: Scene) -> str:
    """Counts the set or its complement, whichever is shorter."""
    others = scene.model.symbols & ~reason.digits
    full = all(house.full for house in reason.houses)
    if full and others.bit_count() < reason.digits.bit_count():
        return _must_go_somewhere(reason, scene, others)
    digits, lone = reason.digits, bits(reason.lone)
    takers = [_takes(scene, quota, cells, digits) for quota, cells in reason.quotas]
    if lone:
        takers.append(scene.premises(lone))
    taken = len(lone) + sum(quota.need for quota, _ in reason.quotas)
    left = len(reason.houses) * digits.bit_count() - taken
    return prose(
        _supply(reason, scene, digits),
        "; ".join(takers),
        f"that leaves {number_word(left) if left > 0 else 'none'} for the other cells",
    )


def _must_go_somewhere(reason: UsedUp, scene: Scene, digits: int) -> str:
    lacking = [v for v in bits(reason.lone) if not is_single(scene.known(v))]
    limits = [_holds_few(scene, quota, cells, digits) for quota, cells in reason.quotas]
    if lacking:
        limits.append(f"{scene.names(lacking)} cannot be {numbers(bits(digits))}")
    covered = reason.lone | sum(cells for _, cells in reason.quotas)
    rest = bits(mask_of(v for house in reason.houses for v in house.variables) & ~covered)
    held = sum(cells.bit_count() - quota.need for quota, cells in reason.quotas)
    left = len(reason.houses) * digits.bit_count() - held
    return prose(
        _supply(reason, scene, digits),
        "; ".join(limits),
        f"that leaves {number_word(left)} for {scene.names(rest)}",
    )


def _supply(reason: UsedUp, scene: Scene, digits: int) -> str:
    houses, count = len(reason.houses), len(reason.houses) * digits.bit_count()
    subject = f"{listing(clue_names(reason.houses)[0])} {'has' if houses == 1 else 'have'}"
    if not all(house.full for house in reason.houses):
        subject += " at most"
    for rest, word in enumerate(("even", "odd")):
        if digits == mask_of(d for d in bits(scene.model.symbols) if d % 2 == rest):
            return f"{subject} {counted(count, word + ' digit')}"
    if is_single(digits):
        return f"{subject} {counted(count, str(bits(digits)[0]))}"
    return f"{subject} {number_word(count)} cells that are {numbers(bits(digits))}"


def _takes(scene: Scene, quota: Quota, cells: int, digits: int) -> str:
    if _needs_stating(quota, cells, digits):
        return _stated(scene, quota, cells)
    taken = f"take at least {number_word(quota.need)}"
    return f"{scene.names(bits(cells))} {taken}{_source(scene, quota)}"


def _holds_few(scene: Scene, quota: Quota, cells: int, digits: int) -> str:
    spare = cells.bit_count() - quota.need
    limit = f"at most {number_word(spare)}" if spare else "none"
    if _needs_stating(quota, cells, scene.model.symbols & ~digits):
        return f"{_stated(scene, quota, cells)}, so {scene.names(bits(cells))} hold {limit}"
    return f"{scene.names(bits(cells))} hold {limit}{_source(scene, quota)}"


def _needs_stating(quota: Quota, cells: int, digits: int) -> bool:
    """It is not simply an earlier finding about these cells and these digits."""
    whole = cells == mask_of(quota.count.variables)
    return quota.count.clue.kind != FACT or not whole or quota.digits != digits


def _stated(scene: Scene, quota: Quota, cells: int) -> str:
    lacking = [v for v in quota.count.variables if not cells >> v & 1]
    aside = f" (not {listing(map(scene.name, lacking), 'or')})" if lacking else ""
    return scene.rule(quota.count) + aside + _source(scene, quota)


def _source(scene: Scene, quota: Quota) -> str:
    return f" ({source})" if (source := scene.source(quota.count)) else ""
