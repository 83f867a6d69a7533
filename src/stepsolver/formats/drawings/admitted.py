"""The rules of a reading, each with where it came from, less those that the answer breaks."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from stepsolver.formats.drawings.answer import Answer
from stepsolver.formats.drawings.binding import Bound
from stepsolver.formats.drawings.scene import Clue, Option
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.prose.parsing import Parsed
from stepsolver.puzzle import Declaration, ReadRule, Unread
from stepsolver.rules import rule_of

_TELLING_PARAMS = ("direction", "relations", "relation", "colour", "axis", "bulb")


@dataclass
class _Entry:
    declaration: Declaration
    origin: ReadRule


class Admitted:
    def __init__(self, draft: Draft, bound: Sequence[Bound], sentences: Sequence[Parsed]) -> None:
        self.board, self.givens = draft.board, draft.givens
        self._left: dict[tuple[str, ...], Unread] = {}
        speaking = {at: e.sentence.text for e in bound if e.sentence for at in e.declared}
        on_houses = next((each.text for each in sentences if each.states("sudoku")), "")
        self._entries = []
        for at, declaration in enumerate(draft.declarations):
            sentence = on_houses if declaration.kind == "sudoku" else speaking.get(at, "")
            origin = ReadRule(label="", basis="declared", sentence=sentence)
            self._entries.append(_Entry(declaration, origin))

    @property
    def declarations(self) -> list[Declaration]:
        return [entry.declaration for entry in self._entries]

    @property
    def left_over(self) -> list[Unread]:
        """What the answer breaks, or what only an answer could have settled."""
        return list(self._left.values())

    def origins(self, labelled: Sequence[Declaration]) -> tuple[ReadRule, ...]:
        pairs = zip(self._entries, labelled, strict=True)
        return tuple(entry.origin.model_copy(update={"label": d.label}) for entry, d in pairs)

    def check_declared(self, answer: Answer) -> None:
        kept = []
        for entry in self._entries:
            if answer.allows(entry.declaration):
                kept.append(entry)
                continue
            self._drop(self._names([entry.declaration]), entry.origin.sentence)
            if entry.declaration.kind == "sudoku":
                kept += [_Entry(house, entry.origin) for house in answer.houses_met()]
        met = {c: digit for c, digit in self.givens.items() if answer.allows_given(c, digit)}
        self._drop(tuple(f"the given at {cell}" for cell in self.givens if cell not in met))
        self._entries, self.givens = kept, met

    def add_drawn(self, bound: Sequence[Bound], answer: Answer | None) -> None:
        """A rule that is there already only gains its shapes."""
        declared = {_place(entry.declaration): entry for entry in self._entries}
        drawn: dict[str, _Entry] = {}
        for each in sorted(bound, key=lambda each: (each.is_guess, each.said.only_named)):
            for clue, option in self._chosen(each, answer):
                origin = ReadRule(
                    label="",
                    basis="guessed" if each.is_guess else "stated",
                    sentence=each.sentence.text if each.sentence else "",
                    shapes=tuple(map(str, clue.shapes)),
                )
                for rule in option:
                    if same := declared.get(_place(rule)):
                        same.origin = origin.model_copy(update={"basis": "declared"})
                    else:
                        drawn.setdefault(repr((rule.kind, rule.params)), _Entry(rule, origin))
        self._entries += drawn.values()

    def _chosen(self, bound: Bound, answer: Answer | None) -> list[tuple[Clue, Option]]:
        """If most of a sentence's clues fail, it was misread, and the others hold by luck."""
        if answer is None:
            for clue in (clue for clue in bound.clues if clue.assumes):
                shapes = tuple(map(str, clue.shapes))
                guess = Unread(why="guessed", shapes=shapes, rules=(clue.assumes,))
                self._left.setdefault(shapes, guess)
            return [(clue, clue.options[0]) for clue in bound.clues]
        met = [next(filter(answer.allows_all, clue.options), None) for clue in bound.clues]
        is_misread, chosen = 2 * met.count(None) > len(met), []
        for clue, option in zip(bound.clues, met, strict=True):
            if option is None or is_misread:
                sentence = bound.sentence.text if bound.sentence else ""
                self._drop(self._names(clue.options[0]), sentence, tuple(map(str, clue.shapes)))
            else:
                chosen.append((clue, option))
        return chosen

    def _names(self, option: Option) -> tuple[str, ...]:
        return tuple(rule_of(each, self.board).name(self.board) for each in option)

    def _drop(
        self, names: tuple[str, ...], sentence: str = "", shapes: tuple[str, ...] = ()
    ) -> None:
        if names:
            entry = Unread(why="broken", sentence=sentence, shapes=shapes, rules=names)
            self._left.setdefault(names, entry)


def _place(declaration: Declaration) -> Hashable:
    """Equal for a declared rule and its drawn copy, whichever way each runs."""
    params = declaration.params
    told = repr([params.get(name) for name in _TELLING_PARAMS])
    return declaration.kind, frozenset(params.get("cells", ())), told
