"""Reads a walkthrough's sentences as a sceptic would, and holds what they state against the board.

It works from the words alone. What a step gives as known must be so among the candidates at that
step; what it concludes, and every equation, must be so in the answer; arithmetic must add up.
Sentences under a supposition are checked for arithmetic and form only.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from stepsolver.api.walkthrough import Walkthrough
from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, lowest, mask_of, span
from stepsolver.engine import Trace

CELL = r"r\d+c\d+"
CELLS = rf"{CELL}(?:(?:, | and ){CELL})*"
_RUN_OF_CELLS = re.compile(r"r(\d+)(?:–(\d+))?c(\d+)(?:–(\d+))?")
RUN = r"\d+(?: to \d+)?"
DIGITS = (
    rf"{RUN}(?:(?:, {RUN})* (?:or|and) {RUN})?(?![\d+/×−-]| (?:or more|or less|apart|cage|in ))"
)
TERM = rf"(?:\d+×)?{CELL}|\d+"
SIDE = rf"(?:{TERM})(?:[+−](?:{TERM}))*"
HOUSE = r"(?:[Rr]ow|[Cc]olumn|[Bb]ox) \d+"

# A cell after one of these words is part of a longer subject, as in "the gap to r1c1 is 2".
_SUBJECT = r"(?:^|(?<=[,;:] )|(?<=\bAs )|(?<=\bas )|(?<=\bSo )|(?<=\bso )|(?<=[Bb]ut )|(?<=, and ))"
_STATE = re.compile(
    rf"{_SUBJECT}({CELLS})(=| is | are each | are | can only be | cannot be )"
    rf"(not |at most |at least )?({DIGITS})"
)
_NAMED = "".join(
    rf"(?<!{word} )" for word in ("of", "at", "to", "from", "row", "column", "without", "[+−=]")
)
_EQUATION = re.compile(rf"(?<![\w+−×=-]){_NAMED}({SIDE}) ?= ?({SIDE})(?![\w+−×]| [+−×])")
_PLACES = re.compile(rf"({HOUSE}) needs an? (\d+), which can only go in ((?:{CELL}|, | or )+)")
_LOCKED = re.compile(rf"({HOUSE}) needs an? (\d+), and its only places for one are in ({HOUSE})")
_SEES = re.compile(rf"^({CELL}) sees ({DIGITS})")
_COPIES = re.compile(rf"[Tt]he (\d+)s? at ({CELLS}) sees? ")
_COMBINATIONS = re.compile(r"[Tt]he (\d+) cage at \S+ has (\w+) different digits.*? it is ([^.]+)")
_SUPPOSING = re.compile(
    r"\b(if|suppos\w+|would|were|either|otherwise|unless|just when|whichever|case|then|"
    r"other way round|one of|none of|two of|three of|with an? \d|with \d|to be|fails|as \d|"
    r"is \d[\d, or]* or r\d+c\d+)\b",
    re.IGNORECASE,
)
_INFERRING = re.compile(
    r"\b(so|seeing|leaves|leaving|makes|gives|get|spare|allow)\b", re.IGNORECASE
)
_MALFORMED = re.compile(
    r"\S  +\S|\S [.,;]|\b(?:or|and|only)[.,;](?! which)|\(\)|\bNone\b(?! )|[{}_]|\bv\d+\b"
)
_COUNTS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


@dataclass
class Reader:
    model: Model
    answer: dict[str, int]
    masks: list[int]
    """The candidates before the step that is being read."""
    checked: Counter[str]
    is_idea: bool = False
    """An idea's later premises are its earlier conclusions, so all are held against the answer."""

    def faults(self, text: str) -> Iterator[str]:
        text = _RUN_OF_CELLS.sub(_spelt_out, text)
        yield from (f"malformed at {found[0]!r}" for found in _MALFORMED.finditer(text))
        supposing = "\n" in text
        sentences = re.split(r"(?<=\.)\s+", text)
        for sentence in sentences:
            # What follows a supposition stays under it until the step concludes.
            concluding = sentence.startswith("So ") and (
                "\n" not in text or sentence is sentences[-1]
            )
            supposing = bool(_SUPPOSING.search(sentence)) or (supposing and not concluding)
            yield from self._equations(sentence, supposing)
            if not supposing:
                yield from self._states(sentence)
                yield from self._houses(sentence)
                yield from self._sights(sentence)
                yield from self._combinations(sentence)

    def _held(self, kind: str, holds: bool, claim: str) -> Iterator[str]:
        self.checked[kind] += 1
        if not holds:
            yield f"{kind}: {claim!r} is not so"

    def _index(self, cell: str) -> int:
        return next(v for v, each in enumerate(self.model.variables) if each.name == cell)

    def _states(self, sentence: str) -> Iterator[str]:
        for found in _STATE.finditer(sentence):
            cells, verb, sense, digits = found.groups()
            allowed = _mask(digits)
            if sense == "at most ":
                allowed = span(0, int(digits.split()[0]))
            elif sense == "at least ":
                allowed = -1 << int(digits.split()[0])
            elif sense or verb == " cannot be ":
                allowed = ~allowed
            names_its_source = sentence[found.end() :].startswith(" (")
            inferred = (
                self.is_idea or names_its_source or _INFERRING.search(sentence[: found.start()])
            )
            for cell in re.findall(CELL, cells):
                left = 1 << self.answer[cell] if inferred else self.masks[self._index(cell)]
                kind = "conclusion" if inferred else "candidates"
                yield from self._held(kind, not left & ~allowed, found[0])

    def _equations(self, sentence: str, supposing: bool) -> Iterator[str]:
        for found in _EQUATION.finditer(sentence):
            has_cells = re.search(CELL, found[0])
            if not (has_cells and supposing):
                holds = self._value(found[1]) == self._value(found[2])
                yield from self._held("equation" if has_cells else "arithmetic", holds, found[0])

    def _value(self, side: str) -> int:
        total = 0
        for sign, times, term in re.findall(rf"([+−]?)(?:(\d+)×)?({CELL}|\d+)", side):
            value = int(times or 1) * (int(term) if term.isdigit() else self.answer[term])
            total += -value if sign == "−" else value
        return total

    def _house(self, name: str) -> set[int]:
        return {v for h in self.model.houses if h.clue.name == name.lower() for v in h.variables}

    def _houses(self, sentence: str) -> Iterator[str]:
        for found in (*_PLACES.finditer(sentence), *_LOCKED.finditer(sentence)):
            house, digit, where = found.groups()
            places = {v for v in self._house(house) if self.masks[v] >> int(digit) & 1}
            said = self._house(where) or set(map(self._index, re.findall(CELL, where)))
            yield from self._held("places", places <= said, found[0])

    def _sights(self, sentence: str) -> Iterator[str]:
        if found := _SEES.match(sentence):
            peers = bits(self.model.peers[self._index(found[1])])
            seen = {self.masks[v] for v in peers}
            holds = all(1 << digit in seen for digit in bits(_mask(found[2])))
            yield from self._held("sight", holds, found[0])
        for found in _COPIES.finditer(sentence):
            masks = {self.masks[self._index(cell)] for cell in re.findall(CELL, found[2])}
            yield from self._held("sight", masks == {1 << int(found[1])}, found[0])

    def _combinations(self, sentence: str) -> Iterator[str]:
        if found := _COMBINATIONS.search(sentence):
            listed = [list(map(int, way.split("+"))) for way in re.findall(r"[\d+]+", found[3])]
            count = _COUNTS.index(found[2]) if found[2] in _COUNTS else int(found[2])
            holds = all(sum(way) == int(found[1]) and len(set(way)) == count for way in listed)
            yield from self._held("combinations", holds and 0 < len(listed) <= 12, found[0])


