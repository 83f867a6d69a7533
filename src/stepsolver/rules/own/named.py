"""The name and the sentence that a setter gives a rule."""

from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from stepsolver.constraints import ClueName
from stepsolver.puzzle import Board
from stepsolver.rules.base import Rule

_NOUNS = ("line", "lines", "cage", "dot", "arrow", "thermo", "sum", "loop", "circle", "clue", "set")


def _plain(text: str) -> str:
    """On one line, and without the braces that clauses keep for their own use."""
    printable = "".join(mark if mark.isprintable() else " " for mark in text)
    return " ".join(printable.replace("{", "(").replace("}", ")").split())


Words = Annotated[str, AfterValidator(_plain)]


class Named(Rule):
    """A clue that steps call by the setter's `name`, and whose rule is the setter's `sentence`."""

    noun: ClassVar[str]
    """Its name if the setter gives none."""
    shape: ClassVar[str] = "line"

    called: Words = Field("", alias="name")
    sentence: Words = ""

    @property
    def sort(self) -> str:
        """A name that does not say what sort of thing it names is quoted: “Run 4” line."""
        if not self.called:
            return self.noun
        words = self.called.lower().split()
        is_noun = words[-1] in _NOUNS and len(words) < 5
        return self.called if is_noun else f"“{self.called}” {self.shape}"

    @property
    def a_sort(self) -> str:
        return f"{'an' if self.sort.lstrip('“')[0].lower() in 'aeio' else 'a'} {self.sort}"

    @property
    def clause(self) -> str:
        """The sentence, fit to follow "by the line,"."""
        text = self.sentence.removesuffix(".")
        return text if text[1:2].isupper() else text[:1].lower() + text[1:]

    def naming(self, board: Board) -> ClueName | None:
        place = "from" if self.shape == "line" else "at"
        return ClueName(self.sort, place, str(self.drawn_cells()[0]))

    def statement(self, board: Board) -> str:
        if not self.sentence:
            return self.plain_statement(board)
        text = self.sentence.removesuffix(".") + "."
        is_named = self.called.lower() in text.lower()
        return text if is_named else f"{self.sort[0].upper()}{self.sort[1:]}: {self.clause}."

    def plain_statement(self, board: Board) -> str:
        """For want of the setter's sentence."""
        raise NotImplementedError
