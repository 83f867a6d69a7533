"""Lists and numbers in English."""

from collections.abc import Iterable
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
    runs: list[list[int]] = []
    for value in values:
        if runs and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    parts = [[f"{run[0]} to {run[-1]}"] if len(run) >= 4 else list(map(str, run)) for run in runs]
    return listing((part for run in parts for part in run), joiner)


def summation(terms: Iterable[object]) -> str:
    """ "r1c1+r1c2−3". Terms of several words are set apart with spaces."""
    parts = list(map(str, terms))
    gap = " " * any(" " in part for part in parts)
    return f"{gap}+{gap}".join(parts).replace(f"+{gap}-", f"−{gap}")


def printable(text: str) -> str:
    """Text from a file, on one line and without the control codes that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def linking_verb(subjects: int, claim: str) -> str:
    """ "is 5", "are not 5", "are each 5 or 6"."""
    if subjects == 1:
        return "is"
    return "are" if claim.startswith(("not ", "at ")) or claim.isalpha() else "are each"


def prose(*sentences: str) -> str:
    """Whole sentences from clauses, leaving out the empty ones."""
    return " ".join(f"{capitalised(clause)}." for clause in sentences if clause)
