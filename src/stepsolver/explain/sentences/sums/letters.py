"""A total with a long name goes by a letter when a step mentions it often."""

from collections.abc import Callable
from typing import TypeVar

from stepsolver.engine import Reason
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import Sentence, Told, conclusion, sentence
from stepsolver.explain.words import capitalised, listing

R = TypeVar("R", bound=Reason)

_LETTERS = "TUVWXYZ"
_SHORT_NAME = 4
"""Words."""


def sum_sentence(reason: type[R]) -> Callable[[Sentence[R]], Sentence[R]]:
    """As `sentence`, with letters put in afterwards."""

    def register(tell: Sentence[R]) -> Sentence[R]:
        sentence(reason)(lambda found, scene: _lettered(tell(found, scene), scene))
        return tell

    return register


def _lettered(told: str | Told, scene: Scene) -> Told:
    if isinstance(told, str):
        concluded = conclusion(scene)
        told = Told(told, f"So {concluded}." if concluded else "")
    cited = scene.evidence.constraints
    names = dict.fromkeys(scene.name(v) for c in cited for v in c.variables)
    wordy = [
        name
        for name in names
        if len(name.split()) > _SHORT_NAME and str(told).lower().count(name.lower()) > 1
    ]
    letters = dict(zip(wordy, _LETTERS, strict=False))
    if not letters:
        return told
    clues = {c.clue.name for c in cited if c.clue.name and wordy[0].endswith(c.clue.name)}

    def shortened(text: str) -> str:
        for name in sorted(letters, key=len, reverse=True):
            text = text.replace(name, letters[name]).replace(capitalised(name), letters[name])
        for clue in clues if len(letters) == 1 else ():
            text = text.replace(f"By {clue}, ", "There, " if text.startswith("By") else "On it, ")
        return text

    meanings = listing(f"{letter} be {name}" for name, letter in letters.items())
    return Told(f"Let {meanings}. {shortened(told.argument)}", shortened(told.conclusion))
