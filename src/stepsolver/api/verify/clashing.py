"""For a puzzle with no answer: the fewest rules and givens that clash."""

from stepsolver.api.mistakes import MOST_INFERENCES_SHOWN
from stepsolver.api.verify.allowance import Allowance
from stepsolver.api.verify.deciding import Decision
from stepsolver.api.verify.result import Clash, NamedRule
from stepsolver.constraints import Clue
from stepsolver.constraints.bits import bits
from stepsolver.engine import Trace
from stepsolver.explain.clash import clash
from stepsolver.explain.steps import Placement, explained
from stepsolver.proof import smallest_core


def clash_of(decision: Decision, allowance: Allowance) -> Clash:
    model, shown = decision.model, decision.shown
    clues, givens = list(model.clues), dict(shown.steps[0].placed)
    steps, conclusion = None, ""
    if shown.state.broken:
        used_clues, used_cells = _grounds(shown)
        clues = [clue for clue in clues if clue in used_clues]
        givens = {v: digit for v, digit in givens.items() if v in used_cells}
        if sum(step.inferences for step in shown.steps[1:]) <= MOST_INFERENCES_SHOWN:
            steps, conclusion = explained(shown, opening=False), clash(shown)
    core = smallest_core(model, clues, givens, allowance.effort())
    return Clash(
        rules=[NamedRule(clue.label, clue.name) for clue in core.clues],
        givens=[Placement(model.variables[v].name, digit) for v, digit in core.digits.items()],
        minimal=core.minimal,
        steps=steps,
        conclusion=conclusion,
    )


def _grounds(broken: Trace) -> tuple[set[Clue], set[int]]:
    """The clues that a contradiction rests on, and the cells whose written digits it uses."""
    model = broken.model
    clues: set[Clue] = set()
    cells: set[int] = set()

    def use(v: int, absent: int, at: int) -> None:
        cells.add(v)
        for code in bits(absent):
            if (witness := broken.witness(v, code, at)) is not None:
                cells.add(witness)
                clues.add(model.why_sees(v, witness).clue)

    for at, step in enumerate(broken.steps):
        evidence = step.evidence(model)
        clues.update(constraint.clue for constraint in evidence.constraints)
        for v, absent in evidence.absent.items():
            use(v, absent, at)
    if (empty := broken.emptied) is not None:
        use(empty, model.domains[empty], len(broken.steps))
    return clues, cells
