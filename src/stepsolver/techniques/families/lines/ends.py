"""Between and lockout lines: what the ends leave for the line, and the line for the ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stepsolver.constraints import FINDING, Model, Relation
from stepsolver.constraints.bits import bits, highest, lowest, mask_of, span, union
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.thermos import EndedLine
from stepsolver.statements import Argument
from stepsolver.statements.lines import Straddle
from stepsolver.techniques.families.lines.shortage import (
    SeeEachOther,
    Shortage,
    shortage,
    would_leave,
)
from stepsolver.techniques.families.lines.ties import cliques, fresh
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique


def _partners(line: EndedLine, digit: int, is_low: bool) -> int:
    """What the other end may be, with this digit at the low end or the high end."""
    return line.apart.forward[digit] & (-1 << digit if is_low else span(0, digit))


def _room(line: EndedLine, digit: int, partners: int) -> int:
    """The most that the line can use, with the other end among some digits on one side."""
    by_distance = sorted(bits(partners), key=lambda other: abs(other - digit))
    low, high = sorted((digit, by_distance[0 if line.locks_out else -1]))
    return ~span(low, high) if line.locks_out else span(low + 1, high - 1)


def _reach(line: EndedLine, masks: Sequence[int]) -> int:
    """The digits that some choice of ends leaves for the line."""
    allowed = 0
    for digit in bits(masks[line.ends[0]]):
        for is_low in (True, False):
            if partners := masks[line.ends[1]] & _partners(line, digit, is_low):
                allowed |= _room(line, digit, partners)
    return allowed


@dataclass(slots=True)
class EndsLimitLine(Reason):
    line: EndedLine

    def evidence(self, step: Step, model: Model) -> Evidence:
        line, gone = self.line, union(concluded(step, model).values())
        ends = fewest_premises(step, model, line.ends, lambda masks: not _reach(line, masks) & gone)
        return ends.cite(*line.demands)

    def argue(self, step: Step, say: Argument) -> None:
        line, allowed = self.line, _reach(self.line, say.masks)
        say.rule(*line.demands, record=line)
        say.premises()
        if line.locks_out:
            locked = say.model.symbols & ~allowed
            say.so(Straddle(line.ends, lowest(locked), highest(locked)))
        say.conclude(allowed=dict.fromkeys(line.inside, allowed))


@technique(
    "lockout-range",
    "Locked-out digits",
    Level.BASIC,
    22,
    "Some digits lie between the ends of a lockout line however those are filled.",
    on=EndedLine,
    where=lambda line: line.locks_out,
)
@technique(
    "between-range",
    "Between-line range",
    Level.BASIC,
    22,
    "The digits on a between line stay inside the widest range that its ends allow.",
    on=EndedLine,
    where=lambda line: not line.locks_out,
)
def ends_limit_line(state: State, line: EndedLine) -> Step | None:
    allowed = _reach(line, state.masks) & state.model.symbols
    return state.narrowing(EndsLimitLine(line), [(v, allowed) for v in line.inside if allowed])


@dataclass(slots=True)
class LineLimitsEnd(Reason):
    line: EndedLine
    end: int

    def shortage(
        self, digit: int, is_low: bool, masks: Sequence[int], model: Model
    ) -> Shortage | None:
        """Of the other end, or of the line. On a between line, a low end that is too high stays
        so as it grows, so one digit speaks for those beyond it."""
        line, other = self.line, sum(self.line.ends) - self.end
        beyond = model.symbols & (-1 << digit if is_low else span(0, digit))
        digits, partners = 1 << digit if line.locks_out else beyond, _partners(line, digit, is_low)
        if not partners & masks[other]:
            return Shortage(digits, {other: partners}, 0)
        groups = (*(1 << v for v in line.inside), *cliques(model.peers, mask_of(line.inside)))
        room = model.symbols & _room(line, digit, partners & masks[other])
        return shortage(digits, groups, room, masks)

    def shortages(self, gone: int, masks: Sequence[int], model: Model) -> list[Shortage]:
        """As the low end and as the high end, if the digits can be neither."""
        low = self.shortage(lowest(gone), True, masks, model)
        high = low and self.shortage(highest(gone), False, masks, model)
        return [low, high] if low and high else []

    def argue(self, step: Step, say: Argument) -> None:
        line, end, model, gone = self.line, self.end, say.model, step.removed[0][1]
        other, masks = sum(line.ends) - end, list(step.before)
        found = self.shortages(gone, masks, model)
        masks[other] = model.domains[other]
        say.rule(*line.demands, record=line)
        if not (plainer := self.shortages(gone, masks, model)):
            say.given([other], step.before[other])
        named: list[int] = []
        for short, order in zip(plainer or found, ((end, other), (other, end)), strict=True):
            if len(short.rooms) > 1 and named != list(short.rooms):
                named = list(short.rooms)
                say.sees(named, named)
            say.note(replace(would_leave(say, end, [short]), order=order))
        say.conclude(line.apart)


@technique(
    "line-ends",
    "Ends of a line",
    Level.MEDIUM,
    7,
    "The ends of a between or lockout line must leave enough digits for the cells along it.",
    on=EndedLine,
)
def line_limits_end(state: State, line: EndedLine) -> Step | None:
    masks, model = state.masks, state.model
    for end in line.ends:
        state.budget.spent += 3
        reason = LineLimitsEnd(line, end)
        dead = [d for d in bits(masks[end]) if reason.shortages(1 << d, masks, model)]
        if dead:
            return Step(reason, ((end, mask_of(dead[:1] if line.locks_out else dead)),))
    return None


@technique(
    "ends-apart",
    "Ends far apart",
    Level.MEDIUM,
    84,
    "The ends of a between line differ by enough to fit all its different digits between them.",
    on=EndedLine,
    where=lambda line: not line.locks_out,
)
def ends_apart(state: State, line: EndedLine) -> Step | None:
    symbols, cells = state.model.symbols, bits(cliques(state.peers, mask_of(line.inside))[0])
    if len(cells) < 2 or mask_of(line.ends) & ~state.open:
        return None
    size, gap = len(cells), len(cells) + 1
    table = tuple(symbols & ~span(d - size, d + size) for d in range(symbols.bit_length()))
    says = f"{{0}} and {{1}} differ by at least {gap}"
    fact = Relation(FINDING, line.ends, table, table, "at-least", gap, says=says)
    return fresh(state, SeeEachOther(line, line.demands, cells), (line.ends, gap), fact)
