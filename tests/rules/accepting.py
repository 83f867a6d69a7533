"""Whether a model's primitives accept a filled grid, for some choice of its other variables."""

from stepsolver.constraints import Cases
from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.proof import satisfiable


def accepts(model, digit):
    """Settles what it can by itself, as a call to CP-SAT for every grid would be too slow."""
    masks = [1 << digit[cell] for cell in model.board.cells] + [*model.domains[model.cell_count :]]
    waiting = [(constraint, _reads(constraint)) for constraint in model.constraints]
    while True:
        codes, left = [lowest(mask) for mask in masks], []
        for constraint, reads in waiting:
            unknown = [v for v in reads if not is_single(masks[v])]
            if len(unknown) == 1:
                v = unknown[0]
                for code in bits(masks[v]):
                    codes[v] = code
                    if not _meets(model, constraint, codes):
                        masks[v] ^= 1 << code
                if not masks[v]:
                    return False
                codes[v] = lowest(masks[v])
            elif unknown:
                left.append((constraint, reads))
            elif not _meets(model, constraint, codes):
                return False
        if len(left) == len(waiting):
            return not left or satisfiable(model, [constraint for constraint, _ in left], masks)
        waiting = left


def _reads(constraint):
    """Its variables, but for selectors that only say which branch holds."""
    if not isinstance(constraint, Cases):
        return set(constraint.variables)
    inner = (_reads(each) for branch in constraint.branches.values() for each in branch)
    return set(() if constraint.private else constraint.variables[:1]).union(*inner)


def _meets(model, constraint, codes):
    if not isinstance(constraint, Cases):
        return constraint.accepts(codes)
    selector = constraint.variables[0]
    return any(
        all(_meets(model, each, codes) for each in constraint.branches.get(code, ()))
        for code in (bits(model.domains[selector]) if constraint.private else [codes[selector]])
    )
