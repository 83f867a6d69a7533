"""A step in words: the argument that its reason's sentence gives, then the conclusion."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules, walk_packages
from typing import Any, NamedTuple, TypeVar

from stepsolver.engine import Reason
from stepsolver.explain import sentences
from stepsolver.explain.scene import Scene
from stepsolver.explain.words import capitalised, listing

R = TypeVar("R", bound=Reason)


class Told(NamedTuple):
    """Whole sentences. A hint withholds `conclusion` when it is the placement."""

    argument: str
    conclusion: str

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
    if isinstance(told, Told):
        return Told(capitalised(told.argument), told.conclusion)
    concluded = conclusion(scene)
    return Told(capitalised(told), f"So {concluded}." if concluded else "")


def conclusion(scene: Scene, guarded: bool = False) -> str:
    """What the step concludes, as one clause. Empty for a step that only breaks.

    When `guarded`, it tells what goes and never what is left.
    """
    step = scene.step
    parts = [f"{scene.name(v)} is {digit}" for v, digit in step.placed]
    alike: dict[tuple[str, str], list[int]] = {}
    for v, gone in step.removed:
        left = scene.known(v) & ~gone
        if not guarded and left and left.bit_count() < gone.bit_count():
            claim = "", scene.being(v, left).removeprefix(f"{scene.name(v)} is ")
        else:
            claim = "cannot be", scene.codes(v, gone)
        alike.setdefault(claim, []).append(v)
    for (verb, what), variables in alike.items():
        verb = verb or ("is" if len(variables) == 1 else "are each")
        parts.append(f"{scene.names(variables)} {verb} {what}")
    parts.extend(scene.demand(fact) for fact in step.facts)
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
