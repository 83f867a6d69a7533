"""Lists and numbers in English."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def listing(items: Iterable[object], joiner: str = "and") -> str:
    """ "a, b and c". An empty list is a fault in the sentence that asked for it."""
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def number_word(count: int) -> str:
    return _SMALL[count] if 0 <= count < len(_SMALL) else str(count)


def counted(count: int, noun: str, plural: str = "") -> str:
    """ "one cell", "three cells"."""
    return f"{number_word(count)} {noun if count == 1 else plural or noun + 's'}"


def a_digit(digit: int) -> str:
    """ "a 7", "an 8"."""
    return f"an {digit}" if str(digit)[0] == "8" or digit in (11, 18) else f"a {digit}"


def capitalised(text: str) -> str:
    """For the start of a sentence. A cell's name keeps its small r."""
    return text if text[:1] == "r" and text[1:2].isdigit() else text[:1].upper() + text[1:]


def numbers(values: Iterable[int], joiner: str = "or") -> str:
    """Rising numbers, with a run of four or more as a range: "1, 3 or 5 to 9"."""
    return _numbers(tuple(values), joiner)


@lru_cache(maxsize=1 << 11)
def _numbers(values: tuple[int, ...], joiner: str) -> str:
    if len(values) > 5 and values == tuple(range(values[0], values[-1] + 1, 2)):
        kind = "odd" if values[0] % 2 else "even"
        lead = f"an {kind} number" if joiner == "or" else f"the {kind} numbers"
        return f"{lead} from {values[0]} to {values[-1]}"
    runs: list[list[int]] = []
    for value in values:
        if runs and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    parts = [[f"{run[0]} to {run[-1]}"] if len(run) >= 4 else list(map(str, run)) for run in runs]
    return listing((part for run in parts for part in run), joiner)


def summation(terms: Iterable[int | str]) -> str:
    """ "r1c1+r1c2−3". Terms of several words are set apart with spaces."""
    parts = [("−", -t) if isinstance(t, int) and t < 0 else ("+", t) for t in terms]
    gap = " " * any(" " in str(term) for _, term in parts)
    rest = "".join(f"{gap}{sign}{gap}{term}" for sign, term in parts[1:])
    return f"{'−' * (parts[0][0] == '−')}{parts[0][1]}{rest}" if parts else ""


def amount(low: int, high: int, most: int) -> tuple[str, bool]:
    """ "at least two", out of `most`; and whether its verb is in the singular."""
    if low == high:
        return f"exactly {number_word(low)}" if low else "none", low <= 1
    if high >= most:
        return f"at least {number_word(low)}", low == 1
    if low <= 0:
        return f"at most {number_word(high)}", high == 1
    return f"{number_word(low)} to {number_word(high)}", False


def all_of(count: int) -> str:
    return "it" if count == 1 else "both" if count == 2 else f"all {number_word(count)}"


def plural(noun: str) -> str:
    if noun.endswith(("x", "ss")):
        return f"{noun}es"
    return noun if noun.endswith("s") else f"{noun}s"


def clauses(parts: Sequence[str]) -> str:
    """Clauses as one. Long ones are kept apart by more than a comma."""
    if len(parts) <= 1:
        return "".join(parts)
    if all(part.count(" ") <= 2 for part in parts):
        return listing(parts)
    return ", and ".join(parts) if len(parts) == 2 else f"{'; '.join(parts[:-1])}; and {parts[-1]}"


def printable(text: str) -> str:
    """Text from a file, on one line and without the control codes that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
