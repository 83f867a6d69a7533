"""Locked candidates, subsets, fish and wings: the exact deduction, proved."""

import pytest

from tests.techniques.pencilled import deduce, losing, pencilled, search

X_WING = "5 r1: r1c2 r1c8; 5 r5: r5c2 r5c8"
SWORDFISH = "5 r1: r1c1 r1c4; 5 r4: r4c4 r4c7; 5 r7: r7c1 r7c7"
JELLYFISH = "5 r1: r1c1 r1c4; 5 r2: r2c2 r2c7; 5 r4: r4c4 r4c7; 5 r7: r7c1 r7c2"


def crossing(rows, columns):
    return " ".join(f"r{row}c{column}" for row in rows for column in columns)


@pytest.mark.parametrize(
    ("id", "position", "removed"),
    [
        ("locked-candidates", {"places": "5 b1: r1c1 r1c2"}, losing(5, crossing("1", "456789"))),
        ("locked-candidates", {"places": "5 r1: r1c1 r1c2"}, losing(5, crossing("23", "123"))),
        (
            "locked-candidates",
            {"places": "5 r1: r1c1 r1c4", "rules": "anti-knight"},
            losing(5, "r2c2 r3c3"),
        ),
        ("naked-pair", {"marks": "r1c1=12 r1c9=12"}, losing(12, crossing("1", "2345678"))),
        (
            "naked-triple",
            {"marks": "r1c1=12 r1c5=23 r1c9=13"},
            losing(123, crossing("1", "234678")),
        ),
        (
            "naked-quad",
            {"marks": "r1c1=12 r1c4=23 r1c5=34 r1c9=14"},
            losing(1234, crossing("1", "23678")),
        ),
        (
            "naked-subset",
            {"marks": "r1c1=12 r1c2=23 r1c3=34 r1c5=45 r1c9=15", "size": 12},
            losing(12345, crossing("1", (4, 6, 7, 8, 10, 11, 12))),
        ),
        (
            "hidden-pair",
            {"places": "1 r1: r1c1 r1c9; 2 r1: r1c1 r1c9"},
            losing(3456789, "r1c1 r1c9"),
        ),
        (
            "hidden-triple",
            {"places": "1 r1: r1c1 r1c5; 2 r1: r1c5 r1c9; 3 r1: r1c1 r1c9"},
            losing(456789, "r1c1 r1c5 r1c9"),
        ),
        (
            "hidden-quad",
            {"places": "1 r1: r1c1 r1c4; 2 r1: r1c4 r1c7; 3 r1: r1c7 r1c2; 4 r1: r1c1 r1c2"},
            losing(56789, "r1c1 r1c2 r1c4 r1c7"),
        ),
        (
            "hidden-subset",
            {
                "places": "; ".join(f"{d} r1: r1c1 r1c2 r1c3 r1c5 r1c9" for d in range(1, 6)),
                "marks": "r1c1=123456 r1c2=12345 r1c3=12345 r1c5=12345 r1c9=12345",
                "size": 12,
            },
            "r1c1=6",
        ),
        ("x-wing", {"places": X_WING}, losing(5, crossing("2346789", "28"))),
        ("swordfish", {"places": SWORDFISH}, losing(5, crossing("235689", "147"))),
        ("jellyfish", {"places": JELLYFISH}, losing(5, crossing("35689", "1247"))),
        ("finned-swordfish", {"places": SWORDFISH + " r7c8"}, losing(5, "r8c7 r9c7")),
        ("finned-jellyfish", {"places": JELLYFISH + " r7c3"}, losing(5, crossing("89", "12"))),
        (
            "simple-colouring",
            {"places": "5 r1: r1c1 r1c5; 5 c5: r1c5 r5c5; 5 r5: r5c5 r5c8"},
            None,
        ),
        (
            "simple-colouring",
            {"places": "5 r1: r1c1 r1c5; 5 c5: r1c5 r5c5; 5 r5: r5c5 r5c2"},
            losing(5, "r2c2 r3c2 r4c1 r6c1"),
        ),
        ("xy-wing", {"marks": "r1c1=12 r1c5=13 r5c1=23"}, "r5c5=3"),
        ("xyz-wing", {"marks": "r1c1=123 r1c5=13 r2c2=23"}, losing(3, "r1c2 r1c3")),
        (
            "w-wing",
            {"marks": "r1c1=12 r5c5=12", "places": "1 r9: r9c1 r9c5"},
            losing(2, "r1c5 r5c1"),
        ),
        ("naked-pair", {"marks": "r1c1=12 r5c5=12"}, None),
        ("x-wing", {"places": X_WING + " r5c5"}, None),
        ("xy-wing", {"marks": "r1c1=12 r1c5=13 r5c1=24"}, None),
        ("w-wing", {"marks": "r1c1=12 r5c5=12", "places": "1 r9: r9c1 r9c5 r9c9"}, None),
    ],
)
def test_pattern(id, position, removed):
    solver = pencilled(**position)
    if removed is None:
        assert search(solver, id) is None
    else:
        assert deduce(solver, id)[:2] == (id, removed)


@pytest.mark.parametrize(
    ("id", "places", "removed"),
    [
        ("skyscraper", "5 r1: r1c1 r1c4; 5 r5: r5c1 r5c5", "r2c5 r3c5 r4c4 r6c4"),
        ("finned-x-wing", X_WING + " r5c9", "r4c8 r6c8"),
        ("two-string-kite", "5 r1: r1c2 r1c8; 5 c1: r2c1 r8c1", "r8c8"),
        ("two-string-kite", "5 r1: r1c2 r1c3 r1c8; 5 c1: r2c1 r3c1 r8c1", "r8c8"),
        ("empty-rectangle", "5 b1: r1c1 r1c2 r2c1 r3c1; 5 c5: r1c5 r8c5", "r8c1"),
        ("turbot-fish", "5 b1: r1c2 r2c1; 5 c5: r1c5 r8c5", "r8c1"),
    ],
)
def test_two_links_are_named_by_their_shape(id, places, removed):
    assert deduce(pencilled(places=places), "turbot-fish")[:2] == (id, losing(5, removed))


def test_a_pair_may_see_each_other_by_a_knights_move():
    _, removed, text = deduce(pencilled("r3c3=12 r4c5=12", rules="anti-knight"), "naked-pair")
    assert {"r3c5=12", "r4c3=12", "r5c3=12"} <= set(removed.split())
    assert text.startswith(
        "r3c3 and r4c5 can only be 1 or 2, and they see each other (by the anti-knight rule)."
    )


def test_a_house_that_is_not_full_need_not_hold_a_digit():
    solver = pencilled("r5c5=1234", rules="unique r1c1-r1c4-r5c5")
    assert search(solver, "locked-candidates") is None
