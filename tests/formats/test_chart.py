import pytest

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import dumps, loads
from stepsolver.puzzle import Cell
from tests.formats.samples import CHART, essence

# By the format: holes 00011 100(00), then skip 1, 4, skip 4, 12, skip 1.
LINK = "https://puzz.link/p?bosanowa/4/2/3gg4jcg"


def test_chart_text():
    chart = loads(CHART)
    assert chart.is_bosanowa and chart.title == "Café steps"
    assert chart.board.symbols == tuple(range(1, 13))
    assert chart.board.holes == {Cell(1, 4), Cell(2, 1), Cell(2, 2)}
    assert chart.givens == {Cell(1, 2): 4, Cell(2, 3): 12}


def test_a_comment_may_hold_a_link():
    assert essence(loads(f"# {LINK}\n{CHART}# {LINK}")) == essence(loads(CHART))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bosanowa\n- 4 -\n- -", "line 3: row 2 has 2 cells"),
        ("bosanowa\n- 14 -", "line 2: .*bosanowa 1-99"),
        ("bosanowa\n-4-", "with spaces between"),
        ("bosanowa 9-1\n-", "backwards"),
        ("bosanowa", "no rows"),
        ("bosanowa\n. .", "no tiles"),
        ("- 4 -\nbosanowa\n- 4 -", "line 2: the line 'bosanowa' goes above"),
        (LINK[:-1], "cut short"),
        (LINK + "4", "damaged"),
        (LINK.replace("3gg4jcg", "3gg0jcg"), "cannot be 0"),
    ],
)
def test_errors(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        loads(text)


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        LINK.replace("puzz.link/p", "pzv.jp/p.html"),
        LINK.replace("wa/", "wa/h/"),
        f"Bosanowa 3: {LINK}\nEnjoy it",
        f"{LINK[:-3]}\n{LINK[-3:]}",
    ],
)
def test_puzzlink_is_read_with_a_stated_range(text):
    chart, expected = loads(text), loads(CHART.replace("1-12", "1-99"))
    assert essence(chart) == essence(expected)
    assert "1 to 99" in chart.warnings[0]
    assert dumps(chart, "puzzlink") == f"{LINK}\n"


def test_puzzlink_keeps_a_range_of_the_charts_own():
    assert dumps(loads(CHART), "puzzlink") == f"{LINK}#range=1-12\n"


def test_puzzlink_holds_large_givens_and_long_skips():
    chart = loads(f"bosanowa 1-999\n16 {'- ' * 45}255 256")
    assert dumps(chart, "puzzlink").endswith("/48/1/0000000000-10zzk-ff+100\n")
    assert essence(loads(dumps(chart, "puzzlink"))) == essence(chart)


def test_a_given_of_unknown_number_is_an_empty_tile():
    assert loads(LINK.replace("jc", "j.")).givens == {Cell(1, 2): 4}


def test_other_puzzlink_types_are_named():
    with pytest.raises(UnsupportedError, match="nurikabe"):
        loads("https://puzz.link/p?nurikabe/2/2/j")


def test_a_chart_of_a_later_version_is_refused():
    assert loads("# chart version: 1\nbosanowa\n- 4 -\n").givens
    with pytest.raises(InvalidInputError, match=r"line 1.*version 2"):
        loads("# chart version: 2\nbosanowa\n- 4 -\n")


def test_words_above_the_heading_are_the_title():
    puzzle = loads("Bosanowa for Monday\nbosanowa\n- 4 -")
    assert (puzzle.title, puzzle.board.cols) == ("Bosanowa for Monday", 3)
