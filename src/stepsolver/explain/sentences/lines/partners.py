"""Digits that lack partners, and classes that repeat along a line."""

import re
from itertools import pairwise

from stepsolver.constraints import FACT, Relation
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import all_of, by_rule, named
from stepsolver.explain.telling import Told, sentence
from stepsolver.explain.words import a_digit, capitalised, listing, numbers
from stepsolver.rules.classes import slashed
from stepsolver.rules.relations import phrase
from stepsolver.techniques.families.lines.partners import Crowd, Lonely, ShutOut
from stepsolver.techniques.families.lines.patterns import Pattern, Repeats

_WHERE = re.compile(r"^the | (?:from|between) r.*")


@sentence(Lonely)
def _lonely(reason: Lonely, scene: Scene) -> str:
    gone = mask_of(digit for _, mask in scene.step.removed for digit in bits(mask))
    relations = [reason.relations[v] for v in scene.step.changed]
    relation = relations[0]
    one = len({each.clue for each in relations}) == 1
    clue = relation.clue.name if one else f"any {_WHERE.sub('', relation.clue.name)}"
    subject = "Neighbours on" if relation.clue.kind == "whispers" else "The two digits of"
    faults = []
    if alone := gone & ~reason.twins:
        verb = "has" if is_single(alone) else "have"
        faults.append(f"{numbers(bits(alone), 'and')} {verb} no such partner")
    if twins := gone & reason.twins:
        faults.append(f"{numbers(bits(twins))} would need a copy of itself in a cell that it sees")
    return f"{subject} {clue} {phrase(relation.op, relation.value)}, but {listing(faults)}."


def _demands(reason: Crowd, scene: Scene) -> str:
    relations = [tie.relation for tie in reason.ties]
    first = relations[0]
    if len({(each.op, each.value) for each in relations}) > 1 or first.value is None:
        return listing(map(scene.rule, relations))
    one = len({each.clue for each in relations}) == 1
    clues = first.clue.name if one else f"their {_WHERE.sub('', first.clue.name)}s"
    pairs = f"{scene.name(reason.cell)} and each of {named(scene, reason.others)}"
    return f"by {clues}, {pairs} {phrase(first.op, first.value)}"


@sentence(Crowd)
def _crowd(reason: Crowd, scene: Scene) -> str:
    known = [scene.known(v) for v in range(scene.model.cell_count)]
    cell, others = scene.name(reason.cell), reason.others
    alike: dict[int, list[int]] = {}
    for digit in bits(scene.step.removed[0][1]):
        alike.setdefault(reason.partners(digit, known), []).append(digit)
    shortages = ", and ".join(
        f"{numbers(digits)} would leave only {numbers(bits(left), 'and')} for {all_of(others)}"
        for left, digits in alike.items()
    )
    premises = scene.premises()
    return (
        f"{_demands(reason, scene)}. {named(scene, others)} see each other"
        f"{by_rule(scene, others, others)}{f', and {premises}' if premises else ''}. "
        f"In {cell}, {shortages}."
    )


@sentence(ShutOut)
def _shut_out(reason: ShutOut, scene: Scene) -> str:
    (cell, gone), digit = scene.step.removed[0], reason.digit
    by_clue: dict[str, list[int]] = {}
    for v in bits(reason.places & ~(1 << cell)):
        tied = v in reason.ties and gone & ~reason.ties[v].needs[digit]
        why = f"by {scene.clue(reason.ties[v].relation)}" if tied else "which it sees"
        by_clue.setdefault(why, []).append(v)
    blocks = listing(f"{scene.names(cells)} ({why})" for why, cells in by_clue.items())
    fills = "take that cell and " if reason.places >> cell & 1 else ""
    return (
        f"For {scene.clue(reason.source)}, the {digit} can only be in "
        f"{named(scene, reason.places, 'or')}. {capitalised(a_digit(lowest(gone)))}"
        f"{''.join(f' or {d}' for d in bits(gone)[1:])} in {scene.name(cell)} would {fills}keep "
        f"{digit} out of {blocks}."
    )


def _class_word(pattern: Pattern, members: int) -> str:
    """Words that follow "is" for a class, or for several."""
    classes = pattern.classes
    if members not in classes:
        return " or ".join(_class_word(pattern, each) for each in classes if each & members)
    if len(classes) == 2 and all(len({d % 2 for d in bits(each)}) == 1 for each in classes):
        return "odd" if lowest(members) % 2 else "even"
    if pattern.relations[0].clue.kind == "primality":
        return "prime" if members & 0b100 else "composite"
    ordered = all(bits(a)[-1] < lowest(b) for a, b in pairwise(classes))
    if ordered and len(classes) <= 3:
        words = ("low", "high") if len(classes) == 2 else ("low", "middle", "high")
        return words[classes.index(members)]
    return slashed(members)


def _pattern_rule(pattern: Pattern, relation: Relation, scene: Scene) -> str:
    words = [(_class_word(pattern, each), slashed(each)) for each in pattern.classes]
    named_classes = [
        w if w in (digits, "odd", "even", "prime", "composite") else f"{w} ({digits})"
        for w, digits in words
    ]
    if relation.clue.kind == FACT:
        return (
            f"{named(scene, pattern.scope)} take different groups out of {listing(named_classes)}"
        )
    clue = relation.clue.name
    if len(pattern.teams) == 1:
        groups = listing(named_classes, "or")
        return f"by {clue}, {named(scene, pattern.scope)} are all in one group: {groups}"
    if len(pattern.classes) == 3:
        return f"{listing(named_classes)} take turns along {clue}, repeating every three cells"
    alternate = f"{listing(named_classes)} digits alternate"
    if relation.op == "at-least":
        return f"neighbours on {clue} {phrase(relation.op, relation.value)}, so {alternate}"
    return f"{alternate} along {clue}"


@sentence(Repeats)
def _repeats(reason: Repeats, scene: Scene) -> str | Told:
    pattern, every = reason.pattern, sum(reason.pattern.classes)
    lacking = next(iter(reason.anchors.values()))
    rule = capitalised(_pattern_rule(pattern, pattern.relations[0], scene))
    if len(reason.anchors) > 1:
        shown = f"which leaves one place in three for {_class_word(pattern, lacking)}"
    elif every & ~lacking in pattern.classes:
        shown = f"which is {_class_word(pattern, every & ~lacking)}"
    else:
        shown = f"so it is not {_class_word(pattern, lacking)}"
    argument = f"{rule}. {scene.premises()}, {shown}."
    if scene.step.placed:
        return argument
    alike: dict[int, list[int]] = {}
    for team, allowed in zip(pattern.teams, reason.allowed, strict=True):
        alike.setdefault(allowed & every, []).extend(bits(team & mask_of(scene.step.changed)))
    claims = (
        f"{scene.names(sorted(cells))} {'is' if len(cells) == 1 else 'are'} "
        + (
            _class_word(pattern, allowed)
            if allowed in pattern.classes
            else f"not {_class_word(pattern, every & ~allowed)}"
        )
        for allowed, cells in alike.items()
        if cells
    )
    return Told(argument, f"So {', and '.join(claims)}.")
