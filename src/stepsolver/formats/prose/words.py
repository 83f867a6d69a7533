"""A sentence as plain words, by the tables of `words.toml`."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

BREAK = ","
_TOKEN = re.compile(r"[^\W_]++|[,;:.()\[\]{}]")
_ENDINGS = (("s", ""), ("es", ""), ("d", ""), ("ed", ""), ("ing", ""), ("ing", "e"))
_QUOTES = str.maketrans("‘’`´“”", "''''\"\"")


def table(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))


_WORDS = table("words.toml")
FILLER, COMMON, TWISTS, DOUBTS, COLOURS, LOOKS = (
    frozenset(_WORDS[key].split())
    for key in ("filler", "common", "twists", "doubts", "colours", "looks")
)
BINDING = frozenset(_WORDS["binding"].split()) | (TWISTS | DOUBTS).difference(
    _WORDS["chatty"].split()
)
RULE_NAMES = frozenset(_WORDS["rule_names"].split())
_PLAIN = {
    word: line.split()[0] for line in _WORDS["synonyms"].splitlines() for word in line.split()
}


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Matches whole words. COLOUR stands for any colour."""
    source = source.replace("COLOUR", f"(?:{'|'.join(sorted(COLOURS))})")
    return re.compile(rf"(?<!\w)(?:{source})(?:(?<= )|(?!\w))")


FORMS = {form: pattern(nouns) for form, nouns in _WORDS["forms"].items()}
CHANGES_ALL = re.compile(_WORDS["changes_all"].replace("\n", ""))
_SPELLINGS = [(re.compile(old), new) for old, new in _WORDS["spellings"]]
_REWRITES = [(re.compile(old), new) for old, new in _WORDS["rewrites"]]


def plain(sentence: str) -> str:
    """Lower-case words with a space between, and a BREAK wherever a clause may end."""
    text = unicodedata.normalize("NFKD", sentence.translate(_QUOTES)).lower()
    text = "".join(mark for mark in text if not unicodedata.combining(mark))
    for old, new in _SPELLINGS:
        text = old.sub(new, text)
    tokens = (_plain_word(token) for token in _TOKEN.findall(text))
    text = " ".join(token for token in tokens if token)
    for old, new in _REWRITES:
        text, changes = old.subn(new, text)
        text = " ".join(text.split()) if changes else text
    return text


@cache
def words_by_meaning() -> dict[str, set[str]]:
    """Every word that occurs in the phrases of each."""
    found: dict[str, set[str]] = {}
    for phrase in table("phrases.toml")["phrase"]:
        sources = str([phrase.get(key, "") for key in ("name", "needs", "also", "words")])
        words = re.findall(r"(?<![\\<=\w])[a-z]+", sources)
        found.setdefault(phrase["meaning"], set()).update(words)
    return found


@cache
def _vocabulary() -> dict[str, str]:
    listed = (word for words in words_by_meaning().values() for word in words if len(word) > 2)
    return {
        word: word for word in (*listed, *COMMON, *TWISTS, *DOUBTS, *BINDING, *COLOURS)
    } | _PLAIN


@lru_cache(maxsize=4096)
def _plain_word(word: str) -> str:
    if not word[0].isalnum():
        return BREAK
    if word in FILLER:
        return ""
    known = _vocabulary()
    stems = [word, *(word.removesuffix(end) + new for end, new in _ENDINGS if word.endswith(end))]
    found = next((known[stem] for stem in stems if stem in known), None)
    return found or _respelt(stems) or word


def _respelt(stems: list[str]) -> str | None:
    """A long word that is one slip of the finger away from just one known word."""
    near = {
        meant
        for stem in stems
        if 6 <= len(stem) <= 14
        for word, meant in _vocabulary().items()
        if word[0] == stem[0] and _one_slip(stem, word)
    }
    return near.pop() if len(near) == 1 else None


def _one_slip(typed: str, word: str) -> bool:
    if abs(len(typed) - len(word)) > 1:
        return False
    at = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if at is None:  # a doubler is no misspelt double
        return not typed.endswith(("r", "y"))
    a, b = typed[at:], word[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b
