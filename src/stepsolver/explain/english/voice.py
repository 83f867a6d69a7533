"""How one step names things: variables, their candidates, clues and what clues demand."""

from collections.abc import Callable, Iterable, Sequence

from stepsolver.constraints import (
    AllDifferent,
    Clue,
    Combinations,
    Constraint,
    Count,
    Model,
    Sum,
)
from stepsolver.constraints.bits import bits, highest, is_single, lowest
from stepsolver.explain.english.equations import equation
from stepsolver.explain.english.runs import runs_of
from stepsolver.explain.english.sorts import is_told_by, sort_of, tag_of
from stepsolver.explain.english.words import a_digit, amount, listing, numbers, plural
from stepsolver.statements import Claim, Form
from stepsolver.statements.forms import odd_codes

_GOING_BY_ROLE = ("total", "span")
_ASPECTS = {"value": "values", "charge": "charges"}


class Voice:
    def __init__(
        self,
        model: Model,
        terse: bool = False,
        source: Callable[[Constraint | Claim], str | None] = lambda _: None,
    ) -> None:
        self.model = model
        self.terse = terse
        """The reader has been told the rules and sees a heading, so neither is said again."""
        self.source = source
        """Where something was found, if the reader can look it up: "step 12"."""
        self.heading: Clue | None = None
        self.short_names: dict[int, str] = {}
        self.mentioned: set[int] = set()
        """The totals and spans that have been named. While there is one, it is "the total"."""
        self.last_listed: tuple[int, ...] = ()
        """The cells whose ways were last listed in order."""
        self.last_sum: dict[int, int] = {}
        """The terms of the last equation, for "that sum" to stand for."""
        self.sums: list[Sum] = []
        """Those that the step cites, whose sides can go by their clues' names."""
        self.letters: dict[int, str] = {}
        """By cell, the letter of its digit."""
        self.lettered: dict[int, str] = {}
        """What cells go by in place of their names: "A", or "r1c1 (A)"."""
        self.named: set[Clue] = set()
        """The clues that this step has named."""
        self.taught: set[type[Claim]] = set()
        """The claims whose lemma the reader has been told. It is told once."""
        self.previous: tuple[int, ...] = ()
        """The subject of the last clause, for a pronoun to stand for."""
        self.current: tuple[int, ...] = ()
        self.shown: set[int] = set()
        """All that the last clause spoke of, for "both" to stand for."""
        self.upcoming: tuple[int, ...] = ()
        """What the next clause is about, if it is a conclusion."""
        self.has_failed = False
        """The last clause has itself said that something cannot be."""
        self.doubtful = False
        """The clause is about to be shown impossible."""

    # Variables

    def name(self, v: int) -> str:
        variable = self.model.variables[v]
        if variable.role in _GOING_BY_ROLE and self.terse and v not in self.short_names:
            is_known = self.goes_by_role(v)
            self.mentioned.add(v)
            return f"the {variable.role}" if is_known else variable.name
        return self.short_names.get(v) or self.lettered.get(v) or variable.name

    def goes_by_role(self, v: int) -> bool:
        """It is the only total or span that has been named, or the one of the heading's clue."""
        variables, own = self.model.variables, self.heading.variables if self.heading else ()
        is_headed = [w for w in own if variables[w].role == variables[v].role] == [v]
        return self.mentioned == {v} or (is_headed and not self.mentioned)

    def with_letters(self, cells: Iterable[int]) -> dict[int, str]:
        """For `lettered`: these cells too, each with its letter beside its name."""
        return {v: f"{self.places([v])} ({self.letters[v]})" for v in cells} | self.lettered

    def placement(self, v: int, digit: object) -> str:
        """ "r1c1=5", "r1c1=A=5" or "A=5"."""
        letter = self.letters.get(v)
        if letter is None or self.lettered.get(v, letter) == letter:
            return f"{self.name(v)}={digit}"
        return f"{self.places([v])}={letter}={digit}"

    def places(self, cells: Iterable[int], joiner: str = "and") -> str:
        """Their own names, whatever letters they have."""
        lettered, self.lettered = self.lettered, {}
        words, self.lettered = self.names(cells, joiner, as_place=True), lettered
        return words

    def names(self, variables: Iterable[int], joiner: str = "and", as_place: bool = False) -> str:
        """`as_place` they follow "in", where a run of cells can stand for any one of them."""
        listed = list(variables)
        if len(listed) == 1:
            return self.name(listed[0])
        each = [self.model.variables[v] for v in listed]
        roles = {variable.role if len(variable.cells) == 1 else "" for variable in each}
        if len(each) > 1 and joiner == "and" and len(roles) == 1 and each[0].role in _ASPECTS:
            return f"the {_ASPECTS[each[0].role]} of {listing(v.cells[0] for v in each)}"
        if (
            self.terse
            and (joiner == "and" or as_place)
            and len(listed) > 2
            and self.lettered.keys().isdisjoint(listed)
            and max(listed) < self.model.cell_count
        ):
            runs = runs_of([variable.cells[0] for variable in each])
            if len(runs) < len(set(listed)):
                return listing(runs, joiner)
        return listing(map(self.name, listed), joiner)

    def subject(self, variables: Sequence[int]) -> str:
        """Their names, or a pronoun if the last clause was about just these."""
        self.current = tuple(variables)
        if set(variables) == set(self.previous):
            return "it" if len(variables) == 1 else "they"
        return self.names(variables)

    def codes(self, v: int, mask: int, joiner: str = "or") -> str:
        """Some of a variable's candidates: "2, 4 or 6"."""
        variable = self.model.variables[v]
        if variable.labels is None and variable.numbers is None:
            return numbers(bits(mask & variable.domain), joiner)
        return listing(map(variable.label, bits(mask & variable.domain)), joiner)

    def sort_of_codes(self, v: int, mask: int) -> str:
        """As `codes`, but "odd" or "even" for all of those."""
        variable = self.model.variables[v]
        odd, mask = odd_codes(variable.domain), mask & variable.domain
        is_parity = mask.bit_count() > 2 and mask in (odd, variable.domain ^ odd)
        is_plain = variable.labels is None and variable.numbers is None
        return self.among(v, mask, Form.PARITY if is_parity and is_plain else None)

    def among(self, v: int, mask: int, form: Form | None) -> str:
        """What follows "is": "2 or 6", "not 5", "at most 4", "even"."""
        domain = self.model.domains[v]
        mask &= domain
        if form is Form.EXCLUDED and mask != domain:
            return f"not {self.codes(v, ~mask)}"
        if form is Form.PARITY:
            return "odd" if lowest(mask) % 2 else "even"
        if form is Form.BOUND:
            is_low = lowest(mask) == lowest(domain)
            return f"at most {highest(mask)}" if is_low else f"at least {lowest(mask)}"
        return self.codes(v, mask)

    # Clues

    def clue(self, clue: Clue, briefly: bool = False) -> str:
        """`briefly` leaves its place out, where its cells are named anyway: "the arrow"."""
        naming, again = clue.naming, clue in self.named or clue is self.heading
        self.named.add(clue)
        if naming and naming.preposition and not clue.is_house and (briefly or again):
            namesakes = (c for c in self.named if c.naming and c.naming.sort == naming.sort)
            if briefly or sum(1 for _ in namesakes) == 1:
                if self.terse and again:
                    return f"the {self._briefest(clue)}"
                return f"the {tag_of(clue, self.model) if self.terse else naming.sort}"
        is_titled = clue is self.heading and not naming and " clue " in clue.name
        return "the clue" if is_titled and len(self.named) == 1 else clue.name

    def _briefest(self, clue: Clue) -> str:
        """For a clue that has just been named: "line", if no other line has."""
        nouns = [c.naming.noun.rpartition(" ")[2] for c in (clue, *self.named) if c.naming]
        return nouns[0] if nouns.count(nouns[0]) == 2 and nouns[0] != "cell" else sort_of(clue)

    def it_or(self, clue: Clue) -> str:
        """ "it" is the heading until a cell has been spoken of. After its cells: "their dot"."""
        if clue is self.heading and not self.shown:
            return "it"
        is_new = self.terse and clue not in self.named and clue is not self.heading
        is_pair = len(clue.cells) == len(clue.variables) == 2
        if not (is_new and is_pair and self.shown and self.shown <= set(clue.variables)):
            return self.clue(clue)
        self.named.add(clue)
        others = [v for v in clue.variables if v not in self.shown]
        # The two cells tell which dot it is.
        tag = "dot" if sort_of(clue).endswith(" dot") else tag_of(clue, self.model)
        return f"its {tag} with {self.names(others)}" if others else f"their {tag}"

    def clues(self, constraints: Iterable[Constraint], briefly: bool = False) -> str:
        """Like ones go together: "rows 1 and 2", "the cages at r1c1 and r2c2"."""
        alike: dict[object, dict[Clue, None]] = {}
        for c in constraints:
            key: object = c if c.clue.is_finding else c.clue.naming[:2] if c.clue.naming else c.clue
            alike.setdefault(key, {})[c.clue] = None
        phrases = []
        for key, members in alike.items():
            namings = [clue.naming for clue in members if clue.naming]
            if isinstance(key, Constraint):
                phrases.append(self.finding(key))
            elif len(members) == 1:
                phrases.append(self.clue(next(iter(members)), briefly))
            elif not namings[0].preposition:
                places = sorted(int(each.place) for each in namings)
                phrases.append(f"{plural(namings[0].noun)} {listing(places)}")
            else:
                self.named.update(members)
                noun, preposition = plural(namings[0].noun), namings[0].preposition
                places_named = f" {preposition} {listing(each.place for each in namings)}"
                is_plain = preposition == "between" or (
                    briefly and not next(iter(members)).is_house
                )
                phrases.append(f"the {noun}{'' if is_plain else places_named}")
        return listing(dict.fromkeys(phrases))

    def tags(self, constraints: Iterable[Constraint], near: Iterable[int]) -> str:
        """For brackets: "white dot, row 3". A clue gives its place only if some variables that
        are named beside it do not tell it from others of its sort."""
        listed, about = list(constraints), set(near)
        tags = [self.finding(c) for c in listed if c.clue.is_finding]
        alike: dict[str, dict[Clue, None]] = {}
        for clue in (c.clue for c in listed if not c.clue.is_house and not c.clue.is_finding):
            alike.setdefault(tag_of(clue, self.model), {})[clue] = None
        for sort, (clue, *others) in alike.items():
            if others and clue.naming:
                tags.append(plural(sort))
            elif all(is_told_by(about, each, self.model) for each in (clue, *others)):
                tags.append(sort)
            else:
                tags += (c.name.removeprefix("the ").removesuffix(" rule") for c in (clue, *others))
        if houses := [c for c in listed if c.clue.is_house]:
            tags.append(self.clues(houses))
        return ", ".join(dict.fromkeys(tags))

    def finding(self, fact: Constraint) -> str:
        """A noun phrase: "step 12", or "the finding that r1c1+r1c2 = 9"."""
        return self.source(fact) or f"the finding that {self.demand(fact)}"

    def demand(self, constraint: Constraint) -> str:
        """What a constraint asks, as a clause: "r1c1 and r1c2 differ by 1"."""
        variables = constraint.variables
        if constraint.says:
            return constraint.says.format(*map(self.name, variables))
        if isinstance(constraint, AllDifferent):
            return f"{self.names(variables)} all differ"
        if isinstance(constraint, Sum):
            return equation(constraint, self)
        if isinstance(constraint, Count) and len(set(constraint.masks)) == 1:
            return self.count(variables, constraint.masks[0], constraint.low, constraint.high)
        if isinstance(constraint, Combinations):
            sets = ("-".join(map(str, bits(digits))) for digits in constraint.sets)
            return f"{self.names(variables)} hold {listing(sets, 'or')} in some order"
        return f"{constraint.clue.name} holds"

    def count(self, variables: Sequence[int], mask: int, low: int, high: int) -> str:
        """ "at least two of r1c1, r1c2 and r1c3 are 1 or 2"."""
        what = self.sort_of_codes(variables[0], mask)
        if high >= len(variables) and low == 1:
            if is_single(mask) and variables[0] < self.model.cell_count:
                return f"there is {a_digit(lowest(mask))} in {self.names(variables, 'or')}"
            return f"{self.names(variables, 'or')} is {what}"
        how_many, is_one = amount(low, high, len(variables))
        return f"{how_many} of {self.names(variables)} {'is' if is_one else 'are'} {what}"
