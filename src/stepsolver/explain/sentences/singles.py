"""Singles, and the opening step."""

from stepsolver.constraints.bits import bits
from stepsolver.engine import Granted
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import Told, sentence
from stepsolver.explain.words import a_digit, listing, numbers
from stepsolver.techniques.families.singles import HiddenSingle, NakedSingle


@sentence(Granted)
def _opening(reason: Granted, scene: Scene) -> Told:
    if not any(scene.model.peers):
        return Told("Start from the numbers on the board.", "")
    if scene.terse:
        return Told("Each rules its digit out of the cells that see it.", "")
    return Told("Each digit on the board is ruled out of every cell that sees it.", "")


@sentence(NakedSingle)
def _naked(reason: NakedSingle, scene: Scene) -> str:
    cell, name = reason.cell, scene.name(reason.cell)
    gone = scene.evidence.absent.get(cell, 0)
    seen = scene.trace.seen(cell, gone, scene.at)
    if not seen:
        return f"{name} has only one candidate left."
    sees = f"{name} sees {numbers(bits(seen), 'and')}"
    if seen != gone:
        sees += f", and cannot be {numbers(bits(gone & ~seen))}"
    return f"{sees}, which leaves one digit."


@sentence(HiddenSingle)
def _hidden(reason: HiddenSingle, scene: Scene) -> str:
    trace, digit = scene.trace, reason.digit
    others = [
        v
        for v in reason.house.variables
        if v != reason.cell and trace.written_at(v, scene.at) is None
    ]
    needs = f"{scene.clue(reason.house)} needs {a_digit(digit)}"
    if not others:
        return f"{needs}, and has {'no' if reason.cell is None else 'only one'} empty cell."
    witnesses = {v: trace.witness(v, digit, scene.at) for v in others}
    blocks = []
    if copies := sorted({cell for cell in witnesses.values() if cell is not None}):
        seeing = [v for v in others if witnesses[v] is not None]
        subject = f"the {digit}{'s' * (len(copies) > 1)} at {scene.names(copies)}"
        blocks.append(f"{subject} {'see' if len(copies) > 1 else 'sees'} {scene.names(seeing)}")
    if unseen := [v for v in others if witnesses[v] is None]:
        blocks.append(f"{scene.names(unseen)} cannot be {digit}")
    left = "no place" if reason.cell is None else "one place"
    return f"{needs}, but {listing(blocks, 'while')}. That leaves it {left}."
