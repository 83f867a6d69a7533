import pytest

from stepsolver.play.site import runtime, write_site
from tests.browser.needs import go_without
from tests.browser.play.hosting import SUBFOLDER
from tests.browser.play.player import Player
from tests.play.serving import playing


@pytest.fixture(scope="session")
def address():
    with playing() as (address, _):
        yield address


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A host's root folder, with the static site below it."""
    root, cache = tmp_path_factory.mktemp("host"), runtime.default_cache()
    if runtime.missing(cache):
        go_without("Pyodide is not in the cache: run `stepsolver site` once")
    write_site(root / SUBFOLDER, cache, pytest.fail)
    return root


@pytest.fixture
def on_phone(new_page, address):
    phone = new_page(viewport={"width": 390, "height": 720}, is_mobile=True, has_touch=True)
    return Player(phone, address)


@pytest.fixture
def player(page, address):
    return Player(page, address)
