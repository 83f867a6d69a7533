"""What a sentence may know about its step, and the phrases that all sentences share."""

import re
from collections.abc import Iterable, Mapping

from stepsolver.constraints import FACT, AllDifferent, Combinations, Constraint, Count, Sum
from stepsolver.constraints.bits import bits, is_single
from stepsolver.engine import Step, Trace
from stepsolver.explain.words import a_digit, linking_verb, listing, number_word, numbers, summation

_WHEREABOUTS = re.compile(r" (?:from|between|at) r\d+c\d+(?: (?:to|and) r\d+c\d+)?$")
_ASPECT = re.compile(r"the (value|charge) of ")


class Scene:
    """Candidates are stated from the step's evidence, so the text says what the proof checks.

    For a step inside a case split, `trace` and `at` are those of the split.
    """

    def __init__(
        self,
        trace: Trace,
        at: int,
        step: Step | None = None,
        *,
        first_id: int | None = None,
        terse: bool = False,
    ) -> None:
        self.trace = trace
        self.at = at
        self.first_id = first_id
        """The number that the reader sees, or would see, on the trace's opening step."""
        self.terse = terse
        """The reader has been told the rules and sees a heading, so neither is said again."""
        self.step = step or trace.steps[at]
        self.model = trace.model
        self.evidence = self.step.evidence(self.model)

    def inner(self, step: Step) -> "Scene":
        return Scene(self.trace, self.at, step, first_id=self.first_id)

    def source(self, fact: Constraint) -> str:
        """ "step 12", which concluded a fact. Empty if the reader cannot look it up."""
        origin = self.trace.origin(fact, self.at)
        return "" if origin is None or self.first_id is None else f"step {origin + self.first_id}"

    def sort_of(self, constraint: Constraint) -> str:
        """ "the arrow": a clue's name without its place, where its cells are named anyway."""
        return _WHEREABOUTS.sub("", constraint.clue.name)

    def is_stated(self, constraint: Constraint) -> bool:
        """It is part of a clue that binds as the rules put it."""
        clue = constraint.clue
        return clue.kind != FACT and clue.rule is not None and constraint in clue.constraints

    def equals(self, v: int, code: int) -> str:
        """ "r1c1 is 5", or when terse "r1c1=5"."""
        if self.terse and v < self.model.cell_count:
            return f"{self.name(v)}={code}"
        return f"{self.name(v)} is {self.codes(v, 1 << code)}"

    def known(self, v: int) -> int:
        """The candidates that the evidence leaves."""
        return self.evidence.known(self.model, v)

    def name(self, v: int) -> str:
        return self.model.variables[v].name

    def names(self, variables: Iterable[int], joiner: str = "and") -> str:
        names = list(map(self.name, variables))
        if len(names) > 1 and joiner == "and" and (shared := _ASPECT.match(names[0])):
            cells = [name.removeprefix(shared[0]) for name in names]
            if not any(" " in cell for cell in cells):
                return f"the {shared[1]}s of {listing(cells)}"
        return listing(names, joiner)

    def codes(self, v: int, mask: int, joiner: str = "or") -> str:
        """Some of a variable's candidates: "2, 4 or 6"."""
        variable = self.model.variables[v]
        if variable.labels is None and variable.numbers is None:
            return numbers(bits(mask), joiner)
        return listing(map(variable.label, bits(mask)), joiner)

    def claim(self, v: int, mask: int | None = None) -> str:
        """ "2 or 6", "not 5" or "at most 4", whichever is shortest."""
        domain = self.model.domains[v]
        left = domain & (self.known(v) if mask is None else mask)
        gone = domain & ~left
        variable = self.model.variables[v]
        if left.bit_count() > 2 and gone and variable.labels is None:
            if bits(left)[-1] < bits(gone)[0] and not is_single(gone):
                return f"at most {variable.label(bits(left)[-1])}"
            if bits(left)[0] > bits(gone)[-1] and not is_single(gone):
                return f"at least {variable.label(bits(left)[0])}"
        if not left:
            return f"not {self.codes(v, gone)}"
        kept = self.codes(v, left)
        if gone and left.bit_count() > 2:
            return min(kept, f"not {self.codes(v, gone)}", key=lambda text: text.count(" "))
        return kept

    def being(self, v: int, mask: int | None = None) -> str:
        """ "r1c1 is 2 or 6": what the evidence knows of a variable, or else `mask`."""
        return self.states({v: self.known(v) if mask is None else mask})[0]

    def states(self, masks: Mapping[int, int]) -> list[str]:
        """Clauses that keep variables within masks. Those that are alike share one."""
        alike: dict[str, list[int]] = {}
        for v, mask in masks.items():
            alike.setdefault(self.claim(v, mask), []).append(v)
        return [
            self.equals(group[0], int(claim))
            if len(group) == 1 and group[0] < self.model.cell_count and claim.isdigit()
            else f"{self.names(group)} {linking_verb(len(group), claim)} {claim}"
            for claim, group in alike.items()
        ]

    def premises(self, variables: Iterable[int] | None = None) -> str:
        """What the evidence knows of these variables, or of all, as one clause. May be empty."""
        absent = self.evidence.absent
        wanted = absent if variables is None else variables
        stated = self.states({v: self.known(v) for v in wanted if v in absent})
        return listing(stated) if stated else ""

    def clue(self, constraint: Constraint) -> str:
        """A noun phrase: "the 23 cage at r4c4", or "the finding that r1c1+r1c2 = 9"."""
        if constraint.clue.kind == FACT:
            return f"the finding that {self.demand(constraint)}"
        return constraint.clue.name

    def clues(self, constraints: Iterable[Constraint]) -> str:
        return listing(dict.fromkeys(map(self.clue, constraints)))

    def rule(self, constraint: Constraint) -> str:
        """A demand with its source: "the dot between r1c1 and r1c2 says that they differ by 1"."""
        demand, name = self.demand(constraint), constraint.clue.name
        if constraint.clue.kind == FACT or name in demand:
            return demand
        if len(constraint.variables) == 2:
            both = self.names(constraint.variables)
            if both in name and demand.startswith(both):
                demand = "they" + demand.removeprefix(both)
        return f"{name} says that {demand}"

    def demand(self, constraint: Constraint) -> str:
        """What a constraint asks, as a clause: "r1c1 and r1c2 differ by 1"."""
        if constraint.says:
            return constraint.says.format(*map(self.name, constraint.variables))
        if isinstance(constraint, AllDifferent):
            return f"{self.names(constraint.variables)} all differ"
        if isinstance(constraint, Sum):
            return self.equation(constraint)
        if isinstance(constraint, Count) and len(set(constraint.masks)) == 1:
            return self._tally(constraint)
        if isinstance(constraint, Combinations):
            sets = ("-".join(map(str, bits(digits))) for digits in constraint.sets)
            return f"{self.names(constraint.variables)} hold {listing(sets, 'or')} in some order"
        return f"{constraint.clue.name} holds"

    def equation(self, total: Sum) -> str:
        """ "r1c1+r1c2 = r2c1+3"."""
        terms = list(zip(total.variables, total.coefficients, strict=True))
        left, right = (
            [self._term(v, k * sign) for v, k in terms if k * sign > 0] for sign in (1, -1)
        )

        def side(constant: int) -> str:
            if not right:
                return str(constant)
            return summation([*right, str(constant)] if constant else right)

        subject = summation(left) or "0"
        if total.low is None or total.high is None:
            bound = total.high if total.low is None else total.low
            return f"{subject} is at {'most' if total.low is None else 'least'} {side(bound or 0)}"
        if total.low == total.high:
            return f"{subject} = {side(total.low)}"
        return f"{subject} is from {side(total.low)} to {side(total.high)}"

    def _term(self, v: int, coefficient: int) -> str:
        return self.name(v) if coefficient == 1 else f"{coefficient}×{self.name(v)}"

    def _tally(self, count: Count) -> str:
        variables, mask = count.variables, count.masks[0]
        what = self.codes(variables[0], mask)
        if count.high >= len(variables) and count.low == 1:
            if is_single(mask) and variables[0] < self.model.cell_count:
                return f"there is {a_digit(bits(mask)[0])} in {self.names(variables, 'or')}"
            return f"{self.names(variables, 'or')} is {what}"
        if count.low == count.high:
            amount = f"exactly {number_word(count.low)}" if count.low else "none"
        elif count.high >= len(variables):
            amount = f"at least {number_word(count.low)}"
        elif count.low <= 0:
            amount = f"at most {number_word(count.high)}"
        else:
            amount = f"{number_word(count.low)} to {number_word(count.high)}"
        verb = "is" if amount.endswith("one") else "are"
        return f"{amount} of {self.names(variables)} {verb} {what}"
