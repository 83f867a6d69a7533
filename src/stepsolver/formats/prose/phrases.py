"""Holds one clause against the phrases of `phrases.toml`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from stepsolver.formats.prose.words import (
    COLOURS,
    COMMON,
    DOUBTS,
    FORMS,
    LOOKS,
    RULE_NAMES,
    TWISTS,
    pattern,
    table,
    words_by_meaning,
)

MOST_PASSED_OVER = 6


@dataclass(frozen=True)
class Subject:
    """The shapes that a clause is about: "thin blue lines"."""

    form: str = ""
    colours: tuple[str, ...] = ()
    looks: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Statement:
    meaning: str
    subject: Subject = Subject()
    values: Mapping[str, str] = field(default_factory=dict)
    """What the named groups of its phrase caught."""
    only_named: bool = False
    passed_over: tuple[str, ...] = ()
    """Words that its phrase does not have. With any, it is a guess."""

    def number(self, *names: str) -> int | None:
        return next((int(self.values[name][:9]) for name in names if name in self.values), None)


@dataclass(frozen=True)
class _Phrase:
    meaning: str
    on: tuple[str, ...] = ()
    name: str = ""
    needs: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    words: str = ""
    unless: str = ""
    implied: str = ""
    cue: str = ""
    on_any_rule: bool = False
    follows: str = ""


@cache
def _phrases() -> list[_Phrase]:
    return [_Phrase(**each) for each in table("phrases.toml")["phrase"]]


def statement_of(clause: str, before: Statement | None) -> Statement | None:
    """The best reading of a clause in plain words. `before` says what a bare "they" would be."""
    found = _readings(clause, before)
    return min(found, key=lambda each: (len(each.passed_over), each.only_named), default=None)


def subject_of(clause: str) -> Subject:
    form = next((form for form, nouns in FORMS.items() if nouns.search(clause)), "")
    return _described(form, clause)


def _readings(clause: str, before: Statement | None) -> Iterator[Statement]:
    for phrase in _phrases():
        if phrase.follows and not (before and before.meaning in phrase.follows.split()):
            continue
        is_stated = bool(phrase.needs) and all(pattern(n).search(clause) for n in phrase.needs)
        is_named = bool(phrase.name and pattern(phrase.name).search(clause))
        is_barred = bool(phrase.unless and pattern(phrase.unless).search(clause))
        if is_stated and not is_barred:
            yield from _reading(phrase, clause, before, is_named)
        elif phrase.cue and (cue := pattern(phrase.cue).search(clause)):
            likeness = replace(phrase, needs=(), also=(*phrase.also, *phrase.needs, phrase.cue))
            for like in _reading(likeness, clause, before, is_named):
                if not is_barred and DOUBTS.isdisjoint(like.passed_over):
                    yield replace(like, passed_over=(*like.passed_over, *[cue[0]] * 2))
        if is_named:
            bare = _Phrase(phrase.meaning, phrase.on, phrase.name, also=("(?<!normal )sudoku",))
            for named in _reading(bare, clause, before, is_named):
                if len(named.passed_over) <= 2 * bool(named.subject.colours):
                    yield replace(named, only_named=True)


def _reading(
    phrase: _Phrase, clause: str, before: Statement | None, is_named: bool
) -> Iterator[Statement]:
    subject = _subject(phrase, clause, before, is_named) if phrase.on else Subject()
    if subject is None:
        return
    used = [pattern(each) for each in (*phrase.needs, *phrase.also, phrase.name) if each]
    matches = [match for each in used for match in each.finditer(clause)]
    foreign = TWISTS - words_by_meaning()[phrase.meaning] - RULE_NAMES - {subject.form}
    if any(foreign.intersection(match[0].split()) for match in matches):
        return  # a wildcard of the phrase took a twist
    if subject.form:
        # The name of another rule tells the form too, but it says more than that.
        nouns = FORMS[subject.form].finditer(clause)
        matches += [noun for noun in nouns if noun[0] not in RULE_NAMES or phrase.on_any_rule]
    values: dict[str, str] = {}
    for name, value in (item for match in matches for item in match.groupdict().items()):
        if value and values.setdefault(name, value) != value and name not in _FLAGS:
            return
    covered = {at for match in matches for at in range(*match.span())}
    allowed = COMMON.union(phrase.words.split(), *([COLOURS, LOOKS] if phrase.on else []))
    words = (word[0] for word in re.finditer(r"\S+", clause) if word.start() not in covered)
    left = tuple(word for word in words if word not in allowed)
    if len(left) <= MOST_PASSED_OVER and not is_twisted(left):
        yield Statement(phrase.meaning, subject, values, passed_over=left)


_FLAGS = ("boxes", "both", "distinct", "numbered")
"""Groups that only say that something was there, in whatever words."""


def is_twisted(words: Sequence[str]) -> bool:
    """Whether these words, left over, are likely to make a rule into another."""
    others = [word for word in words if word not in DOUBTS]
    is_plain = all(word.isalpha() and word not in TWISTS and word not in COLOURS for word in others)
    return not is_plain or len(words) - len(others) > 1


def _subject(
    phrase: _Phrase, clause: str, before: Statement | None, is_named: bool
) -> Subject | None:
    earlier = before.subject if before else Subject()
    form = next((form for form in phrase.on if FORMS[form].search(clause)), None)
    if form is None and earlier.form in phrase.on:
        form = earlier.form
    elif form is None and (is_named or (phrase.implied and pattern(phrase.implied).search(clause))):
        form = phrase.on[0]
    elif form is None and phrase.on == ("line",) and pattern("COLOUR").search(clause):
        form = None if subject_of(clause).form else "line"
    if form is None:
        return None
    subject = _described(form, clause)
    if len(subject.colours) > 1 and form in ("dot", "circle", "square"):
        return None
    goes_on = before and (
        before.meaning in ("", phrase.meaning, *phrase.follows.split())
        or (before.only_named and not is_named)
        or not FORMS[form].search(clause)
    )
    return earlier if goes_on and earlier.form == form and not subject.colours else subject


def _described(form: str, clause: str) -> Subject:
    """Of several colours, those that stand just before the noun."""
    words = clause.split()
    colours = [word for word in words if word in COLOURS]
    noun = FORMS[form].search(clause) if form else None
    if noun and len(set(colours)) > 1 and form != "dot":
        leading = clause[: noun.end()].split()[-5:]
        colours = [word for word in leading if word in COLOURS]
    elif (
        noun
        and form in ("line", "arrow")
        and pattern("COLOUR (?:circle|dot|diamond)").search(clause)
    ):
        colours = [word for word in clause[: noun.end()].split()[-4:] if word in COLOURS]
    if tuple(colours) == ("mint", "green") or tuple(colours) == ("lime", "green"):
        colours = colours[:1]
    return Subject(form, tuple(dict.fromkeys(colours)), LOOKS.intersection(words))
