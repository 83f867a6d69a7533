"""What is wrong at the end of a broken trace."""

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Trace
from stepsolver.explain.words import capitalised, numbers


def repeated_digit(trace: Trace) -> str:
    """Names two written digits that see each other, if there are any."""
    model, written = trace.model, dict[int, int]()
    for step in trace.steps:
        for v, digit in step.placed:
            for other in bits(written.get(digit, 0) & model.peers[v]):
                first, second = (model.variables[each].name for each in sorted((other, v)))
                clue = model.why_sees(v, other).clue.name
                return f"{first} and {second} are both {digit}, which {clue} does not allow."
            written[digit] = written.get(digit, 0) | 1 << v
    return ""


def clash(trace: Trace) -> str:
    """The closing sentence. Empty when the last step already says what breaks."""
    empty = trace.emptied
    if empty is None:
        return ""
    if repeated := repeated_digit(trace):
        return repeated
    end, name = len(trace.steps), trace.model.variables[empty].name
    if (at := trace.written_at(empty, end)) is not None:
        return f"But {name} is {dict(trace.steps[at].placed)[empty]}."
    codes = bits(trace.model.domains[empty])
    seen = mask_of(code for code in codes if trace.witness(empty, code, end) is not None)
    sees = f"sees {numbers(bits(seen), 'and')}, so it " if seen else ""
    return capitalised(f"{name} {sees}has no candidate left.")
