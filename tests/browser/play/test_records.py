"""The clock, the named best and the browser's storage. The page's time moves only when told to."""

import json
from pathlib import Path

import pytest

import stepsolver
from tests.browser.play.player import CHART, KEY, answer, expect

MARKUP = "<img src=x><b>&lt;"


@pytest.fixture
def wait(player):
    clock = player.page.clock
    clock.install(time=0)
    clock.pause_at(3600)
    return lambda seconds: clock.fast_forward(seconds * 1000)


def claim(player, name):
    player.page.fill("#claim-name", name)
    player.keys("Enter")


def test_the_first_clock_never_pauses(player, wait):
    page = player.page
    player.open()
    wait(10)
    cell, digit = next(iter(answer(CHART).items()))
    player.enter({cell: digit})
    player.reload()
    assert player.label(cell).split(", ")[1] == str(digit)
    wait(10)
    player.keys("r")
    player.sees("#clock", "0:20")
    player.keys("Escape")
    player.sees(".card:focus", "Clock running")
    wait(45)
    player.open()
    player.solve()
    player.sees("#results-time", "First time 1:05")
    player.sees("#results-note", "one visit")
    assert page.is_hidden("#claim")

    page.click("#replay")
    wait(3)
    player.solve()
    player.sees("#results-time", "Practice 0:03")
    assert page.is_hidden("#claim")
    assert player.record()["first"] == {"ms": 65_000, "hinted": False, "unbroken": False}


def test_only_the_fastest_first_solve_is_the_best(player, wait):
    page = player.page

    def first_solve(seconds):
        player.open()
        wait(seconds)
        player.keys(9, "r")  # a restart does not interrupt
        player.solve()

    def hand_over():
        player.open("")
        page.get_by_role("button", name="New player").click()
        page.click("#hand-over")

    first_solve(30)
    player.reload()  # the offer stands
    claim(player, "Vega")
    player.sees("#best", "Best 0:30 by Vega")
    hand_over()
    first_solve(40)
    player.sees("#results-note", "The best is 0:30, by Vega.")
    assert page.is_hidden("#claim")
    hand_over()
    first_solve(20)
    claim(player, "Rigel")
    player.keys("Escape")
    player.sees(".card:focus", "Best 0:20 by Rigel")


def test_markup_in_a_name_or_a_title_stays_text(player):
    page = player.page
    player.open()
    player.solve()
    claim(player, MARKUP)
    player.reload()
    player.sees("#best", MARKUP)
    player.keys("Escape")
    player.sees(".card:focus", MARKUP)
    player.paste(f"# title: {MARKUP}\nbosanowa\n- 4 -")
    player.sees("#title", MARKUP)
    variant = stepsolver.load("example/thermo").model_copy(update={"title": MARKUP})
    player.paste(stepsolver.dumps(variant, "open-rules"))
    expect(page.locator("#stage svg > title")).to_have_text(MARKUP)
    assert not page.locator("img").count()


def test_damaged_data_is_set_aside_and_sound_records_are_kept(player):
    player.store("{not json")
    player.open()
    player.sees("#notice", "damaged")
    player.solve()
    assert player.stored(f"{KEY}.damaged") == "{not json"

    data = json.loads(player.stored())
    first = data["charts"][CHART]["first"]
    data["charts"]["atlas/1-2"] = data["charts"][CHART] | {"first": {"ms": "soon"}}
    player.store(json.dumps(data))
    player.open("atlas/1-2")
    player.sees("#notice", "damaged")
    assert (player.record()["first"], player.record("atlas/1-2")["first"]) == (first, None)


def test_storage_that_the_first_release_wrote_opens_whole(player):
    """The file is what 0.1.0 left in Chromium after some play."""
    page, text = player.page, Path(__file__).with_name("storage-1.json").read_text()
    old = json.loads(text)["charts"]
    player.store(text)
    player.open("")
    player.sees(f".card[href='#/{CHART}']", "by Vega")
    player.sees(".card[href='#/atlas/1-2']", "with hints")
    player.sees("#continue", "Continue Dusk · 3")
    page.get_by_role("button", name="Paste a puzzle").click()
    page.click(".game")
    player.sees("#title", "Thermo")
    for name in ("pasted", "atlas/1-3"):
        player.open(name)
        expect(page.locator("#stage .chart")).to_have_count(int(name != "pasted"))
        [(entered, digit)], [(marked, marks)] = (old[name][f].items() for f in ("entries", "marks"))
        assert player.holds(entered) == str(digit)
        assert player.holds(marked) == f"pencilled {' '.join(map(str, marks))}"
    new = json.loads(player.stored())
    assert (new["version"], new["name"], set(new["charts"])) == (2, "Vega", set(old))
    assert all(record.items() <= new["charts"][name].items() for name, record in old.items())
    assert page.is_hidden("#notice")
    player.paste("example/thermo")
    page.wait_for_url("**/#/pasted")


def test_data_of_a_newer_version_is_never_overwritten(player):
    newer = '{"version": 3, "laurels": []}'
    player.store(newer)
    player.open()
    player.sees("#notice", "newer")
    player.solve()
    claim(player, "Vega")
    player.sees("#best", "Vega")
    assert player.page.evaluate("({ ...localStorage })") == {KEY: newer}


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })",
        "Storage.prototype.setItem = () => { throw new Error('full'); }; undefined",
    ],
    ids=["denied", "full"],
)
def test_play_goes_on_without_storage(player, fault):
    player.page.add_init_script(fault)
    player.open()
    player.sees("#notice", "won’t save")
    player.solve()
    player.keys("Escape")
    expect(player.page.locator(".card.done")).to_have_count(1)
