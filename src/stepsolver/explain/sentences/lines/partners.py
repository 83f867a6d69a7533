"""Digits that lack partners, and classes that repeat along a line."""

import re
from itertools import pairwise

from stepsolver.constraints import FACT, Relation
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.explain.english.words import a_digit, capitalised, listing, numbers
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import all_of, by_rule, named
from stepsolver.explain.telling import Told, conclusion, sentence, so
from stepsolver.rules.classes import slashed
from stepsolver.rules.relations import phrase
from stepsolver.techniques.families.lines.partners import Crowd, Lonely, ShutOut
from stepsolver.techniques.families.lines.patterns import Pattern, Repeats

_WHERE = re.compile(r"^the | (?:from|between) r.*")


@sentence(Lonely)
def _lonely(reason: Lonely, scene: Scene) -> str | Told:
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
    argument = f"{subject} {clue} {phrase(relation.op, relation.value)}, but {listing(faults)}."
    if scene.step.placed or max(scene.step.changed) >= scene.model.cell_count:
        return argument
    if gone & reason.twins and not _all_see_each_other(relation, scene):
        return argument
    where = "on" if relation.clue.kind == "whispers" else "of"
    if scene.terse and not gone & reason.twins and scene.is_stated(relation):
        lacking = f"{numbers(bits(gone), 'and')} {'has' if is_single(gone) else 'have'} no partner"
        argument = f"{lacking} on {clue}."
    return Told(argument, f"So no cell {where} {'it' if one else 'one'} is {numbers(bits(gone))}.")


def _all_see_each_other(relation: Relation, scene: Scene) -> bool:
    """In every pair that is tied as this one is."""
    alike = (c for c in scene.model.constraints if isinstance(c, Relation))
    pairs = (c.variables for c in alike if (c.op, c.value) == (relation.op, relation.value))
    return all(scene.model.peers[first] >> second & 1 for first, second in pairs)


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
def _crowd(reason: Crowd, scene: Scene) -> str | Told:
    known = [scene.known(v) for v in range(scene.model.cell_count)]
    cell, others = scene.name(reason.cell), reason.others
    alike: dict[int, list[int]] = {}
    for digit in bits(scene.step.removed[0][1]):
        alike.setdefault(reason.partners(digit, known), []).append(digit)
    left = [(numbers(digits), numbers(bits(mask), "and")) for mask, digits in alike.items()]
    premises = scene.premises().removeprefix(f"{named(scene, others)} ")
    premises = premises and f"{'' if premises.startswith('are ') else ','} and {premises}"
    apart = f"{named(scene, others)} see each other{by_rule(scene, others, others)}{premises}"
    relations = [tie.relation for tie in reason.ties]
    sorts = set(map(scene.sort_of, relations))
    if scene.terse and len(sorts) == 1 and all(map(scene.is_stated, relations)):
        (digits, only), *more = left
        cases = [f"{digits} (leaving them only {only})", *(f"{d} (only {o})" for d, o in more)]
        sort = sorts.pop().removeprefix("the ").replace(" ", "-")
        return Told(f"{cell}'s {sort} partners {apart}.", f"So it is not {listing(cases, 'or')}.")
    (digits, only), *more = left
    cases = [f"{digits} would leave only {only} for {all_of(others)}"]
    cases += [f"{digits} only {only}" for digits, only in more]
    return f"{_demands(reason, scene)}. {apart}. In {cell}, {'; '.join(cases)}."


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
def _repeats(reason: Repeats, scene: Scene) -> Told:
    pattern, every = reason.pattern, sum(reason.pattern.classes)
    lacking = next(iter(reason.anchors.values()))
    relation = pattern.relations[0]
    if len(reason.anchors) > 1:
        shown = f", which leaves one place in three for {_class_word(pattern, lacking)}"
    elif every & ~lacking in pattern.classes:
        shown = _unless_plain(_class_word(pattern, every & ~lacking))
    else:
        shown = _unless_plain(f"not {_class_word(pattern, lacking)}")
    argument, heading = f"{scene.premises()}{shown}.", ""
    if scene.terse and scene.is_stated(relation) and _was_told(relation, scene):
        heading = relation.clue.name.removeprefix("the ")
    else:
        argument = f"{capitalised(_pattern_rule(pattern, relation, scene))}. {argument}"
    if scene.step.placed:
        return Told(argument, so(conclusion(scene)), heading)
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
    return Told(argument, f"So {', and '.join(claims)}.", heading)


def _unless_plain(word: str) -> str:
    """A class that is named by its digits adds nothing to a list of them."""
    return "" if "/" in word else f" ({word})"


def _was_told(relation: Relation, scene: Scene) -> bool:
    """An earlier step has said how the classes repeat on this sort of line."""
    earlier = (step.reason for step in scene.trace.steps[: scene.at])
    told = (each.pattern.relations[0] for each in earlier if isinstance(each, Repeats))
    return scene.sort_of(relation) in map(scene.sort_of, told)
