"""Sentences to statements."""

import random
from pathlib import Path

import pytest

from stepsolver.formats import limits
from stepsolver.formats.drawings.meanings import MEANINGS
from stepsolver.formats.prose.parsing import parse
from stepsolver.formats.prose.words import table

_BLOCKS = (Path(__file__).parent / "wordings.txt").read_text("utf-8").split("\n=")[1:]
WORDINGS = [(block.split("\n")[0].split(), block.strip("\n").split("\n")[1:]) for block in _BLOCKS]


def meanings(prose):
    return [said.meaning for each in parse(prose) for said in each.statements]


@pytest.mark.parametrize(("meant", "sentences"), WORDINGS, ids=[str(m) for m, _ in WORDINGS])
def test_wordings(meant, sentences):
    for sentence in sentences:
        asides = {"remark", "repeats"} | ({"distinct"} if "cage-sum" in meant else set())
        assert all(each.understood for each in parse(sentence)), sentence
        assert set(meanings(sentence)) - asides == set(meant), sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "The digit in a circle is the average of the digits along its arrow.",
        "Digits along an arrow do not sum to the digit in the circle.",
        "Digits in a cage sum to the clue, or less.",
        "Digits in a cage sum to a prime number.",
        "Digits joined by a white dot are not consecutive.",
        "Only the odd digits on a thermometer increase from the bulb.",
        "Exactly one clue of each kind is lying.",
        "Every 5 is next to a 6.",
        "Ziffern im Abstand eines Springerzuges sind verschieden.",
        "The fog hides a renban line.",
    ],
)
def test_another_rule_is_not_taken_for_the_usual_one(sentence):
    (parsed,) = parse(sentence)
    assert not parsed.understood
    assert not [said for said in parsed.statements if not said.passed_over]


@pytest.mark.parametrize(
    "sentence",
    [
        "Arrows sum to their circles, i.e. every tip repeats its circle.",
        "Cages show their sums (e.g. 7), and each has a prime.",
        "Full Kropki: a white dot joins consecutive digits.",
    ],
)
def test_no_rule_hides_in_an_aside(sentence):
    assert not parse(sentence)[0].understood


def test_a_bare_line_is_not_lost_as_a_heading():
    assert meanings("Anti-knight\nCages show their sums.") == ["anti-knight", "cage-sum"]
    assert not parse("Anti-bishop\nCages show their sums.")[0].understood


def test_a_colour_carries_over_from_a_heading_or_a_naming():
    for prose in (
        "Orange lines: adjacent digits differ by at least 4.",
        "Orange lines are Dutch whispers. Adjacent digits on them differ by at least 4.",
    ):
        said = parse(prose)[-1].statements[-1]
        assert (said.subject.colours, said.number("gap")) == (("orange",), 4)


def test_prose_past_the_limit_is_left_unread():
    assert not parse("Have fun. " * (limits.PROSE_CHARACTERS // 10) + "Have fun.")[-1].understood


def test_every_phrase_has_a_meaning():
    read_elsewhere = {"sudoku", "digits", "regions", "repeats", "remark"}
    phrased = {each["meaning"] for each in table("phrases.toml")["phrase"]}
    assert phrased - read_elsewhere == set(MEANINGS)


def test_a_twist_anywhere_is_noticed():
    rng = random.Random(1)
    binding = [sentence for meant, sentences in WORDINGS if meant for sentence in sentences]
    for sentence in rng.sample([each for each in binding if "e.g." not in each], 120):
        words = sentence.split()
        words.insert(rng.randrange(len(words)), rng.choice(["average", "prime", "unshaded"]))
        assert not all(each.understood for each in parse(" ".join(words))), words
