"""Declares techniques, and finds every one under `families`."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules, walk_packages
from typing import Any, TypeVar

from stepsolver.constraints import ClueRecord, Constraint, Model
from stepsolver.engine import Level, Step, Technique, TechniqueInfo
from stepsolver.techniques import families

Find = TypeVar("Find", bound=Callable[[Any, Any], Step | None])

SiteType = type[Constraint] | type[ClueRecord]

_techniques: list[Technique] = []
_infos: dict[str, tuple[TechniqueInfo, str]] = {}


def variant(id: str, name: str, level: Level, cost: int, idea: str, module: str) -> TechniqueInfo:
    """A technique with no search of its own: another one finds its steps and sets this on them."""
    info = TechniqueInfo(id, name, level, cost, idea)
    known, _ = _infos.setdefault(id, (info, _family(module)))
    if (known.name, known.level) != (name, level):
        raise ValueError(f"two techniques have the id {id!r}")
    return info


def technique(
    id: str,
    name: str,
    level: Level,
    cost: int,
    idea: str,
    *,
    on: SiteType | tuple[SiteType, ...] = (),
    where: Callable[[Any], bool] | None = None,
    when: Callable[[Model], bool] | None = None,
    looks_ahead: bool = False,
    assumes_unique: bool = False,
    skips_swept: bool = False,
) -> Callable[[Find], Find]:
    """Registers a search; `Technique` tells how it is called. Several may share an id."""

    def register(find: Find) -> Find:
        info = variant(id, name, level, cost, idea, find.__module__)
        sites = on if isinstance(on, tuple) else (on,)
        _techniques.append(
            Technique(info, find, sites, where, when, looks_ahead, assumes_unique, skips_swept)
        )
        return find

    return register


@cache
def all_techniques(assume_unique: bool = False) -> tuple[Technique, ...]:
    """Easiest first."""
    every = techniques_of(*(module.name for module in iter_modules(families.__path__)))
    return tuple(t for t in every if assume_unique or not t.assumes_unique)


@cache
def techniques_of(*wanted: str) -> tuple[Technique, ...]:
    """Those of some families, easiest first. The other families are not imported."""
    for family in wanted:
        package = import_module(f"{families.__name__}.{family}")
        for module in walk_packages(getattr(package, "__path__", []), f"{package.__name__}."):
            import_module(module.name)
    found = (t for t in _techniques if _family(t.find.__module__) in wanted)
    return tuple(sorted(found, key=lambda t: (*_rank(t.info), t.find.__module__, t.find.__name__)))


def _family(module: str) -> str:
    return module.removeprefix(f"{families.__name__}.").split(".")[0]


def catalogue() -> list[tuple[TechniqueInfo, str]]:
    """Every technique with its family, easiest first."""
    all_techniques()
    return sorted(_infos.values(), key=lambda entry: _rank(entry[0]))


def _rank(info: TechniqueInfo) -> tuple[Level, int, str]:
    return info.level, info.cost, info.id
