"""What is found of one cell of a letter is true of them all, and goes without saying."""

from collections.abc import Iterator

from stepsolver.constraints.bits import is_single, lowest
from stepsolver.engine import State, Step, Trace
from stepsolver.statements.lettering import Lettering
from stepsolver.techniques.families.one_clue import PARTNER_DIGITS, Partner


def carried(state: State, lettering: Lettering) -> Iterator[Step]:
    """The steps that give the cells of each letter the same candidates. Each is to be taken
    before the next is asked for. A letter's digit is first written in by a step that is told."""
    masks, is_news = state.masks, bool(lettering.letters)
    while is_news:
        is_news = False
        for link in (each for each in lettering.links if each.variables[0] in lettering.letters):
            for source, v in (link.variables, link.variables[::-1]):
                if state.broken or not masks[source] & masks[v]:
                    return
                if step := _passed_on(state, Partner(link, apart=False), source, v):
                    step.technique, step.before, is_news = PARTNER_DIGITS, tuple(masks), True
                    yield step


def _passed_on(state: State, reason: Partner, source: int, v: int) -> Step | None:
    mask = state.masks[source]
    if state.open >> source & 1:
        return None if is_single(mask) else state.narrowing(reason, [(v, mask)])
    return Step(reason, placed=((v, lowest(mask)),)) if state.open >> v & 1 else None


def is_carried(trace: Trace, at: int) -> bool:
    """It only passes on to one cell of a letter what the reader has been told of another."""
    step = trace.steps[at]
    if not isinstance(step.reason, Partner) or step.reader is None or step.broken:
        return False
    link, lettering = step.reason.relation, step.reader.lettering
    if link.variables[0] not in lettering.letters or link not in lettering.links:
        return False
    return not step.placed or any(trace.written_at(v, at) is not None for v in link.variables)


def letters_at(trace: Trace, at: int) -> dict[int, str]:
    """By cell, the letters that the reader has written in once a step is told."""
    step = trace.steps[at]
    if step.reader is None:
        return {}
    return step.reader.lettering.heard(step.statements(trace.model))[1].letters
