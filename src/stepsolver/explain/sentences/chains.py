"""Chains: every link in order, each with its house, cell or clue."""

from stepsolver.constraints import HOUSE_KINDS, Combinations, Constraint, Relation
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import Granted, Step
from stepsolver.explain.english.words import a_digit, capitalised, listing, numbers
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.clue_ways.ways import grounds, listed
from stepsolver.explain.sight import all_of, by_rule, named
from stepsolver.explain.telling import Told, sentence
from stepsolver.techniques.families.chains.almost_locked import AlmostLocked
from stepsolver.techniques.families.chains.combinations import Combined
from stepsolver.techniques.families.chains.graph import Strong
from stepsolver.techniques.families.chains.links import Choice
from stepsolver.techniques.families.chains.reasons import Chain
from stepsolver.techniques.fillings import Knowledge


@sentence(Chain)
def _chain(chain: Chain, scene: Scene) -> Told:
    words = _Words(chain, scene)
    first, last = chain.strong[0], chain.strong[-1]
    verdicts = list(chain.verdicts(scene.step))
    if len(chain.strong) == 1 and isinstance(first.source, Choice):
        return Told(f"{words.either(first.source)}.", words.ruling(*verdicts[0]))
    told = [f"If {words.supposed(first.off)}, {words.forced(first)}."]
    told += [words.link(a, b) for a, b in zip(chain.strong, chain.strong[1:], strict=False)]
    if not chain.loop:
        told.append(f"So {words.stated(verdicts[0][0])}.")
        return Told(" ".join(told), words.ruling(*verdicts[0]))
    told.append(
        f"Then {words.denied(first.off)}{words.why(last.on, first.off)}, which closes the loop: "
        "it is filled this way, or with every link reversed."
    )
    rulings = (f"{words.stated(pair[0])}, so {words.barring(*pair)}" for pair in verdicts)
    return Told(" ".join(told), f"Either way, {'; and '.join(rulings)}.")


