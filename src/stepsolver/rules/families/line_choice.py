"""A line whose type is for the solver to find."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from stepsolver.constraints import Builder, Constraint, Number
from stepsolver.puzzle import Board
from stepsolver.rules.base import Grid
from stepsolver.rules.classes import class_of
from stepsolver.rules.families.class_lines import ClassLine, Entropic, Modular
from stepsolver.rules.families.set_lines import Nabner, make_run
from stepsolver.rules.families.step_lines import Parity
from stepsolver.rules.negation import deny
from stepsolver.rules.params import Bool, Num
from stepsolver.rules.paths import Line, binds, steps
from stepsolver.rules.wording import every

LineType = Literal["renban", "nabner", "modular", "entropic", "parity"]
Types = tuple[LineType, ...]

_LABELS = {"renban": "a renban", "nabner": "a nabner", "parity": "a parity line"}


class LineChoice(Line):
    """The line is of at least `min` and at most `max` of the listed `kinds`: renban, nabner,
    modular, entropic and parity. Here a nabner may repeat digits, and a line of one or two cells
    counts as modular and entropic."""

    kind: ClassVar[str] = "line-choice"
    syntax: ClassVar[str] = 'line-choice r1c1-r1c2-r1c3 kinds ["renban","nabner"] min 1 max 1'
    noun: ClassVar[str] = "ambiguous line"

    kinds: Annotated[Types, Field(min_length=1)]
    min: Num
    max: Num
    loop: Bool = False

    def holds(self, grid: Grid) -> bool:
        return self.min <= sum(self._passes(grid, each) for each in self.kinds) <= self.max

    def _passes(self, grid: Grid, each: LineType) -> bool:
        if each == "renban":
            return all(b - a == 1 for a, b in steps(sorted(grid.digits(self.cells))))
        return self._as(each).holds(grid)

    def _as(self, each: LineType) -> Line:
        if each == "nabner":
            return Nabner.model_construct(cells=self.cells)
        # A loop of two cells has no triple, which is how these tests treat any line of two.
        loop = self.loop or len(self.cells) == 2
        kind = Parity if each == "parity" else Modular if each == "modular" else Entropic
        return kind.model_construct(cells=self.cells, loop=loop)

    def compile(self, build: Builder) -> None:
        self._choose(build, in_range=True)

    def compile_negation(self, build: Builder) -> bool:
        self._choose(build, in_range=False)
        return True

    def _choose(self, build: Builder, in_range: bool) -> None:
        types = tuple(dict.fromkeys(self.kinds))
        subsets = [s for size in range(len(types) + 1) for s in combinations(types, size)]
        fitting = [
            subset
            for subset in subsets
            if (self.min <= sum(map(self.kinds.count, subset)) <= self.max) == in_range
        ]
        # Where passing more tests does no harm, nothing need be said of the others.
        enough = [s for s in fitting if all(t in fitting for t in subsets if set(s) <= set(t))]
        demands = {each: self._demands(build, each) for each in types}
        asked = {each: [*demands[each], *self._repeating(build, each)] for each in types}
        denied = {}
        for each in types if set(fitting) - set(enough) else ():
            with build.branch() as denied[each]:
                deny(build, demands[each], f"the {each} pattern on {build.clue.name}")

        def option(passed: Types) -> tuple[str, Sequence[Constraint]]:
            failed = () if passed in enough else (each for each in types if each not in passed)
            branch = [demand for each in passed for demand in asked[each]]
            for each in passed if "parity" in passed and binds(self, build) else ():
                branch += self._six_apart(build, each)
            branch += (demand for each in failed for demand in denied[each])
            label = "+".join(passed) or "of no type"
            return _LABELS.get(label, label), branch

        options = [
            option(s) for s in fitting if not any(set(smaller) < set(s) for smaller in enough)
        ]
        says = f"it is {'' if in_range else 'not '}{self._amount()} of {every(self.kinds)}"
        build.any_of(build.clue.name, options, says)

    def _repeating(self, build: Builder, each: LineType) -> list[Constraint]:
        """What follows for a line of three groups: cells three apart share theirs."""
        line = self._as(each) if each in ("modular", "entropic") else None
        with build.branch() as implied:
            if isinstance(line, ClassLine) and binds(self, build):
                line.repeat_classes(build)
        return implied

    def _six_apart(self, build: Builder, each: LineType) -> list[Constraint]:
        """Groups come round every three cells and parities every two."""
        line = self._as(each) if each in ("modular", "entropic") else None
        masks = line.masks(build.board) if isinstance(line, ClassLine) else ()

        def alike(a: Number, b: Number) -> bool:
            return (a - b) % 2 == 0 and class_of(masks, int(a)) == class_of(masks, int(b))

        digits = build.digits(self.cells)
        says = f"{{0}} and {{1}}, six cells apart, share their parity and their {each} group"
        with build.branch() as implied:
            for first, second in zip(digits, digits[6:], strict=False) if len(masks) == 3 else ():
                build.relation(first, second, alike, says)
        return implied

    def _demands(self, build: Builder, each: LineType) -> list[Constraint]:
        with build.branch() as demands:
            if each == "renban":
                make_run(build, build.digits(self.cells))
            else:
                self._as(each).compile(build)
        return demands

    def _amount(self) -> str:
        if self.max >= len(self.kinds):
            return f"at least {self.min}"
        return f"exactly {self.min}" if self.min == self.max else f"{self.min} to {self.max}"

    def statement(self, board: Board) -> str:
        meanings = [
            "A renban holds consecutive digits, each once."
            if each == "renban"
            else self._as(each).statement(board)
            for each in dict.fromkeys(self.kinds)
        ]
        choice = f"An ambiguous line is {self._amount()} of {every(self.kinds)}."
        return " ".join([choice, *meanings])
