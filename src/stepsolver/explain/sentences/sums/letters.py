"""What is done to every sentence about a sum: long names become letters, and a clue a heading."""

import re
from collections.abc import Callable
from typing import TypeVar

from stepsolver.constraints import Sum
from stepsolver.engine import Level, Reason
from stepsolver.explain.english.words import capitalised, listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.sums.phrases import is_headed
from stepsolver.explain.telling import Sentence, Told, conclusion, sentence, so

R = TypeVar("R", bound=Reason)

_LETTERS = "TUVWXYZ"
_SHORT_NAME = 4
"""Words."""
_SPACED = re.compile(r"(\br\d+c\d+|\b\d+|\b[T-Z]) ([+−]) (?=r\d+c\d+|\d|[T-Z]\b)")


def sum_sentence(reason: type[R]) -> Callable[[Sentence[R]], Sentence[R]]:
    """As `sentence`, with letters put in afterwards."""

    def register(tell: Sentence[R]) -> Sentence[R]:
        sentence(reason)(lambda found, scene: _finished(tell(found, scene), scene))
        return tell

    return register


def _finished(told: str | Told, scene: Scene) -> Told:
    if isinstance(told, str):
        told = Told(told, so(conclusion(scene)))
    total, technique = getattr(scene.step.reason, "total", None), scene.step.technique
    if not isinstance(total, Sum) or not is_headed(scene, total):
        return _lettered(told, scene)
    clue = total.clue.name
    heading = clue.removeprefix("the ")
    if technique.level > Level.BASIC:
        heading = f"{technique.name}, {heading}"
    own = f"the total of {clue}"
    return _lettered(_renamed(told, {own: "the total"})._replace(heading=heading), scene)


def _lettered(told: Told, scene: Scene) -> Told:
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
    told = _renamed(told, letters)
    argument = told.argument
    owners = (c.clue.name for c in cited if c.clue.name and wordy[0].endswith(c.clue.name))
    for clue in owners if len(letters) == 1 else ():
        opening = "There, " if argument.startswith("By") else "On it, "
        argument = argument.replace(f"By {clue}, ", opening)
    meanings = listing(f"{letter} be {name}" for name, letter in letters.items())
    return told._replace(argument=f"Let {meanings}. {argument}")


def _renamed(told: Told, names: dict[str, str]) -> Told:
    def renamed(text: str) -> str:
        for name in sorted(names, key=len, reverse=True):
            short = names[name]
            text = text.replace(name, short).replace(capitalised(name), capitalised(short))
        return _SPACED.sub(r"\1\2", text)

    return told._replace(argument=renamed(told.argument), conclusion=renamed(told.conclusion))