def _spelt_out(run: re.Match[str]) -> str:
    top, bottom, left, right = run.groups()
    rows, cols = range(int(top), int(bottom or top) + 1), range(int(left), int(right or left) + 1)
    return ", ".join(f"r{row}c{col}" for row in rows for col in cols)


def _mask(digits: str) -> int:
    runs = re.findall(r"(\d+)(?: to (\d+))?", digits)
    return mask_of(d for low, high in runs for d in range(int(low), int(high or low) + 1))


def positions(trace: Trace) -> list[list[int]]:
    """The candidates before each step."""
    state = trace.replayed([]).state
    found = []
    for step in trace.steps:
        found.append(state.masks[:])
        state.apply(step)
    return found


def false_claims(solved: Walkthrough, checked: Counter[str]) -> list[str]:
    """In the steps' own texts and in the printed passages. Adds what it checks to `checked`."""
    whole = solved._story
    # A cell's shading has the cell's name, and comes after it.
    settled = list(zip(whole.trace.model.variables, whole.trace.state.masks, strict=True))
    answer = {each.name: lowest(mask) for each, mask in reversed(settled)}
    faults = []
    for story in whole.chapters:
        before, model = positions(story.trace), story.trace.model
        texts = [(step, step.at, step.text, False) for step in story.steps]
        texts += [(p.steps[0], p.steps[-1].at, p.text, True) for p in story.passages]
        faults += [
            f"step {step.id} ({step.technique}): {fault} in: {text}"
            for step, at, text, is_idea in texts
            for fault in Reader(model, answer, before[at], checked, is_idea).faults(text)
        ]
    return faults
