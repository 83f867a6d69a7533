"""Dots in a row, and two rules on one pair."""

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.explain.english.words import a_digit, listing, numbers
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.lines.dots import MOST_RUNS, DotChain, Run, TwoRules
from stepsolver.techniques.premises import concluded

_DOTS = {("difference", 1): "white dots", ("ratio", 2): "black dots"}


def _runs(runs: list[Run]) -> str:
    return listing(("-".join(map(str, run)) for run in runs), "or")


@sentence(DotChain)
def _dot_chain(reason: DotChain, scene: Scene) -> str:
    dot, step, model = reason.dots[0], scene.step, scene.model
    dots = _DOTS.get((dot.op, dot.value or 0), f"{dot.op}-{dot.value} marks")
    rule = (
        f"{dots} join {'-'.join(map(scene.name, reason.cells))}. Cells two apart see each other, "
        "so the digits run one way without turning back"
    )
    left = reason.left([scene.known(v) for v in range(model.cell_count)])
    doomed, premises = reason.against(step, model, reason.runs), scene.premises()
    if mask_of(step.changed) & reason.scope:
        if (
            premises
            and doomed
            and (len(doomed) <= MOST_RUNS)
            and (len(doomed) < len(left) or len(left) > MOST_RUNS)
        ):
            (v, gone), *others = step.removed
            subject = f"{scene.codes(v, gone)} in {scene.name(v)}"
            subject = "Any other choice" if others else f"Having {subject}"
            return f"{rule}. {subject} would need {_runs(doomed)}, but {premises}."
        if not premises and len(left) > MOST_RUNS:
            return f"{rule}, and each cell needs room for the rest of the run."
        return f"{rule}. {f'As {premises}, that' if premises else 'That'} leaves {_runs(left)}."
    digit = bits(step.removed[0][1])[0]
    places = [v for at, v in enumerate(reason.cells) if any(run[at] == digit for run in left)]
    return (
        f"{rule}. {f'As {premises}, that' if premises else 'That'} leaves {_runs(left)}, always "
        f"with {a_digit(digit)} in {scene.names(places, 'or')}."
    )


@sentence(TwoRules)
def _two_rules(reason: TwoRules, scene: Scene) -> str:
    gone = concluded(scene.step, scene.model)[reason.cell]
    rules = ", and ".join(map(scene.rule, reason.relations))
    cell, other = scene.name(reason.cell), scene.name(reason.other)
    if scene.step.placed:
        return f"{rules}. {scene.premises() or 'Both must hold'}, which leaves {cell} one digit."
    partners = mask_of(digit for digit, allows in enumerate(reason.table) if allows & gone)
    if not partners:
        return f"{rules}. No digit suits both as a partner for {numbers(bits(gone))} in {cell}."
    return (
        f"{rules}. To suit both, {numbers(bits(gone))} in {cell} would need "
        f"{numbers(bits(partners))} in {other}, but {scene.premises()}."
    )
