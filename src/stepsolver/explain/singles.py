"""A shorter way to the words of a plain single, which most steps are.

It goes straight to the claims that are spoken. The words are those of the step's statements, and a
test holds them to that.
"""

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Step
from stepsolver.explain.english.paragraph import plain_argument
from stepsolver.explain.english.voice import Voice
from stepsolver.statements import Among, Blocked, Claim, Form, Reader, Somewhere
from stepsolver.statements.reader import FEW_MARKS
from stepsolver.techniques.families.singles import HiddenSingle, NakedSingle


def plain_single(step: Step, model: Model) -> str | None:
    """None for any other step, and where letters or a rule beyond the houses come into it."""
    reason, reader = step.reason, step.reader
    if reader is None or not step.placed or reader.lettering.letters:
        return None
    if isinstance(reason, NakedSingle):
        premises = _last_digit(reader, reason.cell, 1 << reason.digit)
    elif isinstance(reason, HiddenSingle) and reason.house.clue.is_house:
        premises = _last_place(reader, reason)
    else:
        return None
    ((cell, digit),) = step.placed
    if premises is None or not reader.masks[cell] >> digit & 1:
        return None
    return plain_argument(premises, Among((cell,), 1 << digit, Form.LISTED), Voice(model))


def _last_digit(reader: Reader, cell: int, digit: int) -> list[Claim] | None:
    model, masks, premises = reader.model, reader.masks, list[Claim]()
    written, beyond = reader.written, model.peers[cell] & ~model.derived(_housemates)[cell]
    copies = {masks[w]: w for w in bits(model.peers[cell]) if written >> w & 1}
    if masks[cell] != digit or (beyond and beyond & mask_of(copies.values())):
        return None
    in_sight, others = sum(copies), model.symbols & ~digit
    marks = reader.pencilled.get(cell, 0) & (digit | in_sight)
    if marks & digit and marks.bit_count() in FEW_MARKS:
        premises.append(Among((cell,), marks, Form.LISTED))
        others &= marks
    if shown := others & in_sight:
        witnesses = sorted([w for mask, w in copies.items() if mask & shown])
        premises.append(Blocked((cell,), shown, tuple(witnesses)))
    if rest := others & model.domains[cell] & ~shown:
        premises.append(Among((cell,), ~rest, Form.EXCLUDED))
    return premises or None


def _last_place(reader: Reader, single: HiddenSingle) -> list[Claim] | None:
    model, masks, written, digit = reader.model, reader.masks, reader.written, 1 << single.digit
    house, housemates = single.house, model.derived(_housemates)
    copies = mask_of([w for w in range(model.cell_count) if masks[w] == digit]) & written
    seeing, rest, witnesses = [], [], set()
    for v in house.variables:
        if v != single.cell and not written >> v & 1:
            witness = (model.peers[v] & copies).bit_length() - 1
            if masks[v] & digit or (witness >= 0 and not housemates[v] >> witness & 1):
                return None
            if witness >= 0:
                seeing.append(v)
                witnesses.add(witness)
            elif model.domains[v] & digit:
                rest.append(v)
    premises: list[Claim] = [Somewhere(house.variables, digit, house)]
    if seeing:
        premises.append(Blocked(tuple(seeing), digit, tuple(sorted(witnesses))))
    if rest:
        premises.append(Among(tuple(rest), ~digit, Form.EXCLUDED))
    return premises if len(house.variables) > 2 else None


def _housemates(model: Model) -> list[int]:
    """By cell, those that share a row, column, box or region with it."""
    mates = [0] * model.cell_count
    for members, group in model.group_masks:
        for v in group.variables if group.clue.is_house else ():
            mates[v] |= members
    return mates