class _Words:
    def __init__(self, chain: Chain, scene: Scene) -> None:
        self.chain, self.scene, self.layout = chain, scene, chain.layout

    def stated(self, statement: int) -> str:
        """ "r1c1 or r1c2 is 5, or r2c2 is 3 or 4"."""
        parts = [
            f"{self.scene.names(variables, 'or')} is {what}"
            for what, variables in self._grouped(statement, briefly=True).items()
        ]
        return (", or " if any(" or " in part for part in parts) else " or ").join(parts)

    def denied(self, statement: int, verb: str = "") -> str:
        return listing(
            f"{self.scene.names(vs)} {verb or ('are not' if vs[1:] else 'is not')} {what}"
            for what, vs in self._grouped(statement).items()
        )

    def supposed(self, false: int) -> str:
        """A denial; or, if it leaves one variable few codes, those."""
        (v, mask), *others = self.layout.masks(false).items()
        left = self.scene.model.domains[v] & ~mask
        if others or left.bit_count() >= mask.bit_count():
            return self.denied(false)
        return self.scene.being(v, left)

    def _grouped(self, statement: int, briefly: bool = False) -> dict[str, list[int]]:
        alike: dict[str, list[int]] = {}
        domains = self.scene.model.domains
        for v, mask in self.layout.masks(statement).items():
            but_one = briefly and mask.bit_count() > 2 and is_single(domains[v] & ~mask)
            words = self.scene.claim(v, mask) if but_one else self.scene.codes(v, mask)
            alike.setdefault(words, []).append(v)
        return alike

    def link(self, earlier: Strong, link: Strong) -> str:
        """What the last finding makes false, and what that makes true."""
        denial = f"Then {self.denied(link.off)}{self.why(earlier.on, link.off)}"
        if link.source == Choice(link.off | link.on) and is_single(link.off):
            return f"{denial} but {self.scene.codes(*self.layout.masks(link.on).popitem())}."
        return f"{denial}, so {self.forced(link)}."

    def forced(self, link: Strong) -> str:
        """What is true once the link's other side is false, and why."""
        scene, source = self.scene, link.source
        if isinstance(source, AlmostLocked):
            return self._locked(link, source)
        if isinstance(source, Combined):
            return self._combined(link, source)
        if source.source is None:
            return f"it is {scene.codes(*self.layout.masks(link.on).popitem())}"
        return self._needing(source.source, link.on)

    def _locked(self, link: Strong, als: AlmostLocked) -> str:
        denied = self.layout.pairs(link.off)
        same = mask_of(v for v, _ in denied) == als.cells
        cells = "those cells of" if same else f"{named(self.scene, als.cells)} in"
        return (
            f"{cells} {self.scene.clue(als.group)} "
            f"hold just {numbers(bits(als.digits ^ 1 << denied[0][1]), 'and')}, "
            f"with {self._placed(link.on, als.cells)}"
        )

    def _combined(self, link: Strong, source: Combined) -> str:
        piece = source.piece
        scene = self.scene.inner(Step(Granted(), settled=source.premises(link.off)))
        view = Knowledge.of(source.evidence, scene.model).shown(piece)
        in_order, _ = source.listing(view) or (True, 0)
        name, options = listed(scene, view, view.alive, None if in_order else view.ways(view.alive))
        given = f" (as {', and '.join(known)})" if (known := grounds(scene, view)) else ""
        told = f"{name} is {options}{given}"
        if len(self.layout.masks(link.on)) == 1:
            return f"{told}, and {self.stated(link.on)}"
        return f"{told}, with {self._placed(link.on, piece.cells)}"

    def _placed(self, statement: int, cells: int) -> str:
        """ "a 5 in r1c1 or r1c2", among some cells that have been named."""
        pairs = self.layout.pairs(statement)
        places = mask_of(v for v, _ in pairs)
        where = "one of those cells" if places == cells and len(pairs) > 2 else ""
        return f"{a_digit(pairs[0][1])} in {where or named(self.scene, places, 'or')}"

    def either(self, choice: Choice) -> str:
        if choice.source is None:
            return self.stated(choice.candidates)
        return self._needing(choice.source, choice.candidates)

    def _needing(self, source: Constraint, statement: int) -> str:
        pairs = self.layout.pairs(statement)
        digit, places = pairs[0][1], self.scene.names((v for v, _ in pairs), "or")
        if source.clue.kind in HOUSE_KINDS:
            return f"{self.scene.clue(source)} has its {digit} in {places}"
        return f"{self.scene.clue(source)} needs {a_digit(digit)} in {places}"

    def why(self, true: int, false: int) -> str:
        """In brackets, what makes one statement bar another. Nothing within one cell."""
        alike: dict[tuple[Constraint, ...], int] = {}
        for index, clues in self.chain.clues_by_case(true, false).items():
            if len(self.layout.masks(false | 1 << index)) > 1:
                alike[tuple(clues)] = alike.get(tuple(clues), 0) | 1 << index
        told = {cases: text for cases in alike.values() if (text := self._why(true, false, cases))}
        if len(told) > 1:
            told = {cases: f"if {self.stated(cases)}: {text}" for cases, text in told.items()}
        return f" ({'; '.join(told.values())})" if told else ""

    def _why(self, true: int, false: int, cases: int) -> str:
        sight, clues = self.chain.causes(true, false, cases)
        parts = [self._rule(clue, true, false) for clue in clues]
        return "; ".join([*parts, self.scene.clues(sight)] if sight else parts)

    def _rule(self, clue: Constraint, true: int, false: int) -> str:
        scene = self.scene
        known = scene.states(self.chain.backing(clue, (true, false), scene.step))
        plain = scene.terse and scene.is_stated(clue) and isinstance(clue, Relation | Combinations)
        rule = scene.sort_of(clue) if plain else scene.rule(clue)
        return f"{rule}, and {listing(known)}" if known else rule

    def barring(self, statement: int, barred: int) -> str:
        return f"{self.denied(barred, 'cannot be')}{self.why(statement, barred)}"

    def ruling(self, statement: int, barred: int) -> str:
        """The conclusion, from a statement that must be true."""
        holders, losers = self.layout.masks(statement), self.layout.masks(barred)
        if len({*holders.values(), *losers.values()}) == 1 and len(holders) > 1:
            seen, cells = mask_of(holders), mask_of(losers)
            if not self.chain.causes(statement, barred)[1] and not seen & cells:
                seeing = f"seeing {all_of(seen)}{by_rule(self.scene, cells, seen)}"
                return f"{capitalised(seeing)}, {self.denied(barred, 'cannot be')}."
        lead = "Either way" if statement.bit_count() == 2 else "In each case"
        return f"{lead}, {self.barring(statement, barred)}."
