import pytest

from stepsolver.explain.english.words import a_digit, listing, numbers, printable, summation


@pytest.mark.parametrize(
    ("values", "text"),
    [([5], "5"), ([1, 2, 3], "1, 2 or 3"), ([1, 3, 4, 5, 6, 9], "1, 3 to 6 or 9")],
)
def test_long_runs_become_ranges(values, text):
    assert numbers(values) == text


def test_an_empty_list_is_an_error():
    with pytest.raises(ValueError, match="not enough values"):
        listing([])


def test_sums_are_spaced_only_for_wordy_terms():
    assert summation(["r1c1", "r1c2", -3]) == "r1c1+r1c2−3"
    assert summation(["r1c1", "the total", -3]) == "r1c1 + the total − 3"


def test_articles():
    assert [a_digit(digit) for digit in (1, 8, 11, 12)] == ["a 1", "an 8", "an 11", "a 12"]


def test_control_codes_are_blanked():
    assert printable("a\x1b[31mb\n") == "a [31mb "
