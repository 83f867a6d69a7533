"""In brackets, what a statement follows by."""

from collections.abc import Iterable

from stepsolver.constraints import AllDifferent
from stepsolver.explain.english.voice import Voice
from stepsolver.statements import Among, Blocked, Holds, Role, Sees, Statement, Ways
from stepsolver.statements.sums import Cancelled


def causes(statement: Statement, voice: Voice, near: Iterable[int] = ()) -> str:
    """Empty if that goes without saying. `near` are the variables that are named beside it."""
    claim = statement.claim
    is_fresh = not voice.terse or statement.link
    by = [c for c in statement.by if c.clue not in voice.named or (is_fresh and c.clue.is_house)]
    by = [c for c in by if c.clue is not voice.heading and c not in claim.named()]
    names_another = any(not c.clue.is_house for c in by)
    if voice.terse and statement.role is Role.CONCLUDED and names_another:
        # Beside another clue's name, its own has to be given again.
        by = [c for c in statement.by if c in by or (c.clue.naming and not c.clue.is_house)]
    if isinstance(claim, Sees | Blocked):
        by = [c for c in by if not c.clue.is_house]
    if statement.link and not isinstance(claim, Ways):
        by = list(statement.by)
    if origin := statement.origin:
        had = voice.codes(claim.variables[0], origin.had, "and") if origin.had else ""
        source = f"all that the lines above leave of {had}" if had else "by the lines above"
        return f" ({'as supposed' if origin.supposed else source})"
    if voice.terse and not isinstance(claim, Cancelled):
        if isinstance(claim, Among) and not statement.link:
            by = [c for c in by if not c.clue.is_house] or by
        voice.named.update(c.clue for c in by if not c.clue.is_finding)
        return f" ({voice.tags(by, near)})" if by else ""
    houses = [c for c in by if c.clue.is_house and isinstance(c, AllDifferent)]
    others = [c for c in by if c not in houses]
    parts = [f"by {voice.clues(others, briefly=bool(statement.link))}"] if others else []
    if houses:
        lead = "" if statement.link or isinstance(claim, Holds) else "no repeat in "
        parts.append(lead + voice.clues(houses))
    return f" ({'; '.join(parts)})" if parts else ""
