"""Marks between two cells, and what their absence says."""

from collections.abc import Iterator
from dataclasses import replace

from stepsolver.formats.drawings.scene import Clue, Option, Scene
from stepsolver.formats.drawings.strokes import as_sign
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.prose.phrases import Statement, Subject
from stepsolver.puzzle import Cell, parse_cell

Relation = tuple[str, int]
_WHITE, _BLACK, _X, _V = ("difference", 1), ("ratio", 2), ("sum", 10), ("sum", 5)
_RELATIONS = {"white": [_WHITE], "black": [_BLACK], "x": [_X], "v": [_V], "xv": [_X, _V]}


def _pair(scene: Scene, cells: tuple[Cell, ...], op: str, value: int) -> Option:
    return scene.option(Draft.add_pair, cells, op, value)


def dots(op: str, scene: Scene, said: Statement) -> Iterator[Clue]:
    stated = said.number("value", "larger", "of", "to") or (1 if op == "difference" else 2)
    subject = said.subject
    if not subject.colours and scene.stating("ratio") and scene.stating("difference"):
        subject = Subject("dot", ("white" if op == "difference" else "black",))
    for dot in scene.meant(subject, "dot"):
        value = int(dot.text) if dot.text.isdecimal() and len(dot.text) < 4 else None
        if not dot.text or value == stated or (value is not None and "numbered" in said.values):
            yield Clue((dot,), [_pair(scene, dot.cells, op, stated if value is None else value)])


def kropki(scene: Scene, said: Statement) -> Iterator[Clue]:
    for op, colour in (("difference", "white"), ("ratio", "black")):
        if not scene.stating(op) and said.subject.colours in ((), (colour,)):
            yield from dots(op, scene, replace(said, subject=Subject("dot", (colour,))))


def letters(scene: Scene, said: Statement) -> Iterator[Clue]:
    totals = {"x": 10, "v": 5}
    if "letter" in said.values:
        totals = {said.values["letter"]: said.number("total") or 0}
    for letter in scene.of("letter"):
        is_sign = letter.text == "v" and scene.stating("inequality")
        if letter.text.lower() in totals and letter not in scene.taken and not is_sign:
            yield Clue((letter,), [_pair(scene, letter.cells, "sum", totals[letter.text.lower()])])


def signs(scene: Scene, said: Statement) -> Iterator[Clue]:
    for shape in scene.of("sign", "letter"):
        if shape not in scene.taken and (pointed := as_sign(shape)):
            yield Clue((shape,), [scene.rule("pair", pointed.cells[::-1], relation={"op": "less"})])


def _marked(scene: Scene, *ops: str) -> dict[tuple[Cell, ...], Relation]:
    """The pairs that have a mark, whether it was drawn or declared."""
    drawn = (rule for clue in scene.clues for rule in clue.options[0])
    found = {}
    for rule in (*scene.draft.declarations, *drawn):
        if rule.kind == "kropki":
            relation = _RELATIONS[rule.params["colour"]][0]
        elif rule.kind == "pair":
            relation = rule.params["relation"]["op"], rule.params["relation"].get("value")
        else:
            continue
        if relation[0] in ops:
            found[tuple(map(parse_cell, rule.params["cells"]))] = relation
    return found


def _barred(scene: Scene, relations: list[Relation], *exempting: str) -> Iterator[Clue]:
    negatives = [each for each in scene.draft.declarations if each.kind == "negative"]
    declared = [(r["op"], r.get("value")) for each in negatives for r in each.params["relations"]]
    for op in dict.fromkeys(op for op, _ in relations):
        values = [each[1] for each in relations if each[0] == op and each not in declared]
        yield Clue((), [scene.option(Draft.add_negative, op, values, _marked(scene, *exempting))])


def non_consecutive(scene: Scene, said: Statement) -> Iterator[Clue]:
    return _barred(scene, [_WHITE], "difference")


def never_sum(scene: Scene, said: Statement) -> Iterator[Clue]:
    totals = (said.number("total"), said.number("other"))
    return _barred(scene, [("sum", total) for total in totals if total is not None], "sum")


def all_given(scene: Scene, said: Statement) -> Iterator[Clue]:
    """Either dot excuses a pair from both dots' negatives, since 1 and 2 may have either."""
    words = said.values.get("which", "").split()
    relations = [relation for word in words for relation in _RELATIONS.get(word, ())]
    if {"dot", "kropki"}.intersection(words) and not {"white", "black"}.intersection(words):
        stated = [
            relation
            for relation in (_WHITE, _BLACK)
            if scene.stating(relation[0], "kropki") or _marked(scene, relation[0])
        ]
        relations += stated
    marked = set(_marked(scene, *(op for op, _ in relations if op != "sum")).values())
    if not marked.issubset(relations):
        return  # with numbered dots, it is not clear which relations are barred
    yield from _barred(scene, [each for each in relations if each[0] == "sum"], "sum")
    yield from _barred(
        scene, [each for each in relations if each[0] != "sum"], "difference", "ratio"
    )
