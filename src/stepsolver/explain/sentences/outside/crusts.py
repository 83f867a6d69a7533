"""The span between two digits of a house."""

from stepsolver.constraints.bits import bits, lowest
from stepsolver.explain.english.words import a_digit, numbers
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import Told, sentence
from stepsolver.techniques.families.outside.crusts import CrustKnown, NoOtherCrust, SpanEnds


@sentence(CrustKnown)
def _known(reason: CrustKnown, scene: Scene) -> Told:
    span, cells = reason.span, list(scene.evidence.absent)
    crusts, verb = numbers(bits(span.crust)), "is" if len(cells) == 1 else "are each"
    name = scene.name(span.variable)
    if reason.are_crusts:
        return Told(f"{scene.names(cells)} {verb} {crusts}.", f"So {name} ends there.")
    return Told(f"{scene.names(cells)} cannot be {crusts}.", f"So {name} does not end there.")


@sentence(SpanEnds)
def _ends(reason: SpanEnds, scene: Scene) -> str:
    span, cells = reason.span.variable, scene.step.changed
    if scene.known(span).bit_count() <= 3:
        return f"{scene.being(span)}, and those two digits are at its ends."
    if reason.every:
        return f"Every place left for {scene.name(span)} ends at {scene.names(cells)}."
    return f"No place left for {scene.name(span)} ends at {scene.names(cells, 'or')}."


@sentence(NoOtherCrust)
def _no_other(reason: NoOtherCrust, scene: Scene) -> str:
    span, digit = reason.span, lowest(scene.step.removed[0][1])
    fars = [v for v in scene.evidence.absent if v != span.variable]
    return (
        f"With {a_digit(digit)} in {scene.name(reason.cell)}, {scene.name(span.variable)} would "
        f"have to end at {scene.names(fars, 'or')}, which cannot be {reason.other}."
    )
