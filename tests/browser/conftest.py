"""A real browser for the tests: the Chromium or Chrome on PATH, driven by Playwright.

Without one the tests are skipped, unless STEPSOLVER_REQUIRE_BROWSER is set.
"""

import shutil

import pytest

from tests.browser.needs import go_without

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        go_without("no Chromium is on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        go_without("Playwright is not installed")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def new_page(browser):
    """Opens a page with storage of its own. An uncaught script error in it fails the test."""
    contexts, errors = [], []

    def opened(**options):
        contexts.append(browser.new_context(**(DESKTOP | options)))
        contexts[-1].on("weberror", lambda failure: errors.append(failure.error))
        return contexts[-1].new_page()

    yield opened
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)
