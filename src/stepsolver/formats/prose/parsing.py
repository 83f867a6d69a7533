"""What each sentence of the prose states, and whether all of it was understood."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from stepsolver.formats import limits
from stepsolver.formats.prose.phrases import Statement, is_twisted, statement_of, subject_of
from stepsolver.formats.prose.sentences import Sentence, sentences_of
from stepsolver.formats.prose.words import (
    BINDING,
    BREAK,
    CHANGES_ALL,
    COLOURS,
    COMMON,
    FILLER,
    FORMS,
    pattern,
    plain,
)

_EXAMPLE = re.compile(
    r"(?i)\b(?:e\.? ?g\b|for example|for instance|examples?\b|ex[:.]|such as\b)"
    r"(?:[^();]|\([^()]*+\))*+"
)
_BRACKETS = re.compile(r"\([^()]*+\)")
_JOINTS = (BREAK, "and", "while", "whereas", "ie", "but")
_JOINT = re.compile(r"(?i)[^\w\s']|\b(?:and|while|whereas|ie|but)\b")
_EXCEPTIONS = ("or", "except", "unless", "plus", "minus", "if", "either")
_LONGEST_TAIL = 4
_MOST_PIECES = 24
_CLAUSE, _GUESS, _UNREAD = 1, 30, 1000
_GRAVE_HEADING = pattern("almost|full|negative|anti|ambiguous|toroidal|wrogn|liar|chaos")
_CELL = pattern(r"r\d+c\d+")
_COMMAND = re.compile(r"(?i)\b(?:must|cannot|may not|may only)\b")
_COUNTED = pattern(r"\d+x\d+|r\d+c\d+|(?:each|all|not|exactly) (?:\w+ )?\d+")
_ENGLISH = (FILLER | COMMON | {"i", "me", "my", "she", "her", "he"}) - {
    "a",
    "an",
    "in",
    "so",
    "was",
    "also",
    "do",
    "s",
    "on",
}
_FOG = pattern("fog|correct digit|digit (?:in )?correct|correct place")
_CLUE_FORMS = ("line", "thermo", "arrow", "cage", "dot", "outside", "circle", "letter")
_NOT_JUST_FOG = pattern(
    "sum|differ|consecutive|norepeat|repeat|odd|even|ratio|double|equal|increase|count|product"
    "|greater|less|loop|path|row|column|hidden (?:\\w+ )?(?:line|cage)|shade|at least"
    "|xsum|renban|whisper|modular|entropic|nabner|palindrome|zipper|knight|king"
    r"|all (?:\w+ )+give"
)


@dataclass(frozen=True)
class Parsed:
    text: str
    words: str
    """Its plain words."""
    statements: tuple[Statement, ...] = ()
    understood: bool = True
    """If not, its statements are guesses."""

    def states(self, meaning: str) -> bool:
        return any(said.meaning == meaning for said in self.statements)


def parse(prose: str, known: Collection[str] = ()) -> list[Parsed]:
    """`known` are sentences that need no reading. What is past the limit is left unread."""
    parsed: list[Parsed] = []
    before: Statement | None = None
    cuts = 0
    for sentence in sentences_of(prose[: limits.PROSE_CHARACTERS]):
        if sentence.text in known:
            continue
        pieces = min(len(_JOINT.findall(sentence.text)) + 1, _MOST_PIECES)
        if (cuts := cuts + pieces * (pieces + 1) // 2) > limits.PROSE_CLAUSES:
            parsed.append(Parsed(sentence.text, "", understood=False))
            continue
        if sentence.opens and before:
            before = Statement(before.meaning, only_named=True) if not sentence.heading else None
        parsed.append(_parsed(sentence, before))
        stated = [each for each in parsed[-1].statements if each.meaning != "remark"]
        if stated or not parsed[-1].understood:
            before = stated[-1] if stated else None
    if rest := prose[limits.PROSE_CHARACTERS :].strip():
        parsed.append(Parsed(f"...{rest[:200]}", "", understood=False))
    return parsed


def _parsed(sentence: Sentence, before: Statement | None) -> Parsed:
    heading = plain(sentence.heading)
    titled, unread = _clauses(heading, None) if heading else ([], [])
    is_title = bool(unread) or any(each.passed_over for each in titled)
    titled = [] if is_title else titled
    if heading:
        before = titled[-1] if titled else Statement("", subject_of(heading))
    body = plain(_EXAMPLE.sub("", sentence.body))
    words = " ".join(word for word in f"{heading} {body}".split() if word != BREAK)
    stated, unread = _clauses(body, before)
    if (unread or any(each.passed_over for each in stated)) and not _may_bind(
        sentence.body, body, heading
    ):
        stated, unread = [each for each in stated if not each.passed_over], []
    understood = not unread and not any(each.passed_over for each in stated)
    understood &= not (is_title and _GRAVE_HEADING.search(heading))
    if is_title and sentence.is_apart and _may_bind(sentence.heading, heading, ""):
        understood &= any(each.subject.form == subject_of(heading).form for each in stated)
    if unread and (bare := _BRACKETS.sub("", sentence.body)) != sentence.body:
        # What stands in brackets mostly explains, so the rest is a good guess without it.
        without, left = _clauses(plain(_EXAMPLE.sub("", bare)), before)
        stated, unread = (stated, unread) if left else (without, left)
    if any(_changes_the_rest(piece) for piece in unread):
        stated = [each for each in stated if each.meaning == "sudoku"]
        titled = [each for each in titled if each.meaning == "sudoku"]
    return Parsed(sentence.text, words, (*_still_needed(titled, stated), *stated), understood)


def _still_needed(titled: list[Statement], stated: list[Statement]) -> list[Statement]:
    """A heading's name for a rule gives way to a body that states one about the same shapes."""
    asides = ("remark", "repeats", "distinct")
    forms = {each.subject.form for each in stated if each.meaning not in asides} - {""}
    forms |= {"thermo", "arrow"} if "line" in forms else {"line"} if "thermo" in forms else set()
    meanings = {each.meaning for each in stated}
    return [
        each
        for each in titled
        if not each.only_named or each.meaning in meanings or each.subject.form not in forms
    ]


