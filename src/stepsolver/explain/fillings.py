"""Digits that show at a glance, as a list: "r1c1=5, r1c2=3 (box 1), r2c2=6 (dot)"."""

from collections.abc import Collection, Iterator, Sequence

from stepsolver.engine import Trace
from stepsolver.explain.english.bosanowa import subtraction
from stepsolver.explain.english.voice import Voice
from stepsolver.story.ideas import last_gap
from stepsolver.story.letters import lettering_at
from stepsolver.techniques.families.singles import HiddenSingle, NakedSingle


def fillings(
    trace: Trace, run: Sequence[int], voice: Voice, concluded: Collection[int]
) -> Iterator[str]:
    """But for the cells whose digits have been `concluded`. A step that takes a cell's last doubt
    stands for the single after it."""
    steps = trace.steps
    for at in (at for at in run if at - 1 not in run or steps[at - 1].placed):
        placed = steps[at].placed or steps[at + 1].placed
        if placed[0][0] not in concluded:
            letters = {v: f"={x}" for v, x in lettering_at(trace, at).letters.items()}
            digits = ", ".join(f"{voice.places([v])}{letters.get(v, '')}={d}" for v, d in placed)
            source = _source(trace, at, voice)
            yield f"{digits} ({source})" if source else digits


def _source(trace: Trace, at: int, voice: Voice) -> str:
    step = trace.steps[at]
    if isinstance(step.reason, NakedSingle):
        return ""
    if isinstance(step.reason, HiddenSingle):
        return step.reason.house.clue.name.removeprefix("the ")
    if gap := last_gap(trace, at):
        return f"{voice.name(gap.tile)}: {subtraction(gap.cases[0])}"
    clues = [c for c in step.evidence(trace.model).constraints if not c.clue.is_house]
    return voice.tags(clues, step.changed)
