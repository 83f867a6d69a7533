"""The tricks of lines and marked cells, each in a small position."""

import pytest

from stepsolver.constraints import Count
from stepsolver.constraints.bits import mask_of
from stepsolver.engine import Level
from stepsolver.proof import check_trace
from tests.techniques.families.stepping import found, step_of, taken
from tests.techniques.pencilled import pencilled

WHISPER = "whispers r1c1-r1c2-r1c3 gap 5"
BETWEEN = 'between r1c2-r1c3-r1c4-r1c5-r1c6 ends ["r1c1","r1c7"]'
ARROW = 'pointing-arrow cell r5c5 ray ["r5c4","r5c3","r5c2"] target "source" source '
GAUGE = 'pressure-gauge type "high" cell r2c2 neighbours ["r1c1","r1c2","r1c3","r2c1","r2c3"]'
VAULT = 'vault r1c1-r1c2 neighbours ["r5c5","r5c6"]'
FIVE = "r1c1-r1c2-r1c3-r1c4-r1c5"
STAIRS = "r1c1≠6/7/8/9; r1c2≠1/7/8/9; r1c3≠1/2/8/9; r1c4≠1/2/3/9; r1c5≠1/2/3/4"
NO_ONES = " ".join(f"r1c{column}=23456789" for column in range(3, 10))

STEPS = [
    (
        "thermo-bounds",
        "thermo r1c1-r1c2-r1c3",
        "",
        "r1c1≠8/9; r1c2≠1/9; r1c3≠1/2",
        "r1c1 is at most 7",
    ),
    ("thermo-bounds", "slow-thermo r1c1-r1c2-r2c4", "r1c1=89", "r1c2=9; r2c4=9", "r1c1 < r1c2"),
    ("thermo-bounds", f"thermo {FIVE}", "", STAIRS, "the next 2 to 6, and so on to 5 to 9 in r1c5"),
    ("thermo-bounds", "thermo r1c1-r1c2-r1c3", "r1c1=9", "", "r1c2 would have to be at least 10"),
    ("partner-digits", "kropki r1c1-r1c2 white", "r1c1=2", "r1c2≠2/4/5/6/7/8/9", "r1c2 is 1 or 3"),
    ("class-pattern", "parity r1c1-r1c2-r1c3", "r1c1=24 r1c3=13", "", "alternate"),
    ("listed-digits", "quadruple r1c1-r1c2 digits [1,2]", "r1c1=89", "", "needs 1 and 2"),
    ("spread-copies", "quadruple r1c1-r1c2 digits [5,5]", "", "", "only one in row 1"),
    ("whisper-middle", WHISPER, "", "r1c1≠5; r1c2≠5; r1c3≠5", "at least 5"),
    ("whisper-polarity", WHISPER, "r1c1=12", "r1c2≠1/2/3/4/5; r1c3≠5/6/7/8/9", "alternate"),
    ("too-few-partners", WHISPER, "", "r1c2≠4/6", "both 9"),
    ("dot-digits", "kropki r1c1-r1c2 black", "", "r1c1≠5/7/9; r1c2≠5/7/9", "1:2"),
    ("class-pattern", "parity r1c1-r1c2-r1c3", "r1c1=24", "r1c2≠2/4/6/8; r1c3≠1/3/5/7/9", "odd"),
    (
        "class-pattern",
        "entropic r1c1-r1c2-r1c3-r1c4",
        "r1c1=12 r1c2=123456",
        "r1c2≠1/2/3; r1c3≠1/2/3/4/5/6; r1c4≠4/5/6/7/8/9",
        "take turns",
    ),
    (
        "between-range",
        'between r1c2 ends ["r1c1","r1c3"]',
        "r1c1=3 r1c3=67",
        "r1c2≠1/2/3/7/8/9",
        "r1c2 is 4, 5 or 6",
    ),
    ("line-ends", BETWEEN, "", "r1c1≠4/5/6", "As the high end"),
    ("ends-apart", BETWEEN, "", "r1c1 and r1c7 differ by at least 6", "see each other"),
    ("lockout-range", 'lockout r1c2 ends ["r1c1","r1c3"] gap 4', "", "r1c2≠5", "at least 4"),
    (
        "nabner-spread",
        "nabner r1c1-r1c2-r1c3-r1c4",
        "",
        "r1c1, r1c2, r1c3 and r1c4 hold different digits, no two of them consecutive",
        "see each other",
    ),
    (
        "listed-digits",
        "quadruple r1c1-r1c2-r2c1 digits [1,2]",
        "r1c1=89",
        "r1c2≠3/4/5/6/7/8/9; r2c1≠3/4/5/6/7/8/9",
        "needs 1 and 2, which can only be in r1c2 and r2c1",
    ),
    (
        "spread-copies",
        "quadruple r1c3-r1c4-r2c3-r2c4 digits [5,5]",
        "r1c5=12 r1c6=12 r1c7=34 r1c8=34 r1c9=67",
        "r1c1≠5; r1c2≠5",
        "two 5s",
    ),
    (
        "circle-sum",
        "counting-circles r1c1-r2c4-r3c7-r4c2",
        "",
        "the digit 2≠in the circles",
        "1+3 or 4",
    ),
    (
        "circle-houses",
        "counting-circles r1c1-r1c5-r1c9-r2c4-r2c8",
        "",
        "the digit 3≠in the circles",
        "row 1 and row 2",
    ),
    (
        "circle-variety",
        "counting-circles r1c1-r1c5-r4c4",
        "",
        "the digit 1≠in no circle; the digit 2≠in no circle; the digit 3≠in the circles",
        "digits are 1+2",
    ),
    (
        "forced-copies",
        "counting-circles r1c1-r1c2-r5c5-r9c9",
        NO_ONES,
        "the digit 1≠in no circle",
        "ow 1",
    ),
    ("gauge-reading", GAUGE, "", "r2c2≠2", "needs two 1s"),
    (
        "reverse-index",
        'index r1c1 axis "column"',
        "r1c1=234567",
        "r1c8≠1; r1c9≠1",
        "column of the 1",
    ),
    (
        "index-thirds",
        'index r1c1-r2c1 axis "column"',
        "",
        "r1c1 and r2c1 are in different groups",
        "box 1, box 2 and box 3",
    ),
    ("pointed-copy", ARROW + "r4c4", "r5c5=123", "r5c5≠1", "r4c4 sees r5c4"),
    ("impossible-case", 'extremum r5c5 type "max" exhaustive true', "", "r1c1≠9", "greater"),
    (
        "line-palette",
        "limited-digits r1c1-r1c2-r4c4 max 2",
        "r1c1=12 r1c2=23",
        "r4c4≠4/5/6/7/8/9",
        "repeats one of them",
    ),
    ("line-twin", "limited-digits r1c1-r1c2-r4c2 max 2", "", "r1c1 and r4c2 are equal", "r1c2"),
    (
        "mate-places",
        "flat-mates digit 5 above 1 below 9",
        "r1c4=1234 r1c5=1234 r1c6=1234 r1c7=6789 r1c8=6789 r1c9=6789",
        "r1c1≠9",
        "then r2c2 is 9",
    ),
    ("zipper-centre", "zipper r1c1-r1c2-r1c3-r1c4-r1c5", "", "r1c3≠1/2/3/4", "only 1, 2 and 3"),
    (
        "room-for-others",
        'tardis cell r2c2 neighbours ["r1c2","r2c1"]',
        "",
        "r2c2≠1/2",
        "make them both 1",
    ),
    (
        "room-for-others",
        "thermo r1c1-r2c1-r3c2\nthermo r1c3-r2c3-r3c2",
        "",
        "r3c2≠1/2/3/4",
        "only 1, 2 and 3",
    ),
    ("three-in-a-row", "summit r1c1-r1c2-r1c3", "r1c1=12 r1c2=56", "r1c3≠1/2/3/4/5", "one way"),
]

