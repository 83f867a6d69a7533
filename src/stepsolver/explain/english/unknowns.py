"""The letters that a step's totals and unknown digits go by."""

from collections import Counter
from collections.abc import Sequence

from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import listing
from stepsolver.statements import Holds, Statement, Total, every_statement
from stepsolver.statements.letters import Called

_LETTERS = [f"{letter}{turn}" for turn in ("", *range(2, 20)) for letter in "TUWYZ"]
"""V and X are clues."""


def name_totals(statements: Sequence[Statement], voice: Voice) -> list[str]:
    """A total gets a letter if it is spoken of again, or beside another. In an idea it keeps that
    letter, and needs none while it is "the total" of the title's clue, outside any equation."""
    spoken = [each.claim for each in every_statement(statements) if not each.silent]
    mentions = Counter(v for claim in spoken for v in claim.variables)
    totals = [v for v in mentions if voice.model.variables[v].role == "total"]
    equations = (c for c in spoken if isinstance(c, Total | Holds) and c.variables[1:])
    terms = {v for claim in equations for v in claim.variables}
    if voice.terse:
        totals = [v for v in totals if v in terms or not voice.goes_by_role(v)]
    else:
        are_compared = len(terms.intersection(totals)) > 1
        totals = [v for v in totals if mentions[v] > 1 or (are_compared and v in terms)]
    fresh = (v for v in totals if v not in voice.short_names)
    letters = dict(zip(fresh, _LETTERS[len(voice.short_names) :], strict=False))
    meanings = [f"{letter} be {voice.name(v)}" for v, letter in letters.items()]
    voice.short_names |= letters
    voice.named |= {c.clue for c in voice.sums if not letters.keys().isdisjoint(c.variables)}
    return [f"Let {listing(meanings)}."] if meanings else []


def take_letters(statements: Sequence[Statement], voice: Voice) -> None:
    """A digit that a step is about goes by its letter."""
    called = next((s.claim for s in statements if isinstance(s.claim, Called)), Called(()))
    voice.letters = dict(zip(called.variables, called.letters, strict=True))
    voice.lettered = {v: voice.letters[v] for v in called.by_letter}
    voice.lettered = voice.with_letters(called.compared)
