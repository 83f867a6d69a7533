"""What is wrong at the end of a broken trace."""

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Trace
from stepsolver.explain.english.words import capitalised, listing, numbers
from stepsolver.story.telling import statements_at


def repeated_digit(trace: Trace) -> str:
    """Names two written digits that see each other, if there are any."""
    model, written = trace.model, dict[int, int]()
    for step in trace.steps:
        for v, digit in step.placed:
            for other in bits(written.get(digit, 0) & model.peers[v]):
                first, second = (model.variables[each].name for each in sorted((other, v)))
                shared: list[Constraint]
                shared = [g for g in model.groups if v in g.variables and other in g.variables]
                names = dict.fromkeys(c.clue.name for c in shared or [model.why_sees(v, other)])
                rule = f"{listing(names)} {'does' if len(names) == 1 else 'do'} not allow"
                return f"{first} and {second} are both {digit}, which {rule}."
            written[digit] = written.get(digit, 0) | 1 << v
    return ""


def clash(trace: Trace) -> str:
    """The closing sentence. Empty when the last step already says what breaks."""
    empty = trace.emptied
    if empty is None or any(each.is_absurd for each in statements_at(trace, len(trace.steps) - 1)):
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