NO_STEPS = [
    ("zipper-centre", "zipper r1c3-r2c4-r4c5", ""),
    ("too-few-partners", "whispers r1c3-r2c4-r4c5 gap 5", ""),
    ("ends-apart", 'between r2c4-r4c5 ends ["r1c3","r5c6"]', ""),
    ("line-twin", "limited-digits r1c1-r1c2-r4c4 max 2", ""),
    ("whisper-middle", f"not {WHISPER}", ""),
]


@pytest.mark.parametrize(("id", "rules", "marks", "conclusion", "words"), STEPS)
def test_step(id, rules, marks, conclusion, words):
    concluded, text = found(id, rules, marks)
    assert concluded == conclusion
    assert words in text


@pytest.mark.parametrize(("id", "rules", "marks"), NO_STEPS)
def test_no_step_where_the_idea_does_not_hold(id, rules, marks):
    assert step_of(pencilled(marks, rules=rules), id) is None


DOTS = "kropki r1c1-r1c2 black\nkropki r1c2-r1c3 black"
NON_CONSECUTIVE = 'negative relations [{"op":"difference","value":1}] except []'
NO_FIVES = " ".join(f"r1c{column}=12346789" for column in range(3, 10))
LEFT = [
    (DOTS, "", Level.MEDIUM, 1, [2, 4]),
    (DOTS, "", Level.HARD, 8, [1, 3, 5, 6, 7, 8, 9]),
    ('tardis cell r2c2 neighbours ["r1c2","r2c1"]', "", Level.MEDIUM, 10, range(3, 10)),
    (ARROW + "r1c9", "r5c5=12 r1c9=7", Level.HARD, 36, [1, 2, 3, 4, 5, 6, 8, 9]),
    (NON_CONSECUTIVE, NO_FIVES, Level.MEDIUM, 0, [1, 2, 3, 5, 7, 8, 9]),
    (VAULT, "r1c1=12 r5c5=12", Level.MEDIUM, 4, range(3, 10)),
]


@pytest.mark.parametrize(("rules", "marks", "level", "cell", "digits"), LEFT)
def test_general_techniques_read_clues_that_have_no_trick(rules, marks, level, cell, digits):
    trace = pencilled(marks, rules=rules).run(level)
    assert trace.state.masks[cell] == mask_of(digits)
    assert check_trace(trace) == []


def test_a_reading_takes_all_that_its_houses_can_give():
    gauge = 'pressure-gauge type "high" cell r5c5 neighbours ["r1c1","r1c2","r1c3","r9c8","r9c9"]'
    solver = pencilled("r5c5=4 r1c1=1289 r1c2=1289 r1c3=1289", rules=gauge)
    taken(solver, "settled-case")
    concluded, text = taken(solver, "spread-digits")
    assert "r1c4≠1/2" in concluded
    assert "r9c8≠4/5/6/7/8/9" in concluded
    assert "four cells" in text


def test_a_bremban_holds_a_digit_between_two_of_its_own():
    solver = pencilled("r1c1=12 r2c4=45", rules="bremban r1c1-r2c4-r3c7")
    facts = solver.run(Level.BASIC).state.facts
    assert any(isinstance(fact, Count) and set(fact.masks) == {1 << 3} for fact in facts)


def test_a_digit_with_no_partner_is_said_once_for_every_clue_of_the_sort():
    _, text = found("whisper-middle", f"{WHISPER}\nwhispers r5c1-r5c2-r5c3 gap 5")
    assert text.endswith("so no cell there is 5.")
    assert "r5c2" not in text
