"""The main paths in Firefox, which Mozilla's Marionette drives."""

import shutil
from urllib.parse import quote, urlsplit

import pytest

from tests.browser.needs import go_without
from tests.browser.play.hosting import SUBFOLDER, hosting
from tests.browser.play.player import CHART, answer

VARIANT = "example/thermo"


class Firefox:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def until(self, condition):
        from marionette_driver import Wait

        return Wait(self.driver, timeout=240, interval=0.05).until(lambda _: condition())

    def find(self, selector, text=""):
        """Waits until it shows, with that text."""
        script = """const [selector, text] = arguments;
        return [...document.querySelectorAll(selector)]
          .find((each) => each.checkVisibility() && each.textContent.includes(text));"""
        return self.until(lambda: self.driver.execute_script(script, [selector, text]))

    def keys(self, text):
        self.driver.actions.sequence("key", "keys").send_keys(text).perform()

    def enter(self, entries):
        for cell, digit in entries:
            self.find(f"#stage .cell[data-cell={cell}]").click()
            self.keys(str(digit))

    def take_digit(self):
        for key, label in [("h", "Answer"), ("a", "Enter")]:
            self.keys(key)
            self.find("#lesson-action", label)
        self.keys("a")


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        go_without("no Firefox is on PATH")
    try:
        from marionette_driver.marionette import Marionette
    except ImportError:
        go_without("marionette-driver is not installed")
    # Whatever Firefox would fetch for itself goes to an empty host of our own, as its proxy.
    (downloads := tmp_path / "downloads").mkdir()
    with hosting(downloads) as proxy:
        prefs = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
        prefs |= {"network.proxy.type": 1, "network.proxy.failover_direct": False}
        for scheme in ("http", "ssl"):
            prefs[f"network.proxy.{scheme}"] = "127.0.0.1"
            prefs[f"network.proxy.{scheme}_port"] = urlsplit(proxy).port
        driver = Marionette(
            bin=program,
            port=0,
            headless=True,
            prefs=prefs,
            workspace=str(tmp_path),
            gecko_log=str(tmp_path / "firefox.log"),
        )
        try:
            driver.start_session()
            yield Firefox(driver, downloads)
        finally:
            driver.cleanup()


def test_the_served_page_and_then_the_static_site_offline(firefox, address, site):
    driver = firefox.driver
    driver.navigate(address)
    firefox.find("#continue").click()
    firefox.find("#open-help").click()
    firefox.find("#help")
    driver.execute_script("history.back()")
    firefox.until(lambda: not driver.find_elements("css selector", "dialog[open]"))
    firefox.enter(answer(CHART).items())
    firefox.find("#claim")
    firefox.keys("Maria")
    firefox.find("#claim-button").click()
    firefox.find("#best", "by Maria")
    firefox.find("#walk").click()
    firefox.find("#lesson-action", "Save page").click()
    saved = firefox.downloads / "First Light.html"
    firefox.until(lambda: saved.exists() and b"</html>" in saved.read_bytes())
    driver.navigate(saved.as_uri())
    firefox.find("#next").click()
    firefox.find("li[aria-current]")

    with hosting(site) as root:
        home = f"{root}{quote(SUBFOLDER)}/"
        driver.navigate(home)
        firefox.find("#offline")
    driver.navigate("about:blank")
    driver.navigate(home)
    firefox.find("[data-opens=paste]").click()
    firefox.find("#paste-text").send_keys(VARIANT)
    firefox.find("#paste-play").click()
    first, second, *others = answer(VARIANT).items()
    start, end = (firefox.find(f"#stage .cell[data-cell={cell}]") for cell, _ in (first, second))
    mouse = driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.pointer_move(0, 0, origin=start).pointer_down().pointer_move(0, 0, origin=end)
    mouse.pointer_up().perform()
    firefox.keys(f"c{first[1]}{second[1]}z")
    assert len(driver.find_elements("css selector", "#stage .centre")) == 2
    firefox.enter(others)
    firefox.take_digit()
    firefox.take_digit()
    firefox.find("#results", "Puzzle solved")
