"""The fewest demands that cannot be met together."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stepsolver.constraints import Clue, Model
from stepsolver.errors import OutOfEffortError, OutOfTimeError
from stepsolver.proof.limits import Effort, Searcher, cp_sat
from stepsolver.proof.questions import satisfiable


class Core(NamedTuple):
    clues: list[Clue]
    digits: dict[int, int]
    minimal: bool
    """No member can go. False if the work or the time ran out first; the rest clash still."""


def smallest_core(
    model: Model,
    clues: Sequence[Clue],
    digits: Mapping[int, int],
    effort: Effort | None = None,
    search: Searcher = cp_sat,
) -> Core:
    """Shrinks clues and written digits that clash, by dropping ever smaller runs of them."""

    def parts(members: list[Clue | int]) -> tuple[list[Clue], dict[int, int]]:
        kept = [member for member in members if isinstance(member, Clue)]
        return kept, {member: digits[member] for member in members if isinstance(member, int)}

    def clash(members: list[Clue | int]) -> bool:
        kept, written = parts(members)
        constraints = [c for clue in kept for c in clue.constraints]
        masks = {v: model.domains[v] & 1 << digit for v, digit in written.items()}
        return not satisfiable(model, constraints, masks, effort=effort, search=search)

    members: list[Clue | int] = [*clues, *digits]
    run = len(members)
    try:
        while run > 1:
            run, at = max(run // 4, 1), 0
            while at < len(members):
                if clash(rest := members[:at] + members[at + run :]):
                    members = rest
                else:
                    at += run
    except (OutOfEffortError, OutOfTimeError):
        return Core(*parts(members), minimal=False)
    return Core(*parts(members), minimal=True)
