"""Lists in English, for the clauses that rules write."""

from collections.abc import Iterable


def _listed(items: Iterable[object], joiner: str) -> str:
    *rest, last = list(map(str, items)) or ["nothing"]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def every(items: Iterable[object]) -> str:
    """ "1, 2 and 3"."""
    return _listed(items, "and")


def either(items: Iterable[object]) -> str:
    """ "1, 2 or 3"."""
    return _listed(dict.fromkeys(items), "or")


def no_repeats_in(kinds: Iterable[str]) -> str:
    return f"No digit repeats in {either([f'a {kind}' for kind in kinds])}."