def _changes_the_rest(piece: str) -> bool:
    """A few words may take back what the rest says: "or less". More are a clause of their own."""
    words = piece.split()
    is_tail = len(words) <= _LONGEST_TAIL or words[0] in _EXCEPTIONS
    return is_tail and words[0] not in ("and", "ie") and is_twisted(words)


def _may_bind(text: str, body: str, heading: str) -> bool:
    if _FOG.search(f"{heading} {body}"):
        names_shapes = any(FORMS[form].search(body) for form in _CLUE_FORMS)
        return names_shapes or bool(_NOT_JUST_FOG.search(body) or CHANGES_ALL.search(body))
    words, written = body.split(), re.findall("[a-z]+", text.lower())
    if len(written) > 4 and _ENGLISH.isdisjoint(written):
        return True
    if BINDING.intersection(words) or COLOURS.intersection(words) or not body.isascii():
        return True
    return bool(
        BINDING.intersection(heading.split()) or _COUNTED.search(body) or _COMMAND.search(text)
    )


def _clauses(text: str, before: Statement | None) -> tuple[list[Statement], list[str]]:
    """The cut into clauses that leaves least unread, and then has fewest clauses."""
    pieces = _pieces(text)
    if len(pieces) > _MOST_PIECES:
        return [], [text]
    best: list[tuple[int, list[Statement], list[str]]] = [(0, [], [])]
    for end in range(1, len(pieces) + 1):
        cost, stated, unread = best[-1]
        ways = [(cost + _UNREAD, stated, [*unread, " ".join(pieces[end - 1])])]
        for start in range(end):
            cost, stated, unread = best[start]
            last = next((each for each in reversed(stated) if each.meaning != "remark"), before)
            words = [word for piece in pieces[start:end] for word in piece]
            clause = " ".join(word for word in words if word not in _JOINTS or word == "and")
            if found := statement_of(clause.removeprefix("and "), last):
                guess = _GUESS * (3 if found.meaning == "remark" else 1)
                price = _CLAUSE + found.only_named + guess * len(found.passed_over)
                ways.append((cost + price, [*stated, _in_sentence(found, stated)], unread))
            elif words[0] == "ie" and last and _CELL.search(clause):  # an example
                ways.append((cost + _GUESS - 1, stated, unread))
        best.append(min(ways, key=lambda way: way[0]))
    return best[-1][1:]


def _in_sentence(found: Statement, earlier: list[Statement]) -> Statement:
    """Within a sentence, "the line" is the line that was spoken of."""
    last = earlier[-1].subject if earlier else found.subject
    if last.form == found.subject.form and not found.subject.colours:
        return replace(found, subject=last)
    return found


def _pieces(text: str) -> list[list[str]]:
    pieces: list[list[str]] = [[]]
    for word in text.split():
        if word in _JOINTS and set(pieces[-1]).difference(_JOINTS):
            pieces.append([])
        if word != BREAK:
            pieces[-1].append(word)
    return [piece for piece in pieces if set(piece).difference(_JOINTS)]
