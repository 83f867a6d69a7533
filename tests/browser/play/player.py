"""What the tests of the game do again and again."""

import json
from functools import cache
from urllib.parse import urlencode

import pytest

from tests.play.serving import answer_of

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

CHART = "atlas/1-1"
KEY = "stepsolver.play"

answer = cache(answer_of)


class Player:
    def __init__(self, page, address):
        self.page, self.address = page, address
        page.emulate_media(reduced_motion="reduce")

    def open(self, name=CHART):
        self.page.goto(f"{self.address}#/{name}")
        self.page.locator("#stage .cell:visible" if name else ".card").first.wait_for()

    def reload(self):
        self.page.reload()
        self.page.locator("#stage .cell").first.wait_for()

    def play(self, text, **position):
        """Opens a puzzle by a shared address."""
        self.page.goto(f"{self.address}#/open?{urlencode({'puzzle': text, **position})}")
        self.page.wait_for_url(lambda url: "#/open" not in url)

    def paste(self, text):
        self.open("")
        self.page.get_by_role("button", name="Paste a puzzle").click()
        self.page.fill("#paste-text", text)
        self.page.click("#paste-play")

    def cell(self, name):
        return self.page.locator(f"#stage .cell[data-cell={name}]")

    def label(self, name):
        return self.cell(name).get_attribute("aria-label")

    @property
    def selected(self):
        return self.page.get_attribute("#stage [aria-selected=true]", "data-cell")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(str(key))

    def enter(self, entries):
        for name, digit in entries.items():
            self.cell(name).focus()
            self.keys(*str(digit))

    def solve(self, name=CHART):
        self.enter(answer(name))
        self.sees("#results-title", "Chart cleared")

    def hint(self):
        """Presses Hint, and returns the button's next label."""
        self.keys("h")
        self.page.locator("#hint[aria-busy=false]").wait_for(state="attached")
        return self.page.text_content("#hint-label")

    def act(self):
        """Presses the button beside a hint's words."""
        self.keys("a")
        self.page.locator("#hint[aria-busy=false]").wait_for(state="attached")

    def take_digit(self):
        """Has a hint enter the next digit."""
        self.hint()
        self.act()
        self.sees("#lesson-action", "Enter")
        self.keys("a")

    def reach_reason(self):
        while self.page.text_content("#lesson-title") != "Reason" or self.page.is_hidden("#lesson"):
            assert self.hint() != "Hint"

    def walk_through(self):
        """Returns the reply."""
        with self.page.expect_response("**/api/walkthrough") as response:
            self.page.click("#walk")
        self.sees("#step-count", "1 of")
        return response.value.json()

    def in_new_tab(self):
        return Player(self.page.context.new_page(), self.address)

    def holds(self, name):
        return self.label(name).split(", ")[1]

    def sees(self, selector, text):
        expect(self.page.locator(f"{selector}:visible")).to_contain_text(text)

    def stored(self, key=KEY):
        return self.page.evaluate("key => localStorage.getItem(key)", key)

    def record(self, name=CHART):
        return json.loads(self.stored())["charts"][name]

    def store(self, text):
        """Puts it in the browser's storage, ready for the next page to load."""
        self.page.goto(f"{self.address}static/icon.svg")
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])


def written(entries):
    """As a shared address has them."""
    return ".".join(f"{cell}-{digit}" for cell, digit in entries.items())


def route(cells, start, goal):
    """Directions from tile to tile, by shared edges."""
    moves = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}
    found, queue = {start: []}, [start]
    for here in queue:
        row, col = map(int, here[1:].split("c"))
        for direction, (down, right) in moves.items():
            there = f"r{row + down}c{col + right}"
            if there in cells and there not in found:
                found[there] = [*found[here], direction]
                queue.append(there)
    return found[goal]
