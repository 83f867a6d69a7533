"""Case splits and trials: each supposition, then each inference with its own reason."""

from collections.abc import Iterator

from stepsolver.constraints.bits import bits, is_single
from stepsolver.engine import Branch, Trace, supposition
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import by_rule
from stepsolver.explain.telling import Told, conclusion, sentence, tell
from stepsolver.explain.words import a_digit, capitalised, listing
from stepsolver.techniques.families.singles import HiddenSingle, NakedSingle
from stepsolver.techniques.families.splits.reasons import Agreement, Contradiction, taken_directly

_INDENT = "  "


@sentence(Contradiction)
def _contradiction(reason: Contradiction, scene: Scene) -> Told:
    lines: list[str] = []
    for branch, emptied in zip(scene.step.branches, reason.endings, strict=True):
        case = _Case(scene, branch)
        told = case.inferences()
        if emptied is None:
            told[-1] += " That is a contradiction."
        else:
            told.append(case.emptying(emptied))
        lines += [f"Suppose {'instead ' * bool(lines)}that {case.supposed}.", *map(_item, told)]
    return _told(lines, scene)


@sentence(Agreement)
def _agreement(reason: Agreement, scene: Scene) -> Told:
    branches = scene.step.branches
    first = branches[0]
    if reason.cover is None:
        lines = [f"{scene.being(first.variable, sum(branch.mask for branch in branches))}."]
    else:
        places = scene.names((branch.variable for branch in branches), "or")
        digit = a_digit(bits(first.mask)[0])
        lines = [f"{scene.clue(reason.cover)} needs {digit}, which can only go in {places}."]
    for branch in branches:
        case = _Case(scene, branch)
        lines.append(f"Suppose {'instead ' * (branch is not first)}that {case.supposed}.")
        lines += map(_item, (*case.inferences(), *case.bearing()))
    return _told(lines, scene, "Either way," if len(branches) == 2 else "In all three cases,")


def _told(lines: list[str], scene: Scene, lead: str = "So") -> Told:
    return Told("\n".join(lines), f"{lead} {conclusion(scene)}.")


def _item(text: str) -> str:
    """An inference as an indented line. One that is itself a trial keeps its lines, set deeper."""
    return f"{_INDENT}- " + capitalised(text).replace("\n", f"\n{_INDENT * 2}")


class _Case:
    """One branch, as a continuation of the solve, so that its digits can be named as witnesses."""

    def __init__(self, scene: Scene, branch: Branch) -> None:
        self.scene = scene
        self.steps = (supposition(scene.model, branch.variable, branch.mask), *branch.steps)
        self.trace = Trace(scene.trace.state, (*scene.trace.steps[: scene.at], *self.steps))
        self.supposed = scene.being(branch.variable, branch.mask)

    def inferences(self) -> list[str]:
        return [self._inference(n) for n in range(1, len(self.steps))]

    def bearing(self) -> Iterator[str]:
        """How the case's digits rule out what the split removes."""
        seeing: dict[str, list[int]] = {}
        for v, gone in self.scene.step.removed:
            if sight := self.sight(v, gone, len(self.steps)):
                seeing.setdefault(sight, []).append(v)
        for sight, cells in seeing.items():
            yield f"{self.scene.names(cells)} see{'s' * (len(cells) == 1)} {sight}."

    def emptying(self, v: int) -> str:
        if seeing := self._seeing(v, len(self.steps), 0):
            return f"{seeing}, so it has nothing left: a contradiction."
        was = self.scene.codes(v, self.scene.known(v))
        if v == self.steps[0].changed[0] or v not in self.scene.evidence.absent:
            return f"That leaves nothing for {self.scene.name(v)}: a contradiction."
        return f"But {self.scene.name(v)} had to be {was}, and has nothing left: a contradiction."

    def sight(self, v: int, codes: int, n: int) -> str:
        """Which of `codes` the cell sees written in this case before step `n`: "the 5 at r1c1"."""
        model, seen = self.scene.model, {}
        codes &= ~taken_directly(model, self.steps[:n], v)
        for step in reversed(self.steps[:n]):
            seen.update({d: w for w, d in step.placed if model.peers[v] >> w & codes >> d & 1})
        named = [
            f"the {d} at {self.scene.name(w)}{by_rule(self.scene, 1 << v, 1 << w)}"
            for d, w in sorted(seen.items())
        ]
        return listing(named) if named else ""

    def _seeing(self, v: int, n: int, spared: int) -> str:
        """ "r1c1 can only be 2 or 5, and sees the 5 at r1c9", if it sees any but `spared`."""
        scene = self.scene
        left = scene.known(v) & ~taken_directly(scene.model, self.steps[:n], v)
        sight = self.sight(v, left & ~spared, n)
        only = "only " * is_single(left)
        return sight and f"{scene.name(v)} ({only}{scene.codes(v, left)}) sees {sight}"

    def _inference(self, n: int) -> str:
        reason = self.steps[n].reason
        if isinstance(reason, NakedSingle):
            if seeing := self._seeing(reason.cell, n, 1 << reason.digit):
                return f"{seeing}, so it is {reason.digit}."
            return f"That leaves only {reason.digit} for {self.scene.name(reason.cell)}."
        if isinstance(reason, HiddenSingle):
            return self._hidden(reason, n)
        return str(tell(Scene(self.trace, self.scene.at + n)))

    def _hidden(self, reason: HiddenSingle, n: int) -> str:
        scene, digit = self.scene, reason.digit
        spots = [v for v in reason.house.variables if scene.known(v) >> digit & 1]
        causes = list(self._blocks([v for v in spots if v != reason.cell], digit, n))
        blocks = "; ".join(causes) if any(" and " in c for c in causes) else listing(causes)
        house = scene.clue(reason.house)
        if reason.cell is None:
            return f"{blocks}, so {house} has no place left for {digit}."
        return f"{blocks}, so {house} can only have its {digit} in {scene.name(reason.cell)}."

    def _blocks(self, cells: list[int], digit: int, n: int) -> Iterator[str]:
        """Why the digit is in none of the cells, with cells of one cause together."""
        written = {cell: d for step in self.steps[:n] for cell, d in step.placed}
        causes: dict[str, list[int]] = {}
        for v in cells:
            if v in written:
                yield f"{self.scene.name(v)} is {written[v]}"
            else:
                causes.setdefault(self.sight(v, 1 << digit, n), []).append(v)
        for sight, alike in causes.items():
            verb = f"see{'s' * (len(alike) == 1)} {sight}" if sight else f"cannot be {digit}"
            yield f"{self.scene.names(alike)} {verb}"
