"""A step in words: the argument that its reason's sentence gives, then the conclusion."""

import re
from collections.abc import Callable, Mapping
from importlib import import_module
from pkgutil import iter_modules, walk_packages
from typing import Any, NamedTuple, TypeVar

from stepsolver.constraints.bits import highest, lowest, span
from stepsolver.engine import Reason
from stepsolver.explain import sentences
from stepsolver.explain.scene import Scene
from stepsolver.explain.words import capitalised, linking_verb, listing

R = TypeVar("R", bound=Reason)

_TOTAL = re.compile(r"the total of the [a-z -]+ from r\d+c\d+\b(?! to)")


class Told(NamedTuple):
    """Whole sentences. A hint withholds `conclusion` when it is the placement."""

    argument: str
    conclusion: str
    heading: str = ""
    """In a terse telling, what stands above it in place of the technique's name."""

    def __str__(self) -> str:
        return f"{self.argument} {self.conclusion}".strip()


Sentence = Callable[[R, Scene], str | Told]

_sentences: dict[type[Reason], Sentence[Any]] = {}


def sentence(reason: type[R]) -> Callable[[Sentence[R]], Sentence[R]]:
    """Registers the words for a type of reason, from any module of `sentences`.

    The function returns the argument, which stops short of naming a digit that the step places,
    and the conclusion is added. It returns a `Told` to word the conclusion itself.
    """

    def register(tell: Sentence[R]) -> Sentence[R]:
        _sentences[reason] = tell
        return tell

    return register


def tell(scene: Scene) -> Told:
    reason = scene.step.reason
    told = _sentence_for(type(reason))(reason, scene)
    if isinstance(told, str):
        told = Told(told, so(conclusion(scene)))
    argument, concluded, heading = _total_named_once(told) if "total of" in told[0] else told
    return Told(capitalised(argument), concluded, heading)


def _total_named_once(told: Told) -> Told:
    """If a step speaks of just one line's total, "that total" does after the first mention."""
    names = set(_TOTAL.findall(str(told)))
    if len(names) != 1 or "\n" in told.argument:
        return told
    name = names.pop()
    before, first, after = told.argument.partition(name)
    argument = before + first + after.replace(name, "that total")
    concluded = told.conclusion.replace(name, "that total") if first else told.conclusion
    return told._replace(argument=argument, conclusion=concluded)


def so(concluded: str) -> str:
    return f"So {concluded}." if concluded else ""


def leaving(scene: Scene, allowed: Mapping[int, int]) -> str:
    """The conclusion, by the candidates that the argument itself leaves to each changed variable.

    Trimming keeps only the removals that are used, and "r1c1 cannot be 1, 2 or 6" hides the plain
    fact that it is 3 to 5.
    """
    step, domains = scene.step, scene.model.domains
    if step.placed or step.facts or not all(allowed[v] & domains[v] for v in step.changed):
        return conclusion(scene)
    return _clauses(scene.states({v: allowed[v] for v in step.changed}))


def conclusion(scene: Scene, guarded: bool = False) -> str:
    """What the step concludes, as one clause. Empty for a step that only breaks.

    When `guarded`, it tells what goes and never what is left.
    """
    step = scene.step
    if len(step.placed) == 1 and not step.removed and not step.facts:
        return scene.equals(*step.placed[0])
    parts = [scene.equals(v, digit) for v, digit in step.placed]
    alike: dict[tuple[str, str], list[int]] = {}
    for v, gone in step.removed:
        left = scene.known(v) & ~gone
        settled = left.bit_count() == 1 and scene.model.variables[v].labels is not None
        fewer = not guarded and 0 < left.bit_count() < gone.bit_count() and _is_plain(left)
        if settled or fewer:
            claim = "", scene.claim(v, left)
        else:
            claim = "cannot be", scene.codes(v, gone)
        alike.setdefault(claim, []).append(v)
    for (verb, what), variables in alike.items():
        if verb and scene.terse:
            verb, what = "", f"not {what}"
        verb = verb or linking_verb(len(variables), what)
        parts.append(f"{scene.names(variables)} {verb} {what}")
    parts.extend(scene.demand(fact) for fact in step.facts)
    return _clauses(parts)


def _is_plain(left: int) -> bool:
    return left.bit_count() <= 2 or left == span(lowest(left), highest(left))


def _clauses(parts: list[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    if any(" and " in part or "," in part for part in parts[:-1]):
        return "; ".join(parts)
    return listing(parts) if parts else ""


def _sentence_for(reason: type[Reason]) -> Sentence[Any]:
    """Imports the words of the reason's own family first, and the others only if it must."""
    if reason not in _sentences:
        family = reason.__module__.removeprefix("stepsolver.techniques.families.").split(".")[0]
        first = (family, "singles")
        for module in sorted(iter_modules(sentences.__path__), key=lambda m: m.name not in first):
            package = import_module(f"{sentences.__name__}.{module.name}")
            for part in walk_packages(getattr(package, "__path__", []), f"{package.__name__}."):
                import_module(part.name)
            if reason in _sentences:
                break
    return _sentences[reason]
